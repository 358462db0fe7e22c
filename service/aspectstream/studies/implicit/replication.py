"""The study's tables of its data and its gated detector, by ten folds of SemEval-2014's training set."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from sklearn.metrics import precision_score, recall_score

from aspectstream.files.labelled import aspects_of
from aspectstream.studies.corpora import Corpora, Reviews, Split, sentences_of, ten_folds
from aspectstream.studies.implicit import gates
from aspectstream.studies.implicit.assignment import gated_f1, perfect_detector_f1
from aspectstream.studies.implicit.detectors import ScoredSplit, by_cooccurrence, truth_of
from aspectstream.studies.implicit.regression import regression_tables
from aspectstream.studies.tables import Table, gain, percent, spread

_TAGS = ("NN", "VB", "JJ", "RB")
_PUBLISHED_FILTERS = {("NN",): "64.1", ("NN", "JJ"): "64.5"}
_BETAS = (0.5, 1, 1.4, 1.8, 2.2, 3)


def tables(corpora: Corpora) -> Iterator[Table]:
    reviews = corpora.training(2014)
    folds = ten_folds(reviews)
    scored = [by_cooccurrence(fold) for fold in folds]
    opens = [gates.logistic(each) for each in scored]
    yield _data(reviews)
    yield _main_results(scored, opens)
    yield _filters(folds, opens)
    yield from regression_tables(corpora)
    yield _betas(scored)


def _data(reviews: Reviews) -> Table:
    counts = truth_of(list(sentences_of(reviews)), aspects_of(reviews)).sum(axis=1)
    shares = np.bincount(np.minimum(counts, 2)) / len(counts)
    return Table(
        "Aspects in a sentence",
        ["", "Sentences", "None", "One", "Several"],
        [["Study", "3,044", "32.7", "52.6", "14.8"], ["Ours", f"{len(counts):,}", *map(percent, shares)]],
    )


def _main_results(scored: Sequence[ScoredSplit], opens: Sequence[gates.Opens]) -> Table:
    def behind(gate: gates.Gate) -> list[float]:
        return [gated_f1(each, gate(each)) for each in scored]

    best_only = behind(gates.closed)
    both = list(zip(scored, opens, strict=True))
    rows = [
        ("Every aspect over ε", "", behind(gates.wide_open)),
        ("Gated", "64.5, +1.6 (<0.01)", [gated_f1(*each) for each in both]),
        ("Perfect gate", "69.3", behind(gates.perfect)),
        ("Perfect detector", "85.2", [perfect_detector_f1(*each) for each in both]),
        ("Perfect detector, two or more when open", "", [perfect_detector_f1(*each, 2) for each in both]),
        ("Perfect detector, best only", "", [perfect_detector_f1(each, gates.closed(each)) for each in scored]),
    ]
    return Table(
        "F1 of the co-occurrence detector",
        ["", "Study", "Ours", "Over best only (p)"],
        [
            ["Best only", "62.9", spread(best_only), ""],
            *([name, published, spread(f1), gain(f1, best_only)] for name, published, f1 in rows),
        ],
    )


def _filters(folds: Sequence[Split], opens: Sequence[gates.Opens]) -> Table:
    rows = []
    for tags in (tags for size in range(len(_TAGS)) for tags in combinations(_TAGS, size + 1)):
        scored = [by_cooccurrence(fold, tags) for fold in folds]
        results = (
            list(map(gated_f1, scored, each)) for each in (opens, map(gates.closed, scored), map(gates.perfect, scored))
        )
        rows.append(["+".join(tags), _PUBLISHED_FILTERS.get(tags, ""), *map(spread, results)])
    return Table("F1 by part-of-speech filter", ["Filter", "Gated, study", "Gated", "Best only", "Perfect gate"], rows)


def _betas(scored: Sequence[ScoredSplit]) -> Table:
    rows = []
    truth = [each.test.has_several for each in scored]
    for beta in _BETAS:
        opens = [gates.logistic(each, beta=beta) for each in scored]
        opened = [each.test for each in opens]
        measures = (map(precision_score, truth, opened), map(recall_score, truth, opened), map(gated_f1, scored, opens))
        rows.append([f"{beta:g}", *(spread(list(each)) for each in measures)])
    return Table("The gate by β", ["β", "Gate's precision", "Gate's recall", "Detector's F1"], rows)
