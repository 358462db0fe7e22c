"""Gates: each learns from a split's training side, and tells for which sentences of both sides it opens."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from aspectstream.engines.classic.gate import gate_predictors, gate_score, runner_up
from aspectstream.engines.classic.linear import Features, Vector
from aspectstream.studies.corpora import SEED
from aspectstream.studies.implicit.detectors import Scored, ScoredSplit
from aspectstream.text.lexicon import Word
from aspectstream.training.classic.detection import train_gate
from aspectstream.training.classic.fitting import Mask
from aspectstream.training.classic.thresholds import BETA, train_delta


class Opens(NamedTuple):
    training: Mask
    test: Mask


Gate = Callable[[ScoredSplit], Opens]
Predictors = Callable[[Scored], list[Features]]


def study_predictors(words: Sequence[Word]) -> Features:
    """The study's coefficients come out only if the tags are taken to the letter: no plurals, names or superlatives."""
    return gate_predictors([word for word in words if len(word.tag) <= 2])


def study_counts(scored: Scored) -> list[Features]:
    return [study_predictors(words) for words in scored.words]


def counts_and_runner_up(scored: Scored) -> list[Features]:
    """The classic engine's predictors."""
    return [gate_predictors(words) | runner_up(row) for words, row in zip(scored.words, scored.scores, strict=True)]


def as_matrix(predictors: Sequence[Features]) -> Vector:
    return np.array([list(each.values()) for each in predictors], float)


def closed(split: ScoredSplit) -> Opens:
    return Opens(*(np.zeros(len(part.truth), bool) for part in split))


def wide_open(split: ScoredSplit) -> Opens:
    return Opens(*(~each for each in closed(split)))


def perfect(split: ScoredSplit) -> Opens:
    return Opens(*(part.has_several for part in split))


def logistic(split: ScoredSplit, predictors: Predictors = study_counts, beta: float = BETA) -> Opens:
    gate, delta, opens = train_gate(predictors(split.training), split.training.truth, beta)
    return Opens(opens, np.array([gate_score(gate, each) > delta for each in predictors(split.test)]))


def support_vectors(split: ScoredSplit, predictors: Predictors = study_counts) -> Opens:
    training, test = (as_matrix(predictors(part)) for part in split)
    svm = make_pipeline(StandardScaler(), SVC(class_weight="balanced")).fit(training, split.training.has_several)
    return _above_delta(svm.decision_function(training), svm.decision_function(test), split)


def random_forest(split: ScoredSplit, predictors: Predictors = study_counts) -> Opens:
    """δ is trained on out-of-bag votes, since a forest knows its own sentences by heart."""
    training, test = (as_matrix(predictors(part)) for part in split)
    forest = RandomForestClassifier(min_samples_leaf=20, oob_score=True, random_state=SEED)
    forest.fit(training, split.training.has_several)
    return _above_delta(forest.oob_decision_function_[:, 1], forest.predict_proba(test)[:, 1], split)


def _above_delta(training: Vector, test: Vector, split: ScoredSplit) -> Opens:
    delta = train_delta(training, split.training.has_several)
    return Opens(training > delta, test > delta)
