"""From bytes to JSON values. No message here quotes what it was given."""

import json
from typing import Any

from aspectstream.errors import InvalidReview

# A Schema Registry serializer writes a zero byte and a four-byte schema id, which is far below 2**24.
_FRAME_START = b"\0\0"
_FRAME_LENGTH = 5
_AVRO_CONTAINER = b"Obj\x01"


def decode_text(data: bytes, what: str) -> str:
    try:
        return data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise InvalidReview("not_utf8", f"{what} is not UTF-8: invalid byte at position {error.start}") from None


def is_framed(data: bytes) -> bool:
    return data.startswith(_FRAME_START) and len(data) > _FRAME_LENGTH


def decode_json(data: bytes, what: str, max_depth: int) -> Any:
    """Read JSON, bare or as Schema Registry frames it."""
    if data.startswith(_AVRO_CONTAINER):
        raise InvalidReview("unsupported_format", f"{what} is Avro; only JSON is read")
    if not is_framed(data):
        return parse_json(decode_text(data, what), what, max_depth)
    try:
        return parse_json(decode_text(data[_FRAME_LENGTH:], what), what, max_depth)
    except InvalidReview as error:
        if data.startswith(b'{"', _FRAME_LENGTH):
            raise
        schema = int.from_bytes(data[1:_FRAME_LENGTH])
        message = f"{what} is Avro or Protobuf (Schema Registry id {schema}); only JSON is read"
        raise InvalidReview("unsupported_format", message) from error


def parse_json(text: str, what: str, max_depth: int) -> Any:
    """Lone surrogates and `1e999` get through here, so that they cost nothing in a field that nobody reads."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise _too_deep(what, max_depth) from None
    except json.JSONDecodeError as error:
        raise InvalidReview("invalid_json", f"{what} is not JSON: {error.msg} (character {error.pos})") from None
    except ValueError:
        raise InvalidReview("invalid_json", f"{what} has a number with thousands of digits") from None
    check_depth(value, what, max_depth)
    return value


def check_depth(value: Any, what: str, max_depth: int) -> None:
    level = [value]
    for _ in range(max_depth + 1):
        containers = [each for each in level if isinstance(each, dict | list)]
        if not containers:
            return
        level = [child for each in containers for child in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep(what, max_depth)


def _too_deep(what: str, max_depth: int) -> InvalidReview:
    return InvalidReview("too_deep", f"{what} is nested more than {max_depth} levels deep (--max-depth)")
