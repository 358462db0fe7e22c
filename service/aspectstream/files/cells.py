"""Cells as people and spreadsheets write them. A ValueError ends the sentence "The cell must be ..."."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any

from aspectstream.errors import InvalidReview
from aspectstream.intake import values
from aspectstream.intake.payload import parse_json
from aspectstream.settings import DateOrder

_RATING = re.compile(r"[a-z :]*(-?\d+(?:\.\d+|,\d\d?)?)(?: ?(?:/|out of|of) ?\d+(?:\.0)?)?[a-z *★⭐]*", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)")
# "Reviewed on", a zone's name in brackets, and the GMT of GMT+0100, after which dateutil would turn the sign round.
_AROUND_DATE = re.compile(r"^\D* on |^[a-z]+ed:? | ?\([^()]*\)$|(?:GMT|UTC)(?=[+-])", re.IGNORECASE)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
# As days since then, the years 1954 to 2119.
_SPREADSHEET_DAYS = (20_000, 80_000)
_LONGEST_CELL = 100
# A weekday's name moves a filled-in day up to this far.
_WEEK = 7


def read_words(cell: Any) -> str:
    """A title such as 10 is stored as a number by some formats."""
    return str(cell) if type(cell) in (int, float) else values.read_text(cell)


def read_name(cell: Any) -> str:
    """One name stays one entity, however its accents are stored and whatever space is around it."""
    return unicodedata.normalize("NFC", values.read_name(cell).strip())


def read_rating(cell: Any) -> int | float:
    """Also "4,5", "4/5" and "4 star rating"."""
    if isinstance(cell, str) and len(cell) <= _LONGEST_CELL:
        cell = unicodedata.normalize("NFKC", cell).strip()
        if found := _RATING.fullmatch(cell):
            cell = found[1].replace(",", ".")
    return values.read_number(cell)


def read_switch(cell: Any) -> bool:
    return values.read_switch({"yes": True, "no": False}.get(str(cell).strip().lower(), cell))


def read_meta(cell: Any) -> dict[str, Any]:
    try:
        return values.read_meta(parse_json(cell, "meta", 31) if isinstance(cell, str) else cell)
    except InvalidReview:
        raise ValueError("a JSON object") from None


def read_time(cell: Any, order: DateOrder | None = None) -> datetime:
    written = str(cell).strip()
    try:
        time = values.read_time(cell)
    except ValueError:
        return _read_spelled_time(written, order)
    if not re.fullmatch(r"\d{1,7}(\.\d*)?", written):
        return time
    if not _SPREADSHEET_DAYS[0] <= float(written) <= _SPREADSHEET_DAYS[1]:
        raise ValueError("a date")
    return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(written) * 86_400))


def date_orders(cell: Any) -> set[DateOrder]:
    """The orders in which a date such as 01/02/2027 can be read. None, if it is not of that kind."""
    found = _NUMERIC_DATE.search(cell) if isinstance(cell, str) and len(cell) <= _LONGEST_CELL else None
    if not found or found[1].zfill(2) == found[3].zfill(2):
        return set()
    if int(found[3]) > 12:
        return {"month-first"}
    return {"day-first"} if int(found[1]) > 12 or found[2] == "." else {"day-first", "month-first"}


def _read_spelled_time(written: str, order: DateOrder | None) -> datetime:
    orders = date_orders(written)
    if len(orders) > 1 and not order:
        raise ValueError("a date whose day can be told from its month; give --date-order day-first or month-first")
    day_first = bool(orders) and (order or orders.pop()) == "day-first"
    written = _AROUND_DATE.sub("", written) if len(written) <= _LONGEST_CELL else ""
    try:
        return _parse_whole_date(written, day_first)
    except (ValueError, ArithmeticError):
        raise ValueError("a date with day, month and year") from None


@lru_cache(maxsize=4096)
def _parse_whole_date(written: str, day_first: bool) -> datetime:
    from dateutil import parser

    def parse(default: datetime) -> datetime:
        return parser.parse(written, default=default, dayfirst=day_first, tzinfos=_zone)

    # dateutil fills in what is missing, so where it may have, the date must read the same over another default.
    time = parse(datetime(2000, 1, 1))
    may_be_filled_in = time.year == 2000 or time.month == 1 or time.day <= _WEEK
    if may_be_filled_in and time != parse(datetime(2004, 3, 2)):
        raise ValueError("a part is missing")
    return values.read_time(time)


def _zone(name: str | None, offset: int | None) -> tzinfo:
    if name and offset is None:
        raise ValueError("a zone's abbreviation means different things in different countries")
    return timezone(timedelta(seconds=offset or 0))
