"""What every labelled format is read into."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import msgspec

from aspectstream.events import Polarity
from aspectstream.text.sentence import Range


class Label(msgspec.Struct, frozen=True):
    """One opinion. A span is None where the corpus does not mark that kind, and empty where no words say it."""

    aspect: str
    polarity: Polarity
    targets: tuple[Range, ...] | None = None
    evidence: tuple[Range, ...] | None = None


class LabelledSentence(msgspec.Struct):
    text: str
    labels: list[Label]


class LabelledReview(msgspec.Struct):
    id: str
    sentences: list[LabelledSentence]
    verdicts: dict[str, str] = {}
    """The polarity of each aspect for the whole review, where the corpus gives it."""


@dataclass
class LabelledFile:
    name: str
    reviews: list[LabelledReview] = field(default_factory=list)
    bad_rows: list[str] = field(default_factory=list)
    """For each row that was passed over, its place and the cause."""

    def reject(self, place: str, cause: Exception | str) -> None:
        self.bad_rows.append(f"{self.name}, {place}: {cause}")


def labels_of(reviews: Iterable[LabelledReview]) -> Iterator[Label]:
    return (label for review in reviews for sentence in review.sentences for label in sentence.labels)


def aspects_of(reviews: Iterable[LabelledReview]) -> list[str]:
    return sorted({label.aspect for label in labels_of(reviews)})


def fingerprint(text: str) -> str:
    """Equal for one sentence however a corpus cased or tokenised it."""
    return re.sub(r"[\W_]+", "", text.lower())
