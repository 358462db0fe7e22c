"""From a JSON value to the type of a review's field. A ValueError ends the sentence "The field must be ..."."""

import math
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

FieldReader = Callable[[Any], Any]

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_INTEGER = re.compile(r"[+-]?[0-9]{1,18}")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_COMPACT_DATE = re.compile(r"(?:19|20)[0-9]{6}")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# As seconds this is the year 5138, and as milliseconds 1973.
_FIRST_MILLISECONDS = 1e11
_SWITCHES = {"true": True, "false": False, "1": True, "0": False}


def is_absent(value: Any) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    return value is None or (isinstance(value, dict | list) and not value)


def read_text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("a string")
    # A text that was cut inside an emoji is still a review.
    return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)


def read_name(value: Any) -> str:
    if isinstance(value, str):
        return read_text(value)
    if type(value) is int or (isinstance(value, float) and value.is_integer() and abs(value) < 2**53):
        return str(int(value))
    raise ValueError("a string or an integer")


def read_number(value: Any) -> int | float:
    if isinstance(value, str) and _NUMBER.fullmatch(digits := value.strip()):
        value = int(digits) if _INTEGER.fullmatch(digits) else float(digits)
    if type(value) not in (int, float) or not abs(value) < 1e308:
        raise ValueError("a finite number")
    return value


def read_time(value: Any) -> datetime:
    """A time without a zone is taken as UTC."""
    try:
        written = str(value).strip()
        if isinstance(value, datetime):
            time = value
        elif _NUMBER.fullmatch(written) and not _COMPACT_DATE.fullmatch(written):
            number = read_number(value)
            unit = "seconds" if abs(number) < _FIRST_MILLISECONDS else "milliseconds"
            time = _EPOCH + timedelta(**{unit: number})
        else:
            time = datetime.fromisoformat(written.upper())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError("ISO 8601, or epoch seconds or milliseconds") from None


def read_switch(value: Any) -> bool:
    switch = _SWITCHES.get(str(value).strip().lower())
    if switch is None:
        raise ValueError("true or false")
    return switch


def read_meta(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("an object")
    return read_json(value)


def read_json(value: Any) -> Any:
    """The value as strict JSON can hold it."""
    if isinstance(value, str):
        return read_text(value)
    if isinstance(value, dict):
        return {read_text(key): read_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [read_json(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("free of infinite numbers and NaN")
    return value


FIELD_READERS: Mapping[str, FieldReader] = {
    "text": read_text,
    "title": read_text,
    "id": read_name,
    "entity": read_name,
    "domain": read_name,
    "time": read_time,
    "rating": read_number,
    "meta": read_meta,
    "backfill": read_switch,
    "deleted": read_switch,
    "meta_fields": read_json,
}
