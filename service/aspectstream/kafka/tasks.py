"""Ways of waiting that leave no task or thread behind to hold the process up."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


async def all_or_first_error(steps: Iterable[Awaitable[Any]]) -> None:
    """Run the steps together. The first to fail cancels the others."""
    await _run(list(steps), asyncio.FIRST_EXCEPTION)


async def first_to_end(*steps: Awaitable[Any]) -> None:
    """Run the steps together. The first to return or fail cancels the others."""
    await _run(list(steps), asyncio.FIRST_COMPLETED)


async def _run(steps: list[Awaitable[Any]], until: str) -> None:
    tasks = [asyncio.ensure_future(step) for step in steps]
    try:
        done, _ = await asyncio.wait(tasks, return_when=until) if tasks else ((), ())
    finally:
        # Python 3.11's wait_for can swallow a cancellation, so it is repeated.
        while pending := [task for task in tasks if task.cancel()]:
            await asyncio.wait(pending, timeout=2)
        for task in tasks:
            if not task.cancelled():
                task.exception()  # Only one is raised; asyncio would log the others as never retrieved.
    for task in done:
        task.result()


async def in_thread(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but work that hangs cannot keep the process from ending."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
