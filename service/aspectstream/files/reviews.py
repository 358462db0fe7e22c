"""The reviews of a file. What was guessed and what could not be read is logged."""

import hashlib
import json
import logging
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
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
from aspectstream.files.survey import DateSurvey, DomainSurvey, IdSurvey, Survey, read_ahead
from aspectstream.files.tables import Table, open_table
from aspectstream.intake import Intake
from aspectstream.intake.places import MISSING, NOWHERE, follow
from aspectstream.intake.values import FIELD_READERS, FieldReader, is_absent
from aspectstream.settings import FieldMapping, FileSettings, Limits

logger = logging.getLogger(__name__)


@contextmanager
def open_reviews(
    path: str | Path,
    mapping: FieldMapping | None = None,
    limits: Limits | None = None,
    settings: FileSettings | None = None,
    is_domain: Callable[[str], bool] | None = None,
) -> Iterator["ReviewFile"]:
    """`-` is standard input. A file that cannot be read as a whole raises UserError.

    `is_domain` tells the names of known domains, so that a `domain` column of something else is not taken for them.
    """
    mapping, settings = mapping or FieldMapping(), settings or FileSettings()
    names = [name for name in (*astuple(mapping), *mapping.meta_fields) if isinstance(name, str)]
    names += mapping.text_field.split(",") if mapping.text_field else []
    with open_table(path, settings, names) as table, ExitStack() as stack:
        with reading(table.name):
            reviews = ReviewFile(table, mapping, limits or Limits(), settings, is_domain, stack)
        yield reviews


class ReviewFile:
    """Iterate once for the reviews, each with an id. A bad row is logged with its line, counted and passed over."""

    def __init__(
        self,
        table: Table,
        mapping: FieldMapping,
        limits: Limits,
        settings: FileSettings,
        is_domain: Callable[[str], bool] | None,
        stack: ExitStack,
    ) -> None:
        self.name = table.name
        self.line = 0
        self.progress: float | None = None
        """The share of the file that is done. It may lag by a block."""
        self.bad_rows = 0
        self.is_waiting = table.is_waiting
        self.columns, self._text_columns = choose_columns(table, mapping)
        found = [find_column(table, name, "--meta-fields") for name in mapping.meta_fields]
        self.meta_columns = tuple(column for column in found if column != NOWHERE)
        self._table = table
        self._fetched: float | None = None
        self._date_order = settings.date_order
        self._unread_cells: Counter[str] = Counter()
        self._equal_rows = stack.enter_context(closing(Tally()))
        self._rows = self._surveyed_rows(mapping, is_domain, stack)
        self._intake = self._make_intake(limits)
        present = {*table.columns, self.columns["text"]} if table.sample else table.columns
        taken = [f"{field} = {column}" for field, column in self.columns.items() if column in present]
        logger.info("%s: read as %s; %s", self.name, table.format, ", ".join(taken) or "no reviews")

    def __iter__(self) -> Iterator[Review]:
        for row in self._rows:
            self.line = row.line
            # Bytes are fetched in blocks, far ahead of the rows. A block is done only when the next is needed.
            if row.progress and row.progress != self._fetched:
                self.progress, self._fetched = self._fetched, row.progress
            if row.problem:
                self.reject(row.problem)
                continue
            try:
                review = self._intake.from_row(self._with_texts_joined(row.cells))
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

    def _with_texts_joined(self, row: dict[str, Any]) -> dict[str, Any]:
        if len(self._text_columns) == 1:
            return row
        found = [cell for column in self._text_columns if (cell := follow(row, column)) is not MISSING]
        filled = [cell for cell in found if not is_absent(cell)]
        # A cell that is no text is passed on alone, for the intake to refuse.
        others = [cell for cell in filled if not isinstance(cell, str)]
        # An empty line always ends a sentence.
        return row | {self.columns["text"]: others[0] if others else "\n\n".join(filled)} if found else row

    def _surveyed_rows(
        self, mapping: FieldMapping, is_domain: Callable[[str], bool] | None, stack: ExitStack
    ) -> Iterable[Row]:
        table, columns = self._table, self.columns
        # In Review events an id that comes again is an edit.
        has_event_text = table.is_json and columns["text"] == "text"
        is_event = has_event_text and columns.get("id") == "id"
        id_is_guessed = not mapping.id_field and not is_event and columns.get("id") in table.columns
        ids = IdSurvey(columns["id"], stack) if id_is_guessed else None
        dates = DateSurvey(columns.get("time", NOWHERE))
        guessed_domain = NOWHERE if mapping.domain_field else columns.get("domain", NOWHERE)
        domains = DomainSurvey(guessed_domain, is_domain, has_event_text)
        for row in table.sample:
            dates.see(row)
            domains.see(row)
        rows: Iterable[Row] = table
        # Events may come through a pipe that never ends.
        if ids or (dates.needs_more and not self._date_order) or (domains.holds_other_things and not has_event_text):
            surveys: list[Survey] = [ids, dates, domains] if ids else [dates, domains]
            rows = read_ahead(table, surveys, stack)
        if domains.holds_other_things:
            message = "%s: the column %s names no known domain, so it is not used; --domain-field uses it all the same"
            logger.warning(message, self.name, columns.pop("domain"))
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
