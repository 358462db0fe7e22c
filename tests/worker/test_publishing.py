import json

from aspectstream.cli.main import main
from tests.worker.pipeline import review


def test_send_publishes_good_rows_and_marks_history(wide_pipeline, tmp_path):
    kafka, topic, file = wide_pipeline.kafka, wide_pipeline.input, tmp_path / "reviews.jsonl"
    rows = [review(number, entity="one") for number in range(600)]
    file.write_bytes(b"\n".join([review("dated", time="2026-01-02T03:04:05Z", entity="one"), b'{"text": 5', *rows]))
    send = ["send", str(file), "--broker", kafka.address, "--input-topic", topic]

    assert main(send) == 1
    messages = kafka.read(topic)
    reviews = [json.loads(message.value()) for message in messages]
    assert [each["id"] for each in reviews] == ["dated", *map(str, range(600))]
    assert [message.key().decode() for message in messages] == [each["id"] for each in reviews]
    assert [each.get("backfill", False) for each in reviews] == [False] + [True] * 600

    file.write_bytes(review("live", entity="one"))
    assert main([*send, "--live", "--domain", "ours"]) == 0
    last = json.loads(kafka.read(topic)[-1].value())
    assert last == {"id": "live", "text": "Fine.", "entity": "one", "domain": "ours"}
