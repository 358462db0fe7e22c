"""Which of Kafka's errors pass, and what to say of those that do not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from aiokafka import errors

from aspectstream.errors import UserError

log = logging.getLogger(__name__)

T = TypeVar("T")
_MAX_FAILURES = 5
_MAX_WAIT_SECONDS = 5


class CannotContinue(Exception):
    """The process has to end, with status 1. What it had not delivered stays uncommitted. The message says why."""


class Patience:
    """Waits out an outage however long it takes, and any other error a few times in a row."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._failures = 0
        self._wait = 0.2

    async def wait_after(self, error: errors.KafkaError, doing: str) -> None:
        """Return when it is time to try again, or raise."""
        error = _unwrapped(error)
        raise_if_lasting(error, doing)
        if not error.retriable and not isinstance(error, errors.KafkaTimeoutError):
            self._failures += 1
            if self._failures >= _MAX_FAILURES:
                raise CannotContinue(f"cannot {doing}: {error} ({_MAX_FAILURES} times in a row)") from None
        log.warning("Could not %s (%s); trying again", doing, error)
        await asyncio.sleep(self._wait)
        self._wait = min(2 * self._wait, _MAX_WAIT_SECONDS)

    async def retry(self, attempt: Callable[[], Awaitable[T]], doing: str) -> T:
        while True:
            try:
                return await attempt()
            except errors.KafkaError as error:
                await self.wait_after(error, doing)


def raise_if_lasting(error: errors.KafkaError, doing: str) -> None:
    """Raise a UserError for an error that only a change to settings or to the cluster mends."""
    match error := _unwrapped(error):
        case errors.TopicAuthorizationFailedError():
            [topics] = error.args or ["that it names"]
            cause = f"no ACL allows it on the topic {topics if isinstance(topics, str) else ', '.join(topics)}"
        case errors.GroupAuthorizationFailedError():
            cause = "no ACL allows Read on the consumer group"
        case errors.TransactionalIdAuthorizationFailed():
            cause = f"no ACL allows Write on the transactional id {error.args[0]}"
        case errors.ClusterAuthorizationFailedError():
            cause = "no ACL allows Write on any topic"
        case errors.MessageSizeTooLargeError() | errors.RecordListTooLargeError():
            cause = "a record is over the topic's max.message.bytes"
        case errors.InvalidTimestampError():
            cause = "the topic refuses a record's timestamp; check the clock and message.timestamp.*.max.ms"
        case errors.InvalidSessionTimeoutError():
            cause = "--session-timeout is outside what the broker allows (group.min.session.timeout.ms)"
        case errors.InvalidTransactionTimeout():
            cause = "--transaction-timeout is over the broker's transaction.max.timeout.ms"
        case errors.InconsistentGroupProtocolError():
            cause = "another kind of consumer uses this group; choose another --group"
        case errors.IncompatibleBrokerVersion():
            cause = "the broker is too old"
        case _:
            return
    raise UserError(f"cannot {doing}: {cause}") from None


def _unwrapped(error: errors.KafkaError) -> errors.KafkaError:
    """aiokafka's background tasks wrap what they did not expect."""
    while type(error) is errors.KafkaError and isinstance(error.__cause__, errors.KafkaError):
        error = error.__cause__
    return error
