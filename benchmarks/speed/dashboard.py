"""How many reviews the dashboard holds, and how fast it takes them in and answers. Kafka and HTTP are left out."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle

import msgspec

from aspectstream.events import Analysis
from aspectstream.web.filters import Filters
from aspectstream.web.settings import DashboardSettings
from aspectstream.web.store import Store
from aspectstream.web.view import FeedStatus, build_view
from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.processes import megabytes

_ENTITIES = 1000


def fill_and_view(samples: list[Analysis], count: int) -> tuple[float, list[float]]:
    """The CPU-seconds to take in one analysis, and the other figures."""
    store, decoder = Store(DashboardSettings().max_store_bytes), msgspec.json.Decoder(Analysis)
    end, adding, viewing = time.time_ns() // 1_000_000, 0.0, []
    for number, sample in zip(range(count), cycle(samples)):
        names = {"review_id": f"review-{number}", "entity": f"Branch {number % _ENTITIES}"}
        value = msgspec.json.encode(msgspec.structs.replace(sample, **names))
        started = time.process_time()
        store.add(decoder.decode(value), end - 1000 * (count - number))
        adding += time.process_time() - started
    for filters in (Filters(entity="Branch 0"), Filters()):
        started = time.process_time()
        view = build_view(store, filters, FeedStatus("live"), end)
        viewing.append(1000 * (time.process_time() - started))
    return adding / count, [count / adding, *viewing, view.table.total.reviews, megabytes(os.getpid())]


def tables(bench: Bench) -> Tables:
    count = bench.size(100_000 if bench.full else 60_000)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as own_process:
        adding, figures = own_process.submit(fill_and_view, bench.analyses, count).result()
    header = ["CPU against analyzing", "Analyses per CPU-second", "View of one entity, ms", "Of all", "Held", "Peak MB"]
    row = [f"{adding / bench.seconds_per_review:.2f}", *(f"{each:,.0f}" for each in figures)]
    yield (
        f"The dashboard's store, given {count:,} analyses of {_ENTITIES:,} entities. No model is loaded.",
        [header, row],
    )
