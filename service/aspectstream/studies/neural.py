"""The neural engine on each study's task, trained from a general encoder on that task's training side alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from aspectstream.engines.neural.engine import NeuralEngine
from aspectstream.files.labelled import aspects_of
from aspectstream.ontology import Ontology
from aspectstream.studies.corpora import Corpora, Split, sentences_of, ten_folds
from aspectstream.studies.implicit.detectors import by_multi_label, truth_of
from aspectstream.studies.implicit.ideas import shipped_f1
from aspectstream.studies.sentiment.editions import YEARS, read_edition
from aspectstream.studies.sentiment.methods import accuracy, classic_answers, engine_answers, product_reader
from aspectstream.studies.tables import Table, percent
from aspectstream.text.sentences import clean_sentence
from aspectstream.training.classic.thresholds import f_score
from aspectstream.training.neural.plan import NetworkPlan, Plan
from aspectstream.training.neural.stages import train_neural
from aspectstream.training.splits import split_corpora

# Never a bundled model: those have seen 2014's training set and 2015's test set.
_PLAN = Plan(
    student=NetworkPlan(encoder="sentence-transformers/all-MiniLM-L6-v2", rate=2e-4, batch_size=16, passes=(4,))
)


def tables(corpora: Corpora) -> Iterator[Table]:
    fold = ten_folds(corpora.training(2014))[0]
    f1 = shipped_f1(by_multi_label(fold, Ontology.load([]))), _aspect_f1(fold)
    rows = [["Aspect F1, 2014's first fold", *map(percent, f1)]]
    for edition in (read_edition(corpora, year) for year in YEARS):
        split, ontology = edition.split, edition.ours_for_test.ontology()
        with _trained(split) as engine:
            answers = classic_answers(split, ontology), engine_answers(engine, split.test)
            alone = [percent(accuracy(split.test, each)) for each in answers]
            behind = [percent(accuracy(split.test, each, product_reader(ontology))) for each in answers]
        rows += [[f"Accuracy, {edition.year}'s test set", *alone], ["with our ontology deciding first", *behind]]
    yield Table("Both engines, trained on the same data", ["", "`classic`", "`neural`"], rows)


@contextmanager
def _trained(split: Split) -> Iterator[NeuralEngine]:
    aspects = aspects_of([*split.training, *split.test])
    with TemporaryDirectory() as checkpoints, TemporaryDirectory() as folder:
        train_neural(split_corpora([split.training]), aspects, [], _PLAN, Path(checkpoints), Path(folder))
        yield NeuralEngine(Path(folder), aspects)


def _aspect_f1(split: Split) -> float:
    aspects, sentences = aspects_of(split.training), list(sentences_of(split.test))
    with _trained(split) as engine:
        proposed = engine.propose([[clean_sentence(sentence.text)] for sentence in sentences])
    found = [{proposal.aspect for proposal in proposals} for [proposals] in proposed]
    return f_score(np.array([[aspect in each for aspect in aspects] for each in found]), truth_of(sentences, aspects))
