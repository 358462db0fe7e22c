"""The alerts worker. Alerts, the state that they came from and the input's offset are written together."""

import asyncio
import logging
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial

import msgspec
from aiokafka import TopicPartition
from prometheus_client import CollectorRegistry

from aspectstream.alerts.alertmanager import Alertmanager
from aspectstream.alerts.metrics import AlertMetrics
from aspectstream.alerts.monitor import Monitor
from aspectstream.alerts.moved import end_moved_spikes, record_key
from aspectstream.alerts.notices import Notice, changed_notices
from aspectstream.alerts.notifier import Notifier
from aspectstream.alerts.priors import Priors
from aspectstream.alerts.reading import read_analysis
from aspectstream.alerts.settings import AlertSettings
from aspectstream.alerts.store import Store
from aspectstream.alerts.topics import StateTopic
from aspectstream.alerts.withdrawals import addressed, without_quotes
from aspectstream.events import Alert, Analysis
from aspectstream.kafka.agent import Agent
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.delivery import Delivery
from aspectstream.kafka.failures import Patience
from aspectstream.kafka.health import Health
from aspectstream.kafka.offsets import BEGINNING, committed_offsets
from aspectstream.kafka.records import Outgoing, Slice
from aspectstream.kafka.sending import discard, send_all, start_producer
from aspectstream.kafka.settings import GroupSettings
from aspectstream.kafka.tasks import all_or_first_error, first_to_end

log = logging.getLogger(__name__)

# Each batch costs a transaction for each partition, so batches are large.
_BATCH_RECORDS = 2000
_BATCH_BYTES = 4 * 1024 * 1024
_NOTIFY_SECONDS = 0.25


