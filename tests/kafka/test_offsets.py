import asyncio
from datetime import UTC, datetime, timedelta

from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.offsets import place_new_group
from aspectstream.kafka.settings import GroupSettings, KafkaSettings


def test_a_new_group_starts_at_a_time(kafka):
    topic, now = kafka.create_topic(partitions=2), datetime.now(UTC)
    ages = [(0, 3), (0, 2), (0, 1), (1, 3)]
    kafka.produce(
        topic,
        [
            {"value": b"", "partition": partition, "timestamp": int((now - timedelta(hours=hours)).timestamp() * 1000)}
            for partition, hours in ages
        ],
    )
    cluster = Cluster(KafkaSettings(broker=kafka.address))
    start = (now - timedelta(hours=2.5)).replace(tzinfo=None).isoformat()

    asyncio.run(place_new_group(cluster, GroupSettings(group=topic, start=start), topic))
    assert kafka.committed(topic, topic) == {0: 1, 1: 1}

    asyncio.run(place_new_group(cluster, GroupSettings(group=topic, start="latest"), topic))
    assert kafka.committed(topic, topic) == {0: 1, 1: 1}
