"""Unlabelled reviews: gzipped JSON Lines with `text` and `stars`."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

# Some published reviews come with a tagger's output glued on, as in "The_DT".
_TAGGED = re.compile(r"\w_(?:DT|NN|JJ|PRP)\b")


class RatedReview(msgspec.Struct):
    text: str
    stars: float | None = None


def read_reviews(path: Path) -> Iterator[RatedReview]:
    with gzip.open(path) as lines:
        for line in lines:
            review = msgspec.json.decode(line, type=RatedReview)
            if not _TAGGED.search(review.text):
                yield review
