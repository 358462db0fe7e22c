import json
import re
from datetime import UTC, datetime

import jsonschema
import msgspec
import pytest

from aspectstream.errors import InvalidReview
from aspectstream.events import Alert, AlertExample, Opinion, OpinionEvent, Review, ReviewFields, opinion_events
from aspectstream.intake import REASONS, Intake
from docs.generate.pages import DOCS, generated_pages


def is_valid(schema_name, event):
    schema = json.loads((DOCS / "schemas" / f"{schema_name}.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema).is_valid(json.loads(msgspec.json.encode(event)))


def test_generated_files_are_current():
    stale = [path.name for path, content in generated_pages().items() if path.read_text("utf-8") != content]
    assert not stale, "run make generate"


def test_real_results_fit_their_schemas(analyzer):
    text = "Lovely pasta, but we waited an hour. I got food poisoning."
    review = Review(text=text, title="Never again", entity="a", time=datetime.now(UTC), rating=2, meta={"a": 1})
    analysis = analyzer.analyze(review)
    assert analysis.opinions
    assert is_valid("analysis", analysis)
    assert is_valid("analysis", analyzer.analyze(""))
    assert all(is_valid("opinion", event) for event in opinion_events(analysis))
    assert not is_valid("analysis", msgspec.structs.replace(analysis, status="lost"))
    assert not is_valid("opinion", analysis)


def test_an_alert_fits_its_schema():
    examples = [AlertExample(review_id="r", text="Slow")]
    alert = Alert(id="a", kind="spike", state="firing", domain="d", time=datetime.now(UTC), examples=examples)
    assert is_valid("alert", alert)


def test_the_flat_opinion_has_every_field_of_review_and_opinion():
    assert OpinionEvent.__struct_fields__ == ReviewFields.__struct_fields__ + Opinion.__struct_fields__


@pytest.mark.parametrize(
    "event",
    [
        {"text": None, "other": 1},
        {"text": "a", "id": 7, "time": 1798848000, "rating": "4.5", "meta": "", "backfill": None},
        {"id": "r", "deleted": True},
        {"id": "r", "deleted": False},
        {"text": 5},
        {"text": "a", "rating": "good"},
        {"text": "a", "meta": "a"},
    ],
)
def test_the_review_schema_agrees_with_intake(event):
    try:
        accepted = bool(Intake().from_row(event))
    except InvalidReview:
        accepted = False
    assert is_valid("review", event) == accepted


def test_the_events_page_has_every_reason_and_a_valid_example():
    page = (DOCS / "events.md").read_text("utf-8")
    assert [reason for reason in REASONS if f"`{reason}`" not in page] == []
    review, analysis = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    assert is_valid("review", review)
    assert is_valid("analysis", analysis)
