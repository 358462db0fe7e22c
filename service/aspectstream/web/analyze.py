"""`POST /analyze`: a review gives its analysis, and an array of reviews an array of analyses."""

import asyncio
import logging
from concurrent.futures import Executor
from typing import Any

import msgspec
from aiohttp import web

from aspectstream.analyzer import REVIEWS_AT_ONCE
from aspectstream.domains import Domains
from aspectstream.errors import InvalidReview
from aspectstream.events import Analysis, Review
from aspectstream.intake import Intake
from aspectstream.intake.payload import decode_json
from aspectstream.kafka.failures import CannotContinue
from aspectstream.settings import FieldMapping, Limits
from aspectstream.web.answers import error_object, json_response, refusal
from aspectstream.web.settings import DashboardSettings
from aspectstream.worker.isolation import ANALYSIS_FAILED, Isolation

log = logging.getLogger(__name__)

# How many requests of the largest size may wait for the analyzer.
MAX_WAITING = 16
_READ_SECONDS = 60


class AnalyzeEndpoint:
    def __init__(
        self, settings: DashboardSettings, domains: Domains, mapping: FieldMapping, limits: Limits, thread: Executor
    ) -> None:
        self._settings = settings
        self._isolation = Isolation(domains.analyze_batch)
        self._limits = limits
        self._mapped_intake = Intake(mapping, limits)
        self._standard_intake = Intake(limits=limits)
        self._thread = thread
        self._waiting_bytes = 0

    async def handle(self, request: web.Request) -> web.Response:
        most = self._settings.max_request_bytes
        if (request.content_length or 0) > most:
            return self._too_large()
        size = most if "Content-Encoding" in request.headers else request.content_length or most
        if self._waiting_bytes + size > MAX_WAITING * most:
            return refusal(503, "busy", "too many requests are waiting; try again", {"Retry-After": "1"})
        # The page's box does not know how the operator's own reviews are shaped.
        intake = self._standard_intake if request.query.get("fields") == "standard" else self._mapped_intake
        self._waiting_bytes += size
        try:
            return await self._answer(await asyncio.wait_for(request.read(), _READ_SECONDS), intake)
        except web.HTTPRequestEntityTooLarge:
            return self._too_large()
        except web.RequestPayloadError:
            return refusal(400, "invalid_body", "the body is cut short, or is not in its Content-Encoding")
        except TimeoutError:
            return refusal(408, "timeout", f"the body did not arrive within {_READ_SECONDS} s")
        except InvalidReview as error:
            return refusal(_status_of(error.reason), error.reason, str(error))
        except CannotContinue as error:
            log.error("Cannot analyze: %s", error)
            return refusal(500, "model_broken", "the model fails on every review; the server's log says why")
        finally:
            self._waiting_bytes -= size

    async def _answer(self, body: bytes, intake: Intake) -> web.Response:
        run = asyncio.get_running_loop().run_in_executor
        is_batch, reviews = await run(self._thread, self._read, body, intake)
        results = []
        # In parts, so that other requests take their turns in between.
        for start in range(0, len(reviews), REVIEWS_AT_ONCE):
            results += await run(self._thread, self._analyze, reviews[start : start + REVIEWS_AT_ONCE])
        if not is_batch and isinstance(results[0], InvalidReview):
            raise results[0]
        return json_response(await run(self._thread, _encode, results if is_batch else results[0]))

    def _read(self, body: bytes, intake: Intake) -> tuple[bool, list[Review | InvalidReview]]:
        # The array is one level more than a review has.
        content = decode_json(body, "the body", self._limits.max_depth + 1)
        rows = content if isinstance(content, list) else [content]
        if len(rows) > (most := self._settings.max_request_reviews):
            message = f"the batch has {len(rows)} reviews; the limit is {most} (--max-request-reviews)"
            raise InvalidReview("batch_too_large", message)
        return rows is content, [_review(row, intake) for row in rows]

    def _analyze(self, reviews: list[Review | InvalidReview]) -> list[Analysis | InvalidReview]:
        analyses = iter(self._isolation.analyze([each for each in reviews if isinstance(each, Review)]))
        return [next(analyses) if isinstance(each, Review) else each for each in reviews]

    def _too_large(self) -> web.Response:
        message = f"the body is over {self._settings.max_request_bytes} bytes (--max-request-bytes)"
        return refusal(413, "body_too_large", message)


def _status_of(reason: str) -> int:
    if reason == ANALYSIS_FAILED:
        return 500
    return 413 if reason.endswith(("_long", "_large")) else 400


def _review(row: Any, intake: Intake) -> Review | InvalidReview:
    try:
        return intake.from_row(row)
    except InvalidReview as error:
        return error


def _encode(results: object) -> bytes:
    return msgspec.json.encode(results, enc_hook=lambda error: error_object(error.reason, str(error)))
