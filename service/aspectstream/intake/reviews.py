"""Gathers a review's fields from where the user's mapping says they are, and holds them to the limits."""

from collections.abc import Mapping
from typing import Any

import msgspec

from aspectstream.errors import InvalidReview
from aspectstream.events import Review
from aspectstream.intake.payload import check_depth, decode_json, decode_text
from aspectstream.intake.places import MISSING, Headers, Place, Record
from aspectstream.intake.values import FIELD_READERS, FieldReader, is_absent
from aspectstream.settings import FieldMapping, Limits

REASONS = (
    "not_utf8",
    "invalid_json",
    "unsupported_format",
    "not_an_object",
    "too_deep",
    "missing_text",
    "invalid_field",
    "text_too_long",
    "id_too_long",
    "entity_too_long",
    "domain_too_long",
    "meta_too_large",
)

_JSON_TYPES = {str: "a string", bool: "a boolean", int: "a number", float: "a number", list: "an array"}


class Intake:
    """Each method gives a Review or raises InvalidReview, with one of REASONS and a message free of review text."""

    def __init__(
        self,
        mapping: FieldMapping | None = None,
        limits: Limits | None = None,
        readers: Mapping[str, FieldReader] = FIELD_READERS,
    ) -> None:
        mapping = mapping or FieldMapping()
        self._limits = limits or Limits()
        self._readers = readers
        self._places = {
            field: Place(getattr(mapping, f"{field}_field", None) or field, self._limits.max_depth)
            for field in Review.__struct_fields__
        }
        if self._places["title"].spelling == self._places["text"].spelling:
            del self._places["title"]
        self._meta_places = [Place(spelling, self._limits.max_depth) for spelling in mapping.meta_fields]

    def from_record(self, key: bytes | None, value: bytes | None, headers: Headers, default_id: str) -> Review | None:
        """A Kafka record. None is a tombstone that names no review, to be counted and skipped."""
        if value is None:
            return self._from_tombstone(Record(None, key, headers))
        is_plain_text = self._places["text"].part == "@value"
        content = decode_text(value, "the value") if is_plain_text else self._object(value, "the value")
        review = self._review(Record(content, key, headers))
        review.id = review.id or default_id
        return review

    def from_json(self, body: bytes) -> Review:
        """One JSON object, such as an HTTP body."""
        return self._review(Record(self._object(body, "the body")))

    def from_row(self, row: Any) -> Review:
        """Values that are already decoded, by field or column name."""
        check_depth(row, "the review", self._limits.max_depth)
        return self._review(Record(_as_object(row, "the review")))

    def _object(self, data: bytes, what: str) -> dict[str, Any]:
        return _as_object(decode_json(data, what, self._limits.max_depth), what)

    def _from_tombstone(self, record: Record) -> Review | None:
        if self._places["id"].part != "@key":
            return None
        fields = self._fields(record)
        fields.update(text=None, deleted=True)
        return self._within_limits(Review(**fields)) if "id" in fields else None

    def _review(self, record: Record) -> Review:
        fields = self._fields(record)
        place = self._places["text"]
        if "text" not in fields and not fields.get("deleted"):
            text = place.find(record)
            if text is MISSING:
                raise InvalidReview("missing_text", f"the review has no field `{place.spelling}` (--text-field)")
            fields["text"] = None if text is None else self._read("text", place, text)
        return self._within_limits(Review(text=fields.pop("text", None), **fields))

    def _fields(self, record: Record) -> dict[str, Any]:
        fields = {}
        for field, place in self._places.items():
            value = place.find(record)
            if value is not MISSING and not is_absent(value) and (read := self._read(field, place, value)) is not None:
                fields[field] = read
        for place in self._meta_places:
            value = place.find(record)
            if value is not MISSING and not is_absent(value):
                fields.setdefault("meta", {})[place.name] = self._read("meta_fields", place, value)
        return fields

    def _read(self, field: str, place: Place, value: Any) -> Any:
        try:
            return self._readers[field](value)
        except ValueError as error:
            message = f"`{place.spelling}` must be {error}; got {_kind(value)}"
            raise InvalidReview("invalid_field", message) from None

    def _within_limits(self, review: Review) -> Review:
        limits = self._limits
        for field, reason, most, flag in (
            ("text", "text_too_long", limits.max_text_chars, "--max-text-chars"),
            ("title", "text_too_long", limits.max_text_chars, "--max-text-chars"),
            ("id", "id_too_long", limits.max_id_chars, "--max-id-chars"),
            ("entity", "entity_too_long", limits.max_id_chars, "--max-id-chars"),
            ("domain", "domain_too_long", limits.max_id_chars, "--max-id-chars"),
        ):
            if (length := len(getattr(review, field) or "")) > most:
                raise InvalidReview(reason, f"the {field} has {length} characters; the limit is {most} ({flag})")
        if review.meta and (size := len(msgspec.json.encode(review.meta))) > limits.max_meta_bytes:
            message = f"meta has {size} bytes; the limit is {limits.max_meta_bytes} (--max-meta-bytes)"
            raise InvalidReview("meta_too_large", message)
        return review


def with_fields_read(review: Review) -> Review:
    """A review made in Python, read as a record is, so that it has the same ids through every interface."""
    fields = {}
    for name in ("text", "title", "id", "entity", "domain", "time"):
        if (value := getattr(review, name)) is not None:
            try:
                fields[name] = None if is_absent(value) else FIELD_READERS[name](value)
            except ValueError as error:
                raise InvalidReview("invalid_field", f"a review's `{name}` must be {error}") from None
    return msgspec.structs.replace(review, **fields)


def _as_object(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidReview("not_an_object", f"{what} must be a JSON object; got {_kind(value)}")
    return value


def _kind(value: Any) -> str:
    return "null" if value is None else _JSON_TYPES.get(type(value), "an object")
