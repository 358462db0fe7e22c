"""Repeats, edits, deletions and reprocessing."""

from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from aspectstream.alerts.entity import EntityWatch
from aspectstream.alerts.monitor import Monitor, entity_key
from aspectstream.alerts.recent import REMEMBERED_REVIEWS, RecentReviews
from aspectstream.alerts.stored import pack, unpack
from aspectstream.errors import UserError
from aspectstream.events import Alert, Source
from tests.alerts.analyses import PRIORS, Branch, new_monitor


def state(monitor):
    return unpack(monitor.states[entity_key("restaurants", "Harbour Grill")], EntityWatch)


def test_reprocessing_changes_nothing_even_past_the_remembered_ids(branch):
    monitor = new_monitor()
    reviews = [*branch.reviews(100), *branch.reviews(20, 100, critical=["Pests"]), *branch.reviews(600)]
    assert len(monitor.observe(reviews).alerts) == 22
    assert monitor.observe([replace(each, model="newer", revision="other") for each in reviews]) == ([], {})


def test_input_partitions_have_their_own_offsets(monitor, branch):
    assert monitor.observe([branch.review("service", source=Source("reviews", 1, each)) for each in range(5)]).alerts


def test_an_input_topic_that_was_made_anew_is_not_taken_for_repeats(monitor, branch):
    reviews = [branch.review("service", id=f"new-{each}", source=Source("reviews", 0, each)) for each in range(5)]
    assert monitor.observe(reviews).alerts


def test_one_review_sent_many_times_counts_once(monitor, branch):
    assert monitor.observe([branch.review("service", id="angry") for _ in range(50)]).alerts == []
    assert len(monitor.observe(branch.reviews(4, 100)).alerts) == 1


def test_a_complaint_that_was_edited_away_or_deleted_no_longer_counts(monitor, branch):
    monitor.observe([branch.review("service", id=id) for id in "abcd"])
    monitor.observe([branch.review(id="a"), branch.review(id="b", status="deleted")])
    assert monitor.observe(branch.reviews(2, 100)).alerts == []
    [alert] = monitor.observe(branch.reviews(3, 100)).alerts
    assert alert.reviews - round(alert.reviews * alert.complaint_share) == 1


def test_reviews_that_are_edited_into_complaints_make_a_spike(monitor, branch):
    monitor.observe([branch.review(id=id) for id in "abcde"])
    [alert] = monitor.observe([branch.review("service", id=id) for id in "abcde"]).alerts
    assert [each.review_id for each in alert.examples] == list("edc")


def test_scattered_edits_that_arrive_together_make_no_spike(branch):
    monitor, reviews = new_monitor(), branch.reviews(250)
    monitor.observe(reviews)
    assert monitor.observe([branch.review("service", id=each.review_id) for each in reviews[3::20]]).alerts == []


def test_an_edit_that_is_history_pages_nobody(monitor, branch):
    monitor.observe([branch.review(id=id) for id in "abcdef"])
    assert monitor.observe([branch.review("service", id=id, backfill=True) for id in "abcdef"]).alerts == []


def test_a_spike_is_withdrawn_with_its_reviews_and_quotes_none_of_them(monitor, branch):
    [firing] = monitor.observe([branch.review("service", id=id) for id in "abcdef"]).alerts
    [resolved] = monitor.observe([branch.review(id=id, status="deleted") for id in "abcdef"]).alerts
    assert (resolved.id, resolved.resolution, resolved.examples) == (firing.id, "withdrawn", [])


def test_an_alert_quotes_the_edited_sentence(monitor, branch):
    monitor.observe([branch.review("service", id=id) for id in "abcd"])
    [alert] = monitor.observe([branch.review("service", id="d", text="Reworded."), branch.review("service")]).alerts
    assert alert.examples[1].text == "Reworded."


