"""An SQLite database in memory, whose size is known to the byte."""

import sqlite3
from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


class Database(sqlite3.Connection):
    """For one thread at a time. It writes no file, not even to sort."""

    def __init__(self, schema: str, max_bytes: int) -> None:
        super().__init__(":memory:", isolation_level=None, check_same_thread=False)
        self.executescript("PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY;" + schema)
        self._max_bytes = max_bytes
        self._page_bytes = self._pragma("page_size")

    @property
    def used_bytes(self) -> int:
        return (self._pragma("page_count") - self._pragma("freelist_count")) * self._page_bytes

    @property
    def is_overfull(self) -> bool:
        return self.used_bytes > self._max_bytes

    def _pragma(self, name: str) -> int:
        return self.execute(f"PRAGMA {name}").fetchone()[0]


def to_milliseconds(time: datetime) -> int:
    """Times are stored as epoch milliseconds. One without a zone is UTC."""
    return (time.replace(tzinfo=time.tzinfo or UTC) - _EPOCH) // _MILLISECOND