class AlertWorker:
    """`delivery` has to be exactly once, unless the state may be lost with the process, as in the demo."""

    def __init__(
        self,
        *,
        cluster: Cluster,
        settings: AlertSettings,
        group: GroupSettings,
        state_topic: StateTopic,
        priors: Priors,
        delivery: Delivery,
        health: Health,
        registry: CollectorRegistry,
    ) -> None:
        self._cluster = cluster
        self._settings = settings
        self._group = group.group
        self._input_partitions = 0
        self._delivery = delivery
        self._health = health
        self._known_domains = set(priors)
        self._metrics = AlertMetrics(registry, priors)
        self._store = Store(cluster, *state_topic, partial(Monitor, priors, settings.reviews_per_false_spike))
        self._alertmanagers = [Alertmanager(url, self._metrics.notification_failures) for url in settings.alertmanager]
        self._notifier = Notifier(self._alertmanagers, settings.min_firing_seconds)
        self._agent = Agent(
            cluster=cluster,
            settings=group,
            topic=settings.analyses_topic,
            delivery=delivery,
            health=health,
            handle=self._handle,
            resume=self._resume,
            batch_records=_BATCH_RECORDS,
            batch_bytes=_BATCH_BYTES,
        )

    async def run(self, stop: asyncio.Event) -> None:
        posting = [each.run(self._notifier.accepted) for each in self._alertmanagers]
        await first_to_end(self._agent.run(stop), self._notify(), *posting)

    async def _resume(self, partitions: list[TopicPartition]) -> None:
        await self._store.restore([each.partition for each in partitions], self._health.note_progress)
        # New partitions bring a rebalance, so this is where they are first seen.
        async with self._cluster.admin() as admin:
            [topic] = await admin.describe_topics([self._settings.analyses_topic])
        self._input_partitions = max(self._input_partitions, len(topic["partitions"]))
        for partition in partitions:
            await self._end_moved_spikes(partition)

    async def _end_moved_spikes(self, partition: TopicPartition) -> None:
        known, now = self._store.partitions[partition.partition].notices, datetime.now(UTC)
        if ended := end_moved_spikes(known.values(), partition.partition, self._input_partitions, now):
            offsets = await committed_offsets(self._cluster, self._group, [partition])
            notices = {alert.id: Notice(known[alert.id].firing, alert, now.timestamp()) for alert in ended}
            await self._write(Slice(partition, [], offsets.get(partition, BEGINNING).offset), ended, {}, notices)

    async def _handle(self, slices: list[Slice]) -> None:
        batches = [(piece, self._read(piece)) for piece in slices]
        deletions = (each for _, analyses in batches for each in analyses if each.status == "deleted")
        nameless = [each for each in deletions if not each.entity]
        offsets = self._health.next_offsets
        # Before their offsets are committed, so that no kill loses them; then for the reviews of this very batch.
        await self._withdraw(nameless, offsets)
        await all_or_first_error(self._observe(piece, analyses) for piece, analyses in batches)
        await self._withdraw(nameless, offsets | {piece.partition: piece.next_offset for piece in slices})

    def _read(self, piece: Slice) -> list[Analysis]:
        analyses = [analysis for analysis in map(read_analysis, piece.records) if analysis]
        for domain in {each.domain for each in analyses} - self._known_domains:
            self._known_domains.add(domain)
            log.warning("No --model has the domain %r, so its entities' first baselines are less exact", domain)
        if skipped := len(piece.records) - len(analyses):
            self._metrics.skipped.inc(skipped)
            where = *piece.partition, piece.next_offset
            log.warning("Skipped %d records that are no analyses, in %s:%d before offset %d", skipped, *where)
        return analyses

    async def _withdraw(self, nameless: list[Analysis], offsets: Mapping[TopicPartition, int]) -> None:
        for partition, offset in offsets.items() if nameless else ():
            state = self._store.partitions[partition.partition]
            if deletions := addressed(nameless, state.notices.values(), state.monitor):
                await self._observe(Slice(partition, [], offset), deletions)

    async def _observe(self, piece: Slice, analyses: list[Analysis]) -> None:
        state = self._store.partitions[piece.partition.partition]
        state.ahead = True
        observed = state.monitor.observe(analyses)
        notices = changed_notices(state.notices, observed.raised, self._input_partitions)
        if deleted := {each.review_id for each in analyses if each.status == "deleted"}:
            notices |= without_quotes(state.notices | notices, deleted)
        await self._write(piece, observed.alerts, observed.changed, notices)
        state.ahead = False

    async def _write(
        self, piece: Slice, alerts: list[Alert], entities: dict[str, bytes], notices: dict[str, Notice]
    ) -> None:
        number = piece.partition.partition
        records = [
            *(Outgoing(self._settings.alerts_topic, record_key(each), msgspec.json.encode(each)) for each in alerts),
            *(self._store.entity_record(number, key, packed) for key, packed in entities.items()),
            *(self._store.notice_record(number, id, notice) for id, notice in notices.items()),
        ]
        await self._delivery.deliver(piece, records)
        self._store.partitions[number].notices |= notices
        for alert in alerts:
            self._metrics.count(alert)
            log.info("The %s alert %s is %s", alert.kind, alert.id, alert.state)

    async def _notify(self) -> None:
        while True:
            await asyncio.sleep(_NOTIFY_SECONDS)
            # Outside the group our notices may be another worker's by now, or only half restored.
            if not self._health.joined:
                continue
            states = self._store.partitions
            notices = {id: notice for state in states.values() for id, notice in state.notices.items()}
            finished = self._notifier.advance(notices, time.time())
            if places := [(number, id) for number, state in states.items() for id in finished & state.notices.keys()]:
                tombstones = [self._store.notice_record(number, id, None) for number, id in places]
                await Patience().retry(partial(self._send, tombstones), "record delivered notifications")
                for number, id in places:
                    states[number].notices.pop(id, None)

    async def _send(self, records: list[Outgoing]) -> None:
        """Outside any transaction: a finished notice is finished whoever owns its partition."""
        producer = await start_producer(self._cluster)
        try:
            await send_all(producer, records)
        finally:
            await discard(producer)
