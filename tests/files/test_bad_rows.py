import re

import pytest

from aspectstream.files import cells, delimited


def reported_lines(reading):
    return [int(line) for line in re.findall(r"ERROR.*, (?:line|item) (\d+):", reading.log)]


def test_bad_csv_rows_are_reported_with_their_lines_and_the_others_go_on(read):
    reading = read(
        "stars,text\n"
        '5,"Two\nlines"\n'
        '4,"Never closed\n'
        "3,Swallowed\n"
        '2,"Quoted, rightly"\n'
        "1,One, cell too many\n"
        f"1,{'long ' * 30_000}\n"
        '1,"Fresh" fish\n'
        "1\n"
        "1,\n"
    )
    assert reading.each("text") == ["Two\nlines", "Swallowed", "Quoted, rightly", '"Fresh" fish', ""]
    assert reported_lines(reading) == [4, 7, 8, 10]
    assert reading.bad_rows == 4


def test_quotes_that_never_close_do_not_make_each_line_read_the_rest(read, monkeypatch):
    taken = []
    take = delimited._Lines.__next__
    monkeypatch.setattr(delimited._Lines, "__next__", lambda lines: taken.append(1) or take(lines))
    reading = read("size,text\n" + '9,"Two\nlines"\n' * 100 + '12","Never closed\n' * 1000 + "9,Last\n")
    assert (reading.each("text"), reading.bad_rows) == (["Two\nlines"] * 100 + ["Last"], 1000)
    assert len(taken) < 10_000


def test_tsv_without_quoting(read):
    reading = read('text\tstars\n"Fresh" fish\t5\n"Unclosed\t4\nA 12" pizza\t3\n', "a.tsv")
    assert reading.each("text") == ['"Fresh" fish', '"Unclosed', 'A 12" pizza']


def test_bad_json_lines(read):
    bad = [b'{"text": "cut', b"[1]", b'{"text": "caf\xe9"}', b'{"text": 5}', b'{"a": 1}', b'{"a":' * 5000]
    reading = read(b"\n".join([bad[0], b'{"text": "Good"}', b"", *bad[1:], b'{"text": "Bad"}']), "a.jsonl")
    assert reading.each("text") == ["Good", "Bad"]
    assert reported_lines(reading) == [1, 4, 5, 6, 7, 8]
    assert "--encoding" in reading.log


def test_bad_items_of_a_json_list(read):
    reading = read('[{"text": "Good"}, 5, {"text": "a", "b": ' + "[" * 300 + "]" * 300 + '}, "Bad"]', "a.json")
    assert (reading.each("text"), reported_lines(reading)) == (["Good", "Bad"], [2, 3])


def test_a_stray_byte_far_down_costs_its_row(read):
    reading = read(b"text,stars\n" + b"Good,5\n" * 300 + b"Caf\xe9,1\nBad,1\n")
    assert (len(reading.reviews), reported_lines(reading)) == (301, [302])


def test_an_unreadable_optional_cell_costs_only_itself(read):
    reading = read("text,date,rating\nGood,3 weeks ago,#DIV/0!\nBad,2027-01-02,1\nFine,yesterday,3\n")
    assert (reading.each("rating"), reading.bad_rows) == ([None, 1, 3], 0)
    assert [bool(time) for time in reading.each("time")] == [False, True, False]
    assert "line 2: date is left out: '3 weeks ago'" in reading.log
    assert "2 cells of date" in reading.log


def test_the_order_of_day_and_month_is_never_guessed(read):
    content = "text,date\n" + "Good,01/02/2027\n" * 300
    unclear = read(content)
    assert set(unclear.each("time")) == {None}
    assert "--date-order" in unclear.log
    assert read(content, date_order="month-first").reviews[0].time.month == 1
    assert read(content + "Bad,13/02/2027\n").reviews[0].time.month == 2


@pytest.mark.parametrize(
    "cell",
    [
        "2027/01/02 19:00",
        "02.01.2027 19:00",
        "2 Jan 2027 7pm",
        "Reviewed in Canada on January 2nd, 2027 at 7:00 PM",
        "Sat, 02 Jan 2027 19:00:00 GMT",
        "Sat Jan 02 2027 20:00:00 GMT+0100 (Central European Time)",
        "2027-01-02 19:00:00 UTC",
        "46389.791666667",
        1798916400,
    ],
)
def test_spellings_of_a_date(cell):
    assert cells.read_time(cell).isoformat() == "2027-01-02T19:00:00+00:00"


@pytest.mark.parametrize("cell", ["March 2027", "2 March", "2027", "5", "Monday", "19:04", "2 Jan 2027 19:00 CST", []])
def test_what_is_not_a_whole_date(cell):
    with pytest.raises(ValueError, match="date"):
        cells.read_time(cell)


@pytest.mark.parametrize("cell", ["4,5", "4.5/5", "4.5 star rating", "Rated 4.5 out of 5 stars", "４.５", "45e-1", 4.5])
def test_spellings_of_a_rating(cell):
    assert cells.read_rating(cell) == 4.5


@pytest.mark.parametrize("cell", ["1,234", "3-4", "n/a", "NaN", "inf", "#DIV/0!", "2027-01-02"])
def test_what_is_not_a_rating(cell):
    with pytest.raises(ValueError, match="number"):
        cells.read_rating(cell)