def test_an_older_version_that_arrives_later_does_not_replace_the_newer(monitor, branch):
    old = [branch.review("service", id=id, critical=["Pests"], source=None) for id in "abcdef"]
    newer = [branch.review(id=id, status="deleted" if id < "d" else "analyzed") for id in "abcdef"]
    assert monitor.observe(newer + old).alerts == []


def test_stars_alone_count_once_they_get_a_text(monitor, branch):
    monitor.observe([branch.review(id=id, status="empty") for id in "abcde"])
    assert monitor.observe([branch.review("service", id=id) for id in "abcde"]).alerts


def test_a_critical_review_alerts_at_once_for_each_concept(branch):
    review = branch.review(critical=["IllnessAfterEating", "Pests", "Pests"], text="A rat, and we were sick.")
    illness, pests = new_monitor().observe([review]).alerts
    assert (illness.kind, illness.state, illness.time) == ("critical", "firing", review.time)
    assert illness.summary == "A review at Harbour Grill needs attention now: illness after eating."
    assert (pests.concept, [each.text for each in pests.examples]) == ("Pests", ["A rat, and we were sick."])
    assert illness.id != pests.id


def test_a_critical_review_alerts_once_but_a_second_case_alerts_again(monitor, branch):
    [first] = monitor.observe([branch.review(id="a"), branch.review(id="a", critical=["Pests"])]).alerts
    later = [*branch.reviews(REMEMBERED_REVIEWS + 1), branch.review(id="a", critical=["Pests"], text="Reworded.")]
    [second] = monitor.observe([*later, branch.review(id="b", critical=["Pests"])]).alerts
    assert second.id != first.id and second.examples[0].review_id == "b"


def test_a_critical_alert_is_withdrawn_once_with_its_review_however_long_ago(monitor, branch):
    firing, _ = monitor.observe([branch.review(id=id, critical=["Pests"]) for id in "ab"]).alerts
    later = [*branch.reviews(REMEMBERED_REVIEWS), *(branch.review(id="a", status="deleted") for _ in range(2))]
    [resolved] = monitor.observe(later).alerts
    assert (resolved.id, resolved.time, resolved.concept) == (firing.id, firing.time, "Pests")
    assert (resolved.state, resolved.resolution, resolved.examples) == ("resolved", "withdrawn", [])


def test_a_critical_review_that_is_back_after_its_deletion_alerts_again_under_a_new_id(monitor, branch):
    ids = set()
    for _ in range(3):
        [firing] = monitor.observe([branch.review(id="a", critical=["Pests"]) for _ in range(2)]).alerts
        [resolved] = monitor.observe([branch.review(id="a", status="deleted") for _ in range(2)]).alerts
        assert (firing.state, resolved.state, resolved.id) == ("firing", "resolved", firing.id)
        ids.add(firing.id)
    assert len(ids) == 3


@pytest.mark.parametrize("batches", [1, 2])
def test_a_deletion_that_was_given_the_default_domain_finds_its_review_in_another(batches):
    monitor, inn = Monitor({"restaurants": PRIORS, "hotels": PRIORS}), Branch("The Inn", domain="hotels")
    reviews = [inn.review(id=id, critical=["BedBugs"]) for id in "ab"]
    deletions = [replace(inn.review(id=id, status="deleted"), domain="restaurants") for id in ("a", "unknown")]
    parts = [reviews + deletions] if batches == 1 else [reviews, deletions]
    firing, _, resolved = [alert for part in parts for alert in monitor.observe(part).alerts]
    assert (resolved.id, resolved.domain, resolved.resolution) == (firing.id, "hotels", "withdrawn")
    assert monitor.remembered("hotels", "The Inn", ["b", "unknown"]) == {"b"}


