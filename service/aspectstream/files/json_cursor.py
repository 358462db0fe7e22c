"""Steps through the outer lists and objects of a JSON document, so that only one item is in memory at a time.

The items themselves are left to `json`, and so read exactly as a line of JSON Lines or a Kafka record does.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

_SPACE = re.compile(r"\s*")
_LONGEST_ITEM = 2**24
# A number that ends this near the end of what was read may go on in the next piece.
_MARGIN = 3


class NotJson(Exception):
    pass


class JsonCursor:
    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self._decoder = json.JSONDecoder()
        self._text = ""
        self._at = 0
        self._lines_before = 0

    @property
    def line(self) -> int:
        return self._lines_before + self._text.count("\n", 0, self._at) + 1

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if len(self._text) - self._at < _LONGEST_ITEM and self._read_more():
                    continue
                self._at = error.pos
                raise NotJson(error.msg) from None
            except (RecursionError, ValueError):
                raise NotJson("An item is nested too deeply, or has a number with thousands of digits") from None
            if end + _MARGIN <= len(self._text) or not self._read_more():
                self._at = end
                return value

    def items(self) -> Iterator[Any]:
        """The items of the list that begins here."""
        return (self.value() for _ in self._parts("[", "]"))

    def members(self) -> Iterator[str]:
        """The keys of the object that begins here. After each, the caller must read its value."""
        for _ in self._parts("{", "}"):
            if self.peek() != '"':
                raise NotJson("Expecting a name in double quotes")
            key = self.value()
            self._take(":")
            yield key

    def _parts(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._take(",")
        self._take(closing)

    def _take(self, character: str) -> None:
        if self.peek() != character:
            raise NotJson(f"Expecting '{character}'" if self.peek() else "The file is cut short")
        self._at += 1

    def _read_more(self) -> bool:
        """Doubles what is unread, so that trying a long item again and again stays linear."""
        added = ""
        while len(added) <= len(self._text) - self._at and (piece := next(self._pieces, None)) is not None:
            added += piece
        if added:
            self._lines_before = self.line - 1
            self._text, self._at = self._text[self._at :] + added, 0
        return bool(added)
