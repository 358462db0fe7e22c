"""The sentences behind a number: the reviews that it counts, newest first."""

from msgspec import Struct

from aspectstream.events import Analysis, Critical, Opinion
from aspectstream.web.filters import IN_PERIOD, OF_ENTITY, Filters
from aspectstream.web.review_store import KINDS, WHOLE_REVIEW, Kind, ReviewStore, unpack

PAGE_SIZE = 20


class Quoted(Struct, kw_only=True):
    """A review, with only the findings that were asked for."""

    review_id: str
    domain: str
    entity: str | None
    time: int
    rating: int | float | None
    findings: list[Opinion] | list[Critical]


class Sentences(Struct, kw_only=True):
    """`counts` has the number of reviews of each kind, and `older` the `before` filter of the next page."""

    counts: dict[Kind, int]
    reviews: list[Quoted]
    older: str | None


def quote(store: ReviewStore, filters: Filters) -> Sentences:
    values = filters.parameters() | {"whole": WHOLE_REVIEW, "theme": filters.theme or WHOLE_REVIEW}
    sums = ", ".join(f"count(*) FILTER (WHERE {_has(kind)})" for kind in KINDS)
    query = f"SELECT {sums} FROM tallies WHERE {IN_PERIOD} AND {OF_ENTITY} AND theme IN (:whole, :theme)"
    counts = dict(zip(KINDS, store.database.execute(query, values).fetchone(), strict=True))

    values["time"], values["key"] = map(int, filters.before.split("_")) if filters.before else (values["until"], 0)
    query = f"""
        SELECT time, key, (SELECT analysis FROM reviews WHERE reviews.key = tallies.key) FROM tallies
        WHERE {IN_PERIOD} AND {OF_ENTITY} AND {_has(filters.kind)} AND (time, key) < (:time, :key)
        ORDER BY time DESC, key DESC LIMIT {PAGE_SIZE + 1}"""
    rows = store.database.execute(query, values).fetchall()
    page = rows[:PAGE_SIZE]
    return Sentences(
        counts=counts,
        reviews=[_quoted(unpack(analysis), time, filters) for time, _, analysis in page],
        older="{}_{}".format(*page[-1][:2]) if len(rows) > PAGE_SIZE else None,
    )


def findings(analysis: Analysis, kind: Kind, theme: str | None) -> list[Opinion] | list[Critical]:
    if kind == "critical":
        return analysis.critical
    return [each for each in analysis.opinions if each.polarity == kind and (not theme or each.theme == theme)]


def _has(kind: Kind) -> str:
    """A critical finding has no theme, so no choice of theme hides it."""
    return f"{kind} AND theme = {':whole' if kind == 'critical' else ':theme'}"


def _quoted(analysis: Analysis, time: int, filters: Filters) -> Quoted:
    return Quoted(
        review_id=analysis.review_id,
        domain=analysis.domain,
        entity=analysis.entity,
        time=time,
        rating=analysis.rating,
        findings=findings(analysis, filters.kind, filters.theme),
    )
