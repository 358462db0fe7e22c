"""A detector's scores on both sides of a split."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from aspectstream.engines.classic.cooccurrence import (
    NOUNS_AND_ADJECTIVES,
    cooccurrence_ratios,
    cooccurrence_scores,
    filtered_lemmas,
)
from aspectstream.engines.classic.detector import aspect_presence
from aspectstream.engines.classic.linear import Vector
from aspectstream.files.labelled import LabelledSentence, aspects_of
from aspectstream.ontology import Ontology
from aspectstream.studies.corpora import SEED, Split, sentences_of, ten_folds
from aspectstream.studies.parses import tagged_words
from aspectstream.text.lexicon import Word
from aspectstream.training.classic.detection import train_detection
from aspectstream.training.classic.examples import Example, read_examples
from aspectstream.training.classic.fitting import Mask

Tagger = Callable[[str], list[Word]]


class Scored(NamedTuple):
    """A row for each sentence, and a column for each aspect."""

    words: Sequence[Sequence[Word]]
    scores: Vector
    truth: Mask

    @property
    def has_several(self) -> Mask:
        return self.truth.sum(axis=1) > 1


class ScoredSplit(NamedTuple):
    training: Scored
    test: Scored


def truth_of(sentences: Sequence[LabelledSentence | Example], aspects: Sequence[str]) -> Mask:
    labelled = [{label.aspect for label in sentence.labels} for sentence in sentences]
    return np.array([[aspect in each for aspect in aspects] for each in labelled])


def by_cooccurrence(
    split: Split, tags: tuple[str, ...] = NOUNS_AND_ADJECTIVES, tagger: Tagger = tagged_words
) -> ScoredSplit:
    """As in the study, the training sentences are scored by counts that include them."""
    aspects = aspects_of([*split.training, *split.test])
    training, test = (list(sentences_of(part)) for part in split)
    words = [[tagger(sentence.text) for sentence in part] for part in (training, test)]
    lemmas = [[filtered_lemmas(each, tags) for each in part] for part in words]
    labelled = ([label.aspect for label in sentence.labels] for sentence in training)
    ratios = cooccurrence_ratios(zip(lemmas[0], labelled, strict=True), aspects)
    scores = [np.array([cooccurrence_scores(ratios, each) for each in part]) for part in lemmas]
    return ScoredSplit(*map(Scored, words, scores, (truth_of(training, aspects), truth_of(test, aspects))))


def by_unseen_cooccurrence(split: Split, tagger: Tagger = tagged_words) -> ScoredSplit:
    """Each training sentence is scored by counts without it, as a new one will be."""
    inner = [by_cooccurrence(fold, tagger=tagger).test for fold in ten_folds(split.training)]
    training = Scored(
        [words for each in inner for words in each.words],
        np.vstack([each.scores for each in inner]),
        np.vstack([each.truth for each in inner]),
    )
    return ScoredSplit(training, by_cooccurrence(split, tagger=tagger).test)


def by_multi_label(split: Split, ontology: Ontology) -> ScoredSplit:
    """The classic engine's detector."""
    aspects = aspects_of([*split.training, *split.test])
    training, test = (list(read_examples([part], ontology, aspects, SEED)) for part in split)
    detection = train_detection(training, aspects, SEED)
    presence = [aspect_presence(each.passage, aspects, detection.cooccurrence, detection.detector) for each in test]
    return ScoredSplit(
        *(
            Scored([each.passage.words for each in part], scores, truth_of(part, aspects))
            for part, scores in ((training, detection.unseen_presence), (test, np.array(presence)))
        )
    )
