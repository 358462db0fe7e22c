"""A linear model over named features."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Features = dict[str, float]
Vector = NDArray[np.floating]

BIAS = "<bias>"


class Linear:
    """`weights` has a row for each name and a column for each output. Unknown features count for nothing."""

    def __init__(self, names: Sequence[str], weights: Vector) -> None:
        if len(names) != len(weights):
            raise ValueError(f"{len(names)} features have {len(weights)} rows of weights")
        self.names = names
        self.weights = weights
        self._rows = {name: row for row, name in enumerate(names)}
        self._padded = np.vstack([weights, np.zeros(weights.shape[1])])

    def __call__(self, features: Mapping[str, float]) -> Vector:
        return np.fromiter(features.values(), float, len(features)) @ self.rows(features)

    def rows(self, names: Iterable[str]) -> Vector:
        row = self._rows.get
        return self._padded.take([row(name, -1) for name in names], axis=0)


def sigmoid(log_odds: Vector) -> Vector:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def softmax(scores: Vector) -> Vector:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()
