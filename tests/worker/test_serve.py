"""The real command with the real model, watched by a real Prometheus."""

import json
import subprocess
from collections import Counter
from datetime import UTC, datetime

import msgspec

from aspectstream.demo.story import story
from aspectstream.events import Review
from aspectstream.model_folder import ModelFolder, bundled_domains
from tests.support.waiting import wait_until
from tests.worker.pipeline import headers_of, review

WORKERS_OWN = {"received_at": None, "analyzed_at": None, "source": None}


def mapped(review):
    """A record shaped by somebody else: the id is its key, the entity a header, and the text is nested."""
    value = json.dumps({"body": {"comment": review.text}}).encode()
    return {"key": review.id, "value": value, "headers": [("branch", review.entity.encode())]}


def test_results_equal_the_analyzers_and_prometheus_agrees_with_the_topics(wide_pipeline, analyzer, prometheus):
    pipeline, kafka = wide_pipeline, wide_pipeline.kafka
    samples = [step.review for step in story(datetime.now(UTC))][-120:]
    reviews = [Review(id=each.id, entity=each.entity, text=each.text) for each in samples]
    reviews += [
        Review(id="blank", entity="one", text=" "),
        Review(id="french", entity="one", text="Le repas était très bon, mais nous avons attendu une heure."),
    ]
    edit, withdrawn = Review(id=reviews[0].id, entity=reviews[0].entity, text="Rude staff."), reviews[1].id
    bad = [{"key": "bad", "value": b"{"}, {"value": None}]
    pipeline.produce([*map(mapped, reviews), *bad, mapped(edit), {"key": withdrawn, "value": None}])
    mapping = ["--id-field", "@key", "--text-field", "body.comment", "--entity-field", "@header.branch"]
    worker = pipeline.start(*mapping, "--compression", "zstd", module="aspectstream").ready()
    server = prometheus({"worker": [worker.address]})
    pipeline.wait_for_commit(len(reviews) + 4)

    analyses = sorted(pipeline.read_analyses(), key=lambda each: each["source"]["offset"])
    expected = analyzer.analyze_batch([*reviews, edit, Review(id=withdrawn, text=None, deleted=True)])
    expected = sorted(json.loads(msgspec.json.encode(expected)), key=lambda each: each["review_id"])
    assert sorted((each | WORKERS_OWN for each in analyses), key=lambda each: each["review_id"]) == expected
    assert {each["status"] for each in analyses} == {"analyzed", "empty", "deleted", "unsupported_language"}
    opinions = [json.loads(message.value()) for message in kafka.read(pipeline.aspects)]
    assert sorted(each["id"] for each in opinions) == sorted(o["id"] for each in analyses for o in each["opinions"])

    def counted(metric, label):
        series = server.query(f"sum by ({label}) (aspectstream_{metric}_total) > 0")
        return {each["metric"][label]: int(each["value"][1]) for each in series}

    reasons = [headers_of(each)["aspectstream.error.reason"] for each in kafka.read(pipeline.dead_letters)]
    wait_until(lambda: server.value("aspectstream_review_latency_seconds_count") == len(analyses), "a scrape")
    wait_until(lambda: server.value("aspectstream_consumer_lag_records") == 0, "no lag")
    assert counted("reviews", "status") == Counter(each["status"] for each in analyses)
    for label in ("theme", "aspect", "polarity"):
        assert counted("opinions", label) == Counter(each[label] for each in opinions)
    assert counted("decisions", "decided_by") == Counter(each["decided_by"] for each in opinions)
    assert counted("dead_letters", "reason") == Counter(reasons) == {"invalid_json": 1}
    assert counted("skipped_records", "reason") == {"tombstone": 1}
    assert server.value(f'aspectstream_build_info{{model="{analyzer.model}"}}') == 1

    exposition = worker.metrics_text()
    check = subprocess.run(["promtool", "check", "metrics"], input=exposition, capture_output=True, text=True)
    assert (check.returncode, check.stdout + check.stderr) == (0, "")
    assert "Harbour" not in exposition + worker.log
    assert worker.stop() == 0


def test_one_worker_serves_every_bundled_domain_and_loads_each_when_it_is_first_needed(pipeline):
    domains, text = bundled_domains(), "The staff were rude, and it was far too expensive."
    assert len(domains) > 1
    worker = pipeline.start(module="aspectstream").ready()
    assert len(worker.samples("aspectstream_build_info")) == 1
    for domain in domains:
        assert worker.samples("aspectstream_reviews_total", domain=domain, status="analyzed") == [0]

    pipeline.produce([review(name, text, domain=name.upper(), entity="Harbour") for name in [*domains, "boats"]])

    def is_through():
        assert (worker.status("/healthz"), worker.status("/readyz")) == (200, 200)
        return worker.metric("dead_letters_total", reason="unknown_domain") == 1

    wait_until(is_through, "every domain's review")
    assert worker.log.count("Reading ") == 1, "it lost its place in the group"
    analyses = {each["review_id"]: each for each in pipeline.read_analyses(len(domains))}
    for domain in domains:
        analysis = analyses[domain]
        assert analysis["domain"] == analysis["model"].partition("/")[0] == domain
        aspects = {each["aspect"] for each in analysis["opinions"]}
        assert aspects and aspects <= set(ModelFolder.bundled(domain).manifest.aspects)
        assert worker.metric("build_info", model=analysis["model"]) == 1
        counters = worker.samples("aspectstream_opinions_total", domain=domain)
        assert sum(counters) == len(analysis["opinions"]) and 0 in counters
    [letter] = pipeline.kafka.read(pipeline.dead_letters, 1)
    assert headers_of(letter)["aspectstream.error.message"].endswith(", ".join(domains))
