import random
from itertools import product

import numpy as np
import pytest

from aspectstream.engines.classic import ClassicEngine
from aspectstream.engines.classic.linear import BIAS, sigmoid
from aspectstream.files.labelled import Label, LabelledReview, LabelledSentence
from aspectstream.ontology import Ontology
from aspectstream.text.sentences import clean_sentence
from aspectstream.training.classic import train_classic
from aspectstream.training.classic.detection import train_gate
from aspectstream.training.classic.thresholds import f_score, train_delta, train_epsilon

PARTS = {"brakes": "BRAKES", "calipers": "BRAKES", "saddle": "COMFORT", "seat": "COMFORT"}
WORDS = {"excellent": "positive", "superb": "positive", "awful": "negative", "useless": "negative"}


def reviews(*sentences):
    return [LabelledReview(str(number), [sentence]) for number, sentence in enumerate(sentences)]


def about(*remarks):
    text = " but ".join(f"the {part} felt {word}" for part, word in remarks)
    spans = {part: (text.index(part), text.index(part) + len(part)) for part, _ in remarks}
    return LabelledSentence(text, [Label(PARTS[part], WORDS[word], (spans[part],)) for part, word in remarks])


def bicycles():
    remarks = list(product(PARTS, WORDS))
    pairs = [about(one, other) for one, other in product(remarks, remarks) if PARTS[one[0]] != PARTS[other[0]]]
    idle = [LabelledSentence(f"We rode on day {day} with the dog", []) for day in range(20)]
    return reviews(*map(about, remarks * 3), *pairs, *idle)


def trained(corpora, folder):
    ontology = Ontology.load([])
    train_classic(corpora, ontology, folder, seed=0)
    engine = ClassicEngine(folder, ontology)
    return lambda text: [
        (each.aspect, polarity, [text[start:end] for start, end in each.stance(polarity).targets])
        for each in engine.propose([[clean_sentence(text)]])[0][0]
        for polarity in each.polarities
    ]


def test_learns_a_new_domain_without_an_ontology(tmp_path):
    read = trained([bicycles()], tmp_path)
    assert read("the saddle was awful, but the brakes were superb") == [
        ("BRAKES", "positive", ["brakes"]),
        ("COMFORT", "negative", ["saddle"]),
    ]
    assert read("We rode with the dog") == []


def test_the_same_data_and_seed_give_the_same_files(tmp_path):
    for name in "ab":
        trained([bicycles()], tmp_path / name)
    files = [{file.name: file.read_bytes() for file in (tmp_path / name).iterdir()} for name in "ab"]
    assert files[0] == files[1] and set(files[0]) == {"classic.json", "classic.npz"}


def test_a_shared_sentence_keeps_the_first_corpus_labels(tmp_path):
    contrary = LabelledSentence("The brakes felt AWFUL.", [Label("BRAKES", "positive")])
    read = trained([bicycles(), reviews(*[contrary] * 200)], tmp_path)
    assert read("the brakes felt awful") == [("BRAKES", "negative", ["brakes"])]


@pytest.mark.parametrize("count", [1, 12])
def test_one_aspect_one_polarity_and_no_targets(tmp_path, count):
    sentences = [LabelledSentence(f"bad brakes {number}", [Label("BRAKES", "negative")]) for number in range(count)]
    assert trained([[], reviews(*sentences)], tmp_path)("bad brakes") == [("BRAKES", "negative", [])]


def test_f_beta_favours_recall():
    truth, predicted = np.array([True, False, False]), np.array([True, True, False])
    assert f_score(predicted, truth) == pytest.approx(2 / 3)
    assert f_score(predicted, truth, 1.8) == pytest.approx((1 + 1.8**2) * 0.5 / (1.8**2 * 0.5 + 1))


def test_delta_opens_further_for_a_larger_beta():
    scores, has_several = np.arange(8.0), np.array([0, 0, 1, 0, 0, 0, 1, 1], bool)
    assert 1 <= train_delta(scores, has_several) < 2
    assert 5 <= train_delta(scores, has_several, beta=1) < 6


def test_epsilon_is_trained_behind_the_gate():
    scores = np.array([[0.9, 0.8], [0.6, 0.5], [0.3, 0.1]])
    truth = np.array([[1, 0], [1, 1], [0, 0]], bool)
    epsilon, f1 = train_epsilon(scores, np.array([False, True, False]), truth)
    assert 0.3 <= epsilon < 0.5 and f1 == 1


def test_the_gate_keeps_a_small_weight_on_a_large_count():
    nouns = np.arange(200)
    has_several = np.random.default_rng(0).random(200) < sigmoid(0.03 * nouns - 3)
    truth = np.column_stack([np.ones(200, bool), has_several])
    gate, _, _ = train_gate([{BIAS: 1, "nouns": count} for count in nouns], truth)
    assert gate({"nouns": 1})[0] == pytest.approx(0.03, abs=0.01)


def test_a_few_labels_that_teach_nothing_do_not_make_it_name_every_aspect(tmp_path):
    generator = random.Random(0)
    aspects = [f"PART{number}" for number in range(12)]

    def sentence(length):
        text = " and ".join(f"thing{generator.randrange(10**6)}" for _ in range(length))
        return LabelledSentence(text, [Label(each, "positive") for each in generator.sample(aspects, length)])

    read = trained([reviews(*(sentence(1 + number % 2) for number in range(40)))], tmp_path)
    assert len(read("this and that")) < len(aspects)
