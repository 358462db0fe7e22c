"""Entities by theme: of each one's reviews, how many complain."""

from msgspec import Struct

from aspectstream.web.filters import IN_PERIOD, OF_DOMAIN, OF_ENTITY, Filters
from aspectstream.web.review_store import WHOLE_REVIEW, ReviewStore

MAX_ROWS = 30
MAX_THEMES = 24


class Row(Struct, kw_only=True):
    """`complaints` counts reviews with any complaint, and `themes` those with one about each theme."""

    domain: str | None = None
    entity: str | None = None
    reviews: int = 0
    complaints: int = 0
    themes: dict[str, int] = {}


class Table(Struct, kw_only=True):
    """`rows` are those with most complaints, of the `entities` that match. `total` is of all, matching or not.

    `domains` has the total of each domain, with only the themes that its reviews judge.
    """

    themes: list[str]
    total: Row
    domains: list[Row]
    rows: list[Row]
    entities: int


def tabulate(store: ReviewStore, filters: Filters) -> Table:
    values = filters.parameters() | {"whole": WHOLE_REVIEW, "search": filters.search}
    total, domains = _totals(store, values)
    rows, entities = _rows(store, values)
    _fill_themes(store, values, rows)
    # By name, so that columns keep their places while the numbers change.
    return Table(themes=sorted(total.themes), total=total, domains=domains, rows=rows, entities=entities)


def _totals(store: ReviewStore, values: dict[str, object]) -> tuple[Row, list[Row]]:
    """Of all domains together, and of each. Only the most judged themes are kept."""
    query = f"""
        SELECT domain, theme, count(*), sum(negative) FROM tallies WHERE {IN_PERIOD} AND {OF_DOMAIN}
        GROUP BY theme, domain ORDER BY sum(count(*)) OVER (PARTITION BY theme) DESC, theme"""
    total = Row()
    domains: dict[str, Row] = {}
    for domain, theme, reviews, complaints in store.database.execute(query, values):
        for row in (total, domains.setdefault(domain, Row(domain=domain))):
            if theme == WHOLE_REVIEW:
                row.reviews += reviews
                row.complaints += complaints
            elif theme in total.themes or len(total.themes) < MAX_THEMES:
                row.themes[theme] = row.themes.get(theme, 0) + complaints
    return total, [domains[name] for name in sorted(domains)]


def _rows(store: ReviewStore, values: dict[str, object]) -> tuple[list[Row], int]:
    query = f"""
        SELECT domain, entity, count(*), sum(negative), count(*) OVER () FROM tallies
        WHERE {IN_PERIOD} AND {OF_ENTITY} AND theme = :whole AND (:search = '' OR instr(lower(entity), lower(:search)))
        GROUP BY domain, entity ORDER BY sum(negative) DESC, entity, domain LIMIT {MAX_ROWS}"""
    found = store.database.execute(query, values).fetchall()
    rows = [
        Row(domain=domain, entity=entity, reviews=reviews, complaints=complaints)
        for domain, entity, reviews, complaints, _ in found
    ]
    return rows, found[0][-1] if found else 0


def _fill_themes(store: ReviewStore, values: dict[str, object], rows: list[Row]) -> None:
    by_name = {(row.domain, row.entity): row for row in rows}
    entities = {f"entity{number}": row.entity for number, row in enumerate(rows)}
    query = f"""
        SELECT domain, entity, theme, count(*) FROM tallies
        WHERE {IN_PERIOD} AND negative AND theme != :whole AND entity IN ({", ".join(f":{name}" for name in entities)})
        GROUP BY domain, entity, theme"""
    for domain, entity, theme, complaints in store.database.execute(query, values | entities):
        if row := by_name.get((domain, entity)):
            row.themes[theme] = complaints
