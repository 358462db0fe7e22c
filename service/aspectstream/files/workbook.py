"""Excel workbooks."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

import openpyxl
from msgspec.structs import replace
from openpyxl.utils.escape import unescape

from aspectstream.errors import UserError
from aspectstream.files.grid import GridLine, known_header, name_columns, take_head
from aspectstream.files.names import rank
from aspectstream.files.rows import Rows
from aspectstream.files.source import Source
from aspectstream.settings import FileSettings


def read_workbook(source: Source, settings: FileSettings, given: Collection[str]) -> Rows:
    # openpyxl warns of styles and extensions that it would lose on saving, which we never do.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _as_workbook(source):
        book = openpyxl.load_workbook(source.seekable(), read_only=True, data_only=True, keep_links=False)
    source.stack.callback(book.close)
    if settings.sheet is None:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    else:
        sheets = [sheet for sheet in book.worksheets if sheet.title.casefold() == settings.sheet.casefold()]
        if not sheets:
            raise UserError(f"{source.name} has no sheet {settings.sheet}; --sheet takes {', '.join(book.sheetnames)}")
    grids = {sheet.title: _grid(sheet, source) for sheet in sheets}
    heads = {title: head for title, grid in grids.items() if (head := take_head(grid))}
    titles = [title for title, head in heads.items() if _has_reviews(head, given)] or list(heads)
    if not titles:
        raise UserError(f"{source.name} is empty")
    if len(titles) > 1:
        raise UserError(f"{source.name}: the reviews could be on {' or '.join(titles)}; choose one with --sheet")
    title = titles[0]
    table = name_columns(heads[title], grids[title], given, settings.header, f"the sheet {title}", "row")
    # A workbook does not store the empty cells that end a row.
    blank = dict.fromkeys(table.columns or [], "")
    table.rows = (replace(row, cells=blank | row.cells) for row in table.rows)
    return table


def _has_reviews(head: list[GridLine], given: Collection[str]) -> bool:
    header = known_header(head, given)
    names = head[header.place].filled if header else []
    return any(rank("text", name) is not None or name in given for name in names)


def _grid(sheet: Any, source: Source) -> Iterator[GridLine]:
    # Some programs write a wrong size, at which openpyxl would stop. It still serves to show progress.
    size = sheet.max_row
    sheet.reset_dimensions()
    with _as_workbook(source):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield GridLine(number, [_as_in_csv(value) for value in values], progress=size and min(number / size, 1))


def _as_in_csv(value: Any) -> str:
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


@contextmanager
def _as_workbook(source: Source) -> Iterator[None]:
    try:
        yield
    # openpyxl lets through whatever its zip and XML readers raise.
    except Exception as error:
        raise UserError(f"{source.name} is not a readable .xlsx workbook (unpack a zip first): {error}") from None
