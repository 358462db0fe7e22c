"""What every format is read into."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import Struct


class Row(Struct):
    """A row's cells by column name, or the problem that kept it from being read."""

    line: int
    cells: dict[str, Any] = {}
    problem: str | None = None
    progress: float | None = None
    """The share of the file that was read with this row, where that is known."""


@dataclass
class Rows:
    rows: Iterator[Row]
    format: str
    """The format, in words for the user."""
    columns: list[str] | None = None
    """None where each row brings its own names, as in JSON."""
    has_header: bool = True
    unit: str = "line"
    """What `Row.line` counts."""