def test_the_state_of_release_0_1_opens_whole():
    stored = bytes.fromhex(
        "01950181a77365727669636597cb3ff0000000000000cb3ff00000000000000000c0c09093cb3ff0000000000000cb41da55"
        "8358000000cb41da5583580000009400c404ca234c55c40469560d6091059281a9726576696577733a309201cf0000019b78"
        "243f0091b031623537613061666530633535303861"
    )
    watch = unpack(stored, EntityWatch)
    assert (watch.counted, watch.recent.find("a"), watch.themes["service"].usual_complaints) == (1, 0, 1)
    assert (list(watch.seen.sources), len(watch.seen.criticals), watch.seen.standing) == (["reviews:0"], 1, [])


def test_an_id_is_not_found_across_the_border_of_two_others():
    recent, other = RecentReviews(), RecentReviews()
    other.append("a", 0, 0)
    recent.append("a", 0, 0)
    recent.ids += b"\0\0" + other.ids + b"\0\0"
    assert (recent.find("a"), recent.find("b")) == (0, None)


def test_the_state_of_an_entity_is_bounded():
    monitor, branch = new_monitor(), Branch(gap=timedelta(minutes=5))

    def size_after(first, last):
        meta = {"page": "x" * 16_000, "url": "https://example.com"}
        reviews = [
            branch.review(f"theme{each}", text="x" * 9000, meta=meta, critical=["Pests"], source=Source("r", each, 0))
            for each in range(first, last)
        ]
        assert monitor.observe(reviews).alerts[-1].examples[0].meta == {"url": "https://example.com"}
        return len(*monitor.states.values())

    assert size_after(0, 1000) == pytest.approx(size_after(1000, 3000), rel=0.05)


def test_an_ordinary_entity_takes_under_3_kb(monitor, branch):
    monitor.observe(branch.reviews(2000))
    assert len(*monitor.states.values()) < 3000


def test_an_integer_past_64_bits_in_meta_can_be_stored(monitor, branch):
    meta = {"order": [{"id": 2**64}, -(2**63) - 1], "fits": [2**64 - 1, -(2**63), True]}
    [alert] = monitor.observe(branch.reviews(6, 100, meta=meta)).alerts
    assert alert.examples[0].meta == meta | {"order": [{"id": "18446744073709551616"}, "-9223372036854775809"]}
    assert unpack(pack(alert), Alert) == alert


def test_a_state_of_another_format_is_refused():
    with pytest.raises(UserError, match="format 2"):
        unpack(b"\2" + pack(EntityWatch())[1:], EntityWatch)


STEPS = st.lists(
    st.tuples(st.integers(0, 25), st.sampled_from(["complaint", "complaint", "content", "deleted"]), st.booleans()),
    min_size=20,
    max_size=120,
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(steps=STEPS, cut=st.integers(0, 120))
def test_any_edits_leave_each_review_counted_once_whatever_the_batches(steps, cut):
    branch = Branch()
    reviews = branch.reviews(40) + [
        branch.review(
            *["service"] * (kind == "complaint"),
            id=f"r{number}",
            status="deleted" if kind == "deleted" else "analyzed",
            backfill=backfill and number % 4 == 0,
        )
        for number, kind, backfill in steps
    ]
    whole, cut_in_two = new_monitor(), new_monitor()
    alerts = whole.observe(reviews).alerts
    assert cut_in_two.observe(reviews[:cut]).alerts + cut_in_two.observe(reviews[cut // 2 :]).alerts == alerts
    assert whole.states == cut_in_two.states
    assert [alert.state for alert in alerts] == (["firing", "resolved"] * len(alerts))[: len(alerts)]

    standing = [each for each in {each.review_id: each for each in reviews}.values() if each.status == "analyzed"]
    assert state(whole).counted == len(standing) and list(state(whole).themes) == list(PRIORS)
    if len(alerts) < 2:  # A spike that is over takes its reviews with it.
        theme = state(whole).themes["service"]
        tallies = [each for each in (theme.run, theme.spike and theme.spike.tally) if each]
        assert theme.usual_reviews + sum(each.reviews for each in tallies) == len(standing)
        complaints = theme.usual_complaints + sum(each.complaints for each in tallies)
        assert complaints == sum(bool(each.opinions) for each in standing)
