import json
from datetime import UTC, datetime

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectstream.errors import InvalidReview
from aspectstream.events import Review
from aspectstream.intake import REASONS, Intake
from aspectstream.settings import FieldMapping

FRAME = b"\0\0\0\0\x07"


def read(value, key=None, headers=(), **mapping):
    data = json.dumps(value).encode() if isinstance(value, dict) else value
    return Intake(FieldMapping(**mapping)).from_record(key, data, headers, "reviews:0:5")


def nested(levels):
    return b'{"text": "ok", "meta": ' + b'{"a":' * (levels - 1) + b"1" + b"}" * levels


def test_every_field_is_read_and_unknown_ones_are_ignored():
    fields = {"text": "Good", "title": "Hi", "entity": "e", "domain": "d", "meta": {"a": [1]}, "backfill": True}
    review = read(fields | {"id": 17, "rating": "4.5", "time": "2027-01-02T20:04:00+01:00", "other": 1e999})
    assert review == Review(**fields, id="17", rating=4.5, time=datetime(2027, 1, 2, 19, 4, tzinfo=UTC))


@pytest.mark.parametrize("empty", [None, "", "  ", {}, []])
def test_an_empty_optional_field_is_absent(empty):
    fields = dict.fromkeys(Review.__struct_fields__, empty) | {"text": "Good"}
    assert read(fields) == Review(text="Good", id="reviews:0:5")


@pytest.mark.parametrize("text", [None, "", " \n"])
def test_a_null_or_blank_text_is_a_review(text):
    assert read({"text": text, "rating": 0}) == Review(text=text, rating=0, id="reviews:0:5")


@pytest.mark.parametrize(
    "time", [1798848000, 1798848000000, "1798848000", 1798848000.0, "2027-01-02", "20270102", "2027-01-02t00:00:00z"]
)
def test_spellings_of_a_time(time):
    assert read({"text": "", "time": time}).time.isoformat() == "2027-01-02T00:00:00+00:00"


def test_a_lone_surrogate_is_replaced_in_place():
    review = read(rb'{"text": "Good \ud83d", "id": "\udc00", "meta": {"\ud83d": ["\ud83d\ude00\ud83d"]}}')
    assert (review.text, review.id, review.meta) == ("Good \ufffd", "\ufffd", {"\ufffd": ["😀\ufffd"]})


