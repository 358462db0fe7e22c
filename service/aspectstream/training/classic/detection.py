"""Training the co-occurrence scores, the multi-label detector and the gate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from aspectstream.engines.classic.cooccurrence import cooccurrence_ratios, cooccurrence_scores, filtered_lemmas
from aspectstream.engines.classic.detector import detector_features
from aspectstream.engines.classic.gate import gate_predictors, gate_score, runner_up
from aspectstream.engines.classic.linear import Features, Linear, Vector, sigmoid
from aspectstream.training.classic.examples import FOLDS, Example
from aspectstream.training.classic.fitting import Mask, Problem
from aspectstream.training.classic.thresholds import BETA, train_delta, train_epsilon

# On a few labels, naming every aspect can have as good an F1 as a weak detector, and is of no use.
_MOST_FOR_EACH_LABEL = 1.5


class Detection(NamedTuple):
    cooccurrence: Linear
    unseen_cooccurrence: list[Linear]
    """For each fold, the ratios without it: a word that occurs once would predict its own sentence perfectly."""
    detector: Linear
    gate: Linear
    delta: float
    epsilon: float
    unseen_presence: Vector
    """For the first corpus's examples, the detector's answers when it was fitted without their fold."""
    f1: float


def train_detection(examples: Sequence[Example], aspects: list[str], seed: int) -> Detection:
    truth = np.array([[aspect in example.aspects for aspect in aspects] for example in examples])
    unseen = [_ratios([each for each in examples if each.fold != fold], aspects) for fold in range(FOLDS)]
    ratios = np.array(
        [cooccurrence_scores(unseen[each.fold], filtered_lemmas(each.passage.words)) for each in examples]
    )
    detector = Problem(
        LogisticRegression(C=5, solver="liblinear", dual=True, fit_intercept=False, tol=0.1, random_state=seed),
        [
            detector_features(each.passage, aspects, row) | each.habits
            for each, row in zip(examples, ratios, strict=True)
        ],
        truth,
        [example.weight for example in examples],
    )

    followed = [row for row, example in enumerate(examples) if example.corpus == 0]
    presence = sigmoid(detector.out_of_fold([example.fold for example in examples]))[followed]
    predictors = [
        gate_predictors(examples[row].passage.words) | runner_up(scores)
        for row, scores in zip(followed, presence, strict=True)
    ]
    gate, delta, opens = train_gate(predictors, truth[followed])
    epsilon, f1 = train_epsilon(presence, opens, truth[followed], _MOST_FOR_EACH_LABEL * truth[followed].sum())
    return Detection(_ratios(examples, aspects), unseen, detector.fit(), gate, delta, epsilon, presence, f1)


def _ratios(examples: Sequence[Example], aspects: list[str]) -> Linear:
    sentences = ((filtered_lemmas(example.passage.words), example.aspects) for example in examples)
    return cooccurrence_ratios(sentences, aspects)


def train_gate(predictors: Sequence[Features], truth: Mask, beta: float = BETA) -> tuple[Linear, float, Mask]:
    """The gate, δ, and for which examples it opens."""
    has_several = truth.sum(axis=1) > 1
    estimator = LogisticRegression(C=100, solver="liblinear", fit_intercept=False)
    # A count can be large, so even a small weight matters.
    gate = Problem(estimator, predictors, has_several.reshape(-1, 1)).fit(negligible=0)
    scores: Vector = np.array([gate_score(gate, each) for each in predictors])
    delta = train_delta(scores, has_several, beta)
    return gate, delta, scores > delta
