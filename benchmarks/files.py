"""CPU time and peak memory of `analyze` for each file format, at one size and at ten times that."""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

FORMATS = ["csv", "jsonl", "json", "parquet", "xlsx"]


def rows(count: int) -> Iterator[dict[str, str]]:
    for number in range(count):
        text = f"The pasta was lovely, but we waited {number} minutes."
        yield {"review_id": f"r{number}", "branch": f"b{number % 50}", "date": "2027-01-02", "review": text}


def write(path: Path, count: int) -> None:
    import openpyxl
    import pyarrow.parquet

    objects = list(rows(count))
    lines = [list(objects[0]), *(list(each.values()) for each in objects)]
    match path.suffix:
        case ".csv":
            with path.open("w", newline="") as file:
                csv.writer(file).writerows(lines)
        case ".jsonl":
            path.write_text("".join(json.dumps(each) + "\n" for each in objects))
        case ".json":
            path.write_text(json.dumps(objects))
        case ".parquet":
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(objects), path)
        case ".xlsx":
            book = openpyxl.Workbook(write_only=True)
            sheet = book.create_sheet()
            for line in lines:
                sheet.append(line)
            book.save(path)


def measure(path: Path) -> tuple[float, float]:
    """CPU seconds, start-up included, and peak megabytes."""
    options = ["--format", "csv", "--no-summary", "--log-level", "warning"]
    process = subprocess.Popen(
        [sys.executable, "-m", "aspectstream", "analyze", path, *options], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"analyze failed on {path.name}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5000, help="the smaller size")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    arguments = parser.parse_args()
    print("| Format | Rows | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    # Files are written in another process, since a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        for suffix in arguments.formats:
            for count in (arguments.rows, 10 * arguments.rows):
                writer.submit(write, path := Path(folder, f"reviews.{suffix}"), count).result()
                seconds, megabytes = measure(path)
                print(f"| {suffix} | {count:,} | {seconds:.1f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
