import csv
import io
import stat

import pytest

from aspectstream import Analyzer, Review
from aspectstream.files.output import open_output
from aspectstream.files.spreadsheet import OpinionSheet, as_cell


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


def test_replacing_a_file_keeps_its_permissions_and_its_links(tmp_path):
    (real := tmp_path / "real.csv").touch(mode=0o600)
    (link := tmp_path / "link.csv").symlink_to(real)
    with open_output(link) as stream:
        stream.write(b"new")
        assert real.read_bytes() == b""
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode), link.is_symlink()) == (b"new", 0o600, True)
