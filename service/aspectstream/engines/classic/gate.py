"""The gate of Dosoula et al., which tells whether a sentence may have more than one aspect."""

from collections.abc import Sequence

import numpy as np

from aspectstream.engines.classic.linear import BIAS, Features, Linear, Vector
from aspectstream.text.lexicon import Word


def gate_predictors(words: Sequence[Word]) -> Features:
    """#NN, #JJ, #Comma and #And."""
    tags = [word.tag[:2] for word in words]
    spellings = [word.lower for word in words]
    return {
        BIAS: 1,
        "nouns": tags.count("NN"),
        "adjectives": tags.count("JJ"),
        "commas": spellings.count(","),
        "ands": spellings.count("and"),
    }


def runner_up(scores: Vector) -> Features:
    """Our addition to the study's predictors, without which "rude and overpriced" is too short for two aspects."""
    return {"runner-up": float(np.sort(scores)[-2]) if len(scores) > 1 else 0}


def gate_score(gate: Linear, predictors: Features) -> float:
    """log(p / (1 - p)) = β0 + Σ βk xk, where p is the probability of more than one aspect."""
    return float(gate(predictors)[0])


def assign_aspects(scores: Vector, is_open: bool, epsilon: float) -> list[int]:
    """Through an open gate, every aspect that scores over ε; otherwise only the best, if it is over ε."""
    candidates = np.flatnonzero(scores > epsilon).tolist()
    return candidates if is_open or not candidates else [int(scores.argmax())]
