"""Where a review's field is found: in the value, nested in it, in the record's key or in a header."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from aspectstream.errors import UserError
from aspectstream.intake.payload import decode_json, decode_text, is_framed

MISSING: Any = object()
NOWHERE = "@none"

Headers = Iterable[tuple[str, bytes | None]]


class Record(NamedTuple):
    value: Any
    key: bytes | None = None
    headers: Headers = ()


class Place:
    """One of `name`, `outer.inner`, `list.0`, `@key`, `@key.name`, `@header.name`, `@value` and `@none`."""

    def __init__(self, spelling: str, max_depth: int) -> None:
        self.spelling = spelling
        self._max_depth = max_depth
        part, _, path = spelling.partition(".")
        # Other names with an @ are ordinary fields, as "@timestamp" is.
        special = part in ("@key", "@header") or spelling in ("@value", NOWHERE)
        self.part, self._path = (part, path) if special else ("", spelling)
        if self.part == "@header" and not path:
            raise UserError("@header needs the header's name, as in @header.region")
        self.name = self._path or self.part.removeprefix("@")

    def find(self, record: Record) -> Any:
        """The value, or MISSING."""
        match self.part:
            case "":
                return follow(record.value, self._path)
            case "@value":
                return record.value
            case "@key" if record.key and (self._path or is_framed(record.key)):
                key = decode_json(record.key, "the key", self._max_depth)
                return follow(key, self._path) if self._path else key
            case "@key" if record.key:
                return decode_text(record.key, "the key")
            case "@header" if (header := dict(record.headers).get(self._path)) is not None:
                return decode_text(header, f"the header {self._path}")
        return MISSING


def follow(value: Any, path: str) -> Any:
    """The value at a dotted path, or MISSING. A name that itself has dots in it comes first."""
    while True:
        if isinstance(value, dict) and path in value:
            return value[path]
        step, dot, path = path.partition(".")
        if isinstance(value, dict) and step in value:
            value = value[step]
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return MISSING
        if not dot:
            return value
