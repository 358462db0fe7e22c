import csv
import gzip
import io
import json
import subprocess
import sys

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet

from aspectstream import UserError
from aspectstream.files.labelled import Label, aspects_of, labels_of, read_labelled, read_labelled_file
from aspectstream.files.labelled.settings import LabelColumns
from aspectstream.settings import FileSettings

HEADER = ["text", "aspect", "polarity"]
ROWS = [
    ["Warm, but it itches.", "Wärme", "positive"],
    ["It came on Monday.", "", ""],
    ["Warm, but it itches.", "feel, on skin", "negative"],
]
EXPECTED = {
    "Warm, but it itches.": [Label("Wärme", "positive"), Label("feel, on skin", "negative")],
    "It came on Monday.": [],
}


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Labels of May"])
    for row in [HEADER, *ROWS]:
        book.active.append([cell or None for cell in row])
    book.save(content)
    return content.getvalue()


def objects():
    return [{name: cell or None for name, cell in zip(HEADER, row, strict=True)} for row in ROWS]


def parquet_file():
    parquet.write_table(pyarrow.Table.from_pylist(objects()), content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="labels.csv", settings=None, **columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_labelled_file(tmp_path / name, LabelColumns(**columns), settings)

    return read


def by_text(file):
    return {sentence.text: sentence.labels for review in file.reviews for sentence in review.sentences}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("labels.csv", delimited([HEADER, *ROWS])),
        ("labels.csv", delimited([["Labels of May"], [], ["Sentence", " Category", "SENTIMENT"], *ROWS], ";")),
        ("labels.txt", delimited([HEADER, *ROWS], "\t").encode("utf-16")),
        ("labels.csv.gz", gzip.compress(delimited([HEADER, *ROWS]).encode())),
        ("labels.xlsx", workbook()),
        ("labels.json", json.dumps(objects())),
        ("labels.jsonl", "\n".join(map(json.dumps, objects()))),
        ("labels.parquet", parquet_file()),
    ],
    ids=range(8),
)
def test_every_format_gives_the_same_labels(read, name, content):
    file = read(content, name)
    assert (by_text(file), file.bad_rows) == (EXPECTED, [])


def test_standard_input():
    script = "from aspectstream.files.labelled import *; print(len(aspects_of(read_labelled('-'))))"
    assert subprocess.check_output([sys.executable, "-c", script], input=delimited([HEADER, *ROWS]).encode()) == b"2\n"


