"""The development split, which tunes thresholds and is never trained on."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aspectstream.files.labelled import LabelledReview, fingerprint

DEVELOPMENT_PERCENT = 15
MOST_DEVELOPMENT_REVIEWS = 1200


class Corpus(NamedTuple):
    training: list[LabelledReview]
    development: list[LabelledReview]


def hold_out(reviews: Iterable[LabelledReview]) -> Corpus:
    """Training and development reviews. Drawn by id, not by chance, so that every stage and engine agrees."""
    training: list[LabelledReview] = []
    development: list[LabelledReview] = []
    for review in reviews:
        drawn = zlib.crc32(review.id.encode()) % 100 < DEVELOPMENT_PERCENT
        (development if drawn and len(development) < MOST_DEVELOPMENT_REVIEWS else training).append(review)
    return Corpus(training, development)


def split_corpora(files: Sequence[Sequence[LabelledReview]]) -> list[Corpus]:
    """Corpora share sentences, so one that any of them holds out leaves the training part of all."""
    corpora = [hold_out(reviews) for reviews in files]
    held_out = development_fingerprints(corpora)

    def trimmed(review: LabelledReview) -> LabelledReview:
        return LabelledReview(review.id, [each for each in review.sentences if fingerprint(each.text) not in held_out])

    return [
        Corpus([review for review in map(trimmed, corpus.training) if review.sentences], corpus.development)
        for corpus in corpora
    ]


def development_fingerprints(corpora: Iterable[Corpus]) -> set[str]:
    return {fingerprint(each.text) for corpus in corpora for review in corpus.development for each in review.sentences}
