"""Puts the dashboard together: the feed fills the store, and the app reads it."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing
from typing import Any

import msgspec

from aspectstream.domains import Domains
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.settings import KafkaSettings, NewTopicSettings
from aspectstream.kafka.tasks import first_to_end, in_thread
from aspectstream.kafka.topics import Wanted, ensure_topics
from aspectstream.listening import listening
from aspectstream.settings import AnalyzerSettings, FieldMapping, Limits
from aspectstream.web.access import Access
from aspectstream.web.alerts_progress import AlertsProgress
from aspectstream.web.analyze import AnalyzeEndpoint
from aspectstream.web.app import make_app
from aspectstream.web.feed import Feed
from aspectstream.web.filters import Filters
from aspectstream.web.settings import DashboardSettings
from aspectstream.web.store import Store
from aspectstream.web.view import build_view


@asynccontextmanager
async def running_dashboard(
    kafka: KafkaSettings,
    settings: DashboardSettings,
    models: Domains | AnalyzerSettings | None = None,
    mapping: FieldMapping | None = None,
    limits: Limits | None = None,
    new_topics: NewTopicSettings | None = None,
) -> AsyncIterator[str]:
    """Gives the page's address. If reading Kafka fails for good, the block is cancelled and that error is raised."""
    access, cluster = Access(settings), Cluster(kafka)
    await cluster.check()
    await ensure_topics(cluster, _wanted_topics(settings), new_topics or NewTopicSettings())
    if isinstance(models, Domains):
        domains = models
    else:
        domains = await in_thread(lambda: Domains.from_settings(models or AnalyzerSettings()))

    async with AsyncExitStack() as stack:
        store = stack.enter_context(closing(Store(settings.max_store_bytes)))
        # One thread each: neither is safe to share, and a long batch must not hold the page up.
        store_thread = stack.enter_context(ThreadPoolExecutor(1, "store"))
        analyzer_thread = stack.enter_context(ThreadPoolExecutor(1, "analyzer"))
        consumer = cluster.consumer()
        stack.push_async_callback(consumer.stop)
        await consumer.start()
        feed = Feed(settings, consumer, store, store_thread)
        alerts = AlertsProgress(cluster, settings.alerts_group, lambda: feed.ends_of(settings.analyses_topic))

        async def view(filters: Filters) -> bytes:
            status, now = feed.status(), time.time_ns() // 1_000_000
            return await asyncio.wrap_future(
                store_thread.submit(
                    lambda: msgspec.json.encode(build_view(store, filters, status, now, alerts.unchecked))
                )
            )

        analyze = AnalyzeEndpoint(settings, domains, mapping or FieldMapping(), limits or Limits(), analyzer_thread)
        app = make_app(settings, access, analyze, view, lambda: feed.loaded)
        url = await stack.enter_async_context(listening(app, settings.host, settings.port, "--port"))
        async with _in_background(first_to_end(feed.read(), feed.measure_lag(), alerts.follow())):
            yield f"{url}/"


def _wanted_topics(settings: DashboardSettings) -> list[Wanted]:
    usual = DashboardSettings()
    return [
        Wanted(settings.analyses_topic, must_exist=settings.analyses_topic != usual.analyses_topic),
        Wanted(settings.alerts_topic, must_exist=settings.alerts_topic != usual.alerts_topic),
    ]


@asynccontextmanager
async def _in_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    try:
        async with asyncio.TaskGroup() as tasks:
            task = tasks.create_task(work)
            yield
            task.cancel()
    except ExceptionGroup as group:
        raise group.exceptions[0] from None
