"""The worker's agent: analyze a batch, have the broker acknowledge all that came of it, and only then move on."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from aiokafka import TopicPartition

from aspectstream.domains import Domains
from aspectstream.errors import InvalidReview
from aspectstream.intake import Intake
from aspectstream.kafka.agent import Agent
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.delivery import AtLeastOnce, Delivery, ExactlyOnce
from aspectstream.kafka.health import Health
from aspectstream.kafka.records import Slice
from aspectstream.kafka.sending import BATCH_BYTES
from aspectstream.kafka.settings import GroupSettings
from aspectstream.kafka.tasks import all_or_first_error, in_thread
from aspectstream.kafka.watchdog import ending_if_frozen
from aspectstream.settings import FieldMapping, Limits
from aspectstream.worker.crashes import Crashes
from aspectstream.worker.isolation import Isolation
from aspectstream.worker.metrics import Metrics
from aspectstream.worker.outcomes import Outcome, Outcomes
from aspectstream.worker.results import Results
from aspectstream.worker.settings import WorkerSettings
from aspectstream.worker.topics import Room
from aspectstream.worker.unfound import UnfoundFields

log = logging.getLogger(__name__)

T = TypeVar("T")


class Worker:
    def __init__(
        self,
        *,
        cluster: Cluster,
        settings: WorkerSettings,
        group: GroupSettings,
        domains: Domains,
        intake: Intake,
        mapping: FieldMapping,
        limits: Limits,
        room: Room,
        metrics: Metrics,
        health: Health,
    ) -> None:
        self._domains = domains
        self._metrics = metrics
        self._stall_timeout = group.stall_timeout
        isolation = Isolation(domains.analyze_batch)
        self._outcomes = Outcomes(
            intake,
            UnfoundFields(mapping),
            isolation,
            Results(settings, limits, room.result_bytes),
            settings.dead_letter_topic,
            room.dead_letter_bytes,
            metrics.stage_seconds,
        )
        producer = {
            "max_batch_size": min(BATCH_BYTES, room.result_bytes, room.dead_letter_bytes),
            "compression_type": settings.compression,
        }
        self._delivery: Delivery = (
            ExactlyOnce(cluster, group, **producer) if settings.exactly_once else AtLeastOnce(cluster, **producer)
        )
        self._agent = Agent(
            cluster=cluster,
            settings=group,
            topic=settings.topic,
            delivery=self._delivery,
            health=health,
            handle=self._handle,
            resume=self._resume,
        )
        self._crashes = Crashes(
            self._agent.leave_note,
            self._outcomes.decode,
            lambda review: self._analyzing(lambda: isolation.analyze([review])),
            health.note_progress,
        )

    async def run(self, stop: asyncio.Event) -> None:
        for domain in self._domains.names:
            self._metrics.add_domain(domain)
        self._announce_models()
        await self._agent.run(stop)

    async def _resume(self, partitions: list[TopicPartition]) -> None:
        self._crashes.resume({partition: self._agent.note_of(partition) for partition in partitions})

    async def _handle(self, slices: list[Slice]) -> None:
        records = [record for piece in slices for record in piece.records]
        deadly = {(each.partition.partition, at) for each in slices for at in await self._crashes.deadly_offsets(each)}
        outcomes = iter(await self._analyzing(lambda: self._outcomes.of(records, deadly)))
        self._announce_models()
        with self._metrics.stage_seconds.labels("deliver").time():
            await all_or_first_error(self._deliver(piece, [next(outcomes) for _ in piece.records]) for piece in slices)

    async def _analyzing(self, work: Callable[[], T]) -> T:
        with ending_if_frozen(self._stall_timeout):
            return await in_thread(work)

    async def _deliver(self, piece: Slice, outcomes: Sequence[Outcome]) -> None:
        await self._delivery.deliver(piece, [record for outcome in outcomes for record in outcome.outgoing])
        self._metrics.count(outcomes)
        if refused := [each.result for each in outcomes if isinstance(each.result, InvalidReview)]:
            reasons, examples = Counter(each.reason for each in refused), {each.reason: each for each in refused}
            counts = ", ".join(f"{count} {reason} (last: {examples[reason]})" for reason, count in reasons.items())
            log.warning("Dead letters from %s:%d before offset %d: %s", *piece.partition, piece.next_offset, counts)

    def _announce_models(self) -> None:
        """Another domain's model is loaded by the first review that names it."""
        for analyzer in self._domains.loaded:
            self._metrics.add_model(analyzer.domain, analyzer.model, analyzer.themes)
