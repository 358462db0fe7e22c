"""A group's committed offsets: reading them safely, and setting those of a new group."""

import logging
from collections.abc import Collection
from contextlib import suppress

from aiokafka import OffsetAndMetadata, TopicPartition, errors

from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.settings import GroupSettings

log = logging.getLogger(__name__)

BEGINNING = OffsetAndMetadata(0, "")
"""Where a partition without a committed offset is read from."""


async def committed_offsets(
    cluster: Cluster, group: str, partitions: Collection[TopicPartition]
) -> dict[TopicPartition, OffsetAndMetadata]:
    """Of those partitions that have one. Raises a retriable error while the coordinator cannot say."""
    if not partitions:
        return {}
    async with cluster.admin() as admin:
        answer = await admin.list_consumer_group_offsets(group, partitions=list(partitions))
    # aiokafka drops the answer's own error code, so its consumer takes "still loading" for "nothing committed".
    if answer.keys() != set(partitions):
        raise errors.CoordinatorLoadInProgressError()
    return {partition: entry for partition, entry in answer.items() if entry.offset >= 0}


async def place_new_group(cluster: Cluster, settings: GroupSettings, topic: str) -> None:
    """Commit the `--start` position for a group that has no offsets.

    From then on a partition without an offset is new, and is read from its beginning whatever `--start` says.
    """
    if settings.start == "earliest":
        return
    async with cluster.admin() as admin:
        [description] = await admin.describe_topics([topic])
    partitions = [TopicPartition(topic, each["partition"]) for each in description["partitions"]]
    if await committed_offsets(cluster, settings.group, partitions):
        return
    async with cluster.consumer(group_id=settings.group) as consumer:
        consumer.assign(partitions)
        offsets = await consumer.end_offsets(partitions)
        if time := settings.start_time():
            found = await consumer.offsets_for_times(dict.fromkeys(partitions, max(0, int(time.timestamp() * 1000))))
            offsets |= {partition: first.offset for partition, first in found.items() if first}
        # The commit is refused if the group has a member by now, and that member has done this already.
        with suppress(errors.CommitFailedError):
            await consumer.commit(offsets)
            log.info("The new group %s starts at %s", settings.group, settings.start)
