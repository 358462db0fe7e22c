"""Labelled sentences as the classic engine reads them, dealt into folds by review."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aspectstream.engines.classic.linear import Features
from aspectstream.engines.classic.passage import Passage, read_passages
from aspectstream.files.labelled import Label, LabelledReview, fingerprint
from aspectstream.ontology import Ontology
from aspectstream.text.sentence import Sentence
from aspectstream.text.sentences import clean_sentence

FOLDS = 5


class Example(NamedTuple):
    sentence: Sentence
    passage: Passage
    labels: list[Label]
    fold: int
    corpus: int
    """The model follows corpus 0: thresholds and probabilities are fitted to it, and the others count for half."""

    @property
    def aspects(self) -> set[str]:
        return {label.aspect for label in self.labels}

    @property
    def weight(self) -> float:
        return 0.5 if self.corpus else 1

    @property
    def habits(self) -> Features:
        """A feature that is never set after training, and so takes up how another corpus labels differently."""
        return {f"<corpus {self.corpus}>": 1} if self.corpus else {}


def read_examples(
    corpora: Sequence[Sequence[LabelledReview]], ontology: Ontology, aspects: list[str], seed: int
) -> Iterator[Example]:
    """A sentence that several corpora share keeps the labels of the earliest."""
    first_seen_in: dict[str, int] = {}
    for corpus, reviews in enumerate(corpora):
        for number, review in enumerate(random.Random(seed).sample(reviews, len(reviews))):
            sentences = [clean_sentence(sentence.text) for sentence in review.sentences]
            passages = read_passages([sentence.text for sentence in sentences], ontology, aspects)
            for labelled, sentence, passage in zip(review.sentences, sentences, passages, strict=True):
                if first_seen_in.setdefault(fingerprint(labelled.text), corpus) == corpus:
                    yield Example(sentence, passage, labelled.labels, number % FOLDS, corpus)
