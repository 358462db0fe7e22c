"""Training the co-occurrence scores, the multi-label detector and the gate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from aspectstream.engines.classic.cooccurrence import cooccurrence_ratios, cooccurrence_scores, filtered_lemmas
from aspectstream.engines.classic.detector import detector_features
from aspectstream.engines.classic.gate import gate_predictors, gate_score, runner_up
from aspectstream.engines.classic.linear import Features, Linear, Vector, sigmoid
from aspectstream.training.classic.examples import Example
from aspectstream.training.classic.fitting import fit, out_of_fold
from aspectstream.training.classic.thresholds import train_delta, train_epsilon

_DETECTOR_C = 4.0


class Detection(NamedTuple):
    cooccurrence: Linear
    unseen_cooccurrence: dict[int, Linear]
    """For each fold, the ratios without it. A word that occurs once predicts its own sentence perfectly."""
    detector: Linear
    gate: Linear
    delta: float
    epsilon: float
    scores: dict[str, float]


def train_detection(examples: Sequence[Example], aspects: list[str], seed: int) -> Detection:
    truth = np.array([[aspect in example.aspects for aspect in aspects] for example in examples], float)
    folds = np.array([example.fold for example in examples])
    lemmas = [filtered_lemmas(example.passage.words) for example in examples]
    unseen = {
        fold: cooccurrence_ratios([lemmas[row] for row in np.flatnonzero(folds != fold)], truth[folds != fold])
        for fold in set(folds.tolist())
    }
    cooccurrence = np.array([cooccurrence_scores(unseen[fold], each) for fold, each in zip(folds, lemmas, strict=True)])

    estimator = LogisticRegression(
        C=_DETECTOR_C, solver="liblinear", dual=True, fit_intercept=False, tol=0.01, random_state=seed
    )
    features = [detector_features(each.passage, aspects, row) for each, row in zip(examples, cooccurrence, strict=True)]
    probabilities = sigmoid(out_of_fold(estimator, features, truth, folds))

    counts = [gate_predictors(example.passage.words) for example in examples]
    _, _, study_opens = _train_gate(counts, truth)
    gate, delta, opens = _train_gate(
        [each | runner_up(row) for each, row in zip(counts, probabilities, strict=True)], truth
    )
    epsilon, f1 = train_epsilon(probabilities, opens, truth)
    scores = {
        "aspect_f1": f1,
        "aspect_f1_study_gate": train_epsilon(probabilities, study_opens, truth)[1],
        "aspect_f1_study_gate_and_detector": train_epsilon(cooccurrence, study_opens, truth)[1],
    }
    return Detection(
        cooccurrence_ratios(lemmas, truth), unseen, fit(estimator, features, truth), gate, delta, epsilon, scores
    )


def _train_gate(predictors: Sequence[Features], truth: Vector) -> tuple[Linear, float, Vector]:
    """The gate, δ, and for which examples it opens."""
    has_several = truth.sum(axis=1) > 1
    gate = fit(LogisticRegression(C=100, solver="liblinear", fit_intercept=False), predictors, has_several[:, None])
    scores = np.array([gate_score(gate, each) for each in predictors])
    delta = train_delta(scores, has_several)
    return gate, delta, scores > delta
