"""`train` on a user's own table, and `serve` on what it wrote."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from aspectstream import Analyzer
from aspectstream.cli.main import main
from tests.training.own_labels import COATS, KETTLES, PLAIN, opinion_rows, saved
from tests.worker.pipeline import Pipeline, headers_of, review


class Training(NamedTuple):
    status: int
    out: str
    log: str
    folder: Path


def train(folder, *tables, flags=()):
    files = [saved(rows, folder.with_name(f"{folder.name}-{number}.csv")) for number, rows in enumerate(tables)]
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as log:
        status = main(["train", *files, "--output", str(folder), *map(str, flags)])
    return Training(status, out.getvalue(), log.getvalue(), folder)


def pairs(analyzer, text):
    return [(opinion.aspect, opinion.polarity) for opinion in analyzer.analyze(text).opinions]


@pytest.fixture(scope="module")
def coats(tmp_path_factory):
    rare = [[f"The {thing} sticks.", "zip|<b>", "neg"] for thing in ("zip", "zipper", "slider", "fastener")]
    shouted = [[f"Oh, {text}", aspect.upper(), polarity] for text, aspect, polarity in opinion_rows(COATS)[:12]]
    rows = [["Hm.", "fit, arms", "so-so"], *opinion_rows(COATS), *PLAIN, *rare]
    return train(tmp_path_factory.mktemp("own") / "coats", rows, shouted)


@pytest.fixture(scope="module")
def kettles(tmp_path_factory):
    """One aspect, one polarity, and no sentence without an opinion."""
    return train(tmp_path_factory.mktemp("own") / "Kettles", opinion_rows(KETTLES, ["positive"]))


def test_a_table_gives_a_model_with_the_users_own_names(coats):
    analyzer = Analyzer.load(coats.folder)
    assert list(analyzer.themes) == ["Qualität des Stoffs", "fit, arms", "zip|<b>"]
    assert pairs(analyzer, "The cuff was awful. My lining is lovely. It came at noon.") == [
        ("fit, arms", "negative"),
        ("Qualität des Stoffs", "positive"),
    ]


def test_an_aspect_with_a_comma_gets_suggestions_that_load(coats, tmp_path):
    (reviews := tmp_path / "reviews.txt").write_text("\n".join(text for text, *_ in opinion_rows(COATS)))
    suggested = tmp_path / "suggested.ttl"
    assert main(["ontology", "suggest", str(reviews), "--model", str(coats.folder), "--output", str(suggested)]) == 0
    ontology = Analyzer.load(coats.folder, ontology=suggested).ontology
    assert ontology.read("The cuff was awful.").user_aspects == ["fit, arms"]


def test_a_bad_row_is_named_and_the_others_are_trained_on(coats):
    assert coats.status == 1
    assert "coats-0.csv, line 2: the polarity 'so-so' is unknown" in coats.log


def test_the_terminal_and_the_card_say_how_good_it_is_and_what_is_scarce(coats):
    assert coats.out.strip() in (coats.folder / "README.md").read_text()
    assert "| Pair F1 " in coats.out
    (scarce,) = [line for line in coats.out.splitlines() if line.startswith("Too few examples")]
    assert r"zip\|\<b> (" in scarce
    assert "fit" not in scarce
    assert "without an opinion" not in coats.out


def test_one_aspect_with_one_polarity_trains_and_is_told_what_it_lacks(kettles):
    assert kettles.status == 0
    assert pairs(Analyzer.load(kettles.folder), "The hinge was lovely.") == [("LID#BUILD", "positive")]
    assert "Too few negative examples (0)" in kettles.out
    assert "Too few positive" not in kettles.out
    assert "without an opinion" in kettles.out


def test_labels_of_whole_reviews_teach_which_sentence_is_about_what(tmp_path):
    fit, fabric = (opinion_rows({aspect: things}) for aspect, things in COATS.items())
    rows = []
    for number, (one, other) in enumerate(zip(fit, fabric[5:] + fabric[:5], strict=True)):
        said = [[one, other], [one], [other]][number % 3]
        text = " ".join(each[0] for each in [*said, PLAIN[number % 11]])
        rows += [[text, *each[1:]] for each in said]
    analyzer = Analyzer.load(train(tmp_path / "coats", rows).folder)
    assert pairs(analyzer, "My cuff is awful.") == [("fit, arms", "negative")]
    assert pairs(analyzer, "It came on Monday.") == []


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        ([["The lid is great.", "lid", "positive"]], [], "too few labels"),
        ([[f"Part {n} is great.", f"part {n}", "positive"] for n in range(700)], [], "a model at most 500"),
        (opinion_rows(KETTLES), ["--engine", "classic", "--unlabelled", "more.csv"], "leave out --engine classic"),
        (opinion_rows(KETTLES), ["--unlabelled", "more.csv"], "as in --unlabelled-text-field"),
        (opinion_rows(KETTLES), ["--unlabelled", "more.csv", "--unlabelled-text-field", "note"], "has no reviews"),
    ],
)
def test_what_cannot_be_trained_is_refused_and_nothing_is_written(tmp_path, monkeypatch, rows, flags, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "more.csv").write_text("review,comment,note\nA fine lid.,It boils fast.,\n")
    training = train(tmp_path / "kettles", rows, flags=flags)
    assert training.status == 2
    assert cause in training.log.splitlines()[-1]
    assert [path for path in tmp_path.iterdir() if path.is_dir()] == []


def test_a_worker_serves_several_folders_beside_the_bundled_domains(coats, kettles, kafka, tmp_path):
    expected = {
        "coats": ("The cuff was awful.", "fit, arms", "negative"),
        "kettles": ("The hinge was lovely.", "LID#BUILD", "positive"),
        "restaurants": ("The pasta was delicious.", "FOOD#QUALITY", "positive"),
    }
    with Pipeline(kafka, tmp_path) as pipeline:
        pipeline.produce([{"value": review(name, text, domain=name)} for name, (text, *_) in expected.items()])
        pipeline.produce([{"value": review("lost", domain="shoes")}])
        worker = pipeline.start("--model", coats.folder, "--model", kettles.folder, module="aspectstream").ready()
        pipeline.wait_for_commit(4)
        opinions = [json.loads(message.value()) for message in kafka.read(pipeline.aspects)]
        found = {each["review_id"]: (each["sentence"]["text"], each["aspect"], each["polarity"]) for each in opinions}
        assert found == expected
        assert worker.metric("opinions_total", domain="coats", aspect="fit, arms") == 1
        (dead,) = kafka.read(pipeline.dead_letters)
        assert all(name in headers_of(dead)["aspectstream.error.message"] for name in expected)
