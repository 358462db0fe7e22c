"""Complaints over time, in bars that start on the viewer's hours, days or Mondays."""

from msgspec import Struct

from aspectstream.web.filters import DAY, HOUR, IN_PERIOD, MINUTE, OF_ENTITY, Filters
from aspectstream.web.review_store import WHOLE_REVIEW, ReviewStore

MAX_BARS = 40

_WEEK = 7 * DAY
_STEPS = (MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, DAY, _WEEK)
_A_MONDAY = 4 * DAY


class Bar(Struct, kw_only=True):
    since: int
    until: int
    reviews: int = 0
    complaints: int = 0


class Timeline(Struct, kw_only=True):
    step: int
    bars: list[Bar]


def chart(store: ReviewStore, filters: Filters, since: int, until: int) -> Timeline:
    """`since` and `until` are where the chart starts and ends if the filters leave that open."""
    since = since if filters.since is None else filters.since
    until = until if filters.until is None else filters.until
    step = _step(until - since)
    origin = _A_MONDAY - filters.utc_offset * MINUTE
    first = since - (since - origin) % step
    values = filters.parameters()
    bars = [
        Bar(since=max(start, values["since"]), until=min(start + step, values["until"]))
        for start in range(first, until if since < until else first, step)
    ]
    query = f"""
        SELECT (time - :first) / :step AS bar, sum(theme = :whole), sum(theme = :theme AND negative) FROM tallies
        WHERE {IN_PERIOD} AND {OF_ENTITY} AND theme IN (:whole, :theme) GROUP BY bar"""
    values |= {"first": first, "step": step, "whole": WHOLE_REVIEW, "theme": filters.theme or WHOLE_REVIEW}
    for number, reviews, complaints in store.database.execute(query, values):
        bars[number].reviews, bars[number].complaints = reviews, complaints
    return Timeline(step=step, bars=bars)


def _step(length: int) -> int:
    # One bar is kept spare, because the first may start early.
    shortest = -(-length // (MAX_BARS - 1))
    return next((step for step in _STEPS if step >= shortest), -(-shortest // _WEEK) * _WEEK)
