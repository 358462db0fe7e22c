"""The public events. The JSON Schemas and the AsyncAPI file are generated from these types."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

SCHEMA_VERSION = 1

Polarity = Literal["positive", "negative", "neutral"]
POLARITIES: tuple[Polarity, ...] = ("positive", "negative", "neutral")
Status = Literal["analyzed", "empty", "deleted", "unsupported_language"]
Decider = Literal["ontology", "classifier", "user_rule"]
TextField = Literal["title", "text"]


class Review(Struct, kw_only=True, omit_defaults=True):
    """What a customer wrote. The same `id` again is an edit."""

    text: str | None
    title: str | None = None
    id: str | None = None
    entity: str | None = None
    domain: str | None = None
    time: datetime | None = None
    rating: int | float | None = None
    meta: dict[str, Any] | None = None
    backfill: bool = False
    deleted: bool = False


class Span(Struct):
    """Words of a review. Offsets count code points in the sentence's field, as it was sent."""

    text: str
    start: int
    end: int


class Evidence(Span):
    """Words that decided a polarity, with their ontology concept if they have one."""

    concept: str | None = None
    negated: bool = False


class SentenceSpan(Struct):
    """A sentence of the title or the text."""

    field: TextField
    text: str
    start: int
    end: int


class Opinion(Struct, kw_only=True):
    """One aspect with one polarity in one sentence."""

    id: str
    aspect: str
    theme: str
    polarity: Polarity
    confidence: float
    implicit: bool
    decided_by: Decider
    sentence: SentenceSpan
    targets: list[Span]
    evidence: list[Evidence]


class AspectVerdict(Struct):
    """What a whole review says of an aspect."""

    aspect: str
    polarity: Literal["positive", "negative", "neutral", "mixed"]


class Critical(Struct):
    """Something that needs a person at once."""

    concept: str
    sentence: SentenceSpan
    evidence: list[Evidence]


class Source(Struct):
    """The input record of a review."""

    topic: str
    partition: int
    offset: int


class ReviewFields(Struct, kw_only=True):
    """What every result repeats of its review."""

    schema_version: int = SCHEMA_VERSION
    review_id: str
    revision: str
    entity: str | None = None
    domain: str
    time: datetime | None = None
    received_at: datetime | None = None
    analyzed_at: datetime | None = None
    source: Source | None = None
    backfill: bool = False
    rating: int | float | None = None
    meta: dict[str, Any] | None = None
    model: str


class Analysis(ReviewFields, kw_only=True):
    """Everything found in one review. The last one of a `review_id` replaces the others."""

    status: Status
    aspects: list[AspectVerdict] = []
    critical: list[Critical] = []
    opinions: list[Opinion] = []
