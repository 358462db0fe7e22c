"""No sentence is both learned from and reported on."""

import gzip
import json

import pytest

from models.recipe import preparation

SHARED = "The lift took ten minutes to reach the second floor"
TEST = {"seen": [SHARED, "Never again."], "new": ["Our window faced the harbour and the old town.", "Great hotel."]}
UNLABELLED = [f"{SHARED}, and then it stuck. Never again.", "Great hotel. Soft beds."]


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    monkeypatch.setattr(preparation, "MODELS", tmp_path)
    for folder in ("inns/data", "unlabelled"):
        (tmp_path / folder).mkdir(parents=True)
    recipe = 'reserved_for_benchmarks = 0\nonly_for_reporting = ["test.jsonl"]\n[labelled]'
    (tmp_path / "inns/recipe.toml").write_text(recipe)
    rows = [{"review": review, "text": text, "opinions": []} for review, texts in TEST.items() for text in texts]
    (tmp_path / "inns/data/test.jsonl").write_text("\n".join(map(json.dumps, rows)))
    reviews = "\n".join(json.dumps({"text": text, "stars": 3}) for text in UNLABELLED)
    (tmp_path / "unlabelled/inns.jsonl.gz").write_bytes(gzip.compress(reviews.encode()))
    return preparation.Preparation("inns", tmp_path, tmp_path / "work")


def texts(path):
    return [json.loads(line)["text"] for line in path.read_text().splitlines()]


def test_a_test_sentence_is_taken_out_of_the_unlabelled_reviews(prepared):
    assert texts(prepared.unlabelled()) == [f"{SHARED}, and then it stuck.", "Soft beds."]


def test_a_review_that_is_also_among_the_unlabelled_is_not_reported_on(prepared):
    assert texts(prepared.labelled("test.jsonl")) == TEST["new"]
