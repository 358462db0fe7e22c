"""The last state of each alert. When memory is short, firing spikes are the last to go."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from aspectstream.events import Alert, AlertExample
from aspectstream.web.database import Database
from aspectstream.web.filters import DAY, IN_PERIOD, OF_ENTITY, Filters
from aspectstream.web.review_store import NO_ENTITY

MAX_SHOWN = 20
# Only a deletion resolves a critical alert, so the page decides how long it is news.
CRITICAL_LASTS = DAY

# `time` is when the alert last changed. Examples lie apart, so that those of a withdrawn review are found.
_SCHEMA = """
CREATE TABLE alerts (id PRIMARY KEY, time, firing, lasting, domain, entity, alert);
CREATE INDEX alerts_by_worth ON alerts (lasting, time);
CREATE TABLE examples (id, review_id, example);
CREATE INDEX examples_by_alert ON examples (id);
CREATE INDEX examples_by_review ON examples (review_id);
"""
_ACTIVE = f"(lasting OR firing AND time > :now - {CRITICAL_LASTS})"


class Selection(Struct):
    """The newest alerts of those that match, and how many match."""

    newest: list[Alert]
    count: int


class AlertStore:
    def __init__(self, max_bytes: int) -> None:
        self.database = Database(_SCHEMA, max_bytes)

    def add(self, alert: Alert, examples: Iterable[AlertExample], record_time: int) -> None:
        """An id never fires again. Its two events may be read in either order, once the topic has more partitions."""
        firing = alert.state == "firing"
        if firing and self.database.execute("SELECT 1 FROM alerts WHERE id = ? AND NOT firing", [alert.id]).fetchone():
            return
        self._remove(alert.id)
        packed = msgspec.json.encode(msgspec.structs.replace(alert, examples=[]))
        lasting = firing and alert.kind == "spike"
        row = (alert.id, record_time, firing, lasting, alert.domain, alert.entity or NO_ENTITY, packed)
        self.database.execute("INSERT INTO alerts VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        rows = [(alert.id, example.review_id, msgspec.json.encode(example)) for example in examples]
        self.database.executemany("INSERT INTO examples VALUES (?, ?, ?)", rows)
        query = "SELECT id FROM alerts ORDER BY lasting, time LIMIT 1"
        while self.database.is_overfull and (least := self.database.execute(query).fetchone()):
            self._remove(least[0])

    def forget_review(self, review_id: str) -> None:
        self.database.execute("DELETE FROM examples WHERE review_id = ?", [review_id])

    def firing(self, filters: Filters, now: int) -> Selection:
        """Whatever the period and the theme: no choice of these should hide what is wrong now."""
        return self._select(_ACTIVE, filters, now)

    def earlier(self, filters: Filters, now: int) -> Selection:
        return self._select(f"NOT {_ACTIVE} AND {IN_PERIOD}", filters, now)

    def _select(self, condition: str, filters: Filters, now: int) -> Selection:
        source = f"FROM alerts WHERE {condition} AND {OF_ENTITY}"
        values = filters.parameters() | {"now": now}
        [count] = self.database.execute(f"SELECT count(*) {source}", values).fetchone()
        rows = self.database.execute(f"SELECT alert {source} ORDER BY time DESC, id LIMIT {MAX_SHOWN}", values)
        return Selection([self._unpack(packed) for [packed] in rows.fetchall()], count)

    def _unpack(self, packed: bytes) -> Alert:
        alert = msgspec.json.decode(packed, type=Alert)
        rows = self.database.execute("SELECT example FROM examples WHERE id = ? ORDER BY rowid", [alert.id])
        alert.examples = [msgspec.json.decode(example, type=AlertExample) for [example] in rows]
        return alert

    def _remove(self, alert_id: str) -> None:
        self.database.execute("DELETE FROM alerts WHERE id = ?", [alert_id])
        self.database.execute("DELETE FROM examples WHERE id = ?", [alert_id])
