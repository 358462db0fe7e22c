import csv
import gzip
import io
import json
import re
import shlex
import signal
import subprocess
import sys

import msgspec
import pytest

from aspectstream.cli.main import main
from aspectstream.domains import Domains
from aspectstream.events import Review
from docs.generate.pages import DOCS

COMMAND = [sys.executable, "-m", "aspectstream", "analyze"]
REVIEWS = """id,store,text,region
r1,Harbour,The food was delicious. The waiter was rude.,north
r2,Harbour,,south
r3,Quay,The food was delicious. The food was terrible.,north
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, analyzer):
    """Runs the command in a folder that has reviews.csv, with the model that is already loaded."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Domains, "from_settings", lambda settings: Domains(analyzer))
    (tmp_path / "reviews.csv").write_text(REVIEWS)
    return lambda *arguments: (main(["analyze", *arguments]), *capsys.readouterr())


def csv_rows(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def test_json_lines_are_what_the_analyzer_gives_for_every_row(run, analyzer):
    status, out, err = run("reviews.csv", "--format", "jsonl")
    rows = csv.DictReader(io.StringIO(REVIEWS))
    expected = analyzer.analyze_batch([Review(id=row["id"], entity=row["store"], text=row["text"]) for row in rows])
    assert (status, list(map(json.loads, out.splitlines()))) == (0, msgspec.to_builtins(expected))
    assert "text = text, id = id, entity = store" in err


def test_csv_has_a_row_for_each_opinion_and_for_a_review_without_any(run):
    rows = csv_rows(run("reviews.csv", "--format", "csv", "--meta-fields", "region")[1])
    assert [(row["review_id"], row["theme"], row["polarity"], row["region"]) for row in rows] == [
        ("r1", "food", "positive", "north"),
        ("r1", "service", "negative", "north"),
        ("r2", "", "", "south"),
        ("r3", "food", "positive", "north"),
        ("r3", "food", "negative", "north"),
    ]


def test_csv_by_review_has_a_column_for_each_theme(run, tmp_path, analyzer):
    assert run("reviews.csv", "--rows", "reviews", "--output", "out.csv")[:2] == (0, "")
    rows = csv_rows((tmp_path / "out.csv").read_text("utf-8"))
    assert set(analyzer.themes.values()) <= set(rows[0])
    assert [(row["food"], row["service"]) for row in rows] == [("positive", "negative"), ("", ""), ("mixed", "")]


def test_the_summary_counts_reviews_by_theme_and_entity(run):
    lines = [" ".join(line.split()) for line in run("reviews.csv")[1].splitlines()]
    assert "2 reviews analyzed, with 4 opinions; 1 empty." in lines
    assert "food 2 100% 1 50% + The food was delicious." in lines
    assert "Harbour 1 1 100% 1 100% food 1 service 1" in lines


def test_the_summary_names_the_domain_and_counts_each_domains_themes_apart(run, tmp_path):
    assert "Read as reviews of restaurants. If they are of hotels or laptops, say so with" in run("reviews.csv")[1]
    (tmp_path / "both.csv").write_text("domain,text\nhotels,The room was dirty.\nrestaurants,The soup was tasty.\n")
    lines = [" ".join(line.split()) for line in run("both.csv", "--engine", "classic")[1].splitlines()]
    assert "Read as reviews of hotels (1), restaurants (1)." in lines
    hotels, restaurants = (at for at, line in enumerate(lines) if line.startswith("Theme of "))
    assert lines[hotels + 1] == "cleanliness 0 0% 1 100% - The room was dirty."
    assert lines[restaurants + 1] == "food 1 100% 0 0% + The soup was tasty."


def test_the_table_and_the_summary_mend_misread_characters(run, tmp_path):
    (tmp_path / "misread.txt").write_text("The soup wasnâ\x80\x99t <b>good</b> at all.", encoding="utf-8")
    out = run("misread.txt")[1]
    assert (out.count("The soup wasn't good at all."), out.count('"good" (negated)')) == (2, 1)


def test_a_review_cannot_act_on_the_terminal(run, tmp_path):
    review = {"id": "\x1b]0;x\x07", "entity": "[/bold]\u202e", "text": "The food was \x1b[2J[red] delicious."}
    (tmp_path / "odd.jsonl").write_text(json.dumps(review))
    status, out, err = run("odd.jsonl")
    assert (status, out.count("[red] delicious"), out.count("[/bold]")) == (0, 2, 2)
    assert not set(out + err) & set("\x1b\x07\u202e")


def test_bad_rows_give_status_1_and_the_rest_are_analyzed(run, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"text": "a", "domain": "boats"}\n{"text": \n{"text": "Good", "id": "r"}\n')
    status, out, err = run("bad.jsonl", "--format", "jsonl")
    assert (status, json.loads(out)["review_id"]) == (1, "r")
    assert "line 1: the review's domain is none of" in err
    assert "line 2: the line is not JSON" in err


def test_a_failure_half_way_leaves_the_old_output(run, tmp_path):
    packed = gzip.compress("".join(f'{{"text": "", "n": {number**5}}}\n' for number in range(3000)).encode())
    (tmp_path / "cut.jsonl.gz").write_bytes(packed[:-100])
    (tmp_path / "out.csv").write_text("old")
    status, _, err = run("cut.jsonl.gz", "--output", "out.csv")
    assert (status, (tmp_path / "out.csv").read_text()) == (2, "old")
    assert "read as JSON Lines" in err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cut.jsonl.gz", "out.csv", "reviews.csv"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([], "--text"),
        (["reviews.csv", "--text", "Good"], "--text"),
        (["absent.csv"], "absent.csv: No such file"),
        (["."], "Is a directory"),
        (["reviews.csv", "--output", "./reviews.csv"], "overwrite"),
        (["reviews.csv", "--output", "absent/out.csv"], "cannot write absent/out.csv"),
        (["reviews.csv", "--output", "out.xlsx"], ".csv"),
        (["reviews.csv", "--format", "jsonl", "--rows", "reviews"], "--rows"),
        (["--text", "Good food", "--max-text-chars", "4"], "--max-text-chars"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(run, arguments, named):
    status, out, err = run(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert named in err


def start(*arguments):
    pipe = subprocess.PIPE
    process = subprocess.Popen([*COMMAND, "-", *arguments], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
    process.stdin.write(b'{"id": "first", "text": "Good"}\n')
    return process


def test_a_pipe_is_answered_as_it_comes_and_a_closed_one_ends_quietly():
    with start("--format", "jsonl", "--log-level", "warning") as process:
        assert json.loads(process.stdout.readline())["review_id"] == "first"
        process.stdout.close()
        process.stdin.write(b'{"text": "Bad"}\n')
        assert (process.stderr.read(), process.wait()) == (b"", 128 + signal.SIGPIPE)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_no_file(tmp_path, stop):
    # A test run in the background ignores SIGINT, and its children would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("--output", tmp_path / "out.csv") as process:
        signal.signal(signal.SIGINT, inherited)
        assert b"read as" in process.stderr.readline()
        process.send_signal(stop)
        assert (process.stderr.read().strip(), process.wait()) == (b"", 128 + stop)
    assert list(tmp_path.iterdir()) == []


def test_the_examples_in_the_docs_run(run, tmp_path):
    (script,) = re.findall(r"```sh\n(.*?)```", (DOCS / "files.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "reviews.csv").write_text(re.search(r"<<'END'\n(.*)END", script, re.DOTALL)[1])
    commands = [shlex.split(line)[2:] for line in script.splitlines() if line.startswith("aspect") and "<" not in line]
    assert [run(*command)[0] for command in commands] == [0] * 4
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.DOTALL)), names)
    assert names["analysis"].entity == "Quay"
