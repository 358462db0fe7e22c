"""Future work on the classifier's side: how a word should count by its distance from the aspect."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import numpy as np

from aspectstream.engines.classic.focus import aspect_selector, focus, word_pulls
from aspectstream.engines.classic.linear import Features, Linear
from aspectstream.engines.classic.passage import Passage
from aspectstream.engines.classic.polarity import polarity_features
from aspectstream.events import POLARITIES
from aspectstream.files.labelled import aspects_of
from aspectstream.ontology import Ontology
from aspectstream.studies.corpora import SEED, Corpora, Split
from aspectstream.studies.parses import head_of, steps_between
from aspectstream.studies.sentiment.editions import read_edition
from aspectstream.studies.tables import Table, gain, percent, spread
from aspectstream.training.classic.detection import train_detection
from aspectstream.training.classic.examples import read_examples
from aspectstream.training.classic.polarity import train_polarity

_HALVING_WORDS = 6
_HALVING_STEPS = 3


class Weights:
    """Ways to weigh a sentence's words for an aspect. Distances are from the word that points to it most."""

    def __init__(self, detector: Linear, aspects: Sequence[str]) -> None:
        self._detector, self._aspects = detector, aspects

    def by_clause(self, passage: Passage, aspect: str) -> list[float]:
        return focus(passage, aspect, self._detector, self._aspects)

    def alike(self, passage: Passage, aspect: str) -> list[float]:
        return [1.0] * len(passage.words)

    def own_clause(self, passage: Passage, aspect: str) -> list[float]:
        return [float(weight == 1) for weight in self.by_clause(passage, aspect)]

    def by_words(self, passage: Passage, aspect: str) -> list[float]:
        distances = np.abs(np.arange(len(passage.words)) - self._anchor(passage, aspect))
        return (0.5 ** (distances / _HALVING_WORDS)).tolist()

    def by_steps(self, passage: Passage, aspect: str) -> list[float]:
        spans = tuple((word.start, word.end) for word in passage.words)
        return [0.5 ** (steps / _HALVING_STEPS) for steps in _steps(passage.text, spans, self._anchor(passage, aspect))]

    def by_clause_and_words(self, passage: Passage, aspect: str) -> list[float]:
        return np.sqrt(np.multiply(self.by_clause(passage, aspect), self.by_words(passage, aspect))).tolist()

    def _anchor(self, passage: Passage, aspect: str) -> int:
        pulls = word_pulls(passage, self._detector, self._aspects)
        return int(np.argmax(pulls @ aspect_selector(self._aspects, aspect)))


@cache
def _steps(text: str, spans: Sequence[tuple[int, int]], anchor: int) -> list[int]:
    tokens = [head_of(text, *span) for span in spans]
    return [steps_between(token, tokens[anchor]) for token in tokens]


def _weighted(weigh: Callable[[Passage, str], list[float]], passage: Passage, aspect: str) -> Features:
    return polarity_features(passage, aspect, weigh(passage, aspect))


def _variants(weights: Weights) -> dict[str, Callable[[Passage, str], Features]]:
    shipped = partial(_weighted, weights.by_clause)

    def without_pairs(passage: Passage, aspect: str) -> Features:
        pairs = {pair for _, pair in passage.terms}
        return {name: value for name, value in shipped(passage, aspect).items() if name not in pairs}

    return {
        "`classic`: by how much its clause is about the aspect": shipped,
        "every word alike": partial(_weighted, weights.alike),
        "only the aspect's own clause": partial(_weighted, weights.own_clause),
        f"halved every {_HALVING_WORDS} words": partial(_weighted, weights.by_words),
        f"halved every {_HALVING_STEPS} dependency steps": partial(_weighted, weights.by_steps),
        "by clause and by words": partial(_weighted, weights.by_clause_and_words),
        "by clause, without word pairs": without_pairs,
    }


def tables(corpora: Corpora) -> Iterator[Table]:
    edition = read_edition(corpora, 2016)
    ontology = edition.ours_for_folds.ontology()
    folds = [_outcomes(fold, ontology) for fold in edition.folds]
    accuracies = {name: [float(np.mean([right for right, _ in fold[name]])) for fold in folds] for name in folds[0]}
    baseline = next(iter(accuracies.values()))
    rows = []
    for name, by_fold in accuracies.items():
        in_mixed = [right for fold in folds for right, is_mixed in fold[name] if is_mixed]
        rows.append([name, spread(by_fold), gain(by_fold, baseline), percent(float(np.mean(in_mixed)))])
    header = ["A word counts", "Accuracy", "Gain (p)", "In sentences with praise and complaint"]
    yield Table("Ideas for weighing words in the SVM", header, rows)


def _outcomes(split: Split, ontology: Ontology) -> dict[str, list[tuple[bool, bool]]]:
    """For each variant and test opinion: whether it is judged rightly, and whether its sentence pulls both ways."""
    aspects = aspects_of(split.training)
    training, test = (list(read_examples([part], ontology, aspects, SEED)) for part in split)
    outcomes = {}
    for name, features in _variants(Weights(train_detection(training, aspects, SEED).detector, aspects)).items():
        svm, _ = train_polarity(training, features, SEED)
        outcomes[name] = [
            (
                POLARITIES[svm(features(example.passage, label.aspect)).argmax()] == label.polarity,
                {"positive", "negative"} <= {each.polarity for each in example.labels},
            )
            for example in test
            for label in example.labels
        ]
    return outcomes
