"""Training the model that picks an opinion's targets."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from aspectstream.engines.classic.focus import aspect_selector, focus
from aspectstream.engines.classic.linear import BIAS, Features, Linear
from aspectstream.engines.classic.targets import NAMED, candidate_targets
from aspectstream.training.classic.detection import Detection
from aspectstream.training.classic.examples import Example
from aspectstream.training.classic.fitting import Problem


def train_targets(examples: Sequence[Example], aspects: list[str], detection: Detection) -> Linear:
    """A logistic model of whether a phrase overlaps a labelled target."""
    candidates: list[Features] = []
    truth: list[bool] = []
    for sentence, passage, labels, fold, _ in examples:
        for aspect in sorted({label.aspect for label in labels if label.targets is not None}):
            selector = aspect_selector(aspects, aspect)
            marked = [span for label in labels if label.aspect == aspect for span in label.targets or ()]
            weights = focus(passage, aspect, detection.detector, aspects)
            for span, features in candidate_targets(
                passage, aspect, weights, detection.unseen_cooccurrence[fold], selector
            ):
                start, end = sentence.locate(*span)
                candidates.append(features)
                truth.append(any(start < target[1] and target[0] < end for target in marked))
    if not any(truth):
        # The corpus marks no targets, which leaves the phrases that the ontology knows.
        return Linear([BIAS, NAMED], np.array([[-1.0], [2.0]]))
    estimator = LogisticRegression(solver="liblinear", fit_intercept=False)
    return Problem(estimator, candidates, np.reshape(truth, (-1, 1))).fit()
