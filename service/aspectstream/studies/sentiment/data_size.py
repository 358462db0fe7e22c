"""Test accuracy against the amount of training data."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from aspectstream.studies.corpora import Corpora, Split, shuffled
from aspectstream.studies.sentiment.editions import YEARS, Edition, read_edition
from aspectstream.studies.sentiment.replication import METHODS, OUR_RULES, OURS, STUDY_RULE, four_methods, readers
from aspectstream.studies.tables import Table, spread

_PERCENTS = range(10, 101, 10)
_TABULATED = (10, 50, 100)
_SEEDS = range(3)

Curves = Mapping[tuple[str, str], Mapping[int, Sequence[float]]]
"""By method and ontology, then by percent of the training reviews: each seed's accuracy."""


def tables(corpora: Corpora, plot: Path | None = None) -> Iterator[Table]:
    by_year = {year: _curves(read_edition(corpora, year)) for year in YEARS}
    columns = [(year, share) for year in YEARS for share in _TABULATED]
    yield Table(
        "Test accuracy by share of the training reviews",
        ["Method", "Ontology", *(f"{year}, {share}%" for year, share in columns)],
        [
            [*key, *(spread(by_year[year][key][share]) for year, share in columns)]
            for key in by_year[YEARS[0]]
            if key[0] != "Ont"
        ],
    )
    if plot:
        draw(by_year, plot)


def _curves(edition: Edition) -> Curves:
    ontologies = readers(edition.study_ontology, edition.ours_for_test.ontology())
    del ontologies[OUR_RULES]
    curves: dict[tuple[str, str], dict[int, list[float]]] = {}
    for seed in _SEEDS:
        reviews = shuffled(edition.split.training, seed)
        for share in _PERCENTS:
            split = Split(reviews[: len(reviews) * share // 100], edition.split.test)
            for key, accuracy in four_methods(split, edition.bag_of_words, ontologies).items():
                curves.setdefault(key, {}).setdefault(share, []).append(accuracy)
    return curves


def draw(by_year: Mapping[int, Curves], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 6.5), layout="constrained")
    panels = figure.subplots(len(by_year), 2, sharex=True, sharey="row", squeeze=False)
    for row, (year, curves) in zip(panels, by_year.items(), strict=True):
        for panel, ontology in zip(row, (STUDY_RULE, OURS), strict=True):
            for method in METHODS:
                curve = curves[method, "" if method == "BoW" else ontology]
                seeds = 100 * np.array(list(curve.values()))
                panel.plot(list(curve), seeds.mean(axis=1), marker=".", label=method)
                panel.fill_between(list(curve), seeds.min(axis=1), seeds.max(axis=1), alpha=0.15)
            panel.set_title(f"SemEval-{year}. Ontology: {ontology}", fontsize="medium")
            panel.grid(alpha=0.3)
    figure.supxlabel("Training reviews used, %")
    figure.supylabel("Test accuracy, %")
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=len(METHODS))
    figure.savefig(path, dpi=100)
