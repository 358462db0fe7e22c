"""Cutting text into words, and finding the longest known phrases among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, Generic, TypeVar

from aspectstream.text.sentence import Range

# Hyphens inside words are not tokens, so "top-notch" is "top notch". A clitic is one, except for "n't".
_TOKEN = re.compile(r"(\w+(?:'t\b)?|[,.!?;:()&$€£…—–]|'(?:s|d|m|ll|re|ve)\b|(?<!\w)-|-(?!\w)|[☀-➿⭐🌀-🫿])")
# The one letter whose lower case is longer would shift every offset.
_SAME_LENGTH = str.maketrans("İ’", "I'")

T = TypeVar("T")


class Tokens:
    """A text's words and punctuation in lower case."""

    __slots__ = ("_ends", "_pieces", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces = _TOKEN.split((text if text.isascii() else text.translate(_SAME_LENGTH)).lower())
        self._ends: list[int] = []
        self.words: list[str] = self._pieces[1::2]

    def locate(self, start: int, end: int) -> Range:
        """The characters of `words[start:end]`. A clitic at the start brings its word along: "we'll", not "'ll"."""
        if start and self.words[start][0] == "'" and not self._pieces[2 * start]:
            start -= 1
        ends = self._ends = self._ends or list(accumulate(map(len, self._pieces)))
        return ends[2 * start], ends[2 * end - 1]


class Phrases(Generic[T]):
    """A trie of phrases, each given as words joined by spaces."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        # A node is [meaning or None, children or None].
        self._roots: dict[str, list[Any]] = {}
        for phrase, meaning in meanings.items():
            node: list[Any] = [None, self._roots]
            for word in phrase.split(" "):
                if node[1] is None:
                    node[1] = {}
                node = node[1].get(word) or node[1].setdefault(word, [None, None])
            node[0] = meaning

    def find(self, words: Sequence[str]) -> list[tuple[int, int, T]]:
        """Start, end and meaning of each phrase, leftmost and longest first, without overlaps."""
        found = []
        end, count = 0, len(words)
        for start, node in enumerate(map(self._roots.get, words)):
            if node is None or start < end:
                continue
            meaning, children = node
            end = position = start + 1
            while children and position < count and (node := children.get(words[position])):
                position += 1
                children = node[1]
                if node[0] is not None:
                    meaning, end = node[0], position
            if meaning is not None:
                found.append((start, end, meaning))
        return found

    def find_all(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """Every phrase, also those inside or across another."""
        for start in range(len(words)):
            children, end = self._roots, start
            while children and end < len(words) and (node := children.get(words[end])):
                end += 1
                meaning, children = node
                if meaning is not None:
                    yield start, end, meaning
