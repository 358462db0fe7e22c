import csv
import io
import stat

import pytest
from msgspec.structs import replace

from aspectstream import Analyzer, Review
from aspectstream.files.labelled.quotes import quoted_labels
from aspectstream.files.output import open_output
from aspectstream.files.spreadsheet import OpinionSheet, as_cell
from aspectstream.files.summary import Summary


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1 for the pasta", "'+1 for the pasta"),
        ("- slow", "'- slow"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t\r=1", "'  =1"),
        ("＝1", "'＝1"),
        ("Good;=1+1", "Good;'=1+1"),
        ("Good\n=1+1", "Good =1+1"),
        ("Good ;-)", "Good ;-)"),
        ("2+2=4", "2+2=4"),
        (-1, "-1"),
        (True, "true"),
        ({"a": 1}, '{"a":1}'),
    ],
)
def test_no_text_becomes_a_formula(value, cell):
    assert as_cell(value) == cell


def test_a_cell_never_spills_into_the_next_row():
    assert len(as_cell("😀" * 20_000).encode("utf-16-le")) // 2 <= 32_767


def test_each_opinions_row_repeats_its_reviews_cells():
    review = Review(id="=1", text="Great pizza. Rude staff. I saw a cockroach.", meta={"till": "+2"})
    analysis = Analyzer.load(engine="classic").analyze(review)
    OpinionSheet(stream := io.BytesIO(), ["till"]).write(review, analysis)
    rows = csv.DictReader(io.StringIO(stream.getvalue().decode("utf-8-sig")))
    cells = [(row["review_id"], row["critical"], row["till"], row["opinion_id"]) for row in rows]
    assert len(cells) > 1
    assert cells == [("'=1", "Pest", "'+2", opinion.id) for opinion in analysis.opinions]


def test_negated_evidence_says_so_and_is_still_read_back_as_a_label():
    review = Review(id="1", text="The soup was not good.")
    OpinionSheet(stream := io.BytesIO()).write(review, Analyzer.load(engine="classic").analyze(review))
    (row,) = csv.DictReader(io.StringIO(stream.getvalue().decode("utf-8-sig")))
    assert row["evidence"] == "good (negated)"
    (label,) = quoted_labels(row["sentence"], row["aspect"], row["polarity"], None, row["evidence"], "line 2")
    assert label.evidence == ((17, 21),)


@pytest.mark.parametrize(
    ("text", "confidence", "is_quoted"),
    [("The soup was cold.", 0.9, True), ("The soup was cold.", 0.5, False), ("Was the soup cold?", 0.9, False)],
)
def test_a_doubtful_opinion_or_a_question_is_counted_but_not_quoted(text, confidence, is_quoted):
    analysis = Analyzer.load(engine="classic").analyze("The soup was cold.")
    (opinion,) = analysis.opinions
    opinion = replace(opinion, confidence=confidence, sentence=replace(opinion.sentence, text=text))
    (summary := Summary()).add(replace(analysis, opinions=[opinion]))
    assert summary.domains["restaurants"].complaints == {"food": 1}
    assert summary.telling_sentence("restaurants", "food", "negative") == (text if is_quoted else None)


def test_replacing_a_file_keeps_its_permissions_and_its_links(tmp_path):
    (real := tmp_path / "real.csv").touch(mode=0o600)
    (link := tmp_path / "link.csv").symlink_to(real)
    with open_output(link) as stream:
        stream.write(b"new")
        assert real.read_bytes() == b""
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode), link.is_symlink()) == (b"new", 0o600, True)
