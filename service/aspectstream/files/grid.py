"""From the lines of cells that CSV and workbooks have to rows with named columns."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high
from typing import NamedTuple

from aspectstream.files.names import distinct_names, is_usual, plain_name, rank
from aspectstream.files.rows import Row, Rows

HEAD_LINES = 50

_NUMBER_OR_DATE = re.compile(r"[\d\s.,:/+TZ-]*\d[\d\s.,:/+TZ-]*")
_LONGEST_NAME = 200


class GridLine(NamedTuple):
    line: int
    cells: list[str]
    problem: str | None = None
    progress: float | None = None

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


class Header(NamedTuple):
    place: int
    known_names: int
    """How many of its cells are usual names, or names that the user gave."""


def take_head(lines: Iterator[GridLine]) -> list[GridLine]:
    return list(islice((line for line in lines if line.filled or line.problem), HEAD_LINES))


def known_header(head: Sequence[GridLine], given: Collection[str]) -> Header | None:
    """The line that is most clearly a header. Titles and export details may stand above it, but no review."""
    width = _usual_width(head)
    given = {plain_name(name) for name in given if not name.isdecimal()}
    best = None
    for place, line in enumerate(head):
        names = [cell for cell in line.filled if len(cell) <= _LONGEST_NAME]
        known = sum(is_usual(name) or plain_name(name) in given for name in names)
        names_text = any(rank("text", name) == 0 or plain_name(name) in given for name in names)
        is_wide = 2 * len(line.filled) > width
        is_data = _looks_like_data(line)
        convincing = (names_text and known > 1) or (not is_data and _has_enough(names, known, names_text))
        if is_wide and convincing and (best is None or known > best.known_names):
            best = Header(place, known)
        elif len(line.filled) >= width and (best or (is_data and (width != 2 or place > 9))):
            # Export details come in pairs, so in a table of two columns they look like data.
            break
    return best


def name_columns(
    head: list[GridLine], rest: Iterator[GridLine], given: Collection[str], header: bool | None, format: str, unit: str
) -> Rows:
    place = None if header is False else _header_place(head, given, header)
    if place is None:
        width = max((len(line.cells) for line in head), default=0)
        columns = [str(number) for number in range(1, width + 1)]
        return Rows(_rows(chain(head, rest), columns), f"{format} without a header", columns, False, unit)
    columns = distinct_names(head[place].cells)
    described = f"{format} with its header in {unit} {head[place].line}"
    return Rows(_rows(chain(head[place + 1 :], rest), columns), described, columns, True, unit)


def _header_place(head: list[GridLine], given: Collection[str], header: bool | None) -> int | None:
    if known := known_header(head, given):
        return known.place
    width = _usual_width(head)
    place = next((place for place, line in enumerate(head) if 2 * len(line.filled) > width), None)
    if place is None or header:
        return place
    # In a single column nothing tells an unusual name from a short review, and a review must not be lost.
    return None if width == 1 or _looks_like_data(head[place]) else place


def _has_enough(names: list[str], known: int, names_text: bool) -> bool:
    # "Customer reviews" alone on a line is a title or a review as likely as a column's name.
    return names_text or known > 1 or (known == 1 and len(names) == 1 and " " not in names[0] and _is_text(names[0]))


def _is_text(name: str) -> bool:
    return rank("text", name) is not None


def _usual_width(head: Sequence[GridLine]) -> int:
    return median_high([len(line.filled) for line in head[len(head) // 2 :]] or [0])


def _looks_like_data(line: GridLine) -> bool:
    return any(
        _NUMBER_OR_DATE.fullmatch(cell) or len(cell) > _LONGEST_NAME or (cell[-1] in ".!" and len(cell) > 4)
        for cell in line.filled
    )


def _rows(lines: Iterator[GridLine], columns: list[str]) -> Iterator[Row]:
    for line in lines:
        if line.problem:
            yield Row(line.line, problem=line.problem)
        elif any(cell.strip() for cell in line.cells[len(columns) :]):
            yield Row(line.line, problem=f"the row has {len(line.cells)} cells, and the table {len(columns)} columns")
        # Files that were joined end to end repeat their header.
        elif line.filled and [cell.strip().lstrip("\ufeff") for cell in line.cells] != columns:
            yield Row(line.line, dict(zip(columns, line.cells, strict=False)), progress=line.progress)
