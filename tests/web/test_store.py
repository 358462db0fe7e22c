import random
from datetime import timedelta

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectstream.events import Source
from aspectstream.web.database import to_milliseconds
from aspectstream.web.filters import DAY, HOUR, Filters
from aspectstream.web.store import Store
from aspectstream.web.view import FeedStatus, build_view
from tests.web.events import NOON, alert, analysis, opinion

NOW = to_milliseconds(NOON)
MINUTE = timedelta(minutes=1)


def filled(*events, max_bytes=10_000_000):
    store = Store(max_bytes)
    for event in events:
        store.add(event, NOW)
    return store


def view(store, now=NOW, **filters):
    return build_view(store, Filters(**filters), FeedStatus("live"), now)


def sentences(store, **filters):
    return [each.sentence.text for review in view(store, **filters).sentences.reviews for each in review.findings]


def examples(store):
    return [example.text for shown in view(store).firing.newest for example in shown.alert.examples]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ({"source": Source("reviews", 0, 9)}, {"received_at": NOON + MINUTE, "source": Source("reviews", 1, 2)}),
        ({"source": Source("reviews", 0, 1), "analyzed_at": NOON + MINUTE}, {"source": Source("reviews", 0, 2)}),
        ({"analyzed_at": NOON}, {"analyzed_at": NOON + MINUTE}),
    ],
    ids=["received_at", "offset", "analyzed_at"],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_last_analysis_of_a_review_wins_in_any_order(earlier, later, order):
    events = [analysis("r", opinion(text="Old."), **earlier), analysis("r", opinion("food", text="New."), **later)]
    store = filled(*events[::order])
    assert sentences(store) == ["New."]
    assert view(store).table.total.themes == {"food": 1}


def test_an_edit_moves_a_review_to_its_new_entity():
    store = filled(analysis("r", opinion()), analysis("r", opinion(), entity="Other", received_at=NOON + MINUTE))
    assert [(row.entity, row.reviews) for row in view(store).table.rows] == [("Other", 1)]


@pytest.mark.parametrize("order", [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]])
def test_a_withdrawn_review_leaves_the_page_and_its_alerts_in_any_order(order):
    events = [
        analysis("r", opinion(text="Private.")),
        alert(quoting={"r": "Private.", "other": "Stays."}),
        analysis("r", status="deleted", entity=None, received_at=NOON + MINUTE),
    ]
    store = filled(*(events[at] for at in order))
    assert b"Private" not in msgspec.json.encode(view(store))
    assert examples(store) == ["Stays."]
    assert view(store).table.total.reviews == 0


def test_a_deletion_read_again_does_not_touch_a_review_posted_anew():
    deletion = analysis("r", status="deleted")
    anew = analysis("r", opinion(text="Back."), received_at=NOON + MINUTE)
    store = filled(deletion, anew, alert(quoting={"r": "Back."}), deletion)
    assert sentences(store) == examples(store) == ["Back."]


@pytest.mark.parametrize("order", [1, -1])
def test_a_resolved_spike_is_over_in_any_order(order):
    shown = view(filled(*[alert(), alert(state="resolved")][::order]))
    assert (shown.firing.count, shown.earlier.count) == (0, 1)


def test_only_analyzed_reviews_count():
    store = filled(analysis("a"), analysis("b", status="empty"), analysis("c", status="unsupported_language"))
    assert view(store).table.total.reviews == 1


def test_a_review_from_the_future_lies_at_its_arrival():
    store = filled(analysis("r", opinion(), time=NOON.replace(year=9999)))
    assert view(store).coverage.newest == NOW


def test_a_full_store_keeps_one_whole_period_within_its_bytes():
    chance = random.Random(0)
    ages = chance.sample(range(1500), 1500)
    store = filled(max_bytes=1_000_000)
    for age in ages:
        store.add(analysis(str(age), opinion(text=chance.randbytes(600).hex()), time=NOON - age * MINUTE), NOW)
        assert store.reviews.database.used_bytes + store.alerts.database.used_bytes <= 1_000_000
    shown = view(store)
    held = shown.table.total.reviews
    assert 300 < held < 1000
    assert shown.coverage.trimmed
    assert (shown.coverage.oldest, shown.coverage.newest) == (to_milliseconds(NOON - (held - 1) * MINUTE), NOW)
    # Freed pages are used again, so the whole database is no larger either.
    assert len(store.reviews.database.serialize()) <= 1_000_000


def test_a_full_store_of_reviews_with_one_time_keeps_the_last_to_arrive():
    chance = random.Random(0)
    events = [analysis(str(number), opinion(text=chance.randbytes(5000).hex())) for number in range(300)]
    store = filled(*events, max_bytes=1_000_000)
    assert view(store).sentences.reviews[0].review_id == "299"
    assert 50 < view(store).table.total.reviews < 300


def test_a_flood_of_alerts_stays_within_its_bytes_and_spares_firing_spikes():
    flood = [alert(str(number), {"r": "x" * 500}, kind="critical", entity="Flood") for number in range(1000)]
    store = filled(alert("spike"), *flood, max_bytes=1_000_000)
    assert store.alerts.database.used_bytes <= 125_000
    assert [shown.alert.id for shown in view(store, entity="Harbour Grill").firing.newest] == ["spike"]


def test_a_spike_fires_until_it_is_resolved_and_a_critical_alert_for_a_day():
    def ids(now):
        shown = view(store, now)
        return [[each.alert.id for each in part.newest] for part in (shown.firing, shown.earlier)]

    store = filled(alert("spike"), alert("critical", kind="critical"), alert("over"), alert("over", state="resolved"))
    assert ids(NOW + DAY - HOUR) == [["critical", "spike"], ["over"]]
    assert ids(NOW + DAY + HOUR) == [["spike"], ["critical", "over"]]


_ANALYSES = st.lists(
    st.tuples(st.sampled_from("abc"), st.sampled_from(["analyzed", "deleted"]), st.sampled_from(["A", "B", None])),
    max_size=8,
)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(_ANALYSES, st.randoms())
def test_order_and_repeats_do_not_change_the_page(drawn, chance):
    events = [
        analysis(review_id, opinion(text=str(at)), status=status, entity=entity, received_at=NOON + at * MINUTE)
        for at, (review_id, status, entity) in enumerate(drawn)
    ]
    last = {event.review_id: event for event in events}
    assert view(filled(*chance.sample(events * 2, 2 * len(events)))) == view(filled(*last.values()))
