"""The order of the network's outputs, which training and inference share."""

from dataclasses import dataclass
from functools import cached_property

from aspectstream.events import POLARITIES

GATE = ("none", "one", "several")
TARGET, EVIDENCE = SPAN_KINDS = range(2)


@dataclass(frozen=True)
class Layout:
    """A sentence gets scores for the gate, then each aspect, then each (aspect, polarity).

    A token gets marks: for each kind of span, one for each aspect and then one for each polarity. Its log-odds of
    being in an opinion's span are the sum of the aspect's mark and the polarity's.
    """

    aspect_count: int

    @cached_property
    def gate(self) -> slice:
        return slice(0, len(GATE))

    @cached_property
    def presence(self) -> slice:
        return slice(len(GATE), len(GATE) + self.aspect_count)

    @cached_property
    def pairs(self) -> slice:
        return slice(self.presence.stop, self.presence.stop + self.aspect_count * len(POLARITIES))

    @property
    def mark_count(self) -> int:
        return len(SPAN_KINDS) * (self.aspect_count + len(POLARITIES))

    def mark_columns(self, kind: int, aspect: int, polarity: int) -> tuple[int, int]:
        first = kind * (self.aspect_count + len(POLARITIES))
        return first + aspect, first + self.aspect_count + polarity
