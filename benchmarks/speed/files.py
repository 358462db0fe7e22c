"""`analyze` on each file format, at one size and at ten times that."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path

import openpyxl
import pyarrow.parquet

from aspectstream.text.sentences import split_sentences
from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.models import ENTITIES, Bare, texts, warm_up
from benchmarks.speed.processes import Usage, run

FORMATS = ["csv", "jsonl", "json", "parquet", "xlsx"]


def write(path: Path, given: Sequence[str]) -> None:
    objects = [
        {"review_id": f"r{number}", "branch": f"b{number % ENTITIES}", "date": "2027-01-02", "review": text}
        for number, text in enumerate(given)
    ]
    lines = [list(objects[0]), *(list(each.values()) for each in objects)]
    match path.suffix:
        case ".csv":
            with path.open("w", newline="", encoding="utf-8") as file:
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


def tables(bench: Bench) -> Tables:
    model, count = bench.model, bench.size(5000 if bench.full else 1200)

    def sentences(reviews: Sequence[str]) -> list[str]:
        return [sentence.text for text in reviews for sentence in split_sentences(text, "text")]

    def analyze(suffix: str, given: Sequence[str]) -> Usage:
        write(path := bench.folder / f"rows.{suffix}", [*sentences(warm_up(model.domain)), *given])
        return run("analyze", path, "--format", "csv", *model.flags)

    many = sentences(texts(model.domain, 5 * count))[: 10 * count]
    bare = Bare(model).cpu_seconds(many)
    rows = [["Format", "Rows per CPU-second", "Against bare", "Against a tenth of the rows", "Peak MB", "For a tenth"]]
    for suffix in FORMATS:
        start, small, large = (analyze(suffix, given) for given in ([], many[::10], many))
        tenth, whole = small.cpu_seconds - start.cpu_seconds, large.cpu_seconds - start.cpu_seconds
        times = f"{len(many) / whole:,.0f}", f"{whole / bare:.2f}", f"{whole / tenth:.1f}"
        rows.append([suffix, *times, f"{large.megabytes:.0f}", f"{small.megabytes:.0f}"])
    yield f"`analyze` to CSV, start-up aside: {len(many):,} rows of one sentence, where reading weighs most.", rows
