"""Checks the whole way on real reviews: kcat, Apache Kafka, the worker and Prometheus, against `analyze`.

python -m benchmarks.worker_agreement [--reviews FILE] [--engine classic] [--count 5000]

Each kind of bad record is mixed in. The status is 1 if any check fails.
"""

import json
import subprocess
import sys
from collections import Counter

from benchmarks.worker_bench import Bench, argument_parser, megabytes, read_texts, started_bench
from tests.support.monitoring import Prometheus
from tests.support.waiting import wait_until
from tests.worker.invalid_records import INVALID_RECORDS
from tests.worker.pipeline import Pipeline, WorkerProcess, headers_of, review

WORKERS_OWN = {"received_at": None, "analyzed_at": None, "source": None}
# To kcat, an empty line is no record.
BAD = [(reason, value) for reason, value in INVALID_RECORDS if value]


def offline_analyses(bench: Bench, lines: list[bytes]) -> dict[str, dict]:
    file = bench.folder / "reviews.jsonl"
    file.write_bytes(b"\n".join(lines))
    command = [sys.executable, "-m", "aspectstream", "analyze", str(file), "--format", "jsonl", *bench.model_flags]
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
    in_topics = [len(analyses), len(opinions), len(letters)]
    return {
        f"One analysis for each of {len(expected):,} reviews": Counter(each["review_id"] for each in analyses)
        == Counter(expected.keys()),
        "Each equals that of `analyze`": all(each | WORKERS_OWN == expected[each["review_id"]] for each in analyses),
        f"One record for each of {len(opinions):,} opinions": len(opinions)
        == sum(len(each["opinions"]) for each in expected.values()),
        f"{len(BAD)} bad records are dead letters, intact and with their reasons": found == Counter(BAD),
        f"Prometheus counts {in_topics}, as the topics do": counted == in_topics,
        "`promtool check metrics`": promtool.returncode == 0,
        f"Peak memory, {megabytes(worker, 'VmHWM'):.0f} MB, is under 500": megabytes(worker, "VmHWM") < 500,
    }


def main() -> int:
    options = argument_parser(__doc__, count=5000).parse_args()
    texts = read_texts(options.reviews, options.count)
    lines = [review(number, text, entity=f"entity-{number % 50}") for number, text in enumerate(texts)]
    with started_bench(options) as bench, bench.pipeline() as pipeline:
        worker = bench.start(pipeline)
        prometheus = Prometheus(bench.folder, {"worker": [worker.address]})
        try:
            prometheus.start()
            produce_with_kcat(pipeline, lines)
            expected = offline_analyses(bench, lines)
            wait_until(lambda: pipeline.committed() >= len(lines) + len(BAD), "the worker", timeout=3600, interval=1)
            done = prometheus.value("timestamp(up)") or 0
            wait_until(lambda: (prometheus.value("timestamp(up)") or 0) > done + 1, "another scrape")
            results = checks(pipeline, worker, prometheus, expected)
        finally:
            prometheus.stop()
    print("| Check | Result |\n|---|---|")
    for check, passed in results.items():
        print(f"| {check} | {'passed' if passed else 'FAILED'} |")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
