"""Whether the worker's memory stays flat while it works off a backlog that is there before it starts.

python -m benchmarks.worker_memory [--load backlog] [--load large] [--load novel] [--count 30000] [--engine classic]

`backlog` is ten times the reviews of `benchmarks.worker`. `large` has reviews at the size limit, one for each 200 of
the count. `novel` is a third as many, each with a new entity and with new words in every sentence.
"""

import random
import re
import string
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

from aspectstream.settings import Limits
from benchmarks.worker_bench import Bench, argument_parser, megabytes, read_texts, started_bench
from tests.support.waiting import wait_until

LOADS = ("backlog", "large", "novel")
SHARES = (0.1, 0.5, 1)


def records(bench: Bench, load: str, texts: list[str], count: int) -> Iterator[dict[str, Any]]:
    letters, source = random.Random(0), cycle(texts)

    def new_word() -> str:
        return "".join(letters.choices(string.ascii_lowercase, k=9))

    if load == "backlog":
        yield from map(bench.record, islice(source, count))
    elif load == "large":
        for _ in range(max(10, count // 200)):
            yield bench.record(" ".join(islice(source, 400))[: Limits().max_text_chars])
    else:
        for text in islice(source, count // 3):
            yield bench.record(re.sub(r"(?=[.,!])", lambda _: f" {new_word()}", text), entity=new_word())


def measure(bench: Bench, load: str, texts: list[str], count: int) -> str:
    with bench.pipeline() as pipeline:
        backlog = list(records(bench, load, texts, count))
        for start in range(0, len(backlog), 10_000):
            pipeline.produce(backlog[start : start + 10_000])
        worker, sizes = bench.start(pipeline), []
        for share in SHARES:
            target = share * len(backlog)
            wait_until(lambda target=target: pipeline.committed() >= target, "the backlog", timeout=3600, interval=1)
            sizes.append(megabytes(worker, "VmRSS"))
        sizes.append(megabytes(worker, "VmHWM"))
        counts = [f"{len(backlog):,}", f"{worker.metric('dead_letters_total'):.0f}"]
        return "| " + " | ".join([load, *counts, *(f"{size:.0f} MB" for size in sizes)]) + " |"


def main() -> None:
    parser = argument_parser(__doc__, count=30_000)
    parser.add_argument("--load", choices=LOADS, action="append")
    options = parser.parse_args()
    texts = read_texts(options.reviews, max(options.count, 1000))
    print("| Load | Reviews | Dead letters | After a tenth | After half | At the end | Peak |\n" + "|---" * 7 + "|")
    with started_bench(options) as bench:
        for load in options.load or LOADS:
            print(measure(bench, load, texts, options.count), flush=True)


if __name__ == "__main__":
    main()
