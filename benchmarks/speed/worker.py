"""How fast and how soon the worker answers under each guarantee. The broker and the sender share its cores."""

import statistics
import time
from collections.abc import Sequence
from datetime import datetime

from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.models import Bare, texts, warm_up
from benchmarks.speed.processes import cpu_seconds, megabytes
from benchmarks.speed.stream import PARTITIONS, Stream
from tests.support.waiting import wait_until


def rate_since(started: float, stream: Stream, count: int) -> float:
    """Up to the last analysis, which is sooner than the commit that tells of it."""
    ended = max(datetime.fromisoformat(each["analyzed_at"]).timestamp() for each in stream.read_analyses())
    return count / (ended - started)


def one_worker(bench: Bench, given: Sequence[str], *flags: str) -> list[str]:
    with Stream(bench.kafka, bench.folder) as stream:
        worker = stream.serve(*bench.model.flags, *flags)
        stream.work_off(warm_up(bench.model.domain))
        bare, started = Bare(bench.model).cpu_seconds(given), time.time()
        used = stream.cpu_seconds(worker, given)
        rate = rate_since(started, stream, len(given))
        percentiles = statistics.quantiles(stream.latencies(given[: len(given) // 2], rate / 2), n=100)
        before, idle_seconds = cpu_seconds(worker.process), bench.size(5)
        time.sleep(idle_seconds)
        idle = (cpu_seconds(worker.process) - before) / idle_seconds
        latency = (f"{1000 * percentiles[each - 1]:.0f}" for each in (50, 99))
        return [f"{used / bare:.2f}", f"{rate:.0f}", *latency, f"{idle:.1%}", f"{megabytes(worker.process.pid):.0f}"]


def two_workers(bench: Bench, given: Sequence[str]) -> list[str]:
    with Stream(bench.kafka, bench.folder) as stream:
        workers = [stream.serve(*bench.model.flags) for _ in range(2)]

        def is_shared() -> bool:
            return all(len(each.samples("aspectstream_consumer_lag_records")) == PARTITIONS // 2 for each in workers)

        wait_until(is_shared, "shared partitions", interval=1)
        stream.work_off(warm_up(bench.model.domain) * 2)
        started = time.time()
        stream.work_off(given)
        return ["", f"{rate_since(started, stream, len(given)):.0f}", "", "", "", ""]


def tables(bench: Bench) -> Tables:
    given = texts(bench.model.domain, bench.size(2000, least=4))
    rows = [
        ["", "CPU against bare", "Reviews a second", "Median ms", "p99 ms", "Idle, share of a core", "Peak MB"],
        ["At least once", *one_worker(bench, given)],
        ["Exactly once", *one_worker(bench, given, "--exactly-once")],
        ["Two workers", *two_workers(bench, given)],
    ]
    yield f"The worker on a backlog of {len(given):,} reviews, and its latency at half that rate.", rows
