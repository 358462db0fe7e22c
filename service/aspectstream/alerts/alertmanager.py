"""Posts to one Alertmanager until it accepts. Each has its own queue, so one that is down holds up no other."""

import asyncio
import logging
import time
from collections.abc import Callable, Container
from itertools import islice
from urllib.parse import urlsplit

import aiohttp
from prometheus_client import Counter

from aspectstream.alerts.notices import LIFETIME_SECONDS, Post

log = logging.getLogger(__name__)

_POSTS_PER_REQUEST = 64
_TIMEOUT_SECONDS = 10
_FIRST_WAIT_SECONDS = 0.5
_MAX_WAIT_SECONDS = 10


class Alertmanager:
    def __init__(self, url: str, failures: Counter) -> None:
        self.down = False
        self._url = url.rstrip("/") + "/api/v2/alerts"
        self._name = urlsplit(url).netloc.rpartition("@")[2]  # Without the password.
        self._failures = failures
        self._waiting: dict[str, Post] = {}
        self._has_work = asyncio.Event()

    def offer(self, post: Post) -> None:
        """It replaces any earlier post of its alert that is still waiting."""
        self._waiting[post.id] = post
        self._has_work.set()

    def drop_stale(self, ours: Container[str], now: float) -> None:
        """Another worker may have resolved an alert that is no longer ours, and an old one has expired by itself."""
        self._waiting = {
            post.id: post
            for post in self._waiting.values()
            if (post.resolves or post.id in ours) and now - post.made_at < LIFETIME_SECONDS
        }

    async def run(self, accepted: Callable[[Post, float], None]) -> None:
        wait = _FIRST_WAIT_SECONDS
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS)) as session:
            while True:
                if not (posts := list(islice(self._waiting.values(), _POSTS_PER_REQUEST))):
                    self._has_work.clear()
                    await self._has_work.wait()
                elif problem := await self._send(session, posts):
                    self._failures.inc()
                    if not self.down:
                        log.warning("Alertmanager at %s %s; trying again until it accepts", self._name, problem)
                    self.down = True
                    await asyncio.sleep(wait)
                    wait = min(2 * wait, _MAX_WAIT_SECONDS)
                else:
                    if self.down:
                        log.info("Alertmanager at %s accepts alerts again", self._name)
                    self.down, wait = False, _FIRST_WAIT_SECONDS
                    for post in posts:
                        if self._waiting.get(post.id) is post:
                            del self._waiting[post.id]
                        accepted(post, time.time())

    async def _send(self, session: aiohttp.ClientSession, posts: list[Post]) -> str | None:
        """What went wrong, if anything. Error texts are left out, since they may quote the URL or a review."""
        try:
            async with session.post(self._url, json=[post.body for post in posts], allow_redirects=False) as response:
                return None if response.status == 200 else f"answered with status {response.status}"
        except aiohttp.ClientSSLError:
            return "has a certificate that is not trusted, or does not speak TLS"
        except (aiohttp.ClientError, TimeoutError) as error:
            return f"does not answer ({type(error).__name__})"
