"""The alerts worker's rate beside one analysis worker's, and its memory, on a real Kafka broker. Linux only.

    python -m benchmarks.alerts_worker [--entities 100000] [--broker HOST:PORT]

It is the worst case: every entity's memory of reviews is full, and no two analyses are of the same entity, so each
one costs a write of a whole state.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
from msgspec.structs import replace

from aspectstream import Analysis
from aspectstream.alerts.monitor import Monitor, entity_key
from aspectstream.alerts.priors import load_priors
from aspectstream.alerts.recent import REMEMBERED_REVIEWS
from aspectstream.events import Source
from benchmarks.analyzed_reviews import analyzed_reviews, real_reviews
from benchmarks.worker_bench import PARTITIONS, cpu_seconds, megabytes
from deploy.kafka.cluster import Cluster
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


def fill_topics(kafka: Broker, group: str, entities: int) -> None:
    pool, now = analyzed_reviews(5000), datetime.now(UTC)
    states = full_states(pool, min(entities, 100))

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


def measure(arguments: list[str], total: int, done: Callable[[WorkerProcess], float]) -> list[float]:
    """Records a second, records a CPU-second, seconds until ready, and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        launched = time.monotonic()
        worker = WorkerProcess("aspectstream", arguments, Path(folder) / "log", {})
        try:
            worker.ready()
            started = time.monotonic()
            cpu_before, before = cpu_seconds(worker), done(worker)
            wait_until(lambda: done(worker) >= total, "every record", timeout=600, interval=0.25)
            seconds, cpu, peak = time.monotonic() - started, cpu_seconds(worker), megabytes(worker, "VmHWM")
        finally:
            worker.kill()
    count = total - before
    return [count / seconds, count / (cpu - cpu_before), started - launched, peak]


def analysis_worker(kafka: Broker, count: int) -> list[float]:
    group = unique_name("benchmark")
    reviews = real_reviews(count)
    kafka.produce(kafka.create_topic(group, PARTITIONS), map(msgspec.json.encode, reviews))
    arguments = ["serve", "--broker", kafka.address, "--group", group, "--input-topic", group]
    for name in ("analyses", "aspects", "dead-letter"):
        arguments += [f"--{name}-topic", f"{group}-{name}"]
    return measure(arguments, len(reviews), lambda worker: worker.metric("reviews_total"))


def alerts_worker(kafka: Broker, entities: int) -> list[float]:
    group = unique_name("benchmark")
    fill_topics(kafka, group, entities)
    analyses = f"{group}-analyses"
    arguments = ["alerts", "--broker", kafka.address, "--group", group, "--analyses-topic", analyses]
    arguments += ["--alerts-topic", f"{group}-alerts"]
    return measure(arguments, entities, lambda _: sum(kafka.committed(group, analyses).values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=100_000, help="the analysis worker gets a review for every 25")
    parser.add_argument("--broker", help="a broker to use, in place of starting one")
    options = parser.parse_args()
    with ExitStack() as stack:
        kafka = Broker(options.broker or stack.enter_context(Cluster()).address)
        serve = analysis_worker(kafka, max(options.entities // 25, 300))
        alerts = alerts_worker(kafka, options.entities)
    print("| Worker | Reviews a second | Reviews a CPU-second | Seconds until ready | Peak memory, MB |")
    print("|---|---|---|---|---|")
    for name, figures in (("`serve`", serve), (f"`alerts`, {options.entities:,} entities", alerts)):
        print(f"| {name} | " + " | ".join(f"{each:,.0f}" for each in figures) + " |")
    print(f"| Ratio | {alerts[0] / serve[0]:.1f} | {alerts[1] / serve[1]:.1f} | | |")


if __name__ == "__main__":
    main()
