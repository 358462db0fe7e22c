"""Sentences of reviews as people type them."""

import re

from aspectstream.events import TextField
from aspectstream.text.boundaries import sentence_ranges
from aspectstream.text.cleaning import clean
from aspectstream.text.emoji import EMOJI
from aspectstream.text.run_ons import pieces
from aspectstream.text.sentence import Range, Sentence

_SAYS_SOMETHING = re.compile(rf"[^\W_]|[{EMOJI}]")
_LEAD_IN = re.compile(r"\s*(?:[-–—*+>]+\s+|[-–—](?=[^\W\d]))?")


def split_sentences(text: str, field: TextField) -> list[Sentence]:
    """The sentences that hold a letter, a digit or an emoji. A run-on comes in pieces."""
    plain, origins = clean(text)
    one_line = plain.replace("\n", " ")
    return [
        _sentence(one_line, origins, field, start, end)
        for whole in sentence_ranges(plain)
        for start, end in pieces(one_line, *whole)
        if _SAYS_SOMETHING.search(one_line, start, end)
    ]


def clean_sentence(text: str) -> Sentence:
    """A corpus's sentence as a model reads it: cleaned, but neither split nor trimmed."""
    plain, origins = clean(text)
    return Sentence(plain.replace("\n", " "), "text", 0, len(text), origins)


def _sentence(plain: str, origins: list[Range] | None, field: TextField, start: int, end: int) -> Sentence:
    if lead_in := _LEAD_IN.match(plain, start, end):
        start = lead_in.end()
    text = plain[start:end].rstrip()
    end = start + len(text)
    if origins is None:
        return Sentence(text, field, start, end)
    return Sentence(text, field, origins[start][0], origins[end - 1][1], origins[start:end])
