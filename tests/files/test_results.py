import stat

import pytest

from aspectstream.files.output import open_output
from aspectstream.files.spreadsheet import as_cell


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


def test_replacing_a_file_keeps_its_permissions_and_its_links(tmp_path):
    (real := tmp_path / "real.csv").touch(mode=0o600)
    (link := tmp_path / "link.csv").symlink_to(real)
    with open_output(link) as stream:
        stream.write(b"new")
        assert real.read_bytes() == b""
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode), link.is_symlink()) == (b"new", 0o600, True)
