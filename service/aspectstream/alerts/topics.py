"""Gets the alerts worker's topics ready, and refuses those that would lose alerts or state."""

from typing import NamedTuple

from aspectstream.alerts.settings import AlertSettings
from aspectstream.errors import UserError
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.settings import ANALYSES, NewTopicSettings
from aspectstream.kafka.topics import Wanted, ensure_topics, read_config, read_output_config

# Kafka compacts only closed segments. With its default of 1 GB, a restore would read mostly outdated states.
_STATE_CONFIG = {"cleanup.policy": "compact", "segment.bytes": str(32 * 1024 * 1024)}


class StateTopic(NamedTuple):
    name: str
    partitions: int


async def prepare_topics(cluster: Cluster, settings: AlertSettings, group: str, new: NewTopicSettings) -> StateTopic:
    analyses, alerts, state = settings.analyses_topic, settings.alerts_topic, settings.state_topic or f"{group}-state"
    if len({analyses, alerts, state}) < 3:
        raise UserError("--analyses-topic, --alerts-topic and --state-topic must be three different topics")
    inputs = await ensure_topics(cluster, [Wanted(analyses, must_exist=analyses != ANALYSES)], new)
    outputs = [Wanted(alerts), Wanted(state, partitions=inputs[analyses], config=_STATE_CONFIG)]
    partitions = await ensure_topics(cluster, outputs, new)
    await read_output_config(cluster, alerts)
    if "delete" in (policy := (await read_config(cluster, state)).cleanup_policy):
        raise UserError(
            f"the topic {state} has cleanup.policy {policy}, so Kafka would delete what has been learned; "
            "set it to compact"
        )
    return StateTopic(state, partitions[state])
