"""Whether ten times the length costs ten times the time, also for text that is nothing like prose."""

import re
from collections.abc import Callable

from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.models import LIMIT, Bare, long_texts

SHAPES: dict[str, Callable[[str], str]] = {
    "Prose": lambda text: text,
    "No punctuation": lambda text: re.sub(r"[^\w']", " ", text),
    "No spaces": lambda text: re.sub(r"\W", "x", text),
    "A word a line": lambda text: text.title().replace(" ", "\n"),
}


def tables(bench: Bench) -> Tables:
    rows = [["Model", *SHAPES]]
    for model in bench.models:
        bare, length = Bare(model), min(LIMIT, bench.size(LIMIT, least=1000))
        # Other text for each length, so that neither finds what the other left in a cache.
        long, short = long_texts(model.domain, 1, length), long_texts(model.domain, 20, length // 10)[10:]
        rows.append([model.name])
        for shaped in SHAPES.values():
            slow, quick = (bare.cpu_seconds(list(map(shaped, each))) / len(each) for each in (long, short))
            rows[-1].append(f"{1000 * slow:,.0f} ({slow / quick:.1f})")
    yield f"CPU milliseconds for a review of {length:,} characters, and as a multiple of one a tenth as long.", rows
