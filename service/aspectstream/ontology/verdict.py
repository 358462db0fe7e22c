"""What the ontology concludes, and from which words."""

from collections.abc import Sequence
from typing import NamedTuple

from aspectstream.events import Polarity


class Cue(NamedTuple):
    """Words that matched a concept. Offsets count characters of the sentence; `polarity` is after negation."""

    start: int
    end: int
    concept: str
    negated: bool
    polarity: Polarity


class Verdict(NamedTuple):
    """Several polarities mean that the ontology is torn. None means that it has no cues, or does not trust them."""

    polarities: frozenset[Polarity]
    cues: Sequence[Cue]
    by_user: bool


SILENT = Verdict(frozenset(), (), False)
