"""Which words of a sentence bear on an aspect, so that "lovely pasta, but slow service" can have two polarities."""

from collections.abc import Sequence

import numpy as np

from aspectstream.engines.classic.detector import word_features
from aspectstream.engines.classic.linear import Linear, Vector
from aspectstream.engines.classic.passage import Passage

_NAMING_BONUS = 2.0
_SPREAD = 4.0
_CHANGE_OF_SUBJECT = 3.0


def aspect_selector(aspects: Sequence[str], aspect: str) -> Vector:
    """Picks the aspect's column of a model. An aspect that the model never saw has none, and gets zeros."""
    return np.array([each == aspect for each in aspects], float)


def word_pulls(passage: Passage, detector: Linear, aspects: Sequence[str]) -> Vector:
    """For each word and aspect, how strongly the word points to the aspect."""
    rows = detector.rows(name for word in passage.words for name in word_features(word))
    pulls = np.maximum(rows[::2] + rows[1::2], 0)
    for aspect, spans in passage.named.items():
        pulls[[index for span in spans for index in passage.overlapping(span)], aspects.index(aspect)] += _NAMING_BONUS
    return pulls


def focus(passage: Passage, aspect: str, detector: Linear, aspects: Sequence[str]) -> list[float]:
    """For each word, from 0 to 1, how much its clause is about the aspect rather than another."""
    if len(passage.clauses) == 1:
        return [1.0] * len(passage.words)
    pulls = np.maximum.reduceat(word_pulls(passage, detector, aspects), [clause.start for clause in passage.clauses])
    own = pulls @ aspect_selector(aspects, aspect)
    rivalry = pulls.max(axis=1) - own
    closeness = np.exp((own - rivalry - (own - rivalry).max()) / _SPREAD)
    weights: list[float] = []
    for clause, weight, rival in zip(passage.clauses, closeness.tolist(), rivalry.tolist(), strict=True):
        words = passage.words[clause]
        if weights and rival < _CHANGE_OF_SUBJECT and not any(word.is_noun for word in words):
            # Without a subject of its own, a clause goes on about the last one's: "the soup was hot, but bland".
            weight = max(weight, weights[-1])
        weights += [weight] * len(words)
    return weights
