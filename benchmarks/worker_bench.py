"""What the worker's benchmarks share: reviews, a broker, and workers to measure."""

import argparse
import gzip
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.analyzed_reviews import CORPORA
from deploy.kafka.cluster import Cluster
from tests.support.broker import Broker
from tests.support.waiting import wait_until
from tests.worker.pipeline import Pipeline, WorkerProcess, review

PARTITIONS = 6
ENTITIES = 200


def argument_parser(description: str, count: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--reviews", type=Path, default=CORPORA / "unlabelled" / "restaurants.jsonl.gz")
    parser.add_argument("--engine", choices=["classic", "neural"])
    parser.add_argument("--count", type=int, default=count, help="how many reviews")
    parser.add_argument("--broker", help="HOST:PORT of a running broker, in place of one of the benchmark's own")
    return parser


def read_texts(path: Path, count: int) -> list[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        texts = (json.loads(line)["text"] for line in lines)
        # One source of the corpus was saved with each word's tag ("soup_NN"), which is no text that people write.
        return list(islice((text for text in texts if "_NN" not in text), count))


class Bench:
    def __init__(self, kafka: Broker, folder: Path, engine: str | None) -> None:
        self.folder = folder
        self.model_flags = ["--engine", engine] if engine else []
        self._kafka = kafka
        self._numbers = count()

    def pipeline(self) -> Pipeline:
        return Pipeline(self._kafka, self.folder, PARTITIONS)

    def start(self, pipeline: Pipeline, *flags: str) -> WorkerProcess:
        usual = ["--partitions", PARTITIONS, "--session-timeout", 15, *self.model_flags]
        return pipeline.start(*usual, *flags, module="aspectstream").ready()

    def record(self, text: str, entity: str | None = None) -> dict[str, Any]:
        number = next(self._numbers)
        value = review(number, text, entity=entity or f"entity-{number % ENTITIES}")
        return {"value": value, "partition": number % PARTITIONS}

    def send_and_wait(self, pipeline: Pipeline, texts: Iterable[str]) -> None:
        records = [self.record(text) for text in texts]
        target = pipeline.committed() + len(records)
        pipeline.produce(records)
        wait_until(lambda: pipeline.committed() >= target, "the backlog", timeout=3600, interval=1)


@contextmanager
def started_bench(options: argparse.Namespace) -> Iterator[Bench]:
    with ExitStack() as stack:
        address = options.broker or stack.enter_context(Cluster()).address
        yield Bench(Broker(address), Path(stack.enter_context(TemporaryDirectory())), options.engine)


def cpu_seconds(worker: WorkerProcess) -> float:
    """Read from /proc, since a scrape would add to it."""
    fields = Path(f"/proc/{worker.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(worker: WorkerProcess, field: str) -> float:
    """VmRSS is the memory in use, and VmHWM its peak."""
    lines = Path(f"/proc/{worker.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6
