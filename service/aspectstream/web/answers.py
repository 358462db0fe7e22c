"""JSON answers, and the one shape of their errors."""

from collections.abc import Mapping
from typing import Any

import msgspec
from aiohttp import web


def error_object(reason: str, message: str) -> dict[str, Any]:
    return {"error": {"reason": reason, "message": message}}


def refusal(status: int, reason: str, message: str, headers: Mapping[str, str] | None = None) -> web.Response:
    return json_response(msgspec.json.encode(error_object(reason, message)), status, headers)


def json_response(body: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.Response(body=body, status=status, headers=headers, content_type="application/json", charset="utf-8")
