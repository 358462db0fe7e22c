"""The one way into a file of rows, whatever its format."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from aspectstream.errors import UserError
from aspectstream.files.delimited import read_delimited
from aspectstream.files.json_files import OPENS_LIST, OPENS_NAMED_LIST, read_json_document, read_json_lines
from aspectstream.files.rows import Row, Rows
from aspectstream.files.source import Source, reading
from aspectstream.settings import FileSettings

_SAMPLE_ROWS = 200
_PIECE = 2**16
_SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
    ".parquet": "parquet",
}
_SIGNATURES = {b"PK\x03\x04": "xlsx", b"PAR1\x15": "parquet"}
_OTHER_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an .xls workbook or one with a password; save it as plain .xlsx or CSV",
    b"%PDF": "a PDF; export the reviews as CSV",
    b"<?xml": "XML; export the reviews as CSV or JSON",
    b"\x28\xb5\x2f\xfd": "packed with zstd; unpack it first",
    b"\xfd7zXZ": "packed with xz; unpack it first",
    b"BZh91AY": "packed with bzip2; unpack it first",
}


class Table:
    """Iterating gives every row once, those of `sample` included. A row that cannot be read has a `problem`."""

    def __init__(self, source: Source, rows: Rows) -> None:
        self.name = source.name
        self.format, self.unit, self.has_header = rows.format, rows.unit, rows.has_header
        self.is_json = rows.columns is None
        self.is_waiting = source.is_waiting
        self._rest = rows.rows
        self._head = list(islice(self._rest, 1))
        # Events that trickle through a pipe should not wait for a sample: their fields have the standard names.
        if not (self.is_json and source.is_pipe and self._head and "text" in self._head[0].cells):
            self._head += islice(self._rest, _SAMPLE_ROWS - 1)
        self.sample = [row for row in self._head if not row.problem]
        self.first_problem = next((row for row in self._head if row.problem), None)
        names = chain(rows.columns or [], *(_paths(row.cells) for row in self.sample))
        self.columns = list(dict.fromkeys(names))

    def __iter__(self) -> Iterator[Row]:
        with reading(self.name):
            yield from chain(self._head, self._rest)


@contextmanager
def open_table(path: str | Path, settings: FileSettings | None = None, names: Collection[str] = ()) -> Iterator[Table]:
    """`-` is standard input. `names` are columns that the caller expects, which helps to find the header."""
    with ExitStack() as stack:
        with reading(path):
            source = Source(path, stack)
            table = Table(source, _read(source, settings or FileSettings(), names))
        yield table


def _read(source: Source, settings: FileSettings, names: Collection[str]) -> Rows:
    if not source.start:
        raise UserError(f"{source.name} is empty")
    for signature, advice in _OTHER_SIGNATURES.items():
        if source.start.startswith(signature):
            raise UserError(f"{source.name} is {advice}")
    signed = next((format for signature, format in _SIGNATURES.items() if source.start.startswith(signature)), None)
    format = settings.input_format or signed or _SUFFIXES.get(source.suffix)
    # These two libraries take longer to import than a small file takes to analyze.
    if format == "xlsx":
        from aspectstream.files.workbook import read_workbook

        return read_workbook(source, settings, names)
    if format == "parquet":
        from aspectstream.files.parquet import read_parquet

        return read_parquet(source)
    text = source.text(settings.encoding)
    head = [_next_filled(text)]
    if not head[0].strip():
        raise UserError(f"{source.name} is empty")
    if not settings.input_format and format not in ("csv", "tsv"):
        format = _json_format(head, text, format)
    if format == "json":
        return read_json_document(chain(head, iter(lambda: text.read(_PIECE), "")), source)
    lines = _lines(head, text)
    if format == "jsonl":
        return read_json_lines(lines, source)
    return read_delimited(lines, source, format, settings, names)


def _json_format(head: list[str], text: IO[str], named: str | None) -> str | None:
    """Each kind of JSON is often saved under the other's name. What more is read to tell is added to `head`."""
    first = head[0].strip()
    if first == "{" or OPENS_LIST.match(first):
        return "json"
    if not first.startswith("{"):
        return named
    if OPENS_NAMED_LIST.search(first) or named == "json":
        head.append(_next_filled(text) if first.endswith("}") and head[0][-1] in "\r\n" else "")
        return "jsonl" if head[1].lstrip().startswith("{") or named == "jsonl" else "json"
    return "jsonl"


def _next_filled(text: IO[str]) -> str:
    """Up to the end of the next line that is not blank. It stops early in a long one, which may be the whole file."""
    pieces = [text.readline(_PIECE)]
    while pieces[-1].isspace():
        pieces.append(text.readline(_PIECE))
    return "".join(pieces)


def _lines(head: list[str], text: IO[str]) -> Iterator[str]:
    start = "".join(head)
    if not start.endswith("\n"):
        start += text.readline()
    return chain(StringIO(start, newline=""), text)


def _paths(cells: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in cells.items():
        yield prefix + name
        if isinstance(value, dict) and name != "meta":
            yield from _paths(value, f"{prefix}{name}.")
