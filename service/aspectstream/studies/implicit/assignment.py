"""From scores to aspects, and the F1 of that on a split's test side."""

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from aspectstream.engines.classic.gate import assign_aspects
from aspectstream.studies.implicit.detectors import Scored, ScoredSplit
from aspectstream.studies.implicit.gates import Opens, as_matrix, study_counts
from aspectstream.training.classic.thresholds import f_score, train_epsilon

_RANKS = 3


def gated_f1(split: ScoredSplit, opens: Opens) -> float:
    """ε is trained behind the gate."""
    epsilon, _ = train_epsilon(split.training.scores, opens.training, split.training.truth)
    assigned = np.zeros_like(split.test.truth)
    for row, scores, is_open in zip(assigned, split.test.scores, opens.test, strict=True):
        row[assign_aspects(scores, is_open, epsilon)] = True
    return f_score(assigned, split.test.truth)


def counted_f1(split: ScoredSplit) -> float:
    """A multinomial regression on the counts and the best scores tells how many of the best aspects to assign."""

    def predictors(scored: Scored) -> NDArray[np.floating]:
        return np.hstack([as_matrix(study_counts(scored)), np.sort(scored.scores)[:, -_RANKS:]])

    counter = LogisticRegression(C=100, solver="newton-cholesky")
    counter.fit(predictors(split.training), np.minimum(split.training.truth.sum(axis=1), _RANKS))
    ranks = (-split.test.scores).argsort(kind="stable").argsort()
    return f_score(ranks < counter.predict(predictors(split.test))[:, None], split.test.truth)


def perfect_detector_f1(split: ScoredSplit, opens: Opens, fewest_when_open: int = 0) -> float:
    """Of a detector that assigns true aspects first: one at most through a closed gate, and all through an open one."""
    true = split.test.truth.sum(axis=1)
    assigned = np.where(opens.test, np.maximum(true, fewest_when_open), np.minimum(true, 1))
    return float(2 * np.minimum(assigned, true).sum() / (assigned + true).sum())
