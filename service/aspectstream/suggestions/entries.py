"""What is suggested, and what it would do."""

from dataclasses import dataclass, field
from typing import Literal

from aspectstream.events import Polarity
from aspectstream.ontology.vocabulary import POLARITY_OF

CLASS_OF: dict[Polarity, str] = {polarity: name for name, polarity in POLARITY_OF.items()}

Kind = Literal["aspect", "core class", "aspect word", "generic", "scoped", "context-dependent"]


@dataclass
class Effect:
    """Counts of the engine's opinions, in the sentences where an entry counts."""

    settled: int = 0
    """Undecided without the suggestions, and decided with them as the engine would."""
    agreed: int = 0
    contradicted: int = 0
    added: int = 0
    """Opinions that the entry brings about, and the engine does not see."""
    examples: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Entry:
    """What is said of one class. An `aspect` entry declares a class for an aspect that has none."""

    kind: Kind
    concept: str
    superclass: str | None = None
    annotations: dict[str, list[str]] = field(default_factory=dict)
    axioms: dict[str, Polarity] = field(default_factory=dict)
    """The polarity of its words when they are said of each class of targets."""
    effect: Effect = field(default_factory=Effect)
