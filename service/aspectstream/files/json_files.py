"""JSON Lines, and JSON documents that hold a list of reviews."""

import re
from collections.abc import Generator, Iterable, Iterator
from typing import Any

from aspectstream.errors import InvalidReview, UserError
from aspectstream.files.json_cursor import JsonCursor, NotJson
from aspectstream.files.rows import Row, Rows
from aspectstream.files.source import ENCODING_ADVICE, Source, is_undecoded
from aspectstream.intake.payload import check_depth, parse_json

_LIST_NAME = r"\w*[Rr]eviews|data|results|items|records|rows"
OPENS_LIST = re.compile(r'\s*\[\s*(?:[{"\]]|$)')
OPENS_NAMED_LIST = re.compile(rf'"(?:{_LIST_NAME})"\s*:\s*\[\s*(?:\{{|$)')

# Deeper than the setting may go, which is applied later, and too shallow to exhaust the stack.
_DEEPEST = 200


def read_json_lines(lines: Iterable[str], source: Source) -> Rows:
    rows = (_parse_line(number, line, source) for number, line in enumerate(lines, 1) if line.strip())
    return Rows(rows, "JSON Lines")


def read_json_document(pieces: Iterable[str], source: Source) -> Rows:
    return Rows(_document_rows(pieces, source), "JSON", unit="item")


def _parse_line(number: int, line: str, source: Source) -> Row:
    if is_undecoded(line):
        return Row(number, problem=f"the line is not UTF-8; {ENCODING_ADVICE}")
    try:
        return _row(number, parse_json(line.rstrip("\r\n"), "the line", _DEEPEST), source)
    except InvalidReview as error:
        return Row(number, problem=str(error))


def _row(number: int, value: Any, source: Source) -> Row:
    if not isinstance(value, dict):
        return Row(number, problem="a review must be a JSON object")
    return Row(number, value, progress=source.progress())


def _document_rows(pieces: Iterable[str], source: Source) -> Iterator[Row]:
    cursor = JsonCursor(_decoded(pieces))
    try:
        for number, item in enumerate(_items(cursor), 1):
            try:
                check_depth(item, "the item", _DEEPEST)
                yield _row(number, {"text": item} if isinstance(item, str) else item, source)
            except InvalidReview as error:
                yield Row(number, problem=str(error))
    except NotJson as error:
        raise UserError(f"{source.name}, line {cursor.line}: not JSON: {error}") from None


def _decoded(pieces: Iterable[str]) -> Iterator[str]:
    for piece in pieces:
        if is_undecoded(piece):
            raise UnicodeError
        yield piece


def _items(cursor: JsonCursor) -> Iterator[Any]:
    """The items of the outer list, or of an object's list of reviews. An object with no such list is itself an item."""
    while opening := cursor.peek():
        if opening == "{":
            rest, had_list = yield from _unwrap(cursor, depth=3)
            if not had_list:
                yield rest
        elif opening == "[":
            yield from cursor.items()
        else:
            raise NotJson("Expecting a list or an object")


def _unwrap(cursor: JsonCursor, depth: int) -> Generator[Any, None, tuple[dict[str, Any], bool]]:
    rest: dict[str, Any] = {}
    had_list = False
    for key in cursor.members():
        opening = "" if "text" in rest else cursor.peek()
        if opening == "[" and re.fullmatch(_LIST_NAME, key):
            had_list = True
            yield from cursor.items()
        elif opening == "{" and depth:
            rest[key], had_inner_list = yield from _unwrap(cursor, depth - 1)
            had_list |= had_inner_list
        else:
            rest[key] = cursor.value()
    return rest, had_list
