import random

from aspectstream.files.labelled import LabelledReview, LabelledSentence, read_labelled
from aspectstream.training.splits import hold_out, split_corpora
from tests.training.own_labels import COATS, opinion_rows, saved


def texts(reviews):
    return {sentence.text.lower() for review in reviews for sentence in review.sentences}


def test_a_text_is_on_one_side_with_all_its_rows_however_they_are_sorted_or_cased(tmp_path):
    rows = opinion_rows(COATS)
    rows += [[text, "price", "neutral"] for text, *_ in rows] + [[text.upper(), *label] for text, *label in rows]
    (first,) = split_corpora([read_labelled(saved(rows, tmp_path / "labels.csv"))])
    random.Random(0).shuffle(rows)
    (second,) = split_corpora([read_labelled(saved(rows, tmp_path / "labels.csv"))])
    assert texts(first.development) == texts(second.development) != set()
    assert texts(first.development).isdisjoint(texts(first.training))
    assert sum(len(review.sentences[0].labels) for part in first for review in part) == len(rows)


def test_a_sentence_that_two_reviews_share_is_not_trained_on_if_one_is_held_out():
    reviews = [LabelledReview(str(n), [LabelledSentence(text, []) for text in (f"No. {n}", "Yes")]) for n in range(40)]
    (corpus,) = split_corpora([reviews])
    assert texts(corpus.training) == texts(hold_out(reviews).training) - {"yes"}
