"""The headers that say why a record became a dead letter, and how `replay` gets the record back."""

import re
from typing import NamedTuple

from aiokafka import ConsumerRecord

from aspectstream.errors import InvalidReview
from aspectstream.kafka.records import Headers, Outgoing, last_header

_PREFIX = "aspectstream.error."
_FIRST_PLACE = "aspectstream.replay.origin"
_PLACE = re.compile(rb"[\w.-]{1,249}:\d{1,10}:\d{1,19}")
_MESSAGE_BYTES = 300


class Cause(NamedTuple):
    """What a dead letter says of its original."""

    reason: str
    topic: str
    partition: int
    offset: int
    timestamp_ms: int | None
    value_omitted: bool
    own_headers: Headers


def dead_letter(record: ConsumerRecord, error: InvalidReview, topic: str, max_bytes: int) -> Outgoing:
    """Stamped with the clock, since retention would at once delete a letter with an old record's timestamp."""
    facts = {
        "reason": error.reason,
        "message": str(error).encode(errors="replace")[:_MESSAGE_BYTES].decode(errors="ignore"),
        "topic": record.topic,
        "partition": record.partition,
        "offset": record.offset,
        "timestamp": record.timestamp,
    }
    added = [(_PREFIX + name, str(value).encode()) for name, value in facts.items()]
    letter = Outgoing(topic, record.key, record.value, [*record.headers, *added])
    added.append((_PREFIX + "value_omitted", b"true"))
    if letter.size > max_bytes:
        letter = Outgoing(topic, record.key, None, [*record.headers, *added])
    if letter.size > max_bytes:
        letter = Outgoing(topic, None, None, added)
    return letter


def cause_of(letter: ConsumerRecord) -> Cause | None:
    """None for a record that no worker wrote. Ours are the last headers: the original may have some of their names."""
    names = [name for name, _ in letter.headers]
    try:
        first = len(names) - 1 - names[::-1].index(_PREFIX + "reason")
        facts = {name.removeprefix(_PREFIX): (value or b"").decode() for name, value in letter.headers[first:]}
        timestamp = int(facts.get("timestamp", -1))
        return Cause(
            facts["reason"],
            facts["topic"],
            int(facts["partition"]),
            int(facts["offset"]),
            timestamp if timestamp >= 0 else None,
            "value_omitted" in facts,
            letter.headers[:first],
        )
    except (KeyError, ValueError):
        return None


def replayed(cause: Cause, key: bytes | None, value: bytes | None, headers: Headers, topic: str) -> Outgoing:
    """The original again, with its timestamp, its partition and the place that names a review without an id."""
    if not _first_place(headers):
        headers = [*headers, (_FIRST_PLACE, f"{cause.topic}:{cause.partition}:{cause.offset}".encode())]
    return Outgoing(topic, key, value, headers, cause.partition, cause.timestamp_ms)


def place_of(record: ConsumerRecord) -> str:
    """`topic:partition:offset` of where a review first stood."""
    return _first_place(record.headers) or f"{record.topic}:{record.partition}:{record.offset}"


def _first_place(headers: Headers) -> str | None:
    place = last_header(headers, _FIRST_PLACE)
    return place.decode() if place and _PLACE.fullmatch(place) else None
