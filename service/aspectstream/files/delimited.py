"""CSV, TSV and their kin, and plain text with one review a line."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from aspectstream.errors import UserError
from aspectstream.files.grid import HEAD_LINES, GridLine, known_header, name_columns, take_head
from aspectstream.files.rows import Row, Rows
from aspectstream.files.source import ENCODING_ADVICE, Source, is_undecoded
from aspectstream.settings import FileSettings

_FORMATS = {",": "CSV", "\t": "TSV", ";": "CSV (semicolons)", "|": "CSV (bars)"}
# A character that no text has, for a table of one column, whose commas need no quotes.
_NO_SEPARATOR = "\ufdd0"
_EXCEL_HINT = re.compile(r"sep=(.)\s*", re.IGNORECASE)
_LONGEST_CELL = 2**24
_UNDECODED = f"the line is not in the expected encoding; {ENCODING_ADVICE}"


class _Dialect(NamedTuple):
    separator: str
    padded: bool = False
    """A space follows each separator."""


class _Fit(NamedTuple):
    known_names: int
    even_share: float
    """The share of lines that have the commonest number of cells, if that is more than one."""


def read_delimited(
    lines: Iterator[str], source: Source, format: str | None, settings: FileSettings, given: Collection[str]
) -> Rows:
    """A file of no stated format is a table if it has a header or even columns, and else plain text."""
    csv.field_size_limit(_LONGEST_CELL)
    head = list(islice(lines, 4 * HEAD_LINES))
    for number, line in enumerate(head, 1):
        if is_undecoded(line):
            raise UserError(f"{source.name}, line {number}: {_UNDECODED}")
    separator = "\t" if settings.separator == "tab" else settings.separator
    if format != "text" and (hint := _EXCEL_HINT.fullmatch(head[0])):
        separator, head[0] = separator or hint[1], "\n"
    dialect, fit = _best_dialect(head, separator, format, given)
    if format == "text" or not (format or separator or settings.header or _is_table(head, dialect, fit)):
        return Rows(_plain_rows(chain(head, lines), source), "plain text, one review a line", ["text"])
    grid = _grid(chain(head, lines), dialect, source)
    return name_columns(take_head(grid), grid, given, settings.header, _FORMATS.get(dialect.separator, "CSV"), "line")


def _best_dialect(
    head: list[str], separator: str | None, format: str | None, given: Collection[str]
) -> tuple[_Dialect, _Fit]:
    usual = sorted(_FORMATS, key=lambda each: each != ("\t" if format == "tsv" else ","))
    fits = {}
    for each in [separator] if separator else usual:
        first = next((line for line in head if each in line), "")
        dialect = _Dialect(each, padded=first.count(each) == first.count(each + " ") > 0)
        grid = take_head(_grid(head, dialect))
        header = known_header(grid, given)
        widths = [len(line.cells) for line in grid[header.place if header else 0 :]]
        width, lines = Counter(widths).most_common(1)[0] if widths else (0, 0)
        if width > 1 and (not header or widths[0] > 1):
            fits[dialect] = _Fit(header.known_names if header else 0, lines / len(widths))
    if separator:
        return next(iter(fits.items()), (_Dialect(separator), _Fit(0, 0)))
    header = known_header(take_head(_grid(head, _Dialect(_NO_SEPARATOR))), given)
    if header and header.place and not format:
        # In plain text, the lines above a lone "Comment" are reviews, not a title.
        header = None
    # Commas in a single column of sentences can be half even by chance.
    fits[_Dialect(_NO_SEPARATOR)] = _Fit(header.known_names if header else 0, 0.6)
    return max(
        fits.items(), key=lambda each: (each[1].known_names, not each[0].padded and each[1].even_share > 0.6, each[1])
    )


def _is_table(head: list[str], dialect: _Dialect, fit: _Fit) -> bool:
    several_lines = sum(bool(line.strip()) for line in head) > 1
    return bool(fit.known_names) or (fit.even_share == 1 and several_lines and not dialect.padded)


def _plain_rows(lines: Iterable[str], source: Source) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if is_undecoded(line):
            yield Row(number, problem=_UNDECODED)
        elif line.strip():
            yield Row(number, {"text": line.rstrip()}, progress=source.progress())


class _Lines:
    """Numbered lines that can be given back, so that a stray quote costs its own line and not those it swallowed."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._fresh = enumerate(lines, 1)
        self.returned: deque[tuple[int, str]] = deque()
        self.taken: list[tuple[int, str]] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if self.taken and self.returned:
            # A quote that runs on into these lines would fail as the last one did, and read them all again to do so.
            raise StopIteration
        self.taken.append(self.returned.popleft() if self.returned else next(self._fresh))
        return self.taken[-1][1]


def _grid(text: Iterable[str], dialect: _Dialect, source: Source | None = None) -> Iterator[GridLine]:
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True)
    while True:
        lines.taken.clear()
        problem = None
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            lines.returned.extendleft(reversed(lines.taken[1:]))
            cells, problem = _read_literally(lines.taken[0][1], dialect.separator)
        if any(map(is_undecoded, cells)):
            problem = _UNDECODED
        yield GridLine(lines.taken[0][0], cells, problem, source.progress() if source else None)


def _read_literally(line: str, separator: str) -> tuple[list[str], str | None]:
    """Much TSV is written with no quoting at all, and a quotation in a cell is then just text."""
    cells = line.rstrip("\r\n").split(separator)
    if separator in ("\t", _NO_SEPARATOR) or all(cell.count('"') % 2 == 0 for cell in cells):
        return cells, None
    return [], "a quoted cell is not closed, or has a quote in it that is not doubled"
