"""Measures the lag, and ends a worker that has work and a broker but makes no progress."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from aiokafka import TopicPartition, errors

from aspectstream.kafka.failures import CannotContinue
from aspectstream.kafka.health import Health

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 2
_ANSWER_SECONDS = 5


async def watch(health: Health, end_offsets: Callable[[], Awaitable[dict[TopicPartition, int]]]) -> None:
    while True:
        await asyncio.sleep(_INTERVAL_SECONDS)
        answered = health.broker_answers
        try:
            health.end_offsets = await asyncio.wait_for(end_offsets(), _ANSWER_SECONDS)
            health.broker_answers = True
        except (TimeoutError, errors.KafkaError):
            health.broker_answers = False
        if health.broker_answers != answered:
            log.warning("Kafka answers again" if health.broker_answers else "Kafka does not answer; waiting for it")
        # Restarting would not help in an outage, so it counts as having nothing to do.
        if not health.broker_answers or (health.joined and not any(health.lag.values())):
            health.note_progress()
        if health.stalled:
            state = f"with {sum(health.lag.values())} records waiting" if health.joined else "in joining the group"
            raise CannotContinue(f"no progress for longer than --stall-timeout {state}, though Kafka answers")
