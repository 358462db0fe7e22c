"""Writes the input topic, and keeps a ledger of all that the broker acknowledged."""

import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from confluent_kafka import KafkaError, KafkaException, Message, Producer

from soak.topics import INPUT, PARTITIONS, Topics, position
from soak.verifier import Kind, Sent

SUBJECTS = ("The pasta", "Our steak", "The service", "The waiter", "The wine list", "The music", "The dessert")
VERDICTS = ("was excellent", "was awful", "was really good", "was terrible", "was lovely", "was disappointing")
ENTITIES = 40
BROKEN_SHARE = 0.01
PATIENCE_SECONDS = 600


class Feeder:
    def __init__(self, topics: Topics, seed: int) -> None:
        self.ledger: list[Sent] = []
        self.reviews = 0
        self.partitions = PARTITIONS
        self._random = random.Random(seed)
        config = topics.config | {"enable.idempotence": True, "delivery.timeout.ms": PATIENCE_SECONDS * 1000}
        self._plain = Producer(config)
        self._transactional = Producer(
            config | {"transactional.id": "feeder", "transaction.timeout.ms": PATIENCE_SECONDS * 1000}
        )
        self._transactional.init_transactions(PATIENCE_SECONDS)

    def send(self, reviews: int) -> None:
        """Returns at once, also while the brokers are down."""
        self._send_reviews(self._plain, reviews)
        self._plain.poll(0)

    def send_in_transaction(self, reviews: int) -> None:
        """Its commit marker leaves a gap in the offsets."""
        self._transactional.begin_transaction()
        self._send_reviews(self._transactional, reviews)
        self._transactional.commit_transaction(PATIENCE_SECONDS)

    @contextmanager
    def doomed_transaction(self, records: int) -> Iterator[None]:
        """Its records are in the log during the block, and aborted after it."""
        self._transactional.begin_transaction()
        for _ in range(records):
            self._produce(self._transactional, self._new_record("aborted"))
        self._transactional.flush(PATIENCE_SECONDS)
        yield
        self._transactional.abort_transaction(PATIENCE_SECONDS)

    def send_superseded(self, records: int) -> list[Sent]:
        """Sends reviews that each follow another record with the same key, and returns those others."""
        superseded = []
        for _ in range(records):
            old = self._new_record("superseded")
            new = self._new_record("review", old.partition)
            self._produce(self._plain, old, key=new.id)
            self._produce(self._plain, new)
            superseded.append(old)
        self.flush()
        return superseded

    def send_to_every_partition(self, kind: Kind) -> None:
        for partition in range(self.partitions):
            self._produce(self._plain, self._new_record(kind, partition))
        self.flush()

    def refresh_partitions(self) -> int:
        producers = (self._plain, self._transactional)
        self.partitions = min(len(each.list_topics(INPUT, 60).topics[INPUT].partitions) for each in producers)
        return self.partitions

    def flush(self) -> None:
        if self._plain.flush(PATIENCE_SECONDS):
            raise TimeoutError("The brokers did not take the input.")

    def end_offsets(self) -> dict[int, int]:
        """What a group must commit to have read everything."""
        ends: dict[int, int] = {}
        for record in self.ledger:
            if record.kind != "aborted":
                ends[record.partition] = max(ends.get(record.partition, 0), record.offset + 1)
        return ends

    def _send_reviews(self, producer: Producer, reviews: int) -> None:
        for _ in range(reviews):
            self._produce(producer, self._new_record("review"))
            if self._random.random() < BROKEN_SHARE:
                self._produce(producer, self._new_record("broken"))

    def _new_record(self, kind: Kind, partition: int | None = None) -> Sent:
        record_id = f"r{len(self.ledger)}"
        entity = f"branch-{self._random.randrange(ENTITIES)}"
        text = f"{self._random.choice(SUBJECTS)} {self._random.choice(VERDICTS)}."
        value = json.dumps({"id": record_id, "entity": entity, "text": text}).encode()
        if partition is None:
            partition = self._random.randrange(self.partitions)
        record = Sent(record_id, kind, entity, text, value[:-5] if kind == "broken" else value, partition)
        self.ledger.append(record)
        self.reviews += kind == "review"
        return record

    def _produce(self, producer: Producer, record: Sent, key: str | None = None) -> None:
        on_delivery = partial(_note_offset, record)
        producer.produce(INPUT, record.value, key or record.id, record.partition, on_delivery=on_delivery)


def _note_offset(record: Sent, error: KafkaError | None, message: Message) -> None:
    if error is not None:
        raise KafkaException(error)
    _, record.offset = position(message)
