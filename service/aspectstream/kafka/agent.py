"""Runs a Faust agent over one topic, a batch at a time, through rebalances and outages.

One rule keeps it safe: after every rebalance and every error, reading starts again from the committed offsets.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import faust
from aiokafka import AIOKafkaConsumer, OffsetAndMetadata, TopicPartition, errors

from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.delivery import Delivery
from aspectstream.kafka.failures import Patience
from aspectstream.kafka.faust_overrides import App
from aspectstream.kafka.health import Health
from aspectstream.kafka.offsets import BEGINNING, committed_offsets, place_new_group
from aspectstream.kafka.records import Slice
from aspectstream.kafka.settings import GroupSettings
from aspectstream.kafka.tasks import first_to_end
from aspectstream.kafka.watchdog import watch

log = logging.getLogger(__name__)

_COMMIT_SECONDS = 1
_REBALANCE_SECONDS = 30
_GRACE_SECONDS = 10  # For the batch in hand at a stop. Each step after it gets half as long.


@dataclass(kw_only=True)
class Agent:
    """`handle` makes records from each slice and passes them to `delivery.deliver`; the next batch waits for it.

    `resume` is awaited with our partitions before reading starts or starts again, once `delivery` is open. State
    that `handle` keeps must be rebuilt there, since the last batch may not have been delivered.
    """

    cluster: Cluster
    settings: GroupSettings
    topic: str
    delivery: Delivery
    health: Health
    handle: Callable[[list[Slice]], Awaitable[None]]
    resume: Callable[[list[TopicPartition]], Awaitable[None]]
    batch_records: int = 128
    batch_bytes: int = 128 * 1024

    # A new list after each rebalance, so that `is` tells whether one has happened.
    _assigned: list[TopicPartition] | None = field(default=None, init=False)
    # Held while a batch is in hand. A rebalance waits for it.
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    _committed: dict[TopicPartition, OffsetAndMetadata] = field(default_factory=dict, init=False)
    _patience: Patience = field(default_factory=Patience, init=False)

    async def run(self, stop: asyncio.Event) -> None:
        """Work until `stop` is set, then finish the batch in hand, commit and leave the group."""
        placing = self._patience.retry(lambda: place_new_group(self.cluster, self.settings, self.topic), "set --start")
        await first_to_end(placing, stop.wait())
        if stop.is_set():
            return
        self._app = App(self.settings.group, self._new_consumer, self._rebalanced)
        self._app.agent(self._app.batches(self.topic), name="agent")(self._agent)
        await self._app.start()
        self.health.note_progress()
        try:
            watching = watch(self.health, self._end_offsets, lambda: self.cluster.is_down(self.topic))
            await first_to_end(self._read(), self._commit_regularly(), watching, self._finish_batch_after(stop))
        finally:
            await self._leave()

    def note_of(self, partition: TopicPartition) -> str:
        """For `resume`: what was committed beside the partition's offset."""
        return self._committed.get(partition, BEGINNING).metadata or ""

    async def leave_note(self, partition: TopicPartition, note: str) -> None:
        """For `handle`: return once the note is committed. It stays until the partition's next slice is."""
        await self.delivery.deliver(Slice(partition, [], self.health.next_offsets[partition], note), [])
        await self._commit_or_raise()

    async def _finish_batch_after(self, stop: asyncio.Event) -> None:
        await stop.wait()
        with suppress(TimeoutError):
            async with asyncio.timeout(_GRACE_SECONDS), self._turn:
                await self._let_go()

    async def _agent(self, batches: faust.StreamT) -> None:
        async for slices, outcome in batches:
            try:
                await self.handle(slices)
            except Exception as error:
                # Left to Faust, an error would restart the agent at the next event.
                outcome.put_nowait(error)
            else:
                outcome.put_nowait(None)

    async def _read(self) -> None:
        reading = None
        while True:
            try:
                assigned = self._assigned
                if assigned is not None and assigned is not reading:
                    await self._resume(assigned)
                    reading = assigned
                slices = await self._app.feed.fetch(self.health.next_offsets, self.batch_records, self.batch_bytes)
                async with self._turn:
                    if slices and reading is not None and reading is self._assigned:
                        await self._hand_over(slices)
            except errors.KafkaError as error:
                await self._patience.wait_after(error, f"process {self.topic}")
                async with self._turn:
                    await self._let_go()
                self._app.feed.rejoin()

    async def _resume(self, assigned: list[TopicPartition]) -> None:
        async with self._turn:
            if assigned is not self._assigned:
                return
            # In this order: opening shuts out the last owner, and only then are its offsets final.
            await self.delivery.open(assigned)
            self._committed = await self._patience.retry(
                lambda: committed_offsets(self.cluster, self.settings.group, assigned), "read the group's offsets"
            )
            offsets = {partition: self._committed.get(partition, BEGINNING).offset for partition in assigned}
            await self.resume(assigned)
            await self._app.feed.move_to(offsets)
            self.health.next_offsets, self.health.joined = offsets, True
            log.info("Reading %s, partitions %s", self.topic, [partition.partition for partition in assigned])

    async def _hand_over(self, slices: list[Slice]) -> None:
        for piece in slices:
            await self._warn_if_deleted(piece)
        outcome: asyncio.Queue[Exception | None] = asyncio.Queue()
        await self._app.feed.hand_to_agent(slices[0].partition, (slices, outcome))
        if error := await outcome.get():
            raise error
        self.health.next_offsets.update({piece.partition: piece.next_offset for piece in slices})
        self.health.note_progress()
        self._patience.reset()

    async def _warn_if_deleted(self, piece: Slice) -> None:
        """aiokafka passes what retention has deleted in silence. Compaction and transactions leave gaps too."""
        expected = self.health.next_offsets[piece.partition]
        is_gap = 0 < expected < (piece.records[0].offset if piece.records else piece.next_offset)
        if is_gap and (first := await self._app.feed.first_offset(piece.partition)) > expected:
            log.error("Kafka deleted offsets %d to %d of %s:%d unread", expected, first - 1, *piece.partition)

    async def _rebalanced(self, assigned: list[TopicPartition] | None) -> None:
        async with self._turn:
            await self._let_go()
            self._assigned = assigned

    async def _let_go(self) -> None:
        await self._commit()
        self._assigned, self.health.joined, self.health.next_offsets = None, False, {}

    async def _commit_regularly(self) -> None:
        while True:
            await asyncio.sleep(_COMMIT_SECONDS)
            await self._commit()

    async def _commit(self) -> None:
        """A commit that fails loses nothing: at worst, delivered reviews are analyzed again."""
        try:
            await self._commit_or_raise()
        except errors.KafkaError as error:
            log.warning("Could not commit offsets (%s), so some records may be repeated", type(error).__name__)

    async def _commit_or_raise(self) -> None:
        committed = self._committed
        offsets = {each: offset for each, offset in self.delivery.to_commit.items() if committed.get(each) != offset}
        if offsets and self.health.joined:
            try:
                await asyncio.wait_for(self._app.feed.commit_offsets(offsets), _GRACE_SECONDS / 2)
            except TimeoutError:
                raise errors.KafkaTimeoutError("a commit ran out of time") from None
            committed.update(offsets)

    async def _end_offsets(self) -> dict[TopicPartition, int]:
        # With no partition of our own, any will show whether Kafka answers.
        return await self._app.feed.end_offsets(list(self.health.next_offsets) or [TopicPartition(self.topic, 0)])

    async def _leave(self) -> None:
        await self._let_go()
        await self.delivery.close()
        # Faust waits for a broker that may be gone.
        await asyncio.wait([asyncio.create_task(self._app.stop())], timeout=_GRACE_SECONDS / 2)

    def _new_consumer(self) -> AIOKafkaConsumer:
        session_ms = int(self.settings.session_timeout * 1000)
        return self.cluster.consumer(
            group_id=self.settings.group,
            session_timeout_ms=session_ms,
            heartbeat_interval_ms=min(session_ms // 4, 2000),
            rebalance_timeout_ms=_REBALANCE_SECONDS * 1000,
            request_timeout_ms=max(session_ms, _REBALANCE_SECONDS * 1000) + 5000,
            max_poll_interval_ms=int(self.settings.stall_timeout * 1000),
        )
