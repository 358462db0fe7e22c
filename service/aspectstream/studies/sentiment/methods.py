"""The study's four methods, each as a case of the product's hybrid."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from aspectstream.engines.classic import ClassicEngine
from aspectstream.engines.engine import Engine, Proposal, Stance
from aspectstream.events import Polarity
from aspectstream.files.labelled import Label
from aspectstream.hybrid import decide
from aspectstream.ontology import Ontology, Verdict
from aspectstream.ontology.verdict import SILENT
from aspectstream.policy import Policy
from aspectstream.studies.corpora import SEED, Reviews, Split, sentences_of
from aspectstream.studies.parses import parse
from aspectstream.text.sentences import clean_sentence
from aspectstream.training.classic import train_classic

Reader = Callable[[str, str], Verdict]
"""An ontology's verdict on a sentence and an aspect."""


class Answer(NamedTuple):
    """A classifier's one polarity, as a proposal."""

    aspect: str
    polarities: Sequence[Polarity]
    presence: float = 1

    def stance(self, polarity: Polarity) -> Stance:
        return Stance(float(polarity in self.polarities), [], [])


def opinions_of(reviews: Reviews) -> list[tuple[str, Label]]:
    """Each label with its sentence, as a model reads that."""
    return [(clean_sentence(each.text).text, label) for each in sentences_of(reviews) for label in each.labels]


def product_reader(ontology: Ontology, parses: bool = True) -> Reader:
    return cache(lambda text, aspect: ontology.read(text, parse if parses else None).verdict(aspect))


def silent(text: str, aspect: str) -> Verdict:
    return SILENT


def always_positive(reviews: Reviews) -> list[Proposal]:
    return [Answer(label.aspect, ["positive"]) for _, label in opinions_of(reviews)]


def engine_answers(engine: Engine, reviews: Reviews) -> list[Proposal]:
    sentences = [[clean_sentence(sentence.text) for sentence in review.sentences] for review in reviews]
    aspects = [[[label.aspect for label in sentence.labels] for sentence in review.sentences] for review in reviews]
    return [proposal for review in engine.judge(sentences, aspects) for sentence in review for proposal in sentence]


def classic_answers(split: Split, ontology: Ontology) -> list[Proposal]:
    with TemporaryDirectory() as folder:
        train_classic([split.training], ontology, Path(folder), SEED)
        return engine_answers(ClassicEngine(Path(folder), ontology), split.test)


def outcomes(reviews: Reviews, answers: Iterable[Proposal], read: Reader = silent) -> list[bool]:
    """Whether each opinion is judged rightly. The ontology decides, unless it is silent or torn."""
    return [
        decide(answer, read(text, label.aspect), Policy())[0].polarity == label.polarity
        for (text, label), answer in zip(opinions_of(reviews), answers, strict=True)
    ]


def accuracy(reviews: Reviews, answers: Iterable[Proposal], read: Reader = silent) -> float:
    return float(np.mean(outcomes(reviews, answers, read)))
