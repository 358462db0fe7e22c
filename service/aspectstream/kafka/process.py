"""The life of a process that speaks to Kafka: signals, the libraries' logs, and how it ends."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable, Coroutine
from typing import Any

from aiokafka import errors

from aspectstream.errors import UserError
from aspectstream.kafka.failures import CannotContinue, raise_if_lasting

log = logging.getLogger(__name__)

_REPEAT_SECONDS = 60
_EXPLAINED_BY_US = ("aiokafka.conn", "aiokafka.consumer.group_coordinator")


def run_process(main: Callable[[asyncio.Event], Coroutine[Any, Any, int | None]]) -> int:
    """Run `main(stop)` and give the exit status. SIGTERM or SIGINT sets `stop`; a second signal ends the process."""
    return exit_status(lambda: asyncio.run(_with_signals(main)))


def exit_status(work: Callable[[], int | None]) -> int:
    """Do the work, and turn Kafka's failures into one line."""
    for handler in logging.getLogger().handlers:
        handler.addFilter(_QuietLibraries())
    try:
        return work() or 0
    except CannotContinue as error:
        log.error("Stopping: %s", error)
    except errors.KafkaError as error:
        raise_if_lasting(error, "go on")
        log.error("Stopping: Kafka failed with %s", error)
    except (UserError, BrokenPipeError):
        raise
    except Exception:
        log.exception("Stopping on an unexpected error")
    return 1


async def _with_signals(main: Callable[[asyncio.Event], Coroutine[Any, Any, int | None]]) -> int | None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    signals = (signal.SIGTERM, signal.SIGINT)

    def on_signal() -> None:
        stop.set()
        for number in signals:
            signal.signal(number, signal.SIG_DFL)

    for number in signals:
        loop.add_signal_handler(number, on_signal)
    return await main(stop)


class _QuietLibraries(logging.Filter):
    """In an outage aiokafka logs every retry, several times a second. Each kind of line gets through once a minute."""

    def __init__(self) -> None:
        super().__init__()
        self._shown_at: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        library = record.name.partition(".")[0]
        if library not in ("aiokafka", "faust", "mode", "asyncio") or log.isEnabledFor(logging.DEBUG):
            return True
        # asyncio tells of what a client left behind when we gave it up.
        of_kafka = record.exc_info and isinstance(record.exc_info[1], errors.KafkaError)
        if library == "asyncio" and (of_kafka or record.getMessage().startswith("Unclosed AIOKafka")):
            return False
        # Faust complains of every timer that a busy machine delays.
        late_timer = record.levelno < logging.ERROR or "keepalive is not responding" in record.getMessage()
        if record.name in _EXPLAINED_BY_US or (library != "aiokafka" and late_timer):
            return False
        kind, now = (record.pathname, record.lineno), time.monotonic()
        if now < self._shown_at.get(kind, -_REPEAT_SECONDS) + _REPEAT_SECONDS:
            return False
        self._shown_at[kind] = now
        return True
