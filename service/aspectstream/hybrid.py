"""The ontology's verdict and the engine's proposal, made into one answer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from aspectstream.engines.engine import Proposal, Stance
from aspectstream.events import POLARITIES, Decider, Polarity
from aspectstream.ontology import Cue, Verdict
from aspectstream.policy import Calibration, Policy

_NEAR_CERTAINTY = 1 - 1e-4


class Decision(NamedTuple):
    aspect: str
    polarity: Polarity
    decided_by: Decider
    stance: Stance
    cues: Sequence[Cue]
    """The ontology's evidence; none when the classifier decided."""
    signals: tuple[float, float, float, float]
    """What confidence is made from, in the order of `Calibration`'s weights."""

    def confidence(self, weights: Calibration) -> float:
        if self.decided_by == "user_rule":
            return 1.0
        presence, polarity, agrees, disagrees = self.signals
        log_odds = (
            weights.presence * presence
            + weights.polarity * polarity
            + weights.ontology_agrees * agrees
            + weights.ontology_disagrees * disagrees
            + weights.bias
        )
        return 1 / (1 + math.exp(-log_odds))


def decide(proposal: Proposal, verdict: Verdict, policy: Policy) -> list[Decision]:
    """The opinions on one aspect in one sentence, likeliest first."""
    proposed = proposal.polarities
    if not verdict.polarities:
        return [_decision(proposal, verdict, each, "classifier") for each in proposed]
    ruled = [polarity for polarity in POLARITIES if polarity in verdict.polarities]
    if not verdict.by_user:
        if len(ruled) > 1 and not policy.torn_gives_both:
            ruled = []
        ruled = [
            each for each in ruled if each in proposed or proposal.stance(each).probability >= policy.least_support
        ]

    polarities: Sequence[Polarity]
    if (verdict.by_user and ruled) or not set(proposed).issuperset(ruled):
        polarities = sorted(ruled, key=lambda polarity: -proposal.stance(polarity).probability)
    else:
        # The engine may see a second polarity in words that the ontology does not know.
        polarities = proposed
    ruler: Decider = "user_rule" if verdict.by_user else "ontology"
    return [_decision(proposal, verdict, each, ruler if each in ruled else "classifier") for each in polarities]


def _decision(proposal: Proposal, verdict: Verdict, polarity: Polarity, decided_by: Decider) -> Decision:
    stance = proposal.stance(polarity)
    agrees = polarity in verdict.polarities
    disagrees = bool(verdict.polarities) and not agrees
    cues = [] if decided_by == "classifier" else [cue for cue in verdict.cues if cue.polarity == polarity]
    signals = (_log_odds(proposal.presence), _log_odds(stance.probability), float(agrees), float(disagrees))
    return Decision(proposal.aspect, polarity, decided_by, stance, cues, signals)


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _NEAR_CERTAINTY), _NEAR_CERTAINTY)
    return math.log(bounded / (1 - bounded))
