"""Turns an analysis into the records of the two result topics."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import msgspec
from aiokafka import ConsumerRecord

from aspectstream.errors import InvalidReview
from aspectstream.events import Analysis, Source, opinion_events
from aspectstream.kafka.records import Outgoing, last_header
from aspectstream.settings import Limits
from aspectstream.worker.settings import WorkerSettings

RESULT_TOO_LARGE = "result_too_large"

_HISTORY = timedelta(days=7)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LAST_TIMESTAMP = 253_402_300_799_999  # The end of the year 9999.
_TRACE_HEADER = "traceparent"


def stamp(analysis: Analysis, record: ConsumerRecord, now: datetime) -> None:
    """Fill in what only the worker knows."""
    analysis.analyzed_at = now
    dated = record.timestamp is not None and 0 <= record.timestamp <= _LAST_TIMESTAMP
    analysis.received_at = _EPOCH + timedelta(milliseconds=record.timestamp) if dated else now
    analysis.source = Source(record.topic, record.partition, record.offset)
    analysis.backfill = analysis.backfill or now - (analysis.time or analysis.received_at) > _HISTORY


class Results:
    def __init__(self, topics: WorkerSettings, limits: Limits, room: int) -> None:
        self._topics = topics
        self._limits = limits
        self._room = room

    def records(self, analysis: Analysis, record: ConsumerRecord) -> list[Outgoing]:
        """All of a review's results or, past a limit, none: InvalidReview is raised as soon as one is passed."""
        key = (analysis.entity or analysis.domain).encode()
        trace = last_header(record.headers, _TRACE_HEADER)
        headers = [(_TRACE_HEADER, trace)] if trace else []
        results, total = [], 0
        for topic, event in self._events(analysis):
            results.append(Outgoing(topic, key, msgspec.json.encode(event), headers))
            size = results[-1].size
            total += size
            if size > self._limits.max_result_bytes:
                raise _too_large(f"a result has {size} bytes", self._limits.max_result_bytes, "--max-result-bytes")
            if size > self._room:
                raise _too_large(f"a result has {size} bytes", self._room, "a result topic's max.message.bytes")
            if total > (limit := self._limits.max_total_result_bytes):
                raise _too_large(f"the results have {total} bytes or more", limit, "--max-total-result-bytes")
        return results

    def _events(self, analysis: Analysis) -> Iterator[tuple[str, msgspec.Struct]]:
        yield self._topics.analyses_topic, analysis
        for event in opinion_events(analysis):
            yield self._topics.aspects_topic, event


def _too_large(what: str, limit: int, setting: str) -> InvalidReview:
    return InvalidReview(RESULT_TOO_LARGE, f"{what}; the limit is {limit} ({setting})")
