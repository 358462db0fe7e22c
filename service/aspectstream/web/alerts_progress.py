"""How many analyses the alerts worker has yet to read, so that the page does not take its silence for calm."""

import asyncio
import logging
from collections.abc import Callable, Mapping

from aiokafka import TopicPartition, errors

from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.offsets import BEGINNING, committed_offsets

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 5
_ANSWER_SECONDS = 10


class AlertsProgress:
    """Its group's offsets show a worker that is down, stuck or behind alike. `unchecked` is None while unknown."""

    def __init__(self, cluster: Cluster, group: str, ends: Callable[[], Mapping[TopicPartition, int]]) -> None:
        self.unchecked: int | None = None
        self._cluster = cluster
        self._group = group
        self._ends = ends

    async def follow(self) -> None:
        """The ends are taken an interval before the offsets, since a busy topic's lag is never zero."""
        failure = None
        while True:
            while not (ends := self._ends()):
                await asyncio.sleep(0.1)
            await asyncio.sleep(_INTERVAL_SECONDS)
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    offsets = await committed_offsets(self._cluster, self._group, ends)
            except (TimeoutError, errors.KafkaError) as error:
                if failure is not type(error):
                    log.warning("Cannot read the offsets of the group %s (%s)", self._group, type(error).__name__)
                self.unchecked, failure = None, type(error)
            else:
                self.unchecked = sum(max(0, end - offsets.get(each, BEGINNING).offset) for each, end in ends.items())
