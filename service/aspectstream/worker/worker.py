"""The worker's agent: analyze a batch, have the broker acknowledge all that came of it, and only then move on."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence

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
from aspectstream.settings import Limits
from aspectstream.worker.isolation import Isolation
from aspectstream.worker.metrics import Metrics
from aspectstream.worker.outcomes import Outcome, Outcomes
from aspectstream.worker.results import Results
from aspectstream.worker.settings import WorkerSettings
from aspectstream.worker.topics import Room

log = logging.getLogger(__name__)


class Worker:
    def __init__(
        self,
        *,
        cluster: Cluster,
        settings: WorkerSettings,
        group: GroupSettings,
        domains: Domains,
        intake: Intake,
        limits: Limits,
        room: Room,
        metrics: Metrics,
        health: Health,
    ) -> None:
        self._domains = domains
        self._metrics = metrics
        self._outcomes = Outcomes(
            intake,
            Isolation(domains.analyze_batch),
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
        )

    async def run(self, stop: asyncio.Event) -> None:
        self._announce_models()
        await self._agent.run(stop)

    async def _handle(self, slices: list[Slice]) -> None:
        records = [record for piece in slices for record in piece.records]
        outcomes = iter(await in_thread(lambda: self._outcomes.of(records)))
        self._announce_models()
        with self._metrics.stage_seconds.labels("deliver").time():
            await all_or_first_error(self._deliver(piece, [next(outcomes) for _ in piece.records]) for piece in slices)

    async def _deliver(self, piece: Slice, outcomes: Sequence[Outcome]) -> None:
        await self._delivery.deliver(piece, [record for outcome in outcomes for record in outcome.outgoing])
        self._metrics.count(outcomes)
        if reasons := Counter(each.result.reason for each in outcomes if isinstance(each.result, InvalidReview)):
            counts = ", ".join(f"{count} {reason}" for reason, count in reasons.items())
            log.warning("Dead letters from %s:%d before offset %d: %s", *piece.partition, piece.next_offset, counts)

    def _announce_models(self) -> None:
        """Another domain's model is loaded by the first review that names it."""
        for analyzer in self._domains.loaded:
            self._metrics.add_model(analyzer.domain, analyzer.model, analyzer.themes)
