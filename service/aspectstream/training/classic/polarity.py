"""Training the SVM, and turning its margins into probabilities."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.svm import LinearSVC

from aspectstream.engines.classic.linear import BIAS, Features, Linear, Vector
from aspectstream.engines.classic.passage import Passage
from aspectstream.events import POLARITIES
from aspectstream.training.classic.examples import Example
from aspectstream.training.classic.fitting import Mask, Problem

_CONTRAST_WEIGHT = 3


def train_polarity(
    examples: Sequence[Example], features: Callable[[Passage, str], Features], seed: int
) -> tuple[Linear, float]:
    """The SVM, scaled so that the softmax of its scores is a probability, and its cross-validated accuracy."""
    opinions = [(example, label) for example in examples for label in example.labels]
    truth = np.array([[label.polarity == each for each in POLARITIES] for _, label in opinions])
    svm = Problem(
        LinearSVC(C=0.3, fit_intercept=False, dual=True, tol=0.1, random_state=seed),
        [features(example.passage, label.aspect) | example.habits for example, label in opinions],
        truth,
        [
            example.weight * (_CONTRAST_WEIGHT if _contrasts(example, label.aspect) else 1)
            for example, label in opinions
        ],
    )
    followed = [example.corpus == 0 for example, _ in opinions]
    margins = svm.out_of_fold([example.fold for example, _ in opinions])[followed]
    scale, shifts = _platt_scaling(margins, truth[followed])
    fitted = svm.fit(scale)
    weights = fitted.weights + np.outer([name == BIAS for name in fitted.names], shifts)
    accuracy = np.mean((margins * scale + shifts).argmax(axis=1) == truth[followed].argmax(axis=1))
    return Linear(fitted.names, weights), float(accuracy)


def _contrasts(example: Example, aspect: str) -> bool:
    """Whether the aspect is praised and another blamed, or the reverse: such sentences teach what words are about."""
    own = {label.polarity for label in example.labels if label.aspect == aspect}
    return own in ({"positive"}, {"negative"}) and {"positive", "negative"} <= {
        label.polarity for label in example.labels
    }


def _platt_scaling(margins: Vector, truth: Mask) -> tuple[float, Vector]:
    """The a > 0 and b that make softmax(a · margins + b) likeliest. A weak prior holds them on a few examples."""

    def loss(parameters: Vector) -> float:
        log_probabilities = log_softmax(np.exp(parameters[0]) * margins + parameters[1:], axis=1)
        return float(parameters @ parameters - log_probabilities[truth].sum())

    best = minimize(loss, np.zeros(1 + truth.shape[1])).x
    return float(np.exp(best[0])), best[1:]
