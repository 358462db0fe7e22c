"""One year's SemEval data, with ontologies that have not learned from the side that they are scored on."""

from functools import cache
from typing import NamedTuple

from aspectstream.studies.corpora import Corpora, Split, ten_folds
from aspectstream.studies.ontologies import Compiled, ours
from aspectstream.studies.sentiment.bag_of_words import BagOfWords

YEARS = (2015, 2016)


class Edition(NamedTuple):
    year: int
    split: Split
    folds: list[Split]
    bag_of_words: BagOfWords
    study_ontology: Compiled
    ours_for_test: Compiled
    ours_for_folds: Compiled


@cache
def read_edition(corpora: Corpora, year: int) -> Edition:
    """Our ontology was written from MEMD's training set and from 2016's, which holds all of 2015's data."""
    split, memd, whole = corpora.split(year), corpora.memd(), ours()
    folds = ten_folds(split.training)
    return Edition(
        year,
        split,
        folds,
        BagOfWords.tuned(split.training),
        Compiled([corpora.study_ontology]),
        whole.untaught_by([split.test], [*split.training, *memd]) if year == 2015 else whole,
        whole.untaught_by([fold.test for fold in folds], memd),
    )
