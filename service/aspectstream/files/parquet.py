"""Parquet files."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import Any

import pyarrow
from pyarrow.parquet import ParquetFile

from aspectstream.errors import UserError
from aspectstream.files.names import distinct_names
from aspectstream.files.rows import Row, Rows
from aspectstream.files.source import Source


def read_parquet(source: Source) -> Rows:
    with _as_parquet(source):
        # With a buffer and no reading ahead, memory does not grow with the size of a row group.
        file = ParquetFile(source.seekable(), buffer_size=2**20, pre_buffer=False)
    columns = distinct_names(file.schema_arrow.names)
    return Rows(_rows(file, columns, source), "Parquet", columns, unit="row")


def _rows(file: ParquetFile, columns: list[str], source: Source) -> Iterator[Row]:
    number, total = 0, file.metadata.num_rows
    with _as_parquet(source):
        for batch in file.iter_batches(batch_size=512, use_threads=False):
            for values in zip(*map(_values, batch.columns), strict=True):
                number += 1
                yield Row(number, dict(zip(columns, map(_as_json, values), strict=True)), progress=number / total)


def _values(column: pyarrow.Array) -> list[Any]:
    if pyarrow.types.is_timestamp(column.type):
        # Python's times have no nanoseconds.
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()


def _as_json(value: Any) -> Any:
    match value:
        case str() | int() | None:
            return value
        case float() | Decimal():
            # pandas writes a missing number as NaN.
            return None if math.isnan(value) else float(value)
        case dict():
            return {key: _as_json(each) for key, each in value.items()}
        case list() | tuple():
            return [_as_json(each) for each in value]
        case bytes():
            return value.decode(errors="backslashreplace")
        case date():
            return value.isoformat()
    return str(value)


@contextmanager
def _as_parquet(source: Source) -> Iterator[None]:
    try:
        yield
    except (pyarrow.ArrowException, ValueError, OverflowError) as error:
        raise UserError(f"{source.name} is not a readable Parquet file: {error}") from None
