"""Aspects that a user's own ontology entries name, which hold even where the engine has never seen the word."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from aspectstream.engines.engine import Proposal, Stance
from aspectstream.events import Polarity
from aspectstream.ontology import Reading
from aspectstream.text.sentence import Range


@dataclass
class _Corrected:
    """The opinions that end up under one aspect."""

    aspect: str
    presence: float
    source: Proposal
    stances: dict[Polarity, Stance] = field(default_factory=dict)

    @property
    def polarities(self) -> Sequence[Polarity]:
        return list(self.stances)

    def stance(self, polarity: Polarity) -> Stance:
        if polarity in self.stances:
            return self.stances[polarity]
        return self.source.stance(polarity)._replace(targets=next(iter(self.stances.values())).targets)


def with_user_aspect(
    proposals: Sequence[Proposal], judged: Proposal, reading: Reading, known: Collection[str]
) -> list[Proposal]:
    """Correct `proposals` for one of the user's aspects, on which `judged` is the engine's view.

    An opinion whose targets are the user's words moves to their kind of thing, and keeps its attribute where it can:
    `A#X` becomes `B#X` for a word of `B#Y`. Otherwise the aspect is added if the ontology finds a sentiment for it.
    """
    words = reading.targets(judged.aspect)
    corrected: dict[str, _Corrected] = {}
    claimed = False
    for proposal in proposals:
        for polarity in proposal.polarities:
            aspect, stance = proposal.aspect, proposal.stance(polarity)
            if _is_about(stance, words):
                claimed = True
                aspect = _of_the_same_kind(aspect, judged.aspect, known)
            elif aspect == judged.aspect and not stance.targets:
                stance = stance._replace(targets=words)
            under = corrected.setdefault(aspect, _Corrected(aspect, proposal.presence, proposal))
            under.stances.setdefault(polarity, stance)

    verdict = reading.verdict(judged.aspect)
    if verdict.polarities and (verdict.by_user or not claimed):
        # The engine never saw the user's word, so its doubt that the aspect is there counts for nothing.
        stances = {polarity: judged.stance(polarity)._replace(targets=words) for polarity in judged.polarities}
        corrected.setdefault(judged.aspect, _Corrected(judged.aspect, 1.0, judged, stances))
    return list(corrected.values())


def _is_about(stance: Stance, words: Sequence[Range]) -> bool:
    overlaps = [any(start < to and since < end for since, to in words) for start, end in stance.targets]
    return bool(overlaps) and all(overlaps)


def _of_the_same_kind(aspect: str, users: str, known: Collection[str]) -> str:
    moved = "".join([users.partition("#")[0], *aspect.partition("#")[1:]])
    return moved if moved in known else users
