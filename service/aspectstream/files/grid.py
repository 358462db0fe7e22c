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
_MOST_DETAIL_LINES = 9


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
        if best and place > best.place + _MOST_DETAIL_LINES:
            break
        header = Header(place, _known_names(line, head, given) if 2 * len(line.filled) > width else 0)
        if header.known_names and (best is None or _outranks(header, best, head)):
            best = header
        # Export details come in pairs, so in a table of two columns they look like reviews.
        elif len(line.filled) >= width and _looks_like_data(line) and (width != 2 or place > _MOST_DETAIL_LINES):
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


def _known_names(line: GridLine, head: Sequence[GridLine], given: Collection[str]) -> int:
    """How many of a line's cells are known names, or 0 if they are too few to make it a header."""
    names = [plain_name(cell) for cell in line.filled if len(cell) <= _LONGEST_NAME]
    known = [name for name in names if name in given or is_usual(name)]
    if len(known) != 1:
        names_text = any(name in given or rank("text", name) == 0 for name in known)
        return len(known) if names_text or not _looks_like_data(line) else 0
    (name,) = known
    # "review" all the way down a column is a value. "Customer reviews" is a title or a review, but not a name.
    recurs = sum(name in (cell.lower() for cell in other.filled) for other in head) > 2
    is_phrase = any(" " in cell and plain_name(cell) == name for cell in line.filled)
    text_rank = rank("text", name)
    is_likely = text_rank == 0 or (text_rank is not None and not is_phrase and not _looks_like_data(line))
    return int(name in given or (is_likely and not recurs))


def _outranks(later: Header, earlier: Header, head: Sequence[GridLine]) -> bool:
    """Whether the earlier line was only an export detail, such as "Reviews,40"."""
    line, detail = head[later.place], head[earlier.place]
    is_clearer = (later.known_names, not _looks_like_data(line)) > (earlier.known_names, not _looks_like_data(detail))
    is_set_apart = line.line > head[later.place - 1].line + 1 or len(line.filled) > len(detail.filled)
    return is_clearer and not _looks_like_data(line) and (is_set_apart or later.known_names == len(line.filled))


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
