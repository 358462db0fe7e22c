import numpy as np
import pytest
from click.testing import CliRunner
from scipy.stats import norm

from aspectstream.files.labelled import Label, LabelledReview, LabelledSentence
from aspectstream.studies.__main__ import main
from aspectstream.studies.corpora import Split, ten_folds
from aspectstream.studies.implicit import gates
from aspectstream.studies.implicit.assignment import gated_f1, perfect_detector_f1
from aspectstream.studies.implicit.detectors import Scored, ScoredSplit, by_cooccurrence
from aspectstream.studies.implicit.regression import wald_test
from aspectstream.studies.tables import Table, gain, spread
from aspectstream.text.lexicon import read_words


def review(text, *aspects):
    return LabelledReview(text, [LabelledSentence(text, [Label(aspect, "positive") for aspect in aspects])])


def scored(scores, truth):
    return Scored([[]] * len(truth), np.array(scores), np.array(truth, bool))


def test_each_review_is_tested_once_and_never_beside_itself():
    names = sorted(map(str, range(23)))
    folds = [[sorted(each.id for each in side) for side in fold] for fold in ten_folds(list(map(review, names)))]
    assert sorted(name for _, test in folds for name in test) == names
    assert all(sorted(training + test) == names for training, test in folds)


def test_test_sentences_teach_the_detector_nothing():
    split = Split([review("soup", "food"), review("waiter", "staff")], [review("soup", "staff"), review("tea", "food")])
    assert by_cooccurrence(split, tagger=read_words).test.scores.tolist() == [[1, 0], [0, 0]]


def test_epsilon_comes_from_the_training_side():
    split = ScoredSplit(scored([[0.9, 0.6]], [[1, 0]]), scored([[0.95, 0.5]], [[1, 1]]))
    assert gated_f1(split, gates.wide_open(split)) == pytest.approx(2 / 3)


def test_a_perfect_detector_still_pays_for_the_gate():
    side = scored(np.zeros((2, 3)), [[1, 1, 1], [1, 0, 0]])
    split, opens = ScoredSplit(side, side), gates.Opens(*[np.array([False, True])] * 2)
    assert perfect_detector_f1(split, opens) == pytest.approx(2 * 2 / (2 + 4))
    assert perfect_detector_f1(split, opens, fewest_when_open=2) == pytest.approx(2 * 2 / (3 + 4))


def test_the_study_counts_neither_plurals_nor_superlatives():
    counts = gates.study_predictors(read_words("The best waiters, good food and wine"))
    assert [counts[name] for name in ("nouns", "adjectives", "commas", "ands")] == [2, 1, 1, 1]


def test_wald_on_a_two_by_two_table_is_the_log_odds_ratio_and_its_error():
    cells = {(0, False): 30, (0, True): 10, (1, False): 20, (1, True): 25}
    exposed, outcomes = np.repeat(list(cells), list(cells.values()), axis=0).T
    fitted, p = wald_test(np.column_stack([np.ones(len(exposed)), exposed]), outcomes)
    ratio, error = np.log(25 / 20 * 30 / 10), np.sqrt(sum(1 / count for count in cells.values()))
    assert (fitted[1], p[1]) == pytest.approx((ratio, 2 * norm.sf(ratio / error)), rel=1e-2)


def test_cells_and_tables():
    assert spread([0.6, 0.7, 0.8]) == "70.0 ± 10.0"
    # Differences of 1, 2 and 3 points: t = 2√3, with two degrees of freedom.
    assert gain([0.61, 0.72, 0.83], [0.6, 0.7, 0.8]) == "+2.0 (0.074)"
    assert str(Table("F1", ["", "Ours"], [["Gated", "1"]])) == "**F1**\n\n|  | Ours |\n|---|---|\n| Gated | 1 |"


def test_a_missing_corpus_is_named(tmp_path):
    result = CliRunner().invoke(main, ["implicit", "--corpora", str(tmp_path)])
    assert result.exit_code == 2 and "ABSA-14_Restaurants_Train_Data.xml" in result.output