def test_flags_name_the_encoding_and_columns(read):
    content, settings = delimited(ROWS).encode("cp1252"), FileSettings(encoding="cp1252", header=False)
    assert by_text(read(content, settings=settings, text_field="1", aspect_field="2", polarity_field="3")) == EXPECTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text,thing,polarity\nWarm.,wool,pos", "has no column `aspect`, only text, thing, polarity.*--aspect-field"),
        ("text,category,topic,polarity\nWarm.,a,b,pos", "could be in category or topic; choose with --aspect-field"),
        ("text,aspect,aspect,polarity\nWarm.,a,b,pos", r"could be in aspect or aspect \(3\)"),
        ("text,aspect,polarity\nWarm.,wool,1\nCold.,wool,0", "line 2: the polarity 1 is a number"),
        ("text,aspect,polarity\nWarm.,wool,1\nCold.,wool,-1\nHot.,wool,2", "line 2: the polarity 1 is a number"),
        ("text,aspect,polarity\nIt came.,,", "has no labelled opinions"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


def test_labels_as_people_type_them(read):
    file = read(
        "text,aspect,polarity\nA.,Fit#Arm, POS\nB., fit # arm ,neg\nC.,Fit#Arm,NEU. \nD.,FIT#ARM,Conflict\n"
        "E.,value  for money,mixed\nF.,none,\nG.,N/A,n/a\nH.,,neutral\nI.\n"
    )
    assert aspects_of(file.reviews) == ["Fit#Arm", "value for money"]
    both = ["positive", "negative"]
    assert [[label.polarity for label in each] for each in by_text(file).values()] == [
        *(["positive"], ["negative"], ["neutral"], both, both),
        *[[]] * 4,
    ]


def test_spaces_and_curly_quotes_part_neither_rows_nor_a_target_from_its_text(read):
    file = read("text,aspect,polarity,target\nMen’s cut.,a,pos,men's\n Men’s\u00a0 cut. ,b,pos,cut")
    assert by_text(file) == {"Men’s cut.": [Label("a", "positive", ((0, 5),)), Label("b", "positive", ((6, 9),))]}


def test_a_quote_is_found_when_accents_are_typed_apart_from_their_letters(read):
    file = read("text,aspect,polarity,target\nNice cafe\u0301.,a,pos,cafe\u0301")
    assert by_text(file) == {"Nice caf\u00e9.": [Label("a", "positive", ((5, 9),))]}


def test_a_line_without_a_review_joins_none_whose_id_is_its_number(read):
    opinions = [{"aspect": "fit", "polarity": "positive"}]
    lines = [{"text": "A.", "review": 2}, {"text": "B."}, {"text": "C.", "review": "2"}]
    file = read("\n".join(json.dumps(line | {"opinions": opinions}) for line in lines), "labels.jsonl")
    assert [[sentence.text for sentence in review.sentences] for review in file.reviews] == [["A.", "C."], ["B."]]


def test_a_quote_may_start_at_an_apostrophe_but_not_inside_a_word(read):
    file = read("text,aspect,polarity,evidence\nI'd rebuy and buy.,a,pos,'d rebuy\nI'd rebuy and buy.,b,pos,buy")
    assert [label.evidence for label in labels_of(file.reviews)] == [((1, 9),), ((14, 17),)]


def test_signs_are_polarities(read):
    file = read("text,aspect,polarity\nA.,fit,1\nB.,fit,0\nC.,fit,-1.0")
    assert [label.polarity for label in labels_of(file.reviews)] == ["positive", "neutral", "negative"]


def test_a_bad_row_is_listed_with_its_line_and_never_taken_for_no_opinion(read, tmp_path):
    rows = ["A.,fit,so-so", "B.,fit,", "C.,,negative", ",fit,positive", "D.,fit,pos,extra", "E.,f\x1bit,pos"]
    file = read("\n".join(["text,aspect,polarity", *rows, f"{'long ' * 10_001},fit,pos", "Snug.,fit,pos"]))
    assert by_text(file) == {"Snug.": [Label("fit", "positive")]}
    causes = ["'so-so' is unknown", "is missing", "no aspect", "text is missing", "4 cells", "printable", "more than"]
    for line, (problem, cause) in enumerate(zip(file.bad_rows, causes, strict=True), 2):
        assert f"labels.csv, line {line}: " in problem
        assert cause in problem
    with pytest.raises(UserError, match="line 2"):
        read_labelled(tmp_path / "labels.csv")


def test_quotes_become_spans_and_one_that_is_not_in_the_text_costs_only_itself(read, caplog):
    file = read(
        "text,aspect,polarity,target,evidence\nZip and zipper stick.,a,neg,ZIPPER,\nZip and zipper stick.,b,neg,,\n"
        "Zip and zipper stick.,c,neg,NULL,\nZip and zipper stick.,d,neg,Zip | zipper,\nIt sticks.,e,neg,button,"
    )
    assert [label.targets for label in labels_of(file.reviews)] == [((8, 14),), (), (), ((0, 3), (8, 14)), None]
    assert {label.evidence for label in labels_of(file.reviews)} == {None}
    assert "line 6: the text does not have the words 'button'" in caplog.text


@pytest.mark.parametrize(
    ("ids", "reviews"),
    [
        ("7777", [["A.", "B.", "C."]]),
        ("7 78", [["A.", "B."], ["C."]]),
        ("1234", [["A."], ["B."], ["C."]]),
        ("1212", [["A."], ["B."], ["C."]]),
    ],
)
def test_ids_gather_sentences_into_reviews_but_never_part_the_rows_of_a_text(read, ids, reviews):
    rows = [[number, text, "fit", "pos"] for number, text in zip(ids, ["A.", "A.", "B.", "C."], strict=True)]
    file = read(delimited([["id", *HEADER], *rows]))
    assert [[sentence.text for sentence in review.sentences] for review in file.reviews] == reviews
    assert len(by_text(file)["A."]) == 2
