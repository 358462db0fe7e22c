"""Future work on the ontology's side: scope, distance and multi-word expressions, by folds of 2016's training set."""

from collections.abc import Iterator, Sequence

import numpy as np

from aspectstream.engines.engine import Proposal
from aspectstream.studies.corpora import Corpora
from aspectstream.studies.ontologies import Compiled
from aspectstream.studies.parses import steps_between
from aspectstream.studies.sentiment.editions import Edition, read_edition
from aspectstream.studies.sentiment.methods import Reader, accuracy, opinions_of, product_reader
from aspectstream.studies.sentiment.study_rule import majority, nearest, study_reader, words_between
from aspectstream.studies.tables import Table, gain, percent, spread


def tables(corpora: Corpora) -> Iterator[Table]:
    edition = read_edition(corpora, 2016)
    answers = [edition.bag_of_words.answers(fold) for fold in edition.folds]
    for name, compiled in {"the study's": edition.study_ontology, "our": edition.ours_for_folds}.items():
        header = ["Rule", "Decided", "Of those, right", "Ont+BoW", "Gain (p)"]
        yield Table(f"Ideas for reading with {name} ontology", header, list(_rows(edition, answers, compiled)))


def _readers(compiled: Compiled) -> dict[str, Reader]:
    ontology = compiled.ontology()
    return {
        "The study's rule": study_reader(compiled),
        "a quality reaches two steps": study_reader(compiled, steps=2),
        "a quality reaches three steps": study_reader(compiled, steps=3),
        "the majority decides": study_reader(compiled, choose=majority),
        "the nearest word decides, in words": study_reader(compiled, choose=nearest(words_between)),
        "the nearest word decides, in steps": study_reader(compiled, choose=nearest(steps_between)),
        "Our rules: scope by clause": product_reader(ontology),
        "without a parse": product_reader(ontology, parses=False),
        "without multi-word expressions": product_reader(compiled.keeping(lambda each: " " not in each).ontology()),
    }


def _rows(edition: Edition, answers: Sequence[Sequence[Proposal]], compiled: Compiled) -> Iterator[list[str]]:
    baseline: list[float] = []
    opinions = opinions_of(edition.split.training)
    for name, read in _readers(compiled).items():
        found = [(read(text, label.aspect).polarities, label.polarity) for text, label in opinions]
        right = [polarity in polarities for polarities, polarity in found if len(polarities) == 1]
        by_fold = [accuracy(fold.test, each, read) for fold, each in zip(edition.folds, answers, strict=True)]
        baseline = baseline or by_fold
        shares = len(right) / len(found), float(np.mean(right))
        yield [name, *map(percent, shares), spread(by_fold), gain(by_fold, baseline)]
