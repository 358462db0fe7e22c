"""Serves /metrics, /healthz and /readyz."""

import logging
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CollectorRegistry, ProcessCollector, disable_created_metrics
from prometheus_client.aiohttp import make_aiohttp_handler

from aspectstream.errors import UserError
from aspectstream.kafka.health import Health
from aspectstream.kafka.settings import MetricsSettings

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
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.metrics_host, settings.metrics_port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            address = f"{settings.metrics_host}:{settings.metrics_port}"
            raise UserError(f"cannot serve metrics on {address}: {cause}; see --metrics-port") from None
        log.info("Metrics are at http://%s:%s/metrics", *runner.addresses[0][:2])
        yield
    finally:
        await runner.cleanup()


def _probe(passes: Callable[[], bool], complaint: str) -> Handler:
    async def answer(request: web.Request) -> web.Response:
        return web.Response(text="ok\n") if passes() else web.Response(text=f"{complaint}\n", status=503)

    return answer
