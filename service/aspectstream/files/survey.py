"""What only the whole file can tell: whether a column holds ids or domains, and in which order its dates are."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing

from msgspec.structs import astuple

from aspectstream.files import cells
from aspectstream.files.rows import Row
from aspectstream.files.scratch import Spool, Tally
from aspectstream.intake.places import MISSING, follow
from aspectstream.intake.values import is_absent
from aspectstream.settings import DateOrder

logger = logging.getLogger(__name__)

_ROWS_BETWEEN_LINES = 200_000
_COUNT = re.compile(r"([0-9]{1,12})(?:\.0)?")
_WEBSITE = re.compile(r"\w\.[^\W\d_]{2}")


class IdSurvey:
    def __init__(self, column: str, stack: ExitStack) -> None:
        self._column = column
        self._seen = stack.enter_context(closing(Tally()))
        self._rows = self._highest = 0
        self._all_counts = True
        self._repeats = False

    def see(self, row: Row) -> None:
        self._rows += 1
        cell = follow(row.cells, self._column)
        if self._repeats or cell is MISSING or is_absent(cell):
            return
        try:
            name = cells.read_name(cell)
        except ValueError:
            return
        self._repeats = self._seen.add(name.encode()) > 0
        count = _COUNT.fullmatch(name)
        self._all_counts &= bool(count)
        self._highest = max(self._highest, int(count[1]) if count else 0)

    @property
    def flaw(self) -> str | None:
        """Why the column would make different reviews replace each other, in this file or with the next."""
        if self._repeats:
            return "repeats"
        return "only counts rows" if self._rows and self._all_counts and self._highest <= self._rows else None


class DateSurvey:
    def __init__(self, column: str) -> None:
        self._column = column
        self._proven: set[DateOrder] = set()
        self._has_ambiguous = False

    def see(self, row: Row) -> None:
        orders = cells.date_orders(follow(row.cells, self._column))
        if len(orders) == 1:
            self._proven |= orders
        self._has_ambiguous |= len(orders) > 1

    @property
    def order(self) -> DateOrder | None:
        return next(iter(self._proven)) if len(self._proven) == 1 else None

    @property
    def needs_more(self) -> bool:
        return self._has_ambiguous and not self._proven


class DomainSurvey:
    """In many exports, "domain" is the website that a review came from."""

    def __init__(self, column: str, is_known: Callable[[str], bool] | None, is_event: bool) -> None:
        self._column, self._is_known = column, is_known
        # An event's domain is meant as one, and a sender cannot tell which ones the worker has.
        self._trusts_names = is_event or not is_known
        self._is_filled = self._has_domain = False

    def see(self, row: Row) -> None:
        cell = follow(row.cells, self._column)
        if self._has_domain or cell is MISSING or is_absent(cell):
            return
        name = str(cell)
        is_known = self._is_known is not None and self._is_known(name)
        self._is_filled, self._has_domain = True, is_known or (self._trusts_names and not _WEBSITE.search(name))

    @property
    def holds_other_things(self) -> bool:
        return self._is_filled and not self._has_domain


Survey = IdSurvey | DateSurvey | DomainSurvey


def read_ahead(rows: Iterable[Row], surveys: Sequence[Survey], stack: ExitStack) -> Iterator[Row]:
    """Show every row to the surveys now, and give the rows again. A pipe cannot be read twice, so they are kept."""
    spool = stack.enter_context(closing(Spool()))
    for count, row in enumerate(rows, 1):
        if count % _ROWS_BETWEEN_LINES == 0:
            logger.info("Checking the columns: %d rows so far", count)
        spool.add(astuple(row))
        for survey in surveys:
            survey.see(row)
    return (Row(*fields) for fields in spool)
