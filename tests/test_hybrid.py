from typing import NamedTuple

import pytest

from aspectstream.engines.engine import Stance
from aspectstream.hybrid import decide
from aspectstream.ontology import Cue, Verdict
from aspectstream.policy import Calibration, Policy


class Proposed(NamedTuple):
    probabilities: dict
    polarities: tuple = ("positive",)
    aspect: str = "A#B"
    presence: float = 0.9

    def stance(self, polarity):
        return Stance(self.probabilities.get(polarity, 0.0), [], [(0, 1)])


LEANS_POSITIVE = Proposed({"positive": 0.7, "negative": 0.3})
BOTH = Proposed({"positive": 0.9, "negative": 0.8}, ("positive", "negative"))


def verdict(*polarities, by_user=False):
    return Verdict(frozenset(polarities), [Cue(0, 4, each.title(), False, each) for each in polarities], by_user)


@pytest.mark.parametrize(
    ("proposal", "found", "policy", "expected"),
    [
        (LEANS_POSITIVE, verdict("negative"), Policy(), [("negative", "ontology")]),
        (LEANS_POSITIVE, verdict(), Policy(), [("positive", "classifier")]),
        (LEANS_POSITIVE, verdict("positive", "negative"), Policy(), [("positive", "classifier")]),
        (LEANS_POSITIVE, verdict("negative"), Policy(least_support=0.2), [("negative", "ontology")]),
        (LEANS_POSITIVE, verdict("negative"), Policy(least_support=0.4), [("positive", "classifier")]),
        (LEANS_POSITIVE, verdict("negative", by_user=True), Policy(least_support=0.4), [("negative", "user_rule")]),
        (
            LEANS_POSITIVE,
            verdict("positive", "negative"),
            Policy(torn_gives_both=True),
            [("positive", "ontology"), ("negative", "ontology")],
        ),
        (BOTH, verdict("negative"), Policy(), [("positive", "classifier"), ("negative", "ontology")]),
        (BOTH, verdict("negative", by_user=True), Policy(), [("negative", "user_rule")]),
    ],
)
def test_who_decides(proposal, found, policy, expected):
    assert [(each.polarity, each.decided_by) for each in decide(proposal, found, policy)] == expected


def test_only_the_cues_of_the_chosen_polarity_are_evidence():
    decisions = decide(BOTH, verdict("positive", "negative"), Policy(torn_gives_both=True))
    assert [[cue.concept for cue in each.cues] for each in decisions] == [["Positive"], ["Negative"]]


def test_confidence_is_the_logistic_of_the_weighted_signals():
    (decision,) = decide(LEANS_POSITIVE, verdict("positive"), Policy())
    assert decision.confidence(Calibration(presence=1, polarity=0)) == pytest.approx(0.9)
    assert decision.confidence(Calibration(presence=0, polarity=0, ontology_agrees=1, bias=-1)) == pytest.approx(0.5)
