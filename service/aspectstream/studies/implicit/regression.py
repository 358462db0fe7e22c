"""The study's tables of its gate's coefficients."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from aspectstream.engines.classic.gate import gate_predictors
from aspectstream.engines.classic.linear import Vector, sigmoid
from aspectstream.files.labelled import aspects_of
from aspectstream.studies.corpora import SEED, Corpora, sentences_of
from aspectstream.studies.implicit.detectors import truth_of
from aspectstream.studies.implicit.gates import as_matrix, study_predictors
from aspectstream.studies.parses import parse, tagged_words
from aspectstream.studies.tables import Table, p_value
from aspectstream.training.classic.fitting import Mask

_SUBSAMPLES = 1000
_SUBSAMPLE_SHARE = 0.9
# Coefficient and p; then mean, median and standard deviation over the subsamples.
_PUBLISHED = {
    "Constant": ("-3.019 (<0.001)", ""),
    "Nouns": ("0.117 (<0.001)", "0.117, 0.118, 0.011"),
    "Adjectives": ("0.336 (<0.001)", "0.336, 0.335, 0.014"),
    "Commas": ("0.216 (<0.001)", "0.216, 0.217, 0.023"),
    "Ands": ("0.399 (<0.001)", "0.400, 0.399, 0.023"),
}


def coefficients(predictors: Vector, outcomes: Mask) -> Vector:
    estimator = LogisticRegression(C=np.inf, solver="newton-cholesky", fit_intercept=False)
    return estimator.fit(predictors, outcomes).coef_[0]


def wald_test(predictors: Vector, outcomes: Mask) -> tuple[Vector, Vector]:
    """The coefficients, and the p of each: its standard error comes from the inverse of Xᵀ diag(p (1 - p)) X."""
    fitted = coefficients(predictors, outcomes)
    probabilities = sigmoid(predictors @ fitted)
    covariance = np.linalg.inv((predictors.T * probabilities * (1 - probabilities)) @ predictors)
    return fitted, 2 * norm.sf(np.abs(fitted) / np.sqrt(covariance.diagonal()))


def regression_tables(corpora: Corpora) -> Iterator[Table]:
    reviews = corpora.training(2014)
    sentences = list(sentences_of(reviews))
    has_several = truth_of(sentences, aspects_of(reviews)).sum(axis=1) > 1
    words = [tagged_words(sentence.text) for sentence in sentences]
    counts = as_matrix(list(map(study_predictors, words)))
    columns = zip(
        _PUBLISHED.items(),
        _tested(counts, has_several),
        _tested(as_matrix(list(map(gate_predictors, words))), has_several),
        _subsampled(counts, has_several),
        strict=True,
    )
    rows = [[name, study[0], exact, wide, study[1], sampled] for (name, study), exact, wide, sampled in columns]
    rejected = {
        "Words": [sum(word.lower.isalnum() for word in each) for each in words],
        "Subjects": [sum("subj" in token.dep_ for token in parse(sentence.text)) for sentence in sentences],
    }
    for name, values in rejected.items():
        added = _tested(np.column_stack([counts, values]), has_several)[-1]
        rows.append([f"{name}, if added", "not significant", added, "", "", ""])
    yield Table(
        "The gate's coefficients (p), and their mean, median and deviation over 1,000 subsamples of 90%",
        ["Predictor", "Study", "Ours", "Ours, all NN and JJ tags", "Subsamples, study", "Subsamples, ours"],
        rows,
    )


def _tested(predictors: Vector, outcomes: Mask) -> list[str]:
    return [f"{each:.3f} ({p_value(p)})" for each, p in zip(*wald_test(predictors, outcomes), strict=True)]


def _subsampled(predictors: Vector, outcomes: Mask) -> list[str]:
    generator = np.random.default_rng(SEED)
    size = round(_SUBSAMPLE_SHARE * len(outcomes))
    draws = (generator.permutation(len(outcomes))[:size] for _ in range(_SUBSAMPLES))
    fitted = np.array([coefficients(predictors[drawn], outcomes[drawn]) for drawn in draws])
    return [f"{each.mean():.3f}, {np.median(each):.3f}, {each.std(ddof=1):.3f}" for each in fitted.T]
