"""Serves /metrics, /healthz and /readyz."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CollectorRegistry, ProcessCollector, disable_created_metrics
from prometheus_client.aiohttp import make_aiohttp_handler

from aspectstream.kafka.health import Health
from aspectstream.kafka.settings import MetricsSettings
from aspectstream.listening import listening

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving_probes(settings: MetricsSettings, registry: CollectorRegistry, health: Health) -> AsyncIterator[None]:
    """Adds the lag and the process's own metrics to the registry."""
    disable_created_metrics()
    registry.register(health)
    ProcessCollector(registry=registry)
    app = web.Application()
    app.router.add_get("/metrics", make_aiohttp_handler(registry))
    app.router.add_get("/healthz", _probe(lambda: health.live, "no progress"))
    app.router.add_get("/readyz", _probe(lambda: health.ready, "not in the consumer group"))
    async with listening(app, settings.metrics_host, settings.metrics_port, "--metrics-port") as url:
        log.info("Metrics are at %s/metrics", url)
        yield


def _probe(passes: Callable[[], bool], complaint: str) -> Handler:
    async def answer(request: web.Request) -> web.Response:
        return web.Response(text="ok\n") if passes() else web.Response(text=f"{complaint}\n", status=503)

    return answer
