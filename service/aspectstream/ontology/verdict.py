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
    """No polarity means that the ontology is silent, and several that it is torn."""

    polarities: frozenset[Polarity]
    cues: Sequence[Cue]
    by_user: bool


SILENT = Verdict(frozenset(), (), False)
