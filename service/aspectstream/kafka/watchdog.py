"""Measures the lag, and ends a worker that has work and a broker but makes no progress."""

import asyncio
import faulthandler
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from aiokafka import TopicPartition, errors

from aspectstream.kafka.failures import CannotContinue
from aspectstream.kafka.health import Health

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 2
_FIRST_SECONDS = 0.25
_ANSWER_SECONDS = 5
_STDERR = 2
_LONGEST_TIMER_SECONDS = 2**31


@contextmanager
def ending_if_frozen(stall_timeout: float) -> Iterator[None]:
    """For a hang that holds Python's lock, as a regular expression does, so that `watch` cannot run.

    It leaves `watch` time to end the process in order. The stacks that it prints hold no values.
    """
    faulthandler.dump_traceback_later(min(2 * stall_timeout, _LONGEST_TIMER_SECONDS), exit=True, file=_STDERR)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


async def watch(
    health: Health,
    end_offsets: Callable[[], Awaitable[dict[TopicPartition, int]]],
    is_down: Callable[[], Awaitable[bool]] | None = None,
) -> None:
    """`is_down` is a second opinion for when `end_offsets` fails, since the fault may be our own consumer's."""
    while True:
        await asyncio.sleep(_INTERVAL_SECONDS if health.end_offsets or not health.broker_answers else _FIRST_SECONDS)
        answered = health.broker_answers
        try:
            health.end_offsets = await asyncio.wait_for(end_offsets(), _ANSWER_SECONDS)
            health.broker_answers = True
        except (TimeoutError, errors.KafkaError):
            health.broker_answers = False
        if health.broker_answers != answered:
            log.warning("Kafka answers again" if health.broker_answers else "Kafka does not answer; waiting for it")
        if health.broker_answers:
            nothing_to_do = health.joined and not any(health.lag.values())
        else:
            nothing_to_do = is_down is None or await is_down()  # Restarting would not help in an outage.
        if nothing_to_do:
            health.note_progress()
        if health.stalled:
            state = f"{sum(health.lag.values())} records are waiting" if health.ready else "we are not in the group"
            raise CannotContinue(f"no progress for longer than --stall-timeout: Kafka is up, but {state}")
