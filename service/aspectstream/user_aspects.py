"""Aspects that a user's own ontology entries name, which hold even where the engine has never seen the word."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from aspectstream.engines.engine import Proposal, Stance
from aspectstream.events import Polarity
from aspectstream.ontology import Reading
from aspectstream.text.sentence import Range


class _Retargeted(NamedTuple):
    """A proposal under the aspect, and with the targets, that the user's entries give it."""

    proposal: Proposal
    aspect: str
    targets: Sequence[Range]

    @property
    def presence(self) -> float:
        return self.proposal.presence

    @property
    def polarities(self) -> Sequence[Polarity]:
        return self.proposal.polarities

    def stance(self, polarity: Polarity) -> Stance:
        return self.proposal.stance(polarity)._replace(targets=self.targets)


def with_user_aspect(
    proposals: Sequence[Proposal], judged: Proposal, reading: Reading, known: Collection[str]
) -> list[Proposal]:
    """Correct `proposals` for one of the user's aspects, on which `judged` is the engine's view.

    An opinion whose targets are the user's words moves to their kind of thing, and keeps its attribute where it can:
    `A#X` becomes `B#X` for a word of `B#Y`. Otherwise the aspect is added if the ontology finds a sentiment for it.
    """
    targets = reading.targets(judged.aspect)
    kind = judged.aspect.partition("#")[0]
    corrected: dict[str, Proposal] = {}
    claimed = False
    for proposal in proposals:
        if _is_about(proposal, targets):
            claimed = True
            own_kind, separator, attribute = proposal.aspect.partition("#")
            if own_kind != kind:
                aspect = kind + separator + attribute
                proposal = _Retargeted(proposal, aspect if aspect in known else judged.aspect, targets)
        corrected.setdefault(proposal.aspect, proposal)
    verdict = reading.verdict(judged.aspect)
    if verdict.polarities and (verdict.by_user or not claimed):
        corrected.setdefault(judged.aspect, _Retargeted(judged, judged.aspect, targets))
    return list(corrected.values())


def _is_about(proposal: Proposal, words: Sequence[Range]) -> bool:
    targets = [target for polarity in proposal.polarities for target in proposal.stance(polarity).targets]
    return bool(targets) and all(any(start < to and since < end for since, to in words) for start, end in targets)
