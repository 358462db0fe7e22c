"""Labelled sentences as the classic engine reads them, dealt into folds by review."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from aspectstream.engines.classic.passage import Passage, read_passages
from aspectstream.files.labelled import Label, LabelledReview
from aspectstream.ontology import Ontology
from aspectstream.text.sentence import Sentence
from aspectstream.text.sentences import clean_sentence

FOLDS = 5


class Example(NamedTuple):
    sentence: Sentence
    passage: Passage
    labels: list[Label]
    fold: int

    @property
    def aspects(self) -> set[str]:
        return {label.aspect for label in self.labels}


def read_examples(
    reviews: Sequence[LabelledReview], ontology: Ontology, aspects: list[str], seed: int
) -> list[Example]:
    examples = []
    for number, review in enumerate(random.Random(seed).sample(reviews, len(reviews))):
        sentences = [clean_sentence(sentence.text) for sentence in review.sentences]
        passages = read_passages([sentence.text for sentence in sentences], ontology, aspects)
        for labelled, sentence, passage in zip(review.sentences, sentences, passages, strict=True):
            examples.append(Example(sentence, passage, labelled.labels, number % FOLDS))
    return examples
