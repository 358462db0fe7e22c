"""What becomes of each kind of record. One worker serves all these tests, so each also shows that it went on."""

import json
import os
import time
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectstream.intake import REASONS
from tests.kafka.raw_records import produce_raw
from tests.worker.invalid_records import INVALID_RECORDS
from tests.worker.pipeline import Pipeline, headers_of, review

ERROR = "aspectstream.error."
TRACE = b"00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"

BAD_RECORDS = [
    *INVALID_RECORDS,
    ("result_too_large", review("one-result", "a." * 5000)),
    ("result_too_large", review("all-results", "a." * 600, meta={"a": "b" * 16_000})),
    ("analysis_failed", review("x", "POISON with private words")),
]


@pytest.fixture(scope="module")
def shared(kafka, tmp_path_factory):
    with Pipeline(kafka, tmp_path_factory.mktemp("worker"), input_config={"max.message.bytes": 5_000_000}) as pipeline:
        pipeline.worker = pipeline.start("--log-format", "json", "--log-level", "debug").ready()
        yield pipeline


def through(pipeline, records, config=None):
    """The analyses of these records, and their dead letters by the record's place."""
    first = pipeline.end()
    pipeline.produce(records, config)
    pipeline.wait_for_commit(first + len(records))
    analyses = [each for each in pipeline.read_analyses() if each["source"]["offset"] >= first]
    letters = pipeline.kafka.read(pipeline.dead_letters)
    letters = [(int(headers_of(letter)[ERROR + "offset"]) - first, letter) for letter in letters]
    return (
        sorted(analyses, key=lambda each: each["source"]["offset"]),
        {offset: letter for offset, letter in letters if offset >= 0},
    )


def test_counters_start_at_zero(shared):
    assert shared.worker.samples("aspectstream_dead_letters_total", reason="too_deep") == [0]
    assert shared.worker.samples("aspectstream_opinions_total", domain="tests", polarity="negative") == [0]
    assert shared.worker.samples("aspectstream_reviews_total", domain="tests", status="unsupported_language") == [0]


def test_bad_records_become_dead_letters_and_their_neighbours_go_through(shared):
    assert {reason for reason, _ in BAD_RECORDS} >= set(REASONS)
    own_headers = [("a", b"\xff"), ("a", None), (ERROR + "reason", b"the sender's own")]
    records = []
    for number, (_, value) in enumerate(BAD_RECORDS):
        records += [{"key": b"\xfe%d" % number, "value": value, "headers": own_headers}, review(f"good-{number}")]

    analyses, letters = through(shared, records, {"linger.ms": 200})

    assert [each["review_id"] for each in analyses] == [f"good-{number}" for number in range(len(BAD_RECORDS))]
    assert sorted(letters) == list(range(0, len(records), 2))
    for number, (reason, value) in enumerate(BAD_RECORDS):
        letter = letters[2 * number]
        said = headers_of(letter)
        assert (letter.key(), letter.value(), letter.headers()[:3]) == (b"\xfe%d" % number, value, own_headers)
        assert (said[ERROR + "reason"], said[ERROR + "topic"], said[ERROR + "partition"]) == (reason, shared.input, "0")
        assert said[ERROR + "message"]
    assert "Avro" in headers_of(letters[6])[ERROR + "message"]
    assert "--max-result-bytes" in headers_of(letters[28])[ERROR + "message"]
    assert "--max-total-result-bytes" in headers_of(letters[30])[ERROR + "message"]
    assert b"all-results" not in b"".join(message.value() for message in shared.kafka.read(shared.aspects))


def test_logs_are_json_and_hold_no_review_text(shared):
    through(shared, [review("x", "POISON with private words"), b'{"text": "more private words'])
    messages = [json.loads(line)["message"] for line in shared.worker.log.splitlines()]
    assert any("ValueError" in message for message in messages)
    assert any("1 invalid_json (last: the value is not JSON" in message for message in messages)
    assert "private" not in shared.worker.log + shared.worker.metrics_text()


def test_a_dead_letter_too_large_for_its_topic_goes_without_its_value(shared):
    large = os.urandom(1_500_000)
    _, letters = through(shared, [{"key": b"k", "value": large}, {"key": large, "value": b"{"}])
    assert [(letters[at].key(), letters[at].value()) for at in (0, 1)] == [(b"k", None), (None, None)]
    assert all(ERROR + "value_omitted" in headers_of(letter) for letter in letters.values())


