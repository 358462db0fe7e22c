"""What must be remembered of a whole file is kept on disk, so that memory stays flat."""

import json
import sqlite3
import tempfile
from collections.abc import Iterator
from typing import Any


class Tally:
    """Counts keys."""

    def __init__(self) -> None:
        # A database without a name is a temporary file, which SQLite removes.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE tally (key BLOB PRIMARY KEY, count INTEGER) WITHOUT ROWID")

    def add(self, key: bytes) -> int:
        """How often the key was added before."""
        found = self._database.execute("SELECT count FROM tally WHERE key = ?", [key]).fetchone()
        before = found[0] if found else 0
        self._database.execute("INSERT OR REPLACE INTO tally VALUES (?, ?)", [key, before + 1])
        return before

    def close(self) -> None:
        self._database.close()


class Spool:
    """JSON values, written once and then read in order."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115

    def add(self, value: Any) -> None:
        self._file.write(json.dumps(value) + "\n")

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return map(json.loads, self._file)

    def close(self) -> None:
        self._file.close()
