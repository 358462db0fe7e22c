import gzip
import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from aspectstream.cli.main import main
from aspectstream.domains import Domains
from aspectstream.settings import FieldMapping, Limits
from aspectstream.web.analyze import MAX_WAITING
from tests.web.dashboard import Topics, dashboard_on
from tests.worker.stand_in import StandIn

REVIEWS = [
    {"id": 7, "entity": "Harbour Grill", "time": 1715774400, "text": "😀 Lovely pasta, but the waiter was rude."},
    {"id": "b", "title": "Awful coffee", "text": "Never again.", "rating": "1", "meta": {"url": "x"}},
    {"id": "c", "text": None},
]


@pytest.fixture(scope="module")
def dashboard(kafka, domains):
    limits = Limits(max_text_chars=100, max_depth=3)
    with dashboard_on(Topics(kafka), domains, limits, max_request_bytes=10_000, max_request_reviews=40) as dashboard:
        yield dashboard


def test_it_answers_what_the_command_prints(dashboard, tmp_path, capsys):
    file = tmp_path / "reviews.jsonl"
    file.write_text("\n".join(map(json.dumps, REVIEWS)))
    assert main(["analyze", str(file), "--format", "jsonl"]) == 0
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert printed[0]["opinions"]
    assert dashboard.analyze(REVIEWS).json == printed
    assert [dashboard.analyze(review).json for review in REVIEWS] == printed


def test_a_bad_review_in_a_batch_has_its_error_in_its_place(dashboard, monkeypatch):
    monkeypatch.setattr("aspectstream.web.analyze.REVIEWS_AT_ONCE", 16)
    good = [{"id": number, "text": "Fine."} for number in range(35)]
    results = dashboard.analyze([{"text": "x" * 101}, *good, "bare", {"text": "Fine.", "domain": "none"}]).json
    outcomes = [each.get("review_id") or each["error"]["reason"] for each in results]
    assert outcomes == ["text_too_long", *map(str, range(35)), "not_an_object", "unknown_domain"]


def test_a_review_that_the_analyzer_raises_on_fails_alone(topics, caplog):
    with dashboard_on(topics, Domains(StandIn())) as dashboard:
        good, bad = {"id": "good", "text": "Fine."}, {"text": "POISON with private words"}
        answer = dashboard.analyze([good, bad, good])
        outcomes = [each.get("review_id") or each["error"]["reason"] for each in answer.json]
        assert (answer.status, outcomes) == (200, ["good", "analysis_failed", "good"])
        assert dashboard.analyze(bad).refusal == (500, "analysis_failed")
        assert dashboard.analyze([good, {"text": "BREAK"}]).refusal == (500, "model_broken")
    assert "private" not in caplog.text + answer.body.decode()


def test_the_field_settings_apply_unless_standard_fields_are_asked_for(start_dashboard):
    dashboard = start_dashboard(mapping=FieldMapping(text_field="body.comment"))
    mapped = dashboard.analyze({"body": {"comment": "Cold chips."}})
    assert mapped.status == 200
    assert dashboard.request("/analyze?fields=standard", body=b'{"text": "Cold chips."}').json == mapped.json


def test_an_empty_batch_has_an_empty_answer(dashboard):
    assert dashboard.analyze([]).json == []


def test_a_text_cut_inside_an_emoji_is_analyzed(dashboard):
    assert dashboard.request("/analyze", body=rb'{"text": "Lovely pasta \ud83d"}').json["status"] == "analyzed"


def test_a_review_may_nest_as_deep_in_a_batch_as_alone(dashboard):
    deepest, too_deep = ({"text": "Fine.", "meta": meta} for meta in ({"a": {}}, {"a": {"b": {}}}))
    assert dashboard.analyze([deepest]).json == [dashboard.analyze(deepest).json]
    assert dashboard.analyze(deepest).status == 200
    assert dashboard.analyze(too_deep).refusal == (400, "too_deep")


@pytest.mark.parametrize(
    ("body", "headers", "refusal"),
    [
        (b"", {}, (400, "invalid_json")),
        (b"\xff", {}, (400, "not_utf8")),
        (b'"text"', {}, (400, "not_an_object")),
        (b"{}", {}, (400, "missing_text")),
        (b"[" * 9000, {}, (400, "too_deep")),
        (b'{"text": "x", "domain": "none"}', {}, (400, "unknown_domain")),
        (b"not gzip", {"Content-Encoding": "gzip"}, (400, "invalid_body")),
        (json.dumps({"text": "x" * 101}), {}, (413, "text_too_long")),
        (json.dumps([{"text": "x"}] * 41), {}, (413, "batch_too_large")),
        (b" " * 10_001, {}, (413, "body_too_large")),
        ([b" " * 6000] * 2, {}, (413, "body_too_large")),
        (gzip.compress(b" " * 1_000_000), {"Content-Encoding": "gzip"}, (413, "body_too_large")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_bad_requests_are_refused_with_their_reason(dashboard, body, headers, refusal):
    assert dashboard.request("/analyze", headers, body).refusal == refusal


def test_a_busy_analyzer_holds_up_neither_the_page_nor_more_than_a_bounded_queue(topics, analyzer):
    release = threading.Event()

    class HeldBack(Domains):
        def analyze_batch(self, reviews):
            release.wait(120)
            return super().analyze_batch(reviews)

    body = b'{"text": "Fine."}'
    with (
        dashboard_on(topics, HeldBack(analyzer), max_request_bytes=len(body)) as dashboard,
        ThreadPoolExecutor(MAX_WAITING + 1) as pool,
    ):
        answers = as_completed([pool.submit(dashboard.request, "/analyze", body=body) for _ in range(MAX_WAITING + 1)])
        try:
            assert next(answers).result().refusal == (503, "busy")
            assert dashboard.view()["table"]["rows"] == []
        finally:
            release.set()
        assert [answer.result().status for answer in answers] == [200] * MAX_WAITING
        assert dashboard.request("/analyze", body=body).status == 200
