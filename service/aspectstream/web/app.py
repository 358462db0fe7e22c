"""The dashboard's routes."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from aspectstream.errors import UserError
from aspectstream.web.access import HEADERS, Access
from aspectstream.web.analyze import AnalyzeEndpoint
from aspectstream.web.answers import json_response, refusal
from aspectstream.web.filters import Filters
from aspectstream.web.settings import DashboardSettings

_PAGE = Path(__file__).parent / "page"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# They tell nothing of any review, and an orchestrator has no password.
_PROBES = ("/healthz", "/readyz")


def make_app(
    settings: DashboardSettings,
    access: Access,
    analyze: AnalyzeEndpoint,
    view: Callable[[Filters], Awaitable[bytes]],
    is_loaded: Callable[[], bool],
) -> web.Application:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        refused = None if request.path in _PROBES else access.refuse(request)
        return await handler(request) if refused is None else refused

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)

    async def show_view(request: web.Request) -> web.Response:
        try:
            filters = Filters.from_query(request.query)
        except UserError as error:
            return refusal(400, "invalid_filter", str(error))
        return json_response(await view(filters))

    async def show_health(request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def show_readiness(request: web.Request) -> web.Response:
        """Ready also while Kafka is away: the page then says so, which a closed door would not."""
        return web.Response(text="ok\n") if is_loaded() else web.Response(text="loading\n", status=503)

    app = web.Application(middlewares=[guard], client_max_size=settings.max_request_bytes)
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/api/view", show_view)
    app.router.add_post("/analyze", analyze.handle)
    app.router.add_get("/healthz", show_health)
    app.router.add_get("/readyz", show_readiness)
    for path in _PAGE.iterdir():
        if path.suffix in _TYPES:
            app.router.add_get("/" if path.name == "index.html" else f"/{path.name}", _file(path))
    return app


def _file(path: Path) -> Handler:
    content = path.read_bytes()

    async def answer(request: web.Request) -> web.Response:
        return web.Response(body=content, content_type=_TYPES[path.suffix], charset="utf-8")

    return answer