def test_results_are_keyed_stamped_and_traced(shared):
    now = datetime.now(UTC)
    sent_ms = int(time.time() - 60) * 1000
    traced = {"value": review("traced", "One. Two.", entity="branch"), "timestamp": sent_ms}
    records = [
        traced | {"headers": [("traceparent", TRACE), ("other", b"x")]},
        b'{"text": "No id."}',
        review("old", time=(now - timedelta(days=8)).isoformat()),
        {"value": review("arrived-long-ago"), "timestamp": sent_ms - 8 * 86_400_000},
        review("ahead", time=(now + timedelta(days=400)).isoformat()),
        b"\0\0\0\0\7" + review("framed"),
        b'{"id": "surrogate", "text": "Cut \\ud83d"}',
    ]

    analyses, letters = through(shared, records)

    first = analyses[0]["source"]["offset"]
    ids = ["traced", f"{shared.input}:0:{first + 1}", "old", "arrived-long-ago", "ahead", "framed", "surrogate"]
    assert ([each["review_id"] for each in analyses], letters) == (ids, {})
    assert [each["backfill"] for each in analyses] == [False, False, True, True, False, False, False]
    assert datetime.fromisoformat(analyses[0]["received_at"]).timestamp() * 1000 == sent_ms
    results = [*shared.kafka.read(shared.analyses), *shared.kafka.read(shared.aspects)]
    own = [message for message in results if json.loads(message.value())["review_id"] == "traced"]
    assert [(each.key(), each.headers()) for each in own] == [(b"branch", [("traceparent", TRACE)])] * 3
    assert all(abs(each.timestamp()[1] - sent_ms) >= 59_000 for each in own)
    assert [json.loads(each.value())["sentence"]["text"] for each in own[1:]] == ["One", " Two"]
    assert {each.key() for each in results} == {b"branch", b"tests"}


def test_a_tombstone_that_names_no_review_is_counted_and_skipped(shared):
    before = shared.worker.metric("skipped_records_total", reason="tombstone")
    assert through(shared, [{"key": b"k", "value": None}, {"value": None}]) == ([], {})
    assert shared.worker.metric("skipped_records_total", reason="tombstone") == before + 2


def test_each_compression_is_read(shared):
    first, codecs = shared.end(), ["gzip", "snappy", "lz4", "zstd"]
    for codec in codecs:
        shared.produce([review(codec, "Again and again " * 50)] * 5, {"compression.type": codec, "linger.ms": 100})
    shared.wait_for_commit(first + 20)
    assert [each for each in shared.analyzed_ids() if each in codecs] == [codec for codec in codecs for _ in range(5)]


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)
_FIELDS = dict.fromkeys(["id", "title", "entity", "time", "rating", "meta", "backfill", "deleted"], _JSON)
_ALMOST_REVIEW = st.fixed_dictionaries({"text": st.text(max_size=20) | _JSON}, optional=_FIELDS)
_BYTES = st.none() | st.binary(max_size=24)
_NAME = st.binary(max_size=6) | st.sampled_from([b"traceparent", b"aspectstream.replay.origin"])
_RECORD = st.tuples(
    _BYTES,
    _BYTES | _ALMOST_REVIEW.map(lambda fields: json.dumps(fields).encode()),
    st.lists(st.tuples(_NAME, _BYTES), max_size=3),
)


def test_any_bytes_give_one_analysis_one_dead_letter_or_a_counted_skip(shared):
    # A record is drawn at a time but all are sent together, since each round trip takes a second.
    records = [(None, b'{"text": "Fine."}', [(b"\xff\xfe", b"not a name")])]

    @settings(max_examples=600, derandomize=True, database=None, deadline=None)
    @given(_RECORD)
    def draw(record):
        records.append(record)

    draw()
    first, skipped = shared.end(), shared.worker.metric("skipped_records_total")
    produce_raw(shared.kafka.address, shared.input, records)
    shared.wait_for_commit(first + len(records))

    analyzed = [each["source"]["offset"] - first for each in shared.read_analyses()]
    letters = [
        (int(headers_of(each)[ERROR + "offset"]) - first, each) for each in shared.kafka.read(shared.dead_letters)
    ]
    letters = [(at, letter) for at, letter in letters if at >= 0]
    tombstones = [at for at, (_, value, _) in enumerate(records) if value is None]
    outcomes = [at for at in analyzed if at >= 0] + [at for at, _ in letters] + tombstones
    assert sorted(outcomes) == list(range(len(records)))
    assert shared.worker.metric("skipped_records_total") == skipped + len(tombstones)
    assert 0 in analyzed and letters and tombstones
    for at, letter in letters:
        key, value, headers = records[at]
        assert (letter.key(), letter.value()) == (key, value)
        # The client that reads here ends a header's name at a NUL.
        shown = [(name.decode(errors="replace").partition("\0")[0], each) for name, each in headers]
        assert letter.headers()[: len(headers)] == shown
        assert headers_of(letter)[ERROR + "reason"] in REASONS
