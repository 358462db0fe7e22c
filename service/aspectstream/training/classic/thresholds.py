"""The two thresholds of the gated detector, trained one after the other as in the study."""

import numpy as np

from aspectstream.engines.classic.linear import Vector
from aspectstream.training.classic.fitting import Mask

BETA = 1.8
_CANDIDATES = 200


def f_score(predicted: Mask, truth: Mask, beta: float = 1) -> float:
    """(1 + β²) P R / (β² P + R)."""
    hits = np.logical_and(predicted, truth).sum()
    return float((1 + beta**2) * hits / max(beta**2 * truth.sum() + predicted.sum(), 1))


def train_delta(gate_scores: Vector, has_several: Mask, beta: float = BETA) -> float:
    """δ favours recall, since the detector can still turn down what an open gate lets through."""
    candidates = np.quantile(gate_scores, np.linspace(0, 1, _CANDIDATES))
    return float(max(candidates, key=lambda delta: f_score(gate_scores > delta, has_several, beta)))


def train_epsilon(scores: Vector, is_open: Mask, truth: Mask, most_assigned: float = np.inf) -> tuple[float, float]:
    """The ε with the best F1 behind the gate, of those that assign no more than `most_assigned`, and that F1."""
    allowed = is_open[:, None] | (np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None])
    candidates = np.linspace(0, 1, _CANDIDATES, endpoint=False)[1:]
    assignments = ((allowed & (scores > epsilon), epsilon) for epsilon in candidates)
    _, f1, epsilon = max((each.sum() <= most_assigned, f_score(each, truth), epsilon) for each, epsilon in assignments)
    return float(epsilon), f1
