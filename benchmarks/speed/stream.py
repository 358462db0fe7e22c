"""Workers on topics of their own, and ways to load them."""

import json
import random
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from confluent_kafka import OFFSET_END, Consumer, TopicPartition

from benchmarks.speed.models import ENTITIES
from benchmarks.speed.processes import cpu_seconds
from tests.support.broker import Broker
from tests.support.waiting import wait_until
from tests.worker.pipeline import Pipeline, WorkerProcess, review

PARTITIONS = 6


class Stream(Pipeline):
    def __init__(self, kafka: Broker, folder: Path) -> None:
        super().__init__(kafka, folder, PARTITIONS)
        self._numbers = count()

    def serve(self, *flags: str) -> WorkerProcess:
        return self.start("--partitions", PARTITIONS, "--session-timeout", 15, *flags, module="aspectstream").ready()

    def record(self, text: str, **fields: str) -> dict[str, Any]:
        number = next(self._numbers)
        value = review(number, text, **{"entity": f"entity-{number % ENTITIES}"} | fields)
        return {"value": value, "partition": number % PARTITIONS}

    def wait_for(self, committed: float) -> None:
        wait_until(lambda: self.committed() >= committed, "the backlog", timeout=1200, interval=0.5)

    def work_off(self, texts: Iterable[str]) -> None:
        records = [self.record(text) for text in texts]
        target = self.committed() + len(records)
        self.produce(records)
        self.wait_for(target)

    def cpu_seconds(self, worker: WorkerProcess, texts: Iterable[str]) -> float:
        before = cpu_seconds(worker.process)
        self.work_off(texts)
        used = cpu_seconds(worker.process) - before
        if worker.metric("dead_letters_total"):
            raise RuntimeError("some reviews became dead letters, which cost less than results")
        return used

    def latencies(self, texts: Sequence[str], rate: float) -> list[float]:
        """From a review's timestamp until a consumer has its analysis, with arrivals at random times."""
        producer = self.kafka.producer({"linger.ms": 0})

        def send() -> None:
            gaps, due = random.Random(0), time.monotonic()
            for text in texts:
                due += gaps.expovariate(rate)
                time.sleep(max(0, due - time.monotonic()))
                producer.produce(self.input, **self.record(text))

        config = {"bootstrap.servers": self.kafka.address, "group.id": "unused", "enable.auto.commit": False}
        target, arrivals = self.committed() + len(texts), []
        with closing(Consumer(config)) as consumer:
            consumer.assign([TopicPartition(self.analyses, n, OFFSET_END) for n in range(PARTITIONS)])
            producer.list_topics(self.input, timeout=30)
            consumer.poll(2)  # Finds the ends.
            threading.Thread(target=send, daemon=True).start()
            while len(arrivals) < len(texts):
                if (message := consumer.poll(60)) is None:
                    raise RuntimeError(f"only {len(arrivals)} of {len(texts)} analyses arrived")
                arrivals.append((time.time(), message.value()))
        self.wait_for(target)
        return [at - datetime.fromisoformat(json.loads(value)["received_at"]).timestamp() for at, value in arrivals]
