"""A sentence as models read it, and the way back to the text as it was sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from aspectstream.events import TextField

Range = tuple[int, int]
"""Start and end, in characters of a sentence's `text`."""


@dataclass(slots=True)
class Sentence:
    text: str
    """Without markup, with entities decoded and apostrophes straight."""
    field: TextField
    start: int
    end: int
    origins: Sequence[Range] | None = None
    """For each character of `text`, its place in the field; None when cleaning moved nothing."""

    def locate(self, start: int, end: int) -> Range:
        """The offsets in the field of `text[start:end]`."""
        if self.origins is None:
            return self.start + start, self.start + end
        return self.origins[start][0], self.origins[end - 1][1]
