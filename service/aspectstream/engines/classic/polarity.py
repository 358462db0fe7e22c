"""What the bag-of-words SVM of Schouten and Frasincar reads, with each word weighted by its bearing on the aspect."""

import math
from collections.abc import Sequence

import numpy as np

from aspectstream.engines.classic.detector import word_features
from aspectstream.engines.classic.linear import BIAS, Features, Linear, Vector
from aspectstream.engines.classic.passage import Passage, sentiment_score
from aspectstream.text.words import CONTRASTS

SENTIMENT_SCORES = ("<sentence>", "<focused>", "<after contrast>")

_NAMING_BONUS = 2.0
_FOCUS_SPREAD = 3.0
_WORD_WEIGHT = 0.5


def aspect_selector(aspects: Sequence[str], aspect: str) -> Vector:
    """Picks the aspect's column of a model. An aspect that the model never saw has none, and gets zeros."""
    return np.array([each == aspect for each in aspects], float)


def focus(passage: Passage, aspect: str, detector: Linear, selector: Vector) -> list[float]:
    """For each word, from 0 to 1, how much its clause is about the aspect."""
    if len(passage.clauses) == 1:
        return [1.0] * len(passage.words)
    names = [name for word in passage.words for name in word_features(word)]
    pulls = np.maximum((detector.rows(names) @ selector).reshape(-1, 2).sum(axis=1), 0).tolist()
    for span in passage.named.get(aspect, ()):
        for index in passage.overlapping(span):
            pulls[index] += _NAMING_BONUS
    strongest = max(pulls)
    weights: list[float] = []
    for clause in passage.clauses:
        words = passage.words[clause]
        weight = math.exp((max(pulls[clause]) - strongest) / _FOCUS_SPREAD)
        if weights and not any(word.tag.startswith("NN") for word in words):
            # Without a noun of its own, a clause goes on about the last one's: "the soup was hot, but bland".
            weight = max(weight, weights[-1])
        weights += [weight] * len(words)
    return weights


def word_scale(weights: list[float]) -> float:
    return _WORD_WEIGHT * (1 + sum(weights)) ** -0.25


def polarity_features(passage: Passage, aspect: str, weights: list[float]) -> Features:
    features: Features = {}
    scale = word_scale(weights)
    for (single, pair), weight in zip(passage.terms, weights, strict=True):
        features[single] = features[pair] = max(scale * weight, features.get(single, 0))
    focused = [valence * weight for valence, weight in zip(passage.valences, weights, strict=True)]
    turn = max((index for index, word in enumerate(passage.words) if word.lower in CONTRASTS), default=0)
    features.update(
        {
            BIAS: 1,
            f"<{aspect}>": 0.3,
            "<sentence>": passage.sentiment,
            "<focused>": sentiment_score(sum(focused)),
            "<strength>": abs(sentiment_score(sum(focused))),
            "<after contrast>": sentiment_score(sum(focused[turn + 1 :] if turn else focused)),
            "<best word>": sentiment_score(max(focused, default=0)),
            "<worst word>": sentiment_score(min(focused, default=0)),
            "<before>": passage.sentiment_before,
            "<after>": passage.sentiment_after,
            "<elsewhere>": passage.sentiment_elsewhere,
        }
    )
    for cue in passage.cues.get(aspect, ()):
        name = f"<ontology {cue.polarity}>"
        bearing = max((weights[index] for index in passage.overlapping((cue.start, cue.end))), default=0)
        features[name] = max(features.get(name, 0), bearing)
    return features
