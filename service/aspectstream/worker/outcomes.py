"""What becomes of each input record: results, a dead letter or a counted skip."""

from collections.abc import Container, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from aiokafka import ConsumerRecord
from prometheus_client import Histogram

from aspectstream.errors import InvalidReview
from aspectstream.events import Analysis, Review
from aspectstream.intake import Intake
from aspectstream.kafka.records import Outgoing
from aspectstream.worker.crashes import ANALYSIS_CRASHED, DEATHS
from aspectstream.worker.dead_letters import dead_letter, place_of
from aspectstream.worker.isolation import ANALYSIS_FAILED, Isolation, describe
from aspectstream.worker.results import Results, stamp
from aspectstream.worker.unfound import UnfoundFields


class Outcome(NamedTuple):
    """`result` is None for a tombstone that names no review."""

    record: ConsumerRecord
    result: Analysis | InvalidReview | None
    outgoing: Sequence[Outgoing]


class Outcomes(NamedTuple):
    """Synchronous, and raises only when the model is broken."""

    intake: Intake
    unfound: UnfoundFields
    isolation: Isolation
    results: Results
    dead_letter_topic: str
    dead_letter_bytes: int
    stage_seconds: Histogram

    def of(self, records: Sequence[ConsumerRecord], deadly: Container[tuple[int, int]]) -> list[Outcome]:
        """`deadly` has the partition and offset of records that must not reach the analyzer."""
        with self.stage_seconds.labels("decode").time():
            decoded = [_crashed() if (each.partition, each.offset) in deadly else self.decode(each) for each in records]
            for record, each in zip(records, decoded, strict=True):
                if isinstance(each, Review):
                    self.unfound.look_in(each, place_of(record))
        with self.stage_seconds.labels("analyze").time():
            analyses = iter(self.isolation.analyze([each for each in decoded if isinstance(each, Review)]))
        now = datetime.now(UTC)
        now = now.replace(microsecond=now.microsecond // 1000 * 1000)
        with self.stage_seconds.labels("encode").time():
            return [
                self._encode(record, next(analyses) if isinstance(each, Review) else each, now)
                for record, each in zip(records, decoded, strict=True)
            ]

    def decode(self, record: ConsumerRecord) -> Review | InvalidReview | None:
        try:
            return self.intake.from_record(record.key, record.value, record.headers, default_id=place_of(record))
        except Exception as error:
            return _as_invalid(error, "reading the record")

    def _encode(self, record: ConsumerRecord, result: Analysis | InvalidReview | None, now: datetime) -> Outcome:
        if result is None:
            return Outcome(record, None, ())
        if isinstance(result, Analysis):
            try:
                stamp(result, record, now)
                return Outcome(record, result, self.results.records(result, record))
            except Exception as error:
                result = _as_invalid(error, "writing the result")
        return Outcome(record, result, [dead_letter(record, result, self.dead_letter_topic, self.dead_letter_bytes)])


def _crashed() -> InvalidReview:
    return InvalidReview(ANALYSIS_CRASHED, f"{DEATHS} workers in a row hung or died while analyzing this review alone")


def _as_invalid(error: Exception, doing: str) -> InvalidReview:
    """A copy without the traceback, whose frames would keep megabytes of results alive."""
    if isinstance(error, InvalidReview):
        return InvalidReview(error.reason, str(error))
    return InvalidReview(ANALYSIS_FAILED, f"{doing} raised {describe(error)}")
