"""`aspectstream analyze`: a file of reviews, or one text, with no broker."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click
import msgspec

from aspectstream.cli.options import with_settings
from aspectstream.cli.progress import with_progress
from aspectstream.cli.table_view import TableView
from aspectstream.errors import InvalidReview, UserError
from aspectstream.events import Analysis, Review
from aspectstream.files.output import open_output
from aspectstream.files.reviews import ReviewFile, open_reviews
from aspectstream.files.spreadsheet import OpinionSheet, ReviewSheet
from aspectstream.files.summary import Summary
from aspectstream.intake import Intake
from aspectstream.settings import AnalyzerSettings, FieldMapping, FileSettings, Limits

if TYPE_CHECKING:
    from aspectstream.domains import Domains

_FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".txt": "table"}

Write = Callable[[Review, Analysis], object]


@click.command("analyze")
@click.argument("file", required=False)
@click.option("--text", help="One review, instead of a FILE.")
@click.option(
    "--format", type=click.Choice(["table", "jsonl", "csv"]), help="By default as --output is named, else a table."
)
@click.option("--rows", type=click.Choice(["opinions", "reviews"]), help="What a row of CSV is.  [default: opinions]")
@click.option("--output", "-o", type=click.Path(path_type=Path), help="A file, written whole or not at all.")
@click.option("--summary/--no-summary", default=True, help="End with a FILE's praise and complaints.  [default: true]")
@with_settings(models=AnalyzerSettings, mapping=FieldMapping, reading=FileSettings, limits=Limits)
def command(
    file: str | None,
    text: str | None,
    format: str | None,
    rows: str | None,
    output: Path | None,
    summary: bool,
    models: AnalyzerSettings,
    mapping: FieldMapping,
    reading: FileSettings,
    limits: Limits,
) -> int:
    """Analyze the reviews in FILE: CSV, TSV, Excel, JSON, JSON Lines, Parquet or plain text. - is standard input."""
    if (file is None) == (text is None):
        raise UserError('give one FILE, or - for standard input, or --text "A review."')
    format = _choose_format(format, rows, output)
    if file and output and output.exists() and Path(file).exists() and output.samefile(file):
        raise UserError(f"--output {output} would overwrite the reviews")
    with ExitStack() as stack:
        # Ending by an exception, not by the signal itself, removes a half-written file.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _exit_on_signal))
        stream = stack.enter_context(open_output(output))
        domains = _load(models)
        if file is None:
            review = Intake(limits=limits).from_row({"text": text})
            _writer(format, rows, stream, domains, None, stack)(review, domains.default.analyze(review))
            return 0
        reviews = stack.enter_context(open_reviews(file, mapping, limits, reading, domains.knows))
        totals = _analyze(reviews, domains, _writer(format, rows, stream, domains, reviews, stack), stream)
    if summary:
        from aspectstream.cli.summary_view import print_summary

        print_summary(totals, reviews.bad_rows, sys.stdout if format == "table" and not output else sys.stderr)
    return 1 if reviews.bad_rows else 0


def _choose_format(format: str | None, rows: str | None, output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if not format and suffix and suffix not in _FORMATS:
        raise UserError(
            f"--output {output}: end the name in .csv (which Excel opens), .jsonl or .txt, or give --format"
        )
    format = format or _FORMATS.get(suffix) or ("csv" if rows else "table")
    if rows and format != "csv":
        raise UserError("--rows shapes CSV: use it with --format csv")
    return format


def _exit_on_signal(number: int, frame: object) -> None:
    sys.exit(128 + number)


def _load(models: AnalyzerSettings) -> "Domains":
    from aspectstream.domains import Domains

    return Domains.from_settings(models)


def _writer(
    format: str, rows: str | None, stream: BinaryIO, domains: "Domains", reviews: ReviewFile | None, stack: ExitStack
) -> Write:
    if format == "jsonl":
        return lambda review, analysis: stream.write(msgspec.json.encode(analysis) + b"\n")
    if format == "table":
        return TableView(stream, with_ids=reviews is not None).write
    meta_columns: Sequence[str] = reviews.meta_columns if reviews else ()
    if rows != "reviews":
        return OpinionSheet(stream, meta_columns).write
    return stack.enter_context(ReviewSheet(stream, meta_columns, lambda name: domains.get(name).themes.values())).write


def _analyze(reviews: ReviewFile, domains: "Domains", write: Write, stream: BinaryIO) -> Summary:
    summary = Summary()
    # Results that scroll by on the terminal are their own progress, and would tear a bar apart.
    with closing((each for each in reviews) if stream.isatty() else with_progress(reviews, "Analyzing")) as shown:
        for batch in _batches(shown, reviews):
            for (line, review), result in zip(batch, domains.analyze_batch([each for _, each in batch]), strict=True):
                if isinstance(result, InvalidReview):
                    reviews.reject(f"{result} (--domain-field @none ignores the column)", line)
                else:
                    write(review, result)
                    summary.add(result)
            stream.flush()
    return summary


def _batches(reviews: Iterable[Review], file: ReviewFile) -> Iterator[list[tuple[int, Review]]]:
    """Reviews with their lines. A batch does not wait to be filled by a slow pipe."""
    from aspectstream.analyzer import REVIEWS_AT_ONCE

    batch = []
    for review in reviews:
        batch.append((file.line, review))
        if len(batch) == REVIEWS_AT_ONCE or file.is_waiting():
            yield batch
            batch = []
    yield batch
