"""Brokers, workers and input together: what a fault acts on."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

from confluent_kafka import KafkaException

from deploy.kafka.cluster import Cluster
from soak.feeder import Feeder
from soak.fleet import Fleet, Worker
from soak.topics import ANALYSES, Topics

Answer = TypeVar("Answer")
TICK_SECONDS = 0.2


class Stalled(Exception):
    """Something that must happen by itself did not."""


class Rig:
    def __init__(self, cluster: Cluster, fleet: Fleet, seed: int, patience: float) -> None:
        self.cluster = cluster
        self.fleet = fleet
        self.random = random.Random(seed)
        self.topics = Topics(cluster.address)
        self.topics.create()
        self.feeder = Feeder(self.topics, seed)
        self._patience = patience
        self._review_limit = 0
        self._trickle = 0

    def trickle(self, reviews_a_tick: int, up_to: int) -> None:
        """Keeps reviews coming during every wait, so that faults and recoveries meet a moving stream."""
        self._trickle, self._review_limit = reviews_a_tick, up_to

    def wait(self, what: str, condition: Callable[[], object], tick: float = TICK_SECONDS) -> None:
        deadline = time.monotonic() + self._patience
        while True:
            self.fleet.restart_exited()
            self.feeder.send(min(self._trickle, self._review_limit - self.feeder.reviews))
            try:
                if condition():
                    return
                failure = ""
            except KafkaException as error:
                failure = f", and could not ask: {error}"
                self.topics.reconnect()
            if time.monotonic() > deadline:
                raise Stalled(f"waited {self._patience:.0f} s for {what}{failure}")
            time.sleep(tick)

    def ask(self, question: Callable[[], Answer]) -> Answer:
        """Asks again until the brokers can answer."""
        answers: list[Answer] = []

        def is_answered() -> bool:
            answers.append(question())
            return True

        self.wait("the brokers to answer", is_answered)
        return answers[0]

    def hold(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.wait("time to pass", lambda: time.monotonic() > end)

    def any_worker(self) -> Worker:
        return self.random.choice(self.fleet.workers)

    def wait_until_settled(self) -> None:
        self.wait("all replicas to be in sync", self.topics.all_in_sync)
        self.wait(
            "all workers to be ready and in the group",
            lambda: all(w.is_ready() for w in self.fleet.workers) and self.topics.group_has(len(self.fleet.workers)),
        )

    def wait_until_committed(self, ends: dict[int, int]) -> None:
        self.wait(f"the group to commit {ends}", lambda: self.uncommitted(ends) == 0)

    def uncommitted(self, ends: dict[int, int]) -> int:
        committed = self.topics.committed()
        return sum(max(end - committed.get(partition, 0), 0) for partition, end in ends.items())

    def analyses_written(self) -> int:
        """Roughly: it counts repeats, aborted ones and transaction markers too."""
        return sum(self.topics.ends(ANALYSES).values())
