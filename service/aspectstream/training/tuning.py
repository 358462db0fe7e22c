"""Learns on development reviews when the ontology should decide, and what confidence to report."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sklearn.linear_model import LogisticRegression

from aspectstream.analyzer import Analyzer
from aspectstream.engines.engine import Proposal
from aspectstream.evaluation.scores import f1
from aspectstream.files.labelled import LabelledReview
from aspectstream.hybrid import Decision, decide
from aspectstream.ontology import Verdict
from aspectstream.policy import Calibration, Policy
from aspectstream.text.sentences import clean_sentence

# At one, the ontology can only confirm the engine's answer: the pair is never worse than the engine alone.
_SUPPORTS = (1.0, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0.0)
_FEWEST_TO_CALIBRATE = 10


class _Case(NamedTuple):
    sentence: int
    proposal: Proposal
    verdict: Verdict


def learn_policy(analyzer: Analyzer, reviews: Sequence[LabelledReview]) -> Policy:
    """The policy with the best pair F1, and of equals the one that overrules least."""
    cases = _cases(analyzer, reviews)
    labelled = enumerate(sentence for review in reviews for sentence in review.sentences)
    gold = {(number, label.aspect, label.polarity) for number, sentence in labelled for label in sentence.labels}

    def decisions(policy: Policy) -> dict[tuple[int, str, str], Decision]:
        return {
            (case.sentence, each.aspect, each.polarity): each
            for case in cases
            for each in decide(case.proposal, case.verdict, policy)
        }

    policies = (
        replace(analyzer.policy, least_support=support, torn_gives_both=both)
        for support in _SUPPORTS
        for both in (False, True)
    )
    best = max(policies, key=lambda policy: f1(decisions(policy).keys(), gold) or 0)
    decided = decisions(best)
    return replace(best, calibration=_calibration(list(decided.values()), [pair in gold for pair in decided]))


def _cases(analyzer: Analyzer, reviews: Sequence[LabelledReview]) -> list[_Case]:
    cleaned = [[clean_sentence(sentence.text) for sentence in review.sentences] for review in reviews]
    readings = (analyzer.read(sentence) for review in cleaned for sentence in review)
    proposed = (proposals for review in analyzer.engine.propose(cleaned) for proposals in review)
    return [
        _Case(number, proposal, reading.verdict(proposal.aspect))
        for number, (reading, proposals) in enumerate(zip(readings, proposed, strict=True))
        for proposal in proposals
    ]


def _calibration(decisions: Sequence[Decision], right: Sequence[bool]) -> Calibration:
    if min(right.count(True), right.count(False)) < _FEWEST_TO_CALIBRATE:
        return Calibration()
    fitted = LogisticRegression().fit([decision.signals for decision in decisions], right)
    return Calibration(*(round(float(weight), 4) for weight in (*fitted.coef_[0], *fitted.intercept_)))
