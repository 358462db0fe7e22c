"""A test's own topics and group, and worker processes on them."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError

from confluent_kafka import TopicPartition
from confluent_kafka.admin import OffsetSpec
from prometheus_client.parser import text_string_to_metric_families

from deploy.kafka.ports import free_port
from tests.support.broker import TIMEOUT, unique_name
from tests.support.monitoring import fetch
from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]
# For a worker that will be killed or frozen, since its successor waits so long.
SHORT_SESSION = ("--session-timeout", "1.5")


def review(number, text="Fine.", **fields):
    return json.dumps({"id": str(number), "text": text, **fields}).encode()


def headers_of(message):
    return {name: value and value.decode(errors="replace") for name, value in message.headers() or []}


class Pipeline:
    """Only the input topic is made here. Leaving the context kills the workers that still run."""

    def __init__(self, kafka, folder, partitions=1, input_config=None):
        self.kafka = kafka
        self.group = unique_name("pipeline")
        self.input, self.analyses, self.aspects, self.dead_letters = (
            f"{self.group}-{name}" for name in ("reviews", "analyses", "aspects", "dead")
        )
        kafka.create_topic(self.input, partitions, input_config)
        self._folder = folder
        self._workers = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for worker in self._workers:
            worker.kill()

    def arguments(self, *more):
        """Those of `serve`. Of two flags with one name, the later counts."""
        return [
            *("serve", "--broker", self.kafka.address, "--group", self.group, "--partitions", "2"),
            *("--input-topic", self.input, "--analyses-topic", self.analyses, "--aspects-topic", self.aspects),
            *("--dead-letter-topic", self.dead_letters, "--session-timeout", "6", "--metrics-port", "0"),
            *map(str, more),
        ]

    def start(self, *more, module="tests.worker.stand_in", environment=None):
        log = self._folder / f"{self.group}-{len(self._workers)}.log"
        self._workers.append(WorkerProcess(module, self.arguments(*more), log, environment or {}))
        return self._workers[-1]

    def produce(self, records, config=None):
        self.kafka.produce(self.input, records, config)

    def read_analyses(self, at_least=0):
        return [json.loads(message.value()) for message in self.kafka.read(self.analyses, at_least)]

    def analyzed_ids(self, at_least=0):
        return [analysis["review_id"] for analysis in self.read_analyses(at_least)]

    def end(self):
        """The next offset of the input's first partition."""
        partition = TopicPartition(self.input, 0)
        return self.kafka.admin.list_offsets({partition: OffsetSpec.latest()})[partition].result(TIMEOUT).offset

    def committed(self):
        return sum(self.kafka.committed(self.group, self.input).values())

    def wait_for_commit(self, total):
        wait_until(lambda: self.committed() >= total, f"{total} committed offsets")


class WorkerProcess:
    def __init__(self, module, arguments, log, environment):
        self.address = f"127.0.0.1:{free_port()}"
        self._log = log
        command = [sys.executable, "-m", module, *arguments, "--metrics-port", self.address.split(":")[1]]
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                command, cwd=ROOT, stdout=output, stderr=output, env=os.environ | environment
            )

    @property
    def log(self):
        return self._log.read_text()

    def status(self, path):
        """The HTTP status, or None while nothing listens."""
        assert self.process.poll() is None, self.log
        try:
            fetch(f"http://{self.address}{path}")
        except HTTPError as error:
            return error.code
        except OSError:
            return None
        return 200

    def ready(self):
        wait_until(lambda: self.status("/readyz") == 200, "the worker to be ready")
        return self

    def metrics_text(self):
        return fetch(f"http://{self.address}/metrics")

    def samples(self, name, **labels):
        families = text_string_to_metric_families(self.metrics_text())
        samples = (sample for family in families for sample in family.samples if sample.name == name)
        return [sample.value for sample in samples if labels.items() <= sample.labels.items()]

    def metric(self, name, **labels):
        return sum(self.samples(f"aspectstream_{name}", **labels))

    def wait(self):
        return self.process.wait(120)

    def stop(self):
        self.process.terminate()
        return self.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()
