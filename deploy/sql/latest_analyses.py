"""Keeps the latest analysis of each review in a SQLite table. A recipe: copy it, and change the database."""

import argparse
import json
import sqlite3
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from confluent_kafka import Consumer

# Repeats and stragglers lose the comparison, so the order of arrival does not matter.
UPSERT = """
INSERT INTO latest_analyses VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (review_id) DO UPDATE SET
    received_us = excluded.received_us, source_offset = excluded.source_offset, analyzed_us = excluded.analyzed_us,
    entity = excluded.entity, status = excluded.status, analysis = excluded.analysis
WHERE (excluded.received_us, excluded.source_offset, excluded.analyzed_us)
    > (latest_analyses.received_us, latest_analyses.source_offset, latest_analyses.analyzed_us)
"""


def open_database(path: str) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    database.executescript(Path(__file__).with_name("schema.sql").read_text())
    return database


def store(database: sqlite3.Connection, values: Iterable[bytes]) -> None:
    with database:
        database.executemany(UPSERT, map(_row, values))


def follow(consumer: Consumer, database: sqlite3.Connection) -> None:
    while True:
        values = []
        for message in consumer.consume(500, 0.5):
            if message.error():
                print(message.error(), file=sys.stderr)
            elif value := message.value():
                values.append(value)
        if values:
            store(database, values)
            consumer.commit()  # After the database's commit: a crash between the two only repeats.


def _row(value: bytes) -> tuple[object, ...]:
    analysis = json.loads(value)
    order = _microseconds(analysis["received_at"]), analysis["source"]["offset"], _microseconds(analysis["analyzed_at"])
    return analysis["review_id"], *order, analysis["entity"], analysis["status"], value.decode()


def _microseconds(time: str) -> int:
    """As text, 12:00:00Z would sort after 12:00:00.5Z."""
    return (datetime.fromisoformat(time) - datetime.fromtimestamp(0, UTC)) // timedelta(microseconds=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    parser.add_argument("--broker", required=True)
    parser.add_argument("--topic", default="review-analyses")
    parser.add_argument("--group", default="latest-analyses", help="one for each database")
    options = parser.parse_args()
    config = {"auto.offset.reset": "earliest", "enable.auto.commit": False, "isolation.level": "read_committed"}
    consumer = Consumer({"bootstrap.servers": options.broker, "group.id": options.group, **config})
    consumer.subscribe([options.topic])
    with closing(consumer), closing(open_database(options.database)) as database, suppress(KeyboardInterrupt):
        follow(consumer, database)


if __name__ == "__main__":
    main()
