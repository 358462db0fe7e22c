"""What the analyzer asks of the learned part."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from aspectstream.events import Polarity
from aspectstream.text.sentence import Range, Sentence


class Stance(NamedTuple):
    """How well one polarity fits an aspect in a sentence, and the words that say so."""

    probability: float
    """Of this polarity, given that the sentence is about the aspect."""
    targets: Sequence[Range]
    evidence: Sequence[Range]


class Proposal(Protocol):
    """An aspect that an engine found in a sentence, or was handed."""

    @property
    def aspect(self) -> str: ...

    @property
    def presence(self) -> float:
        """The probability that the sentence has an opinion on the aspect."""

    @property
    def polarities(self) -> Sequence[Polarity]:
        """The engine's answer, likeliest first: one, or two where the sentence holds both."""

    def stance(self, polarity: Polarity) -> Stance:
        """For any polarity, since the ontology may overrule the engine's."""


class Engine(Protocol):
    """Results are nested as review, sentence, proposal, and never depend on the other reviews of a batch."""

    def propose(self, reviews: Sequence[Sequence[Sentence]]) -> list[list[Sequence[Proposal]]]:
        """Find each sentence's aspects."""

    def judge(
        self, reviews: Sequence[Sequence[Sentence]], aspects: Sequence[Sequence[Sequence[str]]]
    ) -> list[list[Sequence[Proposal]]]:
        """Give a proposal for each aspect that is handed in, in the same order."""
