import gzip
import json

import spacy

from aspectstream.bundled import MODELS
from aspectstream.training.english.lexicon import write_lexicon
from aspectstream.training.english.reviews import RatedReview, read_reviews
from aspectstream.training.english.student import agreement, learn, new_student, save
from aspectstream.training.english.teacher import annotate, take_sentences
from aspectstream.training.english.valence import write_valences

SENTENCES = ["The waiters were rude.", "Zorblax served cold dishes.", "We didn't like the prices."]


def annotated(copies):
    """The bundled pipeline stands in for en_core_web_sm, which pip cannot install."""
    return list(annotate(spacy.load(MODELS / "english"), SENTENCES)) * copies


def table(path):
    return {key: rest for key, *rest in (line.split("\t") for line in path.read_text("utf-8").splitlines())}


def test_tagged_junk_is_dropped_and_no_review_is_on_both_sides(tmp_path):
    texts = ["One. Two. Three.", "The_DT soup_NN ._.", "Four. Five. Six."]
    path = tmp_path / "reviews.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(json.dumps({"text": text}) for text in texts).encode()))
    assert take_sentences(read_reviews(path), 2, 2) == (["One.", "Two."], ["Four.", "Five."])


def test_a_saved_student_agrees_with_its_teacher_and_keeps_no_review_words(tmp_path):
    sentences = annotated(40)
    student = new_student(sentences, seed=0)
    assert list(learn(student, sentences, epochs=8, seed=0))[-1] == 1
    save(student, tmp_path)
    loaded = spacy.load(tmp_path)
    assert "Zorblax" not in loaded.vocab.strings
    assert min(agreement(loaded, sentences[:3]).values()) == 1


def test_the_lexicon_leaves_out_names(tmp_path):
    write_lexicon(annotated(2), tmp_path)
    lexicon = table(tmp_path / "lexicon.tsv")
    assert lexicon["waiters"] == ["waiter", "NNS"] and "zorblax" not in lexicon


def test_a_domain_with_many_complaints_does_not_stain_its_own_words(tmp_path):
    rooms = [RatedReview("nice room", 5)] * 10 + [RatedReview("dirty room", 1)] * 90
    soups = [RatedReview("nice soup", 5)] * 90 + [RatedReview("dirty soup", 2)] * 10
    write_valences([rooms, soups], tmp_path)
    weights = {term: float(weight) for term, (weight,) in table(tmp_path / "valence.tsv").items()}
    assert weights["nice"] > 0 > weights["dirty"] and weights["room"] == weights["soup"] == 0
