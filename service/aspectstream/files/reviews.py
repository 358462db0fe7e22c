"""The reviews of a file. What was guessed and what could not be read is logged."""

import hashlib
import json
import logging
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from aspectstream.errors import InvalidReview
from aspectstream.events import Review
from aspectstream.files import cells
from aspectstream.files.columns import choose_columns, find_column
from aspectstream.files.names import plain_name
from aspectstream.files.rows import Row
from aspectstream.files.scratch import Tally
from aspectstream.files.source import reading
from aspectstream.files.survey import DateSurvey, IdSurvey, read_ahead
from aspectstream.files.tables import Table, open_table
from aspectstream.intake import Intake
from aspectstream.intake.places import NOWHERE
from aspectstream.intake.values import FIELD_READERS, FieldReader, is_absent
from aspectstream.settings import FieldMapping, FileSettings, Limits

logger = logging.getLogger(__name__)


@contextmanager
def open_reviews(
    path: str | Path,
    mapping: FieldMapping | None = None,
    limits: Limits | None = None,
    settings: FileSettings | None = None,
) -> Iterator["ReviewFile"]:
    """`-` is standard input. A file that cannot be read as a whole raises UserError."""
    mapping, settings = mapping or FieldMapping(), settings or FileSettings()
    names = [name for name in (*astuple(mapping), *mapping.meta_fields) if isinstance(name, str)]
    with open_table(path, settings, names) as table, ExitStack() as stack:
        with reading(table.name):
            reviews = ReviewFile(table, mapping, limits or Limits(), settings, stack)
        yield reviews


class ReviewFile:
    """Iterate once for the reviews, each with an id. A bad row is logged with its line, counted and passed over."""

    def __init__(
        self, table: Table, mapping: FieldMapping, limits: Limits, settings: FileSettings, stack: ExitStack
    ) -> None:
        self.name = table.name
        self.line = 0
        self.progress: float | None = None
        self.bad_rows = 0
        self.is_waiting = table.is_waiting
        self.columns = choose_columns(table, mapping)
        found = [find_column(table, name, "--meta-fields") for name in mapping.meta_fields]
        self.meta_columns = tuple(column for column in found if column != NOWHERE)
        self._table = table
        self._date_order = settings.date_order
        self._unread_cells: Counter[str] = Counter()
        self._equal_rows = stack.enter_context(closing(Tally()))
        self._rows = self._surveyed_rows(mapping, stack)
        self._intake = self._make_intake(limits)
        taken = [f"{field} = {column}" for field, column in self.columns.items() if column in table.columns]
        logger.info("%s: read as %s; %s", self.name, table.format, ", ".join(taken) or "no reviews")

    def __iter__(self) -> Iterator[Review]:
        for row in self._rows:
            self.line, self.progress = row.line, row.progress or self.progress
            if row.problem:
                self.reject(row.problem)
                continue
            try:
                review = self._intake.from_row(row.cells)
            except InvalidReview as error:
                self.reject(error)
                continue
            review.id = review.id or self._made_id(row, review)
            yield review
        for field, count in self._unread_cells.items():
            if count > 1:
                logger.warning("%s: %d cells of %s were left out in all", self.name, count, self.columns[field])

    def reject(self, problem: Exception | str, line: int | None = None) -> None:
        """Report a row that gives no result: the current one, unless its line is given."""
        self.bad_rows += 1
        logger.error("%s, %s %d: %s", self.name, self._table.unit, line or self.line, problem)

    def _surveyed_rows(self, mapping: FieldMapping, stack: ExitStack) -> Iterable[Row]:
        table, columns = self._table, self.columns
        # In Review events an id that comes again is an edit.
        is_event = table.is_json and columns["text"] == "text" and columns.get("id") == "id"
        id_is_guessed = not mapping.id_field and not is_event and columns.get("id") in table.columns
        ids = IdSurvey(columns["id"], stack) if id_is_guessed else None
        dates = DateSurvey(columns.get("time", NOWHERE))
        for row in table.sample:
            dates.see(row)
        rows: Iterable[Row] = table
        if ids or (dates.needs_more and not self._date_order):
            rows = read_ahead(table, [ids, dates] if ids else [dates], stack)
        self._date_order = self._date_order or dates.order
        if not mapping.id_field and not is_event and (not ids or ids.flaw):
            column = columns.pop("id", None)
            if ids:
                message = "%s: the column %s %s, so ids are made from the rows; --id-field uses it all the same"
                logger.warning(message, self.name, column, ids.flaw)
        return rows

    def _make_intake(self, limits: Limits) -> Intake:
        optional: dict[str, FieldReader] = {
            "title": cells.read_words,
            "time": partial(cells.read_time, order=self._date_order),
            "rating": cells.read_rating,
            "meta": cells.read_meta,
            "backfill": cells.read_switch,
            **dict.fromkeys(["id", "entity"], FIELD_READERS["id"] if self._table.is_json else cells.read_name),
        }
        # A row whose domain or deletion is unclear would give a wrong result, not just a poorer one.
        readers = {**FIELD_READERS, "domain": cells.read_name, "deleted": cells.read_switch}
        readers |= {field: partial(self._read_optional, field, reader) for field, reader in optional.items()}
        places: dict[str, Any] = {
            name: self.columns.get(name.removesuffix("_field"), NOWHERE) for name in FieldMapping.__struct_fields__
        }
        places["meta_fields"] = self.meta_columns
        return Intake(FieldMapping(**places), limits, readers)

    def _read_optional(self, field: str, reader: FieldReader, cell: Any) -> Any:
        try:
            return reader(cell)
        except ValueError as error:
            self._unread_cells[field] += 1
            if self._unread_cells[field] == 1:
                place = f"{self.name}, {self._table.unit} {self.line}"
                logger.warning("%s: %s is left out: %.40r is not %s", place, self.columns[field], cell, error)
            return None

    def _made_id(self, row: Row, review: Review) -> str:
        """A hash of the row and of how many equal rows came before it, the same however the file was saved."""
        read = {self.columns[field]: value for field in ("time", "rating") if (value := getattr(review, field))}
        content = sorted(
            (plain_name(name), _plain_cell(cell)) for name, cell in (row.cells | read).items() if not is_absent(cell)
        )
        digest = hashlib.blake2b(json.dumps(content).encode(), digest_size=16).digest()
        copies = self._equal_rows.add(digest)
        # The letters keep a spreadsheet from taking 12e34 for a number.
        return "row-" + hashlib.blake2b(digest + copies.to_bytes(8), digest_size=8).hexdigest()


def _plain_cell(cell: Any) -> str:
    written = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return unicodedata.normalize("NFC", " ".join(written.split()))
