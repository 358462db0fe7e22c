"""The stored form of the state: a version byte, then MessagePack."""

from typing import TypeVar

import msgspec

from aspectstream.errors import UserError

FORMAT = 1
"""Rises with any change to the stored structs, other than a new last field with a default."""

T = TypeVar("T")


def pack(value: msgspec.Struct) -> bytes:
    return FORMAT.to_bytes() + msgspec.msgpack.encode(value)


def unpack(packed: bytes, kind: type[T]) -> T:
    check_format(packed)
    try:
        return msgspec.msgpack.decode(memoryview(packed)[1:], type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"the alerts' state is damaged ({error}); begin anew with another --group") from None


def check_format(packed: bytes) -> None:
    if packed[:1] != FORMAT.to_bytes():
        raise UserError(
            f"the alerts' state has format {int.from_bytes(packed[:1])}, and this release reads {FORMAT}; "
            "run the release that wrote it, or begin anew with another --group"
        )
