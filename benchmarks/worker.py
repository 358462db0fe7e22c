"""What the worker costs beside the bare analyzer, and how soon it answers, on a real Apache Kafka.

python -m benchmarks.worker [--reviews FILE] [--engine classic] [--count 3000] [--seconds 15]

FILE is JSON Lines with `text`, perhaps gzipped. Run it on a quiet machine: the broker and this script need a core too.
"""

import json
import random
import statistics
import threading
import time
from contextlib import closing
from datetime import datetime

from confluent_kafka import OFFSET_END, Consumer, TopicPartition

from aspectstream import Analyzer, Review
from benchmarks.worker_bench import Bench, argument_parser, cpu_seconds, megabytes, read_texts, started_bench
from tests.support.waiting import wait_until
from tests.worker.pipeline import Pipeline, WorkerProcess

ROUNDS = 3
WARM_UP = 200


def bare_cpu_seconds(analyzer: Analyzer, texts: list[str]) -> float:
    reviews = [Review(id=str(number), text=text) for number, text in enumerate(texts)]
    before = time.process_time()
    for _ in analyzer.analyze_many(reviews):
        pass
    return time.process_time() - before


def backlog_seconds(bench: Bench, pipeline: Pipeline, texts: list[str]) -> float:
    """From the first review's arrival to the last one's analysis."""
    started = time.time()
    bench.send_and_wait(pipeline, texts)
    return max(datetime.fromisoformat(each["analyzed_at"]).timestamp() for each in pipeline.read_analyses()) - started


def latencies(bench: Bench, pipeline: Pipeline, texts: list[str], rate: float, seconds: float) -> list[float]:
    """From a review's timestamp until a consumer has its analysis, with arrivals at random times."""
    count, producer = int(rate * seconds), pipeline.kafka.producer({"linger.ms": 0})
    partitions = [
        TopicPartition(pipeline.analyses, n, OFFSET_END) for n in pipeline.kafka.partitions(pipeline.analyses)
    ]

    def send() -> None:
        gaps, due = random.Random(0), time.monotonic()
        for number in range(count):
            due += gaps.expovariate(rate)
            time.sleep(max(0, due - time.monotonic()))
            producer.produce(pipeline.input, **bench.record(texts[number % len(texts)]))

    config = {"bootstrap.servers": pipeline.kafka.address, "group.id": "unused", "enable.auto.commit": False}
    with closing(Consumer(config)) as consumer:
        consumer.assign(partitions)
        producer.list_topics(pipeline.input, timeout=30)
        consumer.poll(2)  # Finds the ends.
        threading.Thread(target=send, daemon=True).start()
        arrivals = []
        while len(arrivals) < count:
            if (message := consumer.poll(60)) is None:
                raise SystemExit(f"only {len(arrivals)} of {count} analyses arrived")
            arrivals.append((time.time(), message.value()))
    return [at - datetime.fromisoformat(json.loads(value)["received_at"]).timestamp() for at, value in arrivals]


def idle_share(worker: WorkerProcess, seconds: float) -> float:
    before = cpu_seconds(worker)
    time.sleep(seconds)
    return (cpu_seconds(worker) - before) / seconds


def one_worker(bench: Bench, analyzer: Analyzer, texts: list[str], seconds: float, *flags: str) -> dict[str, str]:
    """The analyzer and the worker take turns, so that a change in the machine's speed touches both."""
    with bench.pipeline() as pipeline:
        worker = bench.start(pipeline, *flags)
        bench.send_and_wait(pipeline, texts[:WARM_UP])
        measured = texts[WARM_UP:]
        bare = used = wall = 0.0
        for part in (measured[start::ROUNDS] for start in range(ROUNDS)):
            bare += bare_cpu_seconds(analyzer, part)
            before = cpu_seconds(worker)
            wall += backlog_seconds(bench, pipeline, part)
            used += cpu_seconds(worker) - before
        rate = len(measured) / wall
        percentiles = statistics.quantiles(latencies(bench, pipeline, measured, rate / 2, seconds), n=100)
        return {
            "Bare analyzer, reviews per CPU-second": f"{len(measured) / bare:.0f}",
            "Worker, reviews per CPU-second": f"{len(measured) / used:.0f}",
            "Worker against the bare analyzer": f"{bare / used:.0%}",
            "Reviews a second on a backlog": f"{rate:.0f}",
            "Median latency at half that rate": f"{percentiles[49] * 1000:.0f} ms",
            "p99 latency at half that rate": f"{percentiles[98] * 1000:.0f} ms",
            "Idle, share of a core": f"{idle_share(worker, seconds * 2 / 3):.1%}",
            "Peak memory": f"{megabytes(worker, 'VmHWM'):.0f} MB",
        }


def two_workers(bench: Bench, texts: list[str]) -> dict[str, str]:
    with bench.pipeline() as pipeline:
        workers = [bench.start(pipeline), bench.start(pipeline)]
        lag = "aspectstream_consumer_lag_records"
        wait_until(lambda: [len(each.samples(lag)) for each in workers] == [3, 3], "shared partitions", interval=1)
        bench.send_and_wait(pipeline, texts[:WARM_UP])
        rate = len(texts[WARM_UP:]) / backlog_seconds(bench, pipeline, texts[WARM_UP:])
        return {"Reviews a second on a backlog": f"{rate:.0f}"}


def main() -> None:
    parser = argument_parser(__doc__, count=3000)
    parser.add_argument("--seconds", type=float, default=15, help="how long to measure latency")
    options = parser.parse_args()
    texts = read_texts(options.reviews, WARM_UP + options.count)
    analyzer = Analyzer.load(engine=options.engine)
    bare_cpu_seconds(analyzer, texts[:WARM_UP])
    with started_bench(options) as bench:
        columns = {
            "At least once": one_worker(bench, analyzer, texts, options.seconds),
            "Exactly once": one_worker(bench, analyzer, texts, options.seconds, "--exactly-once"),
            "Two workers": two_workers(bench, texts),
        }
    print(f"{analyzer.model}, {len(texts) - WARM_UP:,} reviews\n")
    print(f"| | {' | '.join(columns)} |\n|---|---|---|---|")
    for row in columns["At least once"]:
        print(f"| {row} | {' | '.join(column.get(row, '') for column in columns.values())} |")


if __name__ == "__main__":
    main()
