"""The study's tables: the four methods on both years, their significance, and the split by what the ontology found."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from aspectstream.events import POLARITIES
from aspectstream.ontology import Ontology
from aspectstream.studies.corpora import Corpora, Split
from aspectstream.studies.ontologies import Compiled, ours
from aspectstream.studies.sentiment.bag_of_words import BagOfWords
from aspectstream.studies.sentiment.editions import YEARS, Edition, read_edition
from aspectstream.studies.sentiment.methods import (
    Reader,
    accuracy,
    always_positive,
    classic_answers,
    opinions_of,
    outcomes,
    product_reader,
)
from aspectstream.studies.sentiment.study_rule import study_reader
from aspectstream.studies.tables import Table, gain, percent, spread

METHODS = ("Ont", "BoW", "Ont+BoW", "BoW+Ont")
STUDY_RULE, OUR_RULES, OURS = "the study's, by its rule", "the study's, by our rules", "ours"

# On the test set, on the training set, and over ten folds.
_PUBLISHED = {
    2015: {
        "Ont": ("63.3", "79.4", "79.3 ± 5.1"),
        "BoW": ("80.0", "91.1", "81.9 ± 5.1"),
        "Ont+BoW": ("82.5", "89.9", "84.2 ± 4.4"),
        "BoW+Ont": ("81.5", "91.7", "83.9 ± 4.5"),
    },
    2016: {
        "Ont": ("76.1", "73.9", "74.2 ± 5.3"),
        "BoW": ("82.0", "90.0", "81.9 ± 3.3"),
        "Ont+BoW": ("86.0", "89.3", "84.3 ± 3.2"),
        "BoW+Ont": ("85.7", "90.4", "83.7 ± 3.7"),
    },
}
# The share of opinions, Ont's accuracy and BoW's. The slide says 2016, but they add up to 2015's accuracies.
_PUBLISHED_FINDINGS = {
    "Only positive": "42.7, 88.1, 83.7",
    "Only negative": "9.8, 94.0, 85.5",
    "Both": "4.3, 47.2, 52.8",
    "None": "43.2, 33.4, 77.3",
}

Accuracies = dict[tuple[str, str], float]
"""By method and ontology."""


def tables(corpora: Corpora) -> Iterator[Table]:
    editions = [read_edition(corpora, year) for year in YEARS]
    yield _polarities(editions)
    by_fold = {}
    for edition in editions:
        by_fold[edition.year] = _accuracies(edition, edition.folds, edition.ours_for_folds)
        yield _methods(edition, by_fold[edition.year])
    yield _worth_of_the_score(editions)
    yield _significance(by_fold)
    yield _findings(editions)
    yield _what_was_dropped(editions[0])


def readers(study_ontology: Compiled, our_ontology: Ontology) -> dict[str, Reader]:
    return {
        STUDY_RULE: study_reader(study_ontology),
        OUR_RULES: product_reader(study_ontology.ontology()),
        OURS: product_reader(our_ontology),
    }


def four_methods(split: Split, bag_of_words: BagOfWords, ontologies: Mapping[str, Reader]) -> Accuracies:
    answers = bag_of_words.answers(split)
    results = {("BoW", ""): accuracy(split.test, answers)}
    for name, read in ontologies.items():
        results["Ont", name] = accuracy(split.test, always_positive(split.test), read)
        results["Ont+BoW", name] = accuracy(split.test, answers, read)
        results["BoW+Ont", name] = accuracy(split.test, bag_of_words.answers(split, read))
    return results


def _accuracies(edition: Edition, splits: Sequence[Split], our_words: Compiled) -> list[Accuracies]:
    ontology = our_words.ontology()
    ontologies = readers(edition.study_ontology, ontology)
    results = []
    for split in splits:
        answers = classic_answers(split, ontology)
        classic = {
            ("`classic`", OURS): accuracy(split.test, answers),
            ("Ont+`classic`", OURS): accuracy(split.test, answers, ontologies[OURS]),
        }
        results.append(four_methods(split, edition.bag_of_words, ontologies) | classic)
    return results


def _polarities(editions: Sequence[Edition]) -> Table:
    rows = []
    for edition in editions:
        for side, reviews in edition.split._asdict().items():
            labelled = [label.polarity for _, label in opinions_of(reviews)]
            shares = (labelled.count(each) / len(labelled) for each in POLARITIES)
            rows.append([f"{edition.year}, {side}", f"{len(labelled):,}", *map(percent, shares)])
    return Table("Polarities", ["", "Opinions", *(each.title() for each in POLARITIES)], rows)


def _methods(edition: Edition, by_fold: Sequence[Accuracies]) -> Table:
    in_sample = Split(edition.split.training, edition.split.training)
    test, training = _accuracies(edition, [edition.split, in_sample], edition.ours_for_test)
    rows = []
    for method in dict.fromkeys([*METHODS, *(method for method, _ in test)]):
        if method in METHODS:
            rows.append([f"*{each}*" for each in (method, "as published", *_PUBLISHED[edition.year][method])])
        for key in (key for key in test if key[0] == method):
            rows.append([*key, percent(test[key]), percent(training[key]), spread([fold[key] for fold in by_fold])])
    return Table(f"Accuracy on SemEval-{edition.year}", ["Method", "Ontology", "Test", "In sample", "Ten folds"], rows)


def _worth_of_the_score(editions: Sequence[Edition]) -> Table:
    rows = []
    for edition in editions:
        both = edition.bag_of_words, edition.bag_of_words._replace(score_weight=0)
        accuracies = (accuracy(edition.split.test, each.answers(edition.split)) for each in both)
        rows.append([str(edition.year), *map(percent, accuracies)])
    return Table("BoW's test accuracy, with and without the sentiment score", ["", "With", "Without"], rows)


def _significance(by_fold: Mapping[int, Sequence[Accuracies]]) -> Table:
    columns = [(year, ontology) for year in by_fold for ontology in (STUDY_RULE, OURS)]

    def over_folds(method: str, year: int, ontology: str) -> list[float]:
        return [fold[method, "" if method == "BoW" else ontology] for fold in by_fold[year]]

    rows = [
        [f"{other} over {one}", *(gain(over_folds(other, *each), over_folds(one, *each)) for each in columns)]
        for one, other in combinations(METHODS, 2)
    ]
    return Table("Gains over ten folds (p)", ["", *(f"{year}, {ontology}" for year, ontology in columns)], rows)


def _findings(editions: Sequence[Edition]) -> Table:
    rows = [["2015", "*as published*", *(f"*{each}*" for each in _PUBLISHED_FINDINGS.values())]]
    for edition in editions:
        test = edition.split.test
        bag_of_words = np.array(outcomes(test, edition.bag_of_words.answers(edition.split)))
        for name, read in readers(edition.study_ontology, edition.ours_for_test.ontology()).items():
            ontology = np.array(outcomes(test, always_positive(test), read))
            cases = np.array([_case(read(text, label.aspect).polarities) for text, label in opinions_of(test)])
            masks = (cases == case for case in _PUBLISHED_FINDINGS)
            cells = (
                ", ".join(percent(each.mean()) for each in (mask, ontology[mask], bag_of_words[mask])) for mask in masks
            )
            rows.append([str(edition.year), name, *cells])
    return Table(
        "By what the ontology found in the test set: share of opinions, Ont's accuracy, BoW's accuracy",
        ["Year", "Ontology", *_PUBLISHED_FINDINGS],
        rows,
    )


def _case(polarities: frozenset[str]) -> str:
    found = sorted(polarities - {"neutral"})
    return "None" if not found else "Both" if len(found) > 1 else f"Only {found[0]}"


def _what_was_dropped(edition: Edition) -> Table:
    test, answers = edition.split.test, edition.bag_of_words.answers(edition.split)
    rows = []
    for name, compiled in {"Whole": ours(), "As used": edition.ours_for_test}.items():
        read = product_reader(compiled.ontology())
        accuracies = accuracy(test, always_positive(test), read), accuracy(test, answers, read)
        rows.append([name, f"{len(compiled.tables.meanings):,}", *map(percent, accuracies)])
    return Table(f"Our ontology on {edition.year}'s test set", ["", "Word forms", "Ont", "Ont+BoW"], rows)
