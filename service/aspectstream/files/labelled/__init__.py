"""Labelled data: tables, JSON Lines, SemEval XML and MEMD JSON."""

from aspectstream.files.labelled.labels import (
    Label,
    LabelledFile,
    LabelledReview,
    LabelledSentence,
    aspects_of,
    fingerprint,
    labels_of,
)
from aspectstream.files.labelled.reading import read_labelled, read_labelled_file

__all__ = [
    "Label",
    "LabelledFile",
    "LabelledReview",
    "LabelledSentence",
    "aspects_of",
    "fingerprint",
    "labels_of",
    "read_labelled",
    "read_labelled_file",
]
