import numpy as np
import pytest

from aspectstream.engines.classic.cooccurrence import cooccurrence_ratios, cooccurrence_scores, filtered_lemmas
from aspectstream.engines.classic.gate import assign_aspects, gate_predictors, gate_score
from aspectstream.engines.classic.linear import BIAS, Linear
from aspectstream.text.lexicon import read_words


def test_the_filter_keeps_nouns_and_adjectives():
    assert filtered_lemmas(read_words("The waiters were very rude.")) == ["waiter", "rude"]


def test_cooccurrence_score_is_the_mean_ratio():
    sentences = [(["fish", "great"], ["food"]), (["great", "great"], ["staff"]), (["fish"], ["food", "price"])]
    ratios = cooccurrence_ratios(sentences, ["food", "price", "staff"])
    assert cooccurrence_scores(ratios, ["fish", "great", "unseen"]) == pytest.approx([1.5 / 3, 0.5 / 3, 0.5 / 3])
    assert cooccurrence_scores(ratios, []).tolist() == [0, 0, 0]


def test_gate_score_is_linear_in_the_four_counts():
    gate = Linear([BIAS, "nouns", "adjectives", "commas", "ands"], np.array([[-3], [0.1], [0.3], [0.2], [0.4]]))
    predictors = gate_predictors(read_words("The fish is great, and the wine is very expensive for a pub"))
    assert gate_score(gate, predictors) == pytest.approx(-3 + 3 * 0.1 + 2 * 0.3 + 0.2 + 0.4)


@pytest.mark.parametrize(
    ("is_open", "epsilon", "assigned"), [(True, 0.3, [0, 2]), (False, 0.3, [2]), (True, 0.8, []), (False, 0.8, [])]
)
def test_the_gate_lets_several_aspects_through_or_the_best(is_open, epsilon, assigned):
    assert assign_aspects(np.array([0.5, 0.1, 0.8]), is_open, epsilon) == assigned
