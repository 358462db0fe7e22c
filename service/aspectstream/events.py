"""The public events. The JSON Schemas and the AsyncAPI file are generated from these types."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

SCHEMA_VERSION = 1

Polarity = Literal["positive", "negative", "neutral"]
POLARITIES: tuple[Polarity, ...] = ("positive", "negative", "neutral")
Status = Literal["analyzed", "empty", "deleted", "unsupported_language"]
Decider = Literal["ontology", "classifier", "user_rule"]
TextField = Literal["title", "text"]
AlertKind = Literal["spike", "critical"]
AlertState = Literal["firing", "resolved"]
Resolution = Literal["recovered", "new_usual", "withdrawn"]

_Version = Annotated[int, Meta(description="Rises when a field is removed or changes meaning, not when one is added.")]
_Entity = Annotated[str | None, Meta(description="What is reviewed: a branch, a product.")]
_Rating = Annotated[int | float | None, Meta(description="The review's rating. Passed through, never used to decide.")]
_Meta = Annotated[dict[str, Any] | None, Meta(description="Any object. Passed through, never used to decide.")]
_Backfill = Annotated[bool, Meta(description="History: it teaches baselines and pages nobody.")]


class Review(Struct, kw_only=True, omit_defaults=True):
    """What a customer wrote. The same `id` again is an edit."""

    text: Annotated[str | None, Meta(description="The review. Null or blank gives the status `empty`.")]
    title: Annotated[str | None, Meta(description="Read as well, as sentences of its own.")] = None
    id: Annotated[str | None, Meta(description="The same id again is an edit of that review.")] = None
    entity: _Entity = None
    domain: Annotated[str | None, Meta(description="Which model reads the review.")] = None
    time: Annotated[
        datetime | None, Meta(description="When it was written: ISO 8601, or epoch seconds or milliseconds.")
    ] = None
    rating: _Rating = None
    meta: _Meta = None
    backfill: _Backfill = False
    deleted: Annotated[bool, Meta(description="The review was withdrawn. It then needs no text.")] = False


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
    """A sentence of the title or the text. Offsets count code points in that field, as it was sent."""

    field: TextField
    text: str
    start: int
    end: int


_OpinionId = Annotated[str, Meta(description="A hash of review id, revision, place, aspect and polarity.")]
_Aspect = Annotated[str, Meta(description="What is judged, as the domain's model names it.")]
_Theme = Annotated[str, Meta(description="The broad group that the aspect belongs to.")]
_Confidence = Annotated[float, Meta(description="The calibrated chance, from 0 to 1, that the opinion is right.")]
_Implicit = Annotated[bool, Meta(description="No words name the opinion's target.")]
_Targets = Annotated[list[Span], Meta(description="The words that name what is judged.")]
_Evidence = Annotated[list[Evidence], Meta(description="The words that decided it.")]


class Opinion(Struct, kw_only=True):
    """One aspect with one polarity in one sentence."""

    id: _OpinionId
    aspect: _Aspect
    theme: _Theme
    polarity: Polarity
    confidence: _Confidence
    implicit: _Implicit
    decided_by: Decider
    sentence: SentenceSpan
    targets: _Targets
    evidence: _Evidence


class AspectVerdict(Struct):
    """What a whole review says of an aspect. Positive with negative is mixed, and neutral yields to either."""

    aspect: _Aspect
    polarity: Literal["positive", "negative", "neutral", "mixed"]


class Critical(Struct):
    """Something that needs a person at once."""

    concept: str
    sentence: SentenceSpan
    evidence: _Evidence


class Source(Struct):
    """The input record of a review."""

    topic: str
    partition: int
    offset: int


class ReviewFields(Struct, kw_only=True):
    """What every result repeats of its review."""

    schema_version: _Version = SCHEMA_VERSION
    review_id: Annotated[str, Meta(description="The review's id, or one made from its record or row.")]
    revision: Annotated[str, Meta(description="A hash of title, text and `model`.")]
    entity: _Entity = None
    domain: Annotated[str, Meta(description="The domain whose model read the review.")]
    time: Annotated[datetime | None, Meta(description="When the review was written, in UTC.")] = None
    received_at: Annotated[datetime | None, Meta(description="The input record's timestamp; null off Kafka.")] = None
    analyzed_at: Annotated[datetime | None, Meta(description="When the worker analyzed it; null off Kafka.")] = None
    source: Source | None = None
    backfill: _Backfill = False
    rating: _Rating = None
    meta: _Meta = None
    model: Annotated[str, Meta(description="Domain, engine, and a hash of the weights and every ontology in use.")]


class Analysis(ReviewFields, kw_only=True):
    """Everything found in one review. The last one of a `review_id` replaces the others."""

    status: Status
    aspects: list[AspectVerdict] = []
    critical: list[Critical] = []
    opinions: list[Opinion] = []


class OpinionEvent(ReviewFields, kw_only=True):
    """One opinion, with the fields of its review beside its own."""

    id: _OpinionId
    aspect: _Aspect
    theme: _Theme
    polarity: Polarity
    confidence: _Confidence
    implicit: _Implicit
    decided_by: Decider
    sentence: SentenceSpan
    targets: _Targets
    evidence: _Evidence


def opinion_events(analysis: Analysis) -> list[OpinionEvent]:
    review_fields = {name: getattr(analysis, name) for name in ReviewFields.__struct_fields__}
    return [OpinionEvent(**review_fields, **asdict(opinion)) for opinion in analysis.opinions]


class AlertExample(Struct, kw_only=True):
    """A sentence that shows what an alert is about."""

    review_id: str
    aspect: str | None = None
    text: str
    meta: _Meta = None


class Alert(Struct, kw_only=True):
    """Complaints about one theme of an entity have risen, or one review needs a person at once."""

    schema_version: _Version = SCHEMA_VERSION
    id: Annotated[str, Meta(description="The same from firing to resolved.")]
    kind: AlertKind
    state: AlertState
    domain: str
    entity: _Entity = None
    theme: Annotated[str | None, Meta(description="The theme that is complained of.")] = None
    concept: Annotated[str | None, Meta(description="The ontology concept of a critical alert.")] = None
    time: Annotated[datetime, Meta(description="The time of the review that set it off, else its `received_at`.")]
    reviews: Annotated[int | None, Meta(description="How many reviews the alert rests on.")] = None
    complaint_share: Annotated[float | None, Meta(description="The share of them that complain of the theme.")] = None
    usual_share: Annotated[float | None, Meta(description="That share in ordinary times.")] = None
    examples: list[AlertExample] = []
    summary: Annotated[str, Meta(description="The alert in one sentence.")] = ""
    resolution: Annotated[
        Resolution | None,
        Meta(description="Why it ended: complaints fell back, became the new usual, or were edited or deleted."),
    ] = None
    resolved_at: Annotated[datetime | None, Meta(description="The time of the review that ended it.")] = None
