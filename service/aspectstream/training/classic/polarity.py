"""Training the SVM, and turning its margins into probabilities."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.svm import LinearSVC

from aspectstream.engines.classic.linear import BIAS, Linear, Vector
from aspectstream.engines.classic.polarity import aspect_selector, focus, polarity_features
from aspectstream.events import POLARITIES
from aspectstream.training.classic.examples import Example
from aspectstream.training.classic.fitting import fit, out_of_fold

_SVM_C = 0.5


def train_polarity(
    examples: Sequence[Example], aspects: list[str], detector: Linear, seed: int
) -> tuple[Linear, float]:
    """The SVM, scaled so that the softmax of its scores is a probability, and its cross-validated accuracy."""
    opinions = [
        (example, aspect, polarity)
        for example in examples
        for aspect, polarity in sorted({(label.aspect, label.polarity) for label in example.labels})
    ]
    features = [
        polarity_features(
            example.passage, aspect, focus(example.passage, aspect, detector, aspect_selector(aspects, aspect))
        )
        for example, aspect, _ in opinions
    ]
    truth = np.array([[polarity == each for each in POLARITIES] for _, _, polarity in opinions])
    svm = LinearSVC(C=_SVM_C, fit_intercept=False, dual=True, tol=0.01, random_state=seed)
    margins = out_of_fold(svm, features, truth, np.array([example.fold for example, _, _ in opinions]))
    scale, shifts = _platt_scaling(margins, truth)
    fitted = fit(svm, features, truth)
    weights = fitted.weights * scale
    weights[fitted.names.index(BIAS)] += shifts
    accuracy = np.mean((margins * scale + shifts).argmax(axis=1) == truth.argmax(axis=1))
    return Linear(fitted.names, weights), float(accuracy)


def _platt_scaling(margins: Vector, truth: Vector) -> tuple[float, Vector]:
    """The a > 0 and b that make softmax(a · margins + b) likeliest. A weak prior holds them on a few examples."""

    def loss(parameters: Vector) -> float:
        log_probabilities = log_softmax(np.exp(parameters[0]) * margins + parameters[1:], axis=1)
        return float(parameters @ parameters - (log_probabilities * truth).sum())

    best = minimize(loss, np.zeros(1 + truth.shape[1])).x
    return float(np.exp(best[0])), best[1:]
