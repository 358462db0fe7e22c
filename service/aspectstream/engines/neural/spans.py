"""Marked tokens as spans of whole words."""

import re
from collections.abc import Sequence

from aspectstream.text.sentence import Range

# The tokenizer cuts inside rare words, at apostrophes and at hyphens. The bound keeps junk from being one word.
_REST_OF_WORD = re.compile(r"(?:['-]?[^\W_]){0,40}")
# Marks that belong to the word that they touch, as in "wasn't", "A+" and "$20".
_ATTACHED = "'-+$€£%&/*"
_EDGES = " ,.;:!?'\"()-"
NO_WORD = re.compile(r"\s*")
ONE_WORD = re.compile(r"\s*(?:[\w'-]+\s*)?")


def marked_words(
    text: str, offsets: Sequence[Range], marks: Sequence[float], least: float, gap: re.Pattern[str] = NO_WORD
) -> list[Range]:
    """The runs of words that have a token marked above `least`, joined where only a `gap` parts them."""
    runs: list[Range] = []
    for start, end in [offsets[token] for token, mark in enumerate(marks) if mark > least]:
        if runs and end <= runs[-1][1]:
            continue
        if text[start].isalnum() or text[start] in _ATTACHED:
            if start and text[start - 1] != " ":
                start -= _length_of_word(text[start - 1 :: -1])
            if text[end : end + 1] != " ":
                end += _length_of_word(text[end:])
        if runs and gap.fullmatch(text[runs[-1][1] : start]):
            start = min(start, runs.pop()[0])
        runs.append((start, end))
    return [span for run in runs if (span := _trimmed(text, *run))]


def _length_of_word(text: str) -> int:
    word = _REST_OF_WORD.match(text)
    return word.end() if word else 0


def _trimmed(text: str, start: int, end: int) -> Range | None:
    words = text[start:end].lstrip(_EDGES)
    start = end - len(words)
    return (start, start + len(words.rstrip(_EDGES))) if words else None
