"""Cutting a sentence that never ends into pieces that a model can read."""

import re
from collections.abc import Iterator
from itertools import islice

from aspectstream.text import words
from aspectstream.text.sentence import Range

MAX_CHARACTERS = 400
MAX_WORDS = 60

_WORD = re.compile(r"\S+")
_TURNS = frozenset({"but", "however", "although", "though", "unfortunately", "overall", "anyway"})
_JOINS = frozenset({"and", "then", "so", "also", "plus"})


def pieces(text: str, start: int, end: int) -> Iterator[Range]:
    """`text[start:end]` in consecutive pieces within both limits, cut where a clause most likely begins."""
    while end - start > MAX_CHARACTERS or text.count(" ", start, end) >= MAX_WORDS:
        limit = min(end, start + MAX_CHARACTERS)
        window = list(islice(_WORD.finditer(text, start, limit), MAX_WORDS + 1))
        if limit == end and len(window) <= MAX_WORDS:
            break
        cut = _best_cut(window) or limit
        yield start, cut
        start = cut
    yield start, end


def _best_cut(window: list[re.Match[str]]) -> int | None:
    said = [word[0] for word in window]
    places = range(max(1, len(said) // 6), len(said) - len(said) // 10)
    if not places:
        return None
    middle = len(said) / 2
    best = max(
        places, key=lambda place: (_clause_score(said[place - 1], said[place : place + 5]), -abs(place - middle))
    )
    return window[best].start()


def _clause_score(previous: str, ahead: list[str]) -> int:
    """How surely a new clause begins with the words `ahead`."""
    previous = previous.lower()
    first, *rest = lowered = [word.lower() for word in ahead]
    if previous in words.DANGLING or previous in words.CONTINUING or previous in _JOINS | _TURNS:
        return 0
    if previous.endswith((";", ".")) or first.rstrip(",") in _TURNS:
        return 6
    paused = previous.endswith((",", "-", "–", "—"))
    if (first in _JOINS and _has_subject(rest)) or (paused and _has_subject(lowered)):
        return 5
    if _has_subject(lowered):
        return 4
    if rest and rest[0] in words.LINKING_VERBS:
        return 3
    return 2 if paused or first in _JOINS else 1


def _has_subject(ahead: list[str]) -> bool:
    if not ahead or (ahead[0] in ("it", "there") and words.LINKING_VERBS.isdisjoint(ahead[1:2])):
        return False
    return ahead[0] in words.SUBJECTS or (ahead[0] in words.DETERMINERS and not words.LINKING_VERBS.isdisjoint(ahead))
