"""The product's code reaches what the studies published, on their data."""

from statistics import mean

import pytest

from aspectstream.ontology import Ontology
from aspectstream.studies.corpora import Corpora, ten_folds
from aspectstream.studies.implicit import gates
from aspectstream.studies.implicit.assignment import gated_f1
from aspectstream.studies.implicit.detectors import by_cooccurrence, by_multi_label
from aspectstream.studies.implicit.ideas import shipped_f1
from aspectstream.studies.ontologies import Compiled
from aspectstream.studies.sentiment.bag_of_words import BagOfWords
from aspectstream.studies.sentiment.methods import accuracy, product_reader
from aspectstream.text.lexicon import read_words


@pytest.fixture(scope="module")
def folds(corpora):
    return ten_folds(Corpora(corpora).training(2014))


def test_the_gated_detector(folds):
    scored = [by_cooccurrence(fold, tagger=read_words) for fold in folds]
    gated, best_only = (mean(gated_f1(each, gate(each)) for each in scored) for gate in (gates.logistic, gates.closed))
    assert gated >= 0.645 > best_only


def test_the_multi_label_detector(folds):
    assert shipped_f1(by_multi_label(folds[0], Ontology.load([]))) >= 0.8


@pytest.mark.parametrize(("year", "published"), [(2015, 0.825), (2016, 0.86)])
def test_ontology_and_bag_of_words(corpora, year, published):
    data = Corpora(corpora)
    split, read = data.split(year), product_reader(Compiled([data.study_ontology]).ontology(), parses=False)
    tuned = BagOfWords(score_weight=3, gamma=1e-4, cost=100)  # What cross-validation chooses for 2016.
    assert accuracy(split.test, tuned.answers(split), read) >= published
