"""The study's future work, on its own data and on the twelve aspects of SemEval-2016."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from aspectstream.ontology import Ontology
from aspectstream.studies.corpora import Corpora, Split, ten_folds
from aspectstream.studies.implicit import gates
from aspectstream.studies.implicit.assignment import counted_f1, gated_f1
from aspectstream.studies.implicit.detectors import ScoredSplit, by_cooccurrence, by_multi_label, by_unseen_cooccurrence
from aspectstream.studies.ontologies import ours
from aspectstream.studies.tables import Table, gain, spread
from aspectstream.text.lexicon import read_words

Method = Callable[[ScoredSplit], float]


def _behind(gate: gates.Gate) -> Method:
    return lambda split: gated_f1(split, gate(split))


_STUDY = _behind(gates.logistic)
shipped_f1 = _behind(partial(gates.logistic, predictors=gates.counts_and_runner_up))
_FOR_COOCCURRENCE = {
    "an SVM as the gate": _behind(gates.support_vectors),
    "a random forest as the gate": _behind(gates.random_forest),
    "the number of aspects learned": counted_f1,
}
_FOR_MULTI_LABEL = {
    "the study's gate": _STUDY,
    "best only": _behind(gates.closed),
    "no gate": _behind(gates.wide_open),
    "the number of aspects learned": counted_f1,
    "an SVM as the gate, with the runner-up": _behind(
        partial(gates.support_vectors, predictors=gates.counts_and_runner_up)
    ),
    "a random forest as the gate, with the runner-up": _behind(
        partial(gates.random_forest, predictors=gates.counts_and_runner_up)
    ),
}


def tables(corpora: Corpora) -> Iterator[Table]:
    coarse, fine = ten_folds(corpora.training(2014)), ten_folds(corpora.training(2016))
    ontology = ours().untaught_by([fold.test for fold in fine], corpora.memd()).ontology()
    header = ["", "2014", "Gain (p)", "2016", "Gain (p)"]
    yield Table("Ideas for the co-occurrence detector", header, _rows(_cooccurrence(coarse), _cooccurrence(fine)))
    # Our ontology does not know 2014's aspects.
    columns = _multi_label(coarse, Ontology.load([])), _multi_label(fine, ontology)
    yield Table("Ideas for the multi-label detector", header, _rows(*columns))


def _cooccurrence(folds: Sequence[Split]) -> dict[str, list[float]]:
    scored = [by_cooccurrence(fold) for fold in folds]
    look_up = cache(read_words)
    return {
        "The study's method": list(map(_STUDY, scored)),
        "tags from the lexicon, not the tagger": [_STUDY(by_cooccurrence(fold, tagger=look_up)) for fold in folds],
        "ε trained on unseen sentences": [_STUDY(by_unseen_cooccurrence(fold)) for fold in folds],
        **{name: list(map(method, scored)) for name, method in _FOR_COOCCURRENCE.items()},
    }


def _multi_label(folds: Sequence[Split], ontology: Ontology) -> dict[str, list[float]]:
    scored = [by_multi_label(fold, ontology) for fold in folds]
    methods = {"`classic`: a logistic gate, with the runner-up": shipped_f1, **_FOR_MULTI_LABEL}
    return {name: list(map(method, scored)) for name, method in methods.items()}


def _rows(*columns: dict[str, list[float]]) -> list[list[str]]:
    """Gains are over the first row."""
    first = next(iter(columns[0]))
    return [
        [name, *(cell for each in columns for cell in (spread(each[name]), gain(each[name], each[first])))]
        for name in columns[0]
    ]
