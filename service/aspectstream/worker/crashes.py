"""Finds a review that hangs or kills the process, so that it becomes a dead letter and its partition goes on.

A dying process can say nothing, so it says beforehand what it is about to try, in a note beside the committed offset.
Delivery replaces the note. One that the partition's next owner finds names what its last owner did not survive:

1. After each start, a partition's first slices are noted as in hand.
2. When that note is found, the slice is rehearsed: each review is analyzed alone, under a note that names it.
3. A review whose rehearsal has ended three processes is given up.
"""

import logging
from collections.abc import Awaitable, Callable, Mapping

import msgspec
from aiokafka import ConsumerRecord, TopicPartition

from aspectstream.events import Review
from aspectstream.kafka.records import Slice
from aspectstream.worker.isolation import sound_review

log = logging.getLogger(__name__)

ANALYSIS_CRASHED = "analysis_crashed"
DEATHS = 3
# A crash further on has moved the committed offset, so the next start begins nearer to its cause.
_NOTED_SLICES = 4


class Note(msgspec.Struct):
    deaths: dict[int, int]
    """By offset, how many processes have not come back from rehearsing that record."""


class Crashes:
    def __init__(
        self,
        leave_note: Callable[[TopicPartition, str], Awaitable[None]],
        decode: Callable[[ConsumerRecord], object],
        analyze: Callable[[Review], Awaitable[object]],
        note_progress: Callable[[], None],
    ) -> None:
        self._leave_note = leave_note
        self._decode = decode
        self._analyze = analyze
        self._note_progress = note_progress
        self._found: dict[TopicPartition, Note] = {}
        self._to_note: dict[TopicPartition, int] = {}
        self._known_deaths: dict[tuple[TopicPartition, int], int] = {}
        self._passed: set[tuple[TopicPartition, int]] = set()

    def resume(self, notes: Mapping[TopicPartition, str]) -> None:
        """`notes` has an entry, maybe empty, for each of our partitions."""
        self._found = {partition: note for partition, text in notes.items() if (note := _read(text))}
        self._to_note = dict.fromkeys(notes, _NOTED_SLICES)

    async def deadly_offsets(self, piece: Slice) -> set[int]:
        """Await it before the slice is analyzed, and do not analyze the records that it names."""
        partition = piece.partition
        if not piece.records or not self._to_note[partition]:
            return set()
        self._to_note[partition] -= 1
        if (found := self._found.pop(partition, None)) is None:
            await self._note(partition, {})
            return set()
        log.warning("The last worker did not finish %s:%d; trying its reviews one by one", *partition)
        # We are alive, so what our own notes have added, before an outage cut us off, was no death.
        deaths = {at: self._known_deaths.setdefault((partition, at), count) for at, count in found.deaths.items()}
        untried = [record for record in piece.records if (partition, record.offset) not in self._passed]
        decoded = {record.offset: self._decode(record) for record in untried}
        await self._note(partition, deaths)  # While notes fail, nothing is counted.
        for offset, review in decoded.items():
            if isinstance(review, Review) and deaths.get(offset, 0) < DEATHS:
                await self._rehearse(review, partition, offset, deaths)
        await self._note(partition, deaths)
        return {offset for offset in decoded if deaths.get(offset, 0) >= DEATHS}

    async def _rehearse(self, review: Review, partition: TopicPartition, offset: int, deaths: dict[int, int]) -> None:
        if so_far := deaths.get(offset, 0):
            await self._note(partition, deaths)  # The last note still names the review before this one.
            # A process that has too little memory for any review of this kind ends here, where nothing is counted.
            await self._analyze(sound_review(review.domain, len(review.title or "") + len(review.text or "")))
        self._known_deaths[partition, offset] = so_far
        await self._note(partition, deaths | {offset: so_far + 1})
        await self._analyze(review)
        self._known_deaths[partition, offset] = deaths[offset] = 0
        self._passed.add((partition, offset))
        self._note_progress()  # Or a slow slice would stall the process, at whichever review had its turn.

    async def _note(self, partition: TopicPartition, deaths: dict[int, int]) -> None:
        counted = {offset: count for offset, count in deaths.items() if count}
        await self._leave_note(partition, msgspec.json.encode(Note(counted)).decode())


def _read(text: str) -> Note | None:
    """Other tools, too, may write beside an offset."""
    try:
        return msgspec.json.decode(text, type=Note)
    except msgspec.DecodeError:
        return None
