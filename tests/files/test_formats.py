"""The same rows, however they were saved, are the same reviews."""

import csv
import gzip
import io
import json
from datetime import UTC, datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from aspectstream.errors import UserError
from aspectstream.files.reviews import open_reviews
from aspectstream.settings import FieldMapping

HEADER = ["Store", "Date", "Stars", "Review Text"]
ROWS = [
    ["Harbour Grill", datetime(2027, 1, 2, 19, 4), 4.5, "Lovely pasta, but; we waited\tan hour."],
    ["Café Zoé", datetime(2027, 1, 15), 2, '"Crème brûlée" was cold.\nNever again'],
    ["Harbour Grill", datetime(2027, 2, 3), 1, "Rude staff"],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def parquet():
    rows = pyarrow.Table.from_pylist(OBJECTS)
    rows = rows.set_column(1, "Date", rows["Date"].cast(pyarrow.timestamp("ns")))
    pyarrow.parquet.write_table(rows, saved := io.BytesIO())
    return saved.getvalue()


def as_json(value, **options):
    return json.dumps(value, default=str, **options)


JSON_LINES = "".join(as_json(each) + "\n" for each in OBJECTS)
WAYS = {
    "semicolons.csv": table(delimiter=";").replace("4.5", "4,5"),
    "bars.csv": table(delimiter="|"),
    "tabs.csv": table(delimiter="\t"),
    "tabs.TSV": table(delimiter="\t"),
    "hint.csv": "sep=:\r\n" + table(delimiter=":"),
    "mark.csv": table(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "unicode.txt": table(delimiter="\t").encode("utf-16"),
    "old-mac.csv": table(lineterminator="\r", quoting=csv.QUOTE_NONNUMERIC),
    "padded.csv": table(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "empty-rows.csv": table([[], HEADER, ROWS[0], [], ["  "], *ROWS[1:], ["", "", "", ""]]),
    "title.csv": table([["Reviews"], [], ["Exported", "2027-03-01"], ["Report", "Reviews"], HEADER, *ROWS]),
    "padded-title.csv": table([["Reviews", "", "", ""], ["", "", "", ""], HEADER, *ROWS]),
    "joined.csv": table([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "names.csv": table([["STORE ", "date", "stars", "reviewText"], *ROWS]),
    "order.csv": table([row[::-1] for row in (HEADER, *ROWS)]),
    "day-first.csv": table([HEADER, *([row[0], f"{row[1]:%d/%m/%Y %H:%M}", *row[2:]] for row in ROWS)]),
    "month-first.csv": table([HEADER, *([row[0], f"{row[1]:%m/%d/%y %I:%M %p}", *row[2:]] for row in ROWS)]),
    "no-suffix": table(),
    "packed.csv.gz": gzip.compress(table().encode()),
    "book.xlsx": lambda: workbook(Totals=[["Store", "Mean"], ["a", 1]], Data=[["Our reviews"], [], HEADER, *ROWS]),
    "book.csv": lambda: workbook(Data=[HEADER, *ROWS]),
    "rows.parquet": parquet,
    "rows.parquet.gz": lambda: gzip.compress(parquet()),
    "lines.jsonl": JSON_LINES,
    "lines.json": JSON_LINES,
    "lines": "\n" + JSON_LINES,
    "list.json": as_json(OBJECTS),
    "list.jsonl": as_json(OBJECTS, indent=2),
    "wrapped.json": as_json({"tags": ["a"], "data": {"count": 3, "reviews": OBJECTS}, "next": None}),
    "wrapped": as_json({"reviews": OBJECTS}),
    "from-jq": "\n".join(as_json(each, indent=2) for each in OBJECTS),
    "utf-16.json": as_json(OBJECTS, ensure_ascii=False).encode("utf-16"),
}


def test_the_clean_file(read):
    reading = read(table())
    found = [[each.entity, each.time, each.rating, each.text] for each in reading.reviews]
    assert found == [[row[0], row[1].replace(tzinfo=UTC), *row[2:]] for row in ROWS]
    assert "text = Review Text, entity = Store, time = Date, rating = Stars" in reading.log


@pytest.mark.parametrize("name", WAYS)
def test_another_way_of_saving_gives_the_same_reviews_and_ids(read, name):
    reading = read(WAYS[name]() if callable(WAYS[name]) else WAYS[name], name)
    assert (reading.reviews, reading.bad_rows) == (read(table()).reviews, 0)


@pytest.mark.parametrize(
    "lines",
    [
        ["Good food, bad service", "Nice, warm, cosy", '"Fresh" fish'],
        ["Good, but slow", "Fine, but loud"],
        ["Great comments", "Slow"],
        ["Good food", "Feedback", "Slow"],
        ["[Edited] Good"],
        ["Good"],
    ],
)
def test_plain_text_is_one_review_a_line(read, lines):
    assert read("\r\n\r\n".join(lines), "reviews.txt").each("text") == lines


@pytest.mark.parametrize("header", ["review\n", "Our reviews for March\n\nText\n", ""])
def test_a_single_column_needs_no_quotes(read, header):
    reading = read(header + 'Good, but slow.\n"Two\nlines"\nFine, thanks.\n"Fresh" fish\n')
    assert reading.each("text") == ["Good, but slow.", "Two\nlines", "Fine, thanks.", '"Fresh" fish']


def test_a_json_list_of_texts_and_half_an_emoji(read):
    assert read(r'["Good \ud83d", "Bad"]', "texts.json").each("text") == ["Good \ufffd", "Bad"]


def test_a_json_list_longer_than_what_is_read_at_once(read):
    reviews = [{"text": "é" * length, "rating": float("nan")} for length in range(1, 400)]
    assert read(json.dumps(reviews), "a.json").each("text") == [each["text"] for each in reviews]


def test_a_json_line_longer_than_what_is_looked_at(read):
    lines = json.dumps({"pad": "x" * 100_000, "text": "Good"}) + '\n{"text": "Bad"}\n'
    assert read(lines, "lines").each("text") == read(lines, "lines.json").each("text") == ["Good", "Bad"]


def test_a_review_with_a_list_of_its_own_is_not_unwrapped(read):
    review = {"text": "Good", "items": [{"text": "not a review"}]}
    assert read(json.dumps(review, indent=1), "one.json").each("text") == ["Good"]
    assert read((json.dumps(review) + "\n") * 2, "lines").each("text") == ["Good", "Good"]


def test_an_undeclared_encoding_is_a_flag(read):
    with pytest.raises(UserError, match=r"line 3: .*--encoding cp1252"):
        read(table().encode("cp1252"))
    assert read(table().encode("cp1252"), encoding="cp1252").reviews == read(table()).reviews
    assert read(table().encode("utf-16-le"), encoding="utf-16-le").reviews == read(table()).reviews


def test_stars_alone_in_a_workbook_are_an_empty_review(read):
    reading = read(workbook(Data=[HEADER, ROWS[0][:3], ROWS[2]]), "book.xlsx")
    assert (reading.each("text"), reading.bad_rows) == (["", "Rude staff"], 0)


def test_two_sheets_of_reviews_need_the_flag(read):
    book = workbook(March=[HEADER, ROWS[0]], April=[HEADER, ROWS[2]])
    with pytest.raises(UserError, match=r"March or April.*--sheet"):
        read(book, "book.xlsx")
    assert read(book, "book.xlsx", sheet="april").each("text") == ["Rude staff"]


@pytest.mark.parametrize(
    ("content", "name", "settings", "message"),
    [
        (b"", "a.csv", {}, "is empty"),
        (b" \n\n", "a.jsonl", {}, "is empty"),
        (table().encode("utf-16-le"), "a.csv", {}, "--encoding"),
        (table().encode("utf-16")[:-1], "a.csv", {}, "--encoding"),
        ('[{"text": "café"}]'.encode("cp1252"), "a.json", {}, "--encoding"),
        (b"text\na", "a.csv", {"encoding": "klingon"}, "klingon is not"),
        (b"text\na", "a.csv", {"encoding": "hex"}, "hex is not"),
        (gzip.compress(table().encode())[:-20], "a.csv.gz", {}, "cut short"),
        (b"PK\x03\x04 nonsense", "a.xlsx", {}, "not a readable .xlsx"),
        (b"text\na", "a.parquet", {}, "not a readable Parquet"),
        (b"\xd0\xcf\x11\xe0\xa1", "a.xls", {}, "save it as"),
        (b'[{"text": "a"},\n{\n"text": }]', "a.json", {}, "line 3: not JSON"),
        (b"[" * 5000, "a.json", {"input_format": "json"}, "nested too deeply"),
        (b'[{"text": "a"}', "a.json", {}, "not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_one_clear_error(read, content, name, settings, message):
    with pytest.raises(UserError, match=message):
        read(content, name, **settings)


@pytest.mark.parametrize(
    ("name", "count", "column"),
    [
        ("pandas-index.csv", 40, "res_reviews"),
        ("relative-dates.csv", 40, "review_text"),
        ("two-columns.tsv", 300, "Review"),
        ("unnamed-column.csv", 40, "Review"),
        ("web-scraper.csv", 40, "review"),
        ("workbook.xlsx", 40, "Restaurant_review"),
        ("no-header.tsv", 22, "6"),
    ],
)
def test_real_exports(corpora, name, count, column):
    mapping = FieldMapping(text_field=column if column.isdecimal() else None)
    with open_reviews(corpora / "exports" / name, mapping) as file:
        ids = {review.id for review in file if review.text}
    assert (len(ids), file.columns["text"], file.bad_rows) == (count, column, 0)
