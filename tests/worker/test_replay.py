import time
from datetime import datetime

from confluent_kafka import TopicPartition

from aspectstream.cli.main import main
from tests.support.broker import TIMEOUT
from tests.worker.pipeline import headers_of, review


def replay(pipeline):
    where = ["--group", pipeline.group, "--dead-letter-topic", pipeline.dead_letters]
    return main(["replay", "--broker", pipeline.kafka.address, *where])


def test_each_dead_letter_goes_back_once_with_its_identity_and_timestamp(pipeline, capsys):
    kafka = pipeline.kafka
    kafka.create_topic(pipeline.dead_letters, config={"max.message.bytes": 2000})
    sent_ms = int(time.time() - 3600) * 1000
    own_headers = [("traceparent", b"trace"), ("aspectstream.error.reason", b"the sender's own")]
    pipeline.produce(
        [
            review("gone", "Large and long. " * 200),
            {"key": b"k", "value": b'{"text": "Long, with no id."}', "timestamp": sent_ms, "headers": own_headers},
            review("large", "Large and long. " * 200),
            b"never JSON",
        ]
    )
    strict = pipeline.start("--max-text-chars", 10)
    pipeline.wait_for_commit(4)
    strict.stop()
    letters = kafka.read(pipeline.dead_letters, 4)
    assert [letter.value() is None for letter in letters] == [True, False, True, False]
    repeat = {"key": letters[1].key(), "value": letters[1].value(), "headers": letters[1].headers()}
    kafka.produce(pipeline.dead_letters, [repeat, b"not from a worker"])
    [deleted] = kafka.admin.delete_records([TopicPartition(pipeline.input, 0, 1)]).values()
    deleted.result(TIMEOUT)
    pipeline.start().ready()

    assert replay(pipeline) == 1
    reported = capsys.readouterr().err
    assert f"{pipeline.input}:0:0, is gone" in reported
    assert "Sent 3 dead letters back; 2 could not be sent" in reported
    pipeline.wait_for_commit(8)
    nameless, large = pipeline.read_analyses(2)
    assert (nameless["review_id"], large["review_id"]) == (f"{pipeline.input}:0:1", "large")
    assert datetime.fromisoformat(nameless["received_at"]).timestamp() * 1000 == sent_ms
    again = kafka.read(pipeline.input)[3]
    assert (again.key(), again.headers()[:-1]) == (b"k", own_headers)

    # Only the record that failed again is left, and it still remembers its first place.
    assert replay(pipeline) == 0
    resent = kafka.read(pipeline.input, 7)[6:]
    assert [(each.value(), headers_of(each)) for each in resent] == [
        (b"never JSON", {"aspectstream.replay.origin": f"{pipeline.input}:0:3"})
    ]


def test_a_missing_dead_letter_topic_is_named(pipeline, capsys):
    assert replay(pipeline) == 2
    assert f"{pipeline.dead_letters} does not exist" in capsys.readouterr().err
