"""From the network's scores for a sentence to aspects, polarities and spans."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from aspectstream.engines.engine import Stance
from aspectstream.engines.neural.encoder import Floats
from aspectstream.engines.neural.outputs import EVIDENCE, TARGET, Layout
from aspectstream.engines.neural.spans import ONE_WORD, marked_words
from aspectstream.engines.neural.tokens import Tokens
from aspectstream.events import POLARITIES, Polarity

_SPECIAL_TOKENS = 2


class Thresholds(Struct, frozen=True, kw_only=True):
    """Learned on development reviews. The first four are log-odds."""

    presence: float = 0.0
    second_polarity: float = 0.0
    target: float = 0.0
    mood: float = 0.0
    """How far a review's other sentences, if all praise or all complain, move this one's polarity their way."""
    gate: float = 0.5
    """The likeliest aspect is assigned, whatever its score, when "none" has less than this probability."""
    most_doubt: tuple[float, ...] = ()
    """For each early stage: it answers when its doubt is below this."""


class Scored(NamedTuple):
    text: str
    tokens: Tokens
    scores: list[float]
    marks: Floats
    """Tokens by marks."""


def detect(scored: Scored, layout: Layout, thresholds: Thresholds) -> list[int]:
    """The aspects of a sentence: all above the threshold, or the best one if the gate says that there is any."""
    if len(scored.marks) <= _SPECIAL_TOKENS:
        return []
    presence = scored.scores[layout.presence]
    if (best := max(presence)) > (least := thresholds.presence):
        return [aspect for aspect, score in enumerate(presence) if score > least]
    return [presence.index(best)] if _share(scored.scores[layout.gate], 0) < thresholds.gate else []


def moods(review: Sequence[Scored], layout: Layout) -> list[float]:
    """For each sentence, how much the others praise (up to 1) or complain (down to -1)."""
    leanings = []
    for scored in review:
        pairs = scored.scores[layout.pairs]
        praise, complaint = max(pairs[0 :: len(POLARITIES)]), max(pairs[1 :: len(POLARITIES)])
        leanings.append(_sigmoid(praise) - _sigmoid(complaint))
    total = sum(leanings)
    return [(total - own) / len(leanings) for own in leanings]


class NeuralProposal:
    __slots__ = ("_index", "_layout", "_pairs", "_scored", "_stances", "_thresholds", "aspect", "polarities")

    def __init__(
        self, aspect: str, index: int, scored: Scored, mood: float, layout: Layout, thresholds: Thresholds
    ) -> None:
        self.aspect = aspect
        self._index, self._scored, self._layout, self._thresholds = index, scored, layout, thresholds
        first = layout.pairs.start + index * len(POLARITIES)
        praise, complaint, neutral = alone = scored.scores[first : first + len(POLARITIES)]
        self._pairs = praise + mood * thresholds.mood, complaint - mood * thresholds.mood, neutral
        # The mood only chooses between polarities: it neither adds a second opinion nor hides one.
        count = 2 if sorted(alone)[1] > thresholds.second_polarity else 1
        ranked = sorted(zip(self._pairs, POLARITIES, strict=True), reverse=True)
        self.polarities = [polarity for _, polarity in ranked[:count]]
        self._stances: dict[Polarity, Stance] = {}

    @property
    def presence(self) -> float:
        return _sigmoid(self._scored.scores[self._layout.presence.start + self._index])

    def stance(self, polarity: Polarity) -> Stance:
        if polarity not in self._stances:
            self._stances[polarity] = self._stance(POLARITIES.index(polarity))
        return self._stances[polarity]

    def _stance(self, polarity: int) -> Stance:
        # A sentence can hold two polarities for certain, which their shares alone would put at one half each.
        probability = max(_share(self._pairs, polarity), _sigmoid(self._pairs[polarity]))
        text, offsets = self._scored.text, self._scored.tokens.offsets()
        evidence = self._marks(EVIDENCE, polarity)
        return Stance(
            probability,
            marked_words(text, offsets, self._marks(TARGET, polarity), self._thresholds.target),
            # Every opinion has evidence: where no token stands out, those that come closest.
            marked_words(text, offsets, evidence, min(-0.5, max(evidence, default=0) - 0.7), ONE_WORD),
        )

    def _marks(self, kind: int, polarity: int) -> list[float]:
        of_aspect, of_polarity = self._layout.mark_columns(kind, self._index, polarity)
        marks = self._scored.marks
        return (marks[1:-1, of_aspect] + marks[1:-1, of_polarity]).tolist()


def _sigmoid(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def _share(scores: Sequence[float], chosen: int) -> float:
    """One term of the softmax."""
    best = max(scores)
    weights = [math.exp(score - best) for score in scores]
    return weights[chosen] / sum(weights)
