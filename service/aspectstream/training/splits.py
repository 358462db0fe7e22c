"""The development split, which tunes thresholds and is never trained on."""

import zlib
from collections.abc import Iterable

from aspectstream.files.labelled import LabelledReview

DEVELOPMENT_PERCENT = 15


def hold_out(reviews: Iterable[LabelledReview]) -> tuple[list[LabelledReview], list[LabelledReview]]:
    """Training and development reviews. A review's id alone decides, so that every stage and engine agrees."""
    training: list[LabelledReview] = []
    development: list[LabelledReview] = []
    for review in reviews:
        (development if zlib.crc32(review.id.encode()) % 100 < DEVELOPMENT_PERCENT else training).append(review)
    return training, development
