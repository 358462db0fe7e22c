"""Shows on standard error how far the work on a file is: a bar on a terminal, else a log line now and then."""

import logging
import sys
import time
from collections.abc import Generator

from aspectstream.events import Review
from aspectstream.files.reviews import ReviewFile

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 10


def with_progress(reviews: ReviewFile, doing: str) -> Generator[Review]:
    return _with_bar(reviews, doing) if sys.stderr.isatty() else _with_lines(reviews, doing)


def _with_bar(reviews: ReviewFile, doing: str) -> Generator[Review]:
    from rich import progress
    from rich.console import Console

    columns = [progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn()]
    label = progress.TextColumn("{task.description} {task.fields[count]:,} reviews")
    with progress.Progress(label, *columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None, count=0)
        for count, review in enumerate(reviews, 1):
            bar.update(task, total=1 if reviews.progress else None, completed=reviews.progress, count=count)
            yield review


def _with_lines(reviews: ReviewFile, doing: str) -> Generator[Review]:
    last = time.monotonic()
    for count, review in enumerate(reviews):
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            share = f" ({reviews.progress:.0%})" if reviews.progress else ""
            logger.info("%s: %d reviews so far%s", doing, count, share)
        yield review
