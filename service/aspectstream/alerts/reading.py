"""From the records of `review-analyses` to analyses."""

from datetime import UTC, datetime

import msgspec
from aiokafka import ConsumerRecord

from aspectstream.errors import UserError
from aspectstream.events import SCHEMA_VERSION, Analysis


def read_analysis(record: ConsumerRecord) -> Analysis | None:
    """None for a record that is no analysis. Times that it lacks are the record's."""
    try:
        analysis = msgspec.json.decode(record.value or b"", type=Analysis)
        written = datetime.fromtimestamp(record.timestamp / 1000, UTC)
        analysis.time = analysis.time and _in_utc(analysis.time)
        analysis.received_at = _in_utc(analysis.received_at or written)
        analysis.analyzed_at = _in_utc(analysis.analyzed_at or written)
    except (ValueError, OverflowError, RecursionError, msgspec.DecodeError):
        return None
    if analysis.schema_version > SCHEMA_VERSION:
        raise UserError(
            f"{record.topic} has analyses of schema version {analysis.schema_version}: upgrade aspectstream"
        )
    return analysis


def _in_utc(time: datetime) -> datetime:
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
