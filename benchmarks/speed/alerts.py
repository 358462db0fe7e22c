"""The alerts worker's rate and memory.

It is the worst case: every entity's memory of reviews is full, and no two analyses are of the same entity, so each
one costs a write of a whole state.
"""

import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import msgspec
from msgspec.structs import replace

from aspectstream import Analysis
from aspectstream.alerts.monitor import Monitor, entity_key
from aspectstream.alerts.priors import load_priors
from aspectstream.alerts.recent import REMEMBERED_REVIEWS
from aspectstream.events import Source
from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.processes import cpu_seconds, megabytes
from benchmarks.speed.stream import PARTITIONS
from tests.support.broker import Broker, unique_name
from tests.support.waiting import wait_until
from tests.worker.pipeline import WorkerProcess

QUEUE = {"queue.buffering.max.messages": 1_000_000}


def dealt(analysis: Analysis, entity: str, number: int, at: datetime) -> Analysis:
    source = Source("reviews", number % PARTITIONS, number)
    return replace(analysis, review_id=f"r{number}", entity=entity, time=at, received_at=at, source=source)


def full_states(pool: list[Analysis], count: int) -> list[bytes]:
    rng, monitor, now = random.Random(0), Monitor(load_priors()), datetime.now(UTC)
    for entity in range(count):
        ages = range(REMEMBERED_REVIEWS + 50, 0, -1)
        monitor.observe(dealt(rng.choice(pool), str(entity), -age, now - timedelta(days=age)) for age in ages)
    return list(monitor.states.values())


def fill_topics(kafka: Broker, group: str, pool: list[Analysis], entities: int) -> None:
    states, now = full_states(pool, min(1 + entities // 100, 100)), datetime.now(UTC)

    def stored() -> Iterator[dict[str, object]]:
        for number in range(entities):
            partition, key = number % PARTITIONS, entity_key(pool[0].domain, f"branch-{number}")
            yield {"key": f"{partition}/entity/{key}", "value": states[number % len(states)], "partition": partition}

    def analyses() -> Iterator[dict[str, object]]:
        for number in range(entities):
            analysis = dealt(pool[number % len(pool)], f"branch-{number}", number, now)
            yield {"key": analysis.entity, "value": msgspec.json.encode(analysis), "partition": number % PARTITIONS}

    kafka.produce(kafka.create_topic(f"{group}-state", PARTITIONS, {"cleanup.policy": "compact"}), stored(), QUEUE)
    kafka.produce(kafka.create_topic(f"{group}-analyses", PARTITIONS), analyses(), QUEUE)


def tables(bench: Bench) -> Tables:
    kafka, group, entities = bench.kafka, unique_name("benchmark"), bench.size(100_000)
    fill_topics(kafka, group, bench.analyses, entities)
    analyses = f"{group}-analyses"
    arguments = ["alerts", "--broker", kafka.address, "--group", group, "--analyses-topic", analyses]
    arguments += ["--alerts-topic", f"{group}-alerts"]

    def done() -> int:
        return sum(kafka.committed(group, analyses).values())

    launched, worker = time.monotonic(), WorkerProcess("aspectstream", arguments, bench.folder / f"{group}.log", {})
    try:
        worker.ready()
        ready = time.monotonic() - launched
        wait_until(lambda: done() >= entities, "every analysis", timeout=600, interval=0.25)
        seconds, used, peak = time.monotonic() - launched, cpu_seconds(worker.process), megabytes(worker.process.pid)
    finally:
        worker.kill()
    header = ["Seconds until ready", "Analyses a second", "Per CPU-second", "CPU against analyzing them", "Peak MB"]
    rates = (f"{entities / each:,.0f}" for each in (seconds, used))
    figures = [f"{ready:.1f}", *rates, f"{used / entities / bench.seconds_per_review:.2f}", f"{peak:.0f}"]
    yield (
        f"The alerts worker, from its start, on {entities:,} stored entities and an analysis of each.",
        [header, figures],
    )
