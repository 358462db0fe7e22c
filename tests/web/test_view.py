import random
from datetime import timedelta

import pytest

from aspectstream.errors import UserError
from aspectstream.web.alert_cards import Count
from aspectstream.web.database import to_milliseconds
from aspectstream.web.filters import DAY, HOUR, Filters
from aspectstream.web.sentences import PAGE_SIZE
from aspectstream.web.table import MAX_ROWS
from aspectstream.web.timeline import MAX_BARS
from aspectstream.web.view import MAX_CHOICES
from tests.web.events import NOON, alert, analysis, critical, opinion
from tests.web.test_store import NOW, filled, sentences, view


def all_pages(store, **filters):
    found, before = [], None
    while True:
        page = view(store, before=before, **filters).sentences
        found += [review.review_id for review in page.reviews]
        if not (before := page.older):
            return found


def test_every_number_is_the_count_of_the_reviews_behind_it():
    chance = random.Random(1)
    events = [
        analysis(
            str(number),
            *(opinion(chance.choice(["food", "service"]), chance.choice(["negative", "positive"])) for _ in range(3)),
            entity=chance.choice(["A", "B", None]),
            time=NOON - timedelta(days=chance.randrange(12)),
        )
        for number in range(200)
    ]
    store = filled(*events)

    def expected(entity, theme, since, until=NOW + 1):
        return sorted(
            event.review_id
            for event in events
            if entity in (None, event.entity or "")
            and since <= to_milliseconds(event.time) < until
            and any(each.polarity == "negative" and theme in (None, each.theme) for each in event.opinions)
        )

    table = view(store, period="7d").table
    assert len(table.rows) == 3
    for row in [table.total, *table.rows]:
        for theme, count in [(None, row.complaints), *row.themes.items()]:
            behind = sorted(all_pages(store, period="7d", entity=row.entity, theme=theme))
            assert behind == expected(row.entity, theme, NOW - 7 * DAY)
            assert len(behind) == count > 0
    assert table.total.complaints > 2 * PAGE_SIZE
    bars = view(store, entity="A", theme="food").timeline.bars
    assert [bar.complaints for bar in bars] == [len(expected("A", "food", bar.since, bar.until)) for bar in bars]
    assert sum(bar.reviews for bar in bars) == sum(event.entity == "A" for event in events)


def test_sentences_are_those_of_the_chosen_kind_and_theme():
    opinions = [opinion("food", "positive", "Tasty."), opinion("food", text="Cold."), opinion(text="Rude.")]
    store = filled(analysis("r", *opinions, critical=[critical("Ill.", "Ill")]))
    assert sentences(store) == ["Cold.", "Rude."]
    assert sentences(store, theme="food") == ["Cold."]
    assert sentences(store, theme="food", kind="positive") == ["Tasty."]
    assert sentences(store, theme="food", kind="critical") == ["Ill."]
    assert view(store, theme="service").sentences.counts == {"negative": 1, "positive": 0, "neutral": 0, "critical": 1}


def test_an_entity_of_two_domains_has_a_row_in_each():
    store = filled(analysis("a", opinion()), analysis("b", opinion("rooms"), domain="hotels"))
    rows = view(store).table.rows
    assert [(row.domain, row.themes) for row in rows] == [("hotels", {"rooms": 1}), ("restaurants", {"service": 1})]
    assert view(store, domain="hotels").table.themes == ["rooms"]


def test_a_theme_of_two_domains_has_a_total_in_each_even_beside_many_newer_entities():
    crowd = [analysis(f"r{each}", opinion(), entity=f"Branch {each}") for each in range(MAX_CHOICES)]
    stay = analysis("h", opinion(polarity="positive"), opinion("rooms"), domain="hotels", time=NOON - timedelta(days=1))
    shown = view(filled(stay, *crowd))
    assert shown.domains == ["hotels", "restaurants"]
    assert [(row.reviews, row.themes) for row in shown.table.domains] == [
        (1, {"service": 0, "rooms": 1}),
        (MAX_CHOICES, {"service": MAX_CHOICES}),
    ]


def test_a_long_table_has_the_worst_entities_and_finds_any_by_name():
    events = [analysis(str(number), opinion(), entity=f"Branch {number}") for number in range(100)]
    store = filled(*events, analysis("again", opinion(), entity="Branch 77"), analysis("calm", entity="100% Calm"))
    table = view(store).table
    assert (len(table.rows), table.entities, table.rows[0].entity) == (MAX_ROWS, 101, "Branch 77")
    assert [row.entity for row in view(store, search="% calm").table.rows] == ["100% Calm"]


def test_no_theme_or_period_hides_a_firing_alert():
    store = filled(alert())
    assert view(store, NOW + 9 * DAY, theme="food", period="1h").firing.count == 1
    assert view(store, entity="Another").firing.count == 0


def test_an_alert_carries_the_findings_of_its_sentences():
    quoted = opinion(text="Rude waiter.", evidence="Rude")
    store = filled(analysis("r", opinion(text="Slow."), quoted), alert(quoting={"r": "Rude waiter."}))
    assert view(store).firing.newest[0].findings == [quoted]


def test_days_start_at_the_viewers_midnight():
    store = filled(analysis("r", opinion()))
    timeline = view(store, period="30d", utc_offset=330).timeline
    assert timeline.step == DAY
    assert timeline.bars[-1].since == NOW - 12 * HOUR - 330 * 60_000


@pytest.mark.parametrize(
    "filters",
    [{}, {"period": "1h"}, {"since": -8 * 10**15, "until": 8 * 10**15}, {"since": NOW, "until": 0}, {"until": 0}],
)
def test_any_period_has_a_bounded_chart_that_counts_all_its_reviews(filters):
    store = filled(analysis("ancient", time=NOON.replace(year=1)), analysis("new"))
    shown = view(store, **filters)
    assert len(shown.timeline.bars) <= MAX_BARS
    assert sum(bar.reviews for bar in shown.timeline.bars) == shown.table.total.reviews


@pytest.mark.parametrize("query", [{"period": "ever"}, {"since": "9" * 30}, {"before": "1_x"}, {"kind": "1 OR 1"}])
def test_an_invalid_filter_is_named(query):
    with pytest.raises(UserError, match=next(iter(query))):
        Filters.from_query(query)


def test_a_firing_spike_counts_its_entitys_later_reviews():
    store = filled(
        analysis("before", opinion(), time=NOON - timedelta(hours=2)),
        analysis("complaint", opinion(), opinion(text="Twice.")),
        analysis("other theme", opinion("food")),
        analysis("other entity", opinion(), entity=None),
        alert("a", time=NOON - timedelta(hours=2)),
        alert("b", time=NOON - timedelta(hours=3), entity=None, theme="food"),
    )
    assert [card.since_then for card in view(store).firing.newest] == [Count(2, 1), Count(1, 0)]
