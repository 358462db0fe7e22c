"""JSON Lines, and JSON documents that hold a list of reviews."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from aspectstream.errors import InvalidReview, UserError
from aspectstream.files.rows import Row, Rows
from aspectstream.files.source import ENCODING_ADVICE, Source, is_undecoded
from aspectstream.intake.payload import check_depth, parse_json

_LIST_NAME = r"\w*[Rr]eviews|data|results|items|records|rows"
OPENS_LIST = re.compile(r'\s*\[\s*(?:[{"\]]|$)')
OPENS_NAMED_LIST = re.compile(rf'"(?:{_LIST_NAME})"\s*:\s*\[\s*(?:\{{|$)')

# Deeper than the setting may go, which is applied later, and too shallow to exhaust the stack.
_DEEPEST = 200
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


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
    import ijson

    # The pure Python parser, since the C one garbles half an emoji and hides where an error is.
    events = ijson.get_backend("python").basic_parse(
        ijson.from_iter(piece.encode() for piece in pieces), multiple_values=True
    )
    number = 0
    try:
        for number, item in enumerate(_items(events), 1):
            try:
                check_depth(item, "the item", _DEEPEST)
                yield _row(number, {"text": item} if isinstance(item, str) else item, source)
            except InvalidReview as error:
                yield Row(number, problem=str(error))
    except ijson.JSONError as error:
        raise UserError(f"{source.name} is not JSON after {number} items: {str(error)[:80]}") from None


def _items(events: Iterator[tuple[str, Any]]) -> Iterator[Any]:
    """The items of the outer list, or of an object's list of reviews. An object with no such list is itself an item."""
    for event, value in events:
        if event == "start_array":
            yield from _list_items(events)
        elif event == "start_map":
            rest, had_list = yield from _unwrap(events, depth=3)
            if not had_list:
                yield rest
        else:
            yield value


def _unwrap(events: Iterator[tuple[str, Any]], depth: int) -> Any:
    rest: dict[str, Any] = {}
    had_list = False
    for event, key in events:
        if event == "end_map":
            break
        first = next(events)
        if first[0] == "start_array" and re.fullmatch(_LIST_NAME, key) and "text" not in rest:
            had_list = True
            yield from _list_items(events)
        elif first[0] == "start_map" and depth and "text" not in rest:
            rest[key], had_inner_list = yield from _unwrap(events, depth - 1)
            had_list |= had_inner_list
        else:
            rest[key] = _value(first, events)
    return rest, had_list


def _list_items(events: Iterator[tuple[str, Any]]) -> Iterator[Any]:
    while (first := next(events))[0] != "end_array":
        yield _value(first, events)


def _value(first: tuple[str, Any], events: Iterator[tuple[str, Any]]) -> Any:
    from ijson import ObjectBuilder

    builder = ObjectBuilder()
    (event, value), depth = first, 0
    while True:
        builder.event(event, float(value) if isinstance(value, Decimal) else value)
        depth += _DEPTH_CHANGES.get(event, 0)
        if not depth:
            return builder.value
        event, value = next(events)