@pytest.mark.parametrize(
    ("value", "reason", "named"),
    [
        (b'{"text": "SECRET', "invalid_json", "not JSON"),
        (b"", "invalid_json", "not JSON"),
        (b'{"text": "a", "n": ' + b"9" * 5000 + b"}", "invalid_json", "digits"),
        (b'{"text": "SECRET caf\xe9"}', "not_utf8", "position 20"),
        (b'["SECRET"]', "not_an_object", "an array"),
        (b"null", "not_an_object", "null"),
        ({"body": "SECRET"}, "missing_text", "--text-field"),
        ({"text": 5}, "invalid_field", "`text`"),
        ({"text": []}, "invalid_field", "`text`"),
        ({"text": "a", "id": True}, "invalid_field", "`id`"),
        ({"text": "a", "id": 1.5}, "invalid_field", "`id`"),
        ({"text": "a", "rating": "SECRET"}, "invalid_field", "`rating`"),
        ({"text": "a", "rating": True}, "invalid_field", "`rating`"),
        ({"text": "a", "rating": 10**400}, "invalid_field", "`rating`"),
        (b'{"text": "a", "rating": 1e999}', "invalid_field", "finite"),
        (b'{"text": "a", "rating": NaN}', "invalid_field", "finite"),
        (b'{"text": "a", "meta": {"a": [1e999]}}', "invalid_field", "`meta`"),
        ({"text": "a", "meta": "SECRET"}, "invalid_field", "`meta`"),
        ({"text": "a", "time": "3 weeks ago"}, "invalid_field", "ISO 8601"),
        ({"text": "a", "time": 1e30}, "invalid_field", "`time`"),
        ({"text": "a", "time": "0001-01-01T00:00:00+05:00"}, "invalid_field", "`time`"),
        ({"text": "a", "deleted": "maybe"}, "invalid_field", "`deleted`"),
        ({"text": "é" * 50_001}, "text_too_long", "50001"),
        ({"text": "a", "title": "a" * 50_001}, "text_too_long", "title"),
        ({"text": "a", "id": "a" * 257}, "id_too_long", "--max-id-chars"),
        ({"text": "a", "entity": "a" * 257}, "entity_too_long", "256"),
        ({"text": "a", "domain": "a" * 257}, "domain_too_long", "256"),
        ({"text": "a", "meta": {"a": "a" * 16_377}}, "meta_too_large", "16385"),
        (nested(33), "too_deep", "32"),
        (b"[" * 200_000, "too_deep", "32"),
        (FRAME + b"\x0cSECRET", "unsupported_format", "Avro or Protobuf (Schema Registry id 7)"),
        (FRAME + b"\x00\x0a\x06SECRET", "unsupported_format", "Protobuf"),
        (FRAME + b'{"text": ', "invalid_json", "not JSON"),
        (b"Obj\x01\x04", "unsupported_format", "Avro"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_its_cause_and_quotes_nothing(value, reason, named):
    with pytest.raises(InvalidReview) as refusal:
        read(value)
    assert refusal.value.reason == reason
    assert reason in REASONS
    assert named in str(refusal.value)
    assert "SECRET" not in str(refusal.value)


def test_a_review_at_every_limit_is_whole():
    fields = {"text": "é" * 50_000, "id": "i" * 256, "entity": "e" * 256, "meta": {"a": "a" * 16_376}}
    assert read(fields) == Review(**fields)
    assert read(nested(32)).text == "ok"


@pytest.mark.parametrize("prefix", [FRAME, b"\xef\xbb\xbf"])
def test_json_after_a_registry_frame_or_a_byte_order_mark(prefix):
    assert read(prefix + b'{"text": "Good"}').text == "Good"


def test_fields_come_from_nested_values_the_key_and_headers():
    review = read(
        {"body": {"comment": "Good", "scores": [4]}, "@timestamp": 0, "a.b": 1, "meta": {"kept": 1}, "id": "not this"},
        key=b'{"id": 7}',
        headers=[("shop", b"old"), ("shop", b"harbour"), ("region", b"north"), ("none", None)],
        text_field="body.comment",
        id_field="@key.id",
        entity_field="@header.shop",
        time_field="@timestamp",
        rating_field="body.scores.0",
        meta_fields=("@header.region", "a.b", "absent", "@header.none"),
    )
    meta = {"kept": 1, "region": "north", "a.b": 1}
    assert review == Review(
        text="Good", id="7", entity="harbour", time=datetime(1970, 1, 1, tzinfo=UTC), rating=4, meta=meta
    )


def test_a_topic_of_plain_text():
    assert read(b"Good {food}", b"k", text_field="@value", id_field="@key") == Review(text="Good {food}", id="k")


def test_a_deletion_needs_no_text():
    assert read({"id": "r", "deleted": True}) == Review(text=None, id="r", deleted=True)


def test_a_tombstone_deletes_only_when_the_key_is_the_id():
    assert read(None, b"r", id_field="@key") == Review(text=None, id="r", deleted=True)
    assert read(None, FRAME + b'"r"', id_field="@key").id == "r"
    assert read(None, b"r") is None
    assert read(None, None, id_field="@key") is None


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(categories=["Cs", "Nd", "L"])),
    lambda children: st.lists(children, max_size=2) | st.dictionaries(st.text(max_size=2), children, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(Review.__struct_fields__), JSON, max_size=2))
def test_what_is_accepted_can_be_written_and_read_again(fields):
    try:
        review = read({"text": "Good"} | fields)
    except InvalidReview as refusal:
        assert refusal.reason in REASONS
    else:
        assert read(msgspec.json.encode(review)) == review
