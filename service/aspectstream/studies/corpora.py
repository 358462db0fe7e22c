"""The studies' data, and its ten folds."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from aspectstream.files.labelled import LabelledReview, LabelledSentence, read_labelled

DOMAIN = "restaurants"
FOLDS = 10
SEED = 0

_EDITIONS = {2014: "ABSA-14", 2015: "ABSA-15", 2016: "ABSA-16_SB1"}
_NO_ASPECT = "anecdotes/miscellaneous"

Reviews = Sequence[LabelledReview]


class Split(NamedTuple):
    training: Reviews
    test: Reviews


class Corpora(NamedTuple):
    """The folder of the public corpora."""

    folder: Path

    def training(self, year: int) -> Reviews:
        return self._semeval(year, "Train_Data")

    def split(self, year: int) -> Split:
        return Split(self.training(year), self._semeval(year, "Test_Gold"))

    def memd(self) -> Reviews:
        return read_labelled(self.folder / "labelled" / "memd" / "Restaurant-Train.json")

    @property
    def study_ontology(self) -> Path:
        return self.folder / "reference" / "restaurant-ontology.owl"

    def _semeval(self, year: int, part: str) -> Reviews:
        """Without 2014's catch-all category, as in the study."""
        reviews = read_labelled(self.folder / "labelled" / "semeval" / f"{_EDITIONS[year]}_Restaurants_{part}.xml")
        return [replace(review, sentences=list(map(_without_catch_all, review.sentences))) for review in reviews]


def _without_catch_all(sentence: LabelledSentence) -> LabelledSentence:
    return replace(sentence, labels=[label for label in sentence.labels if label.aspect != _NO_ASPECT])


def sentences_of(reviews: Iterable[LabelledReview]) -> Iterator[LabelledSentence]:
    return (sentence for review in reviews for sentence in review.sentences)


def shuffled(reviews: Reviews, seed: int) -> Reviews:
    return random.Random(seed).sample(reviews, len(reviews))


def ten_folds(reviews: Reviews) -> list[Split]:
    """A review stays whole, since its sentences give each other away."""
    dealt = shuffled(reviews, SEED)
    return [
        Split([review for number, review in enumerate(dealt) if number % FOLDS != fold], dealt[fold::FOLDS])
        for fold in range(FOLDS)
    ]
