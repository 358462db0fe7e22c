"""Checks the whole way on real reviews: kcat, Apache Kafka, the worker and Prometheus, against `analyze`.

Each kind of bad record is mixed in. The status is 1 if any check fails.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from aspectstream.model_folder import DEFAULT_DOMAIN, ENGINES
from benchmarks.speed.models import texts
from benchmarks.speed.processes import COMMAND, megabytes
from benchmarks.speed.stream import Stream
from deploy.kafka.cluster import Cluster
from tests.support.broker import Broker
from tests.support.monitoring import Prometheus
from tests.support.waiting import wait_until
from tests.worker.invalid_records import INVALID_RECORDS
from tests.worker.pipeline import Pipeline, WorkerProcess, headers_of, review

WORKERS_OWN = {"received_at": None, "analyzed_at": None, "source": None}
# To kcat, an empty line is no record.
BAD = [(reason, value) for reason, value in INVALID_RECORDS if value]


def offline_analyses(file: Path, lines: list[bytes], engine: str) -> dict[str, dict]:
    file.write_bytes(b"\n".join(lines))
    command = [*COMMAND, "analyze", str(file), "--format", "jsonl", "--engine", engine]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return {analysis["review_id"]: analysis for analysis in map(json.loads, output.splitlines())}


def produce_with_kcat(pipeline: Pipeline, lines: list[bytes]) -> None:
    mixed = list(lines)
    for number, (_, value) in enumerate(BAD):
        mixed.insert(number * len(lines) // len(BAD), value)
    command = ["kcat", "-P", "-b", pipeline.kafka.address, "-t", pipeline.input]
    subprocess.run(command, input=b"\n".join(mixed) + b"\n", check=True)


def checks(pipeline: Pipeline, worker: WorkerProcess, prometheus: Prometheus, expected: dict) -> dict[str, bool]:
    analyses, opinions = pipeline.read_analyses(), pipeline.kafka.read(pipeline.aspects)
    letters = pipeline.kafka.read(pipeline.dead_letters)
    found = Counter((headers_of(each)["aspectstream.error.reason"], each.value()) for each in letters)
    counted = [prometheus.value(f"aspectstream_{name}_total") for name in ("reviews", "opinions", "dead_letters")]
    promtool = subprocess.run(["promtool", "check", "metrics"], input=worker.metrics_text().encode())
    in_topics, peak = [len(analyses), len(opinions), len(letters)], megabytes(worker.process.pid)
    return {
        f"One analysis for each of {len(expected):,} reviews": Counter(each["review_id"] for each in analyses)
        == Counter(expected.keys()),
        "Each equals that of `analyze`": all(each | WORKERS_OWN == expected[each["review_id"]] for each in analyses),
        f"One record for each of {len(opinions):,} opinions": len(opinions)
        == sum(len(each["opinions"]) for each in expected.values()),
        f"{len(BAD)} bad records are dead letters, intact and with their reasons": found == Counter(BAD),
        f"Prometheus counts {in_topics}, as the topics do": counted == in_topics,
        "`promtool check metrics`": promtool.returncode == 0,
        f"Peak memory, {peak:.0f} MB, is under 500": peak < 500,
    }


@click.command(help=__doc__)
@click.option("--engine", type=click.Choice(ENGINES), default=ENGINES[0])
@click.option("--count", default=5000, show_default=True, help="How many reviews.")
def main(engine: str, count: int) -> None:
    lines = [review(n, text, entity=f"entity-{n % 50}") for n, text in enumerate(texts(DEFAULT_DOMAIN, count))]
    with (
        Cluster() as cluster,
        TemporaryDirectory() as folder,
        Stream(Broker(cluster.address), Path(folder)) as pipeline,
    ):
        worker = pipeline.serve("--engine", engine)
        prometheus = Prometheus(Path(folder), {"worker": [worker.address]})
        try:
            prometheus.start()
            produce_with_kcat(pipeline, lines)
            expected = offline_analyses(Path(folder, "reviews.jsonl"), lines, engine)
            pipeline.wait_for(len(lines) + len(BAD))
            done = prometheus.value("timestamp(up)") or 0
            wait_until(lambda: (prometheus.value("timestamp(up)") or 0) > done + 1, "another scrape")
            results = checks(pipeline, worker, prometheus, expected)
        finally:
            prometheus.stop()
    print("| Check | Result |\n|---|---|")
    for check, passed in results.items():
        print(f"| {check} | {'passed' if passed else 'FAILED'} |")
    sys.exit(0 if all(results.values()) else 1)


if __name__ == "__main__":
    main()
