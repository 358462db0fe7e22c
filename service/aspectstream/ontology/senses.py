"""What a phrase does in a sentence."""

from dataclasses import dataclass, field
from typing import Literal

from aspectstream.events import Polarity

Role = Literal[
    "target",
    "sentiment",
    "quality",
    "none",
    "negator",
    "supposition",
    "excess",
    "and",
    "comma",
    "subordinator",
    "contrast",
    "stop",
    "question",
]


@dataclass(slots=True, eq=False)
class Sense:
    """Shared by all phrases of the same classes. A quality is the study's context-dependent sentiment word."""

    role: Role
    concept: str = ""
    classes: frozenset[str] = frozenset()
    polarity: Polarity | None = None
    aspects: tuple[str, ...] = ()
    """Those that a target names, or that a sentiment word is scoped to; the likeliest first."""
    related: tuple[str, ...] = ()
    """Those that it bears on when the sentence says nothing more direct about them."""
    by_user: bool = False
    customised: bool = False
    """Whether it is the user's, or an axiom of the user's is about it."""
    comparative: bool = False
    needs_negation: bool = False
    of_target: "dict[Sense, Sense]" = field(default_factory=dict)
    """The sentiment word that a quality amounts to, said of each kind of target."""
