"""No review is lost, whatever fails."""

import json
import random
import signal
from collections import Counter

import pytest
from confluent_kafka import TopicPartition
from confluent_kafka.admin import AlterConfigOpType, ConfigEntry, ConfigResource, NewPartitions, ResourceType

from tests.support.broker import TIMEOUT, unique_name
from tests.support.waiting import wait_until
from tests.worker.pipeline import SHORT_SESSION, Pipeline, review

BOTH_GUARANTEES = pytest.mark.parametrize("flags", [[], ["--exactly-once"]], ids=["at-least-once", "exactly-once"])


def backlog(count, first=0):
    """Reviews over three partitions, large enough to need many batches. Every tenth is slow."""
    padding = "x" * 4000
    return [
        {"value": review(n, "Fine" if n % 10 else "SLOW", entity=f"e{n % 3}", padding=padding), "partition": n % 3}
        for n in range(first, first + count)
    ]


def assert_delivered(pipeline, count, exactly_once):
    """Reviews 0 to `count` each have their results, and an entity's are in order, repeats aside."""
    for topic in (pipeline.analyses, pipeline.aspects):
        results = [json.loads(message.value()) for message in pipeline.kafka.read(topic, count)]
        copies = Counter(int(result["review_id"]) for result in results)
        assert sorted(copies) == list(range(count))
        assert not exactly_once or set(copies.values()) == {1}
        for entity in range(3):
            assert [number for number in copies if number % 3 == entity] == list(range(entity, count, 3))


def set_config(kafka, topic, name, value):
    entry = ConfigEntry(name, str(value), incremental_operation=AlterConfigOpType.SET)
    resource = ConfigResource(ResourceType.TOPIC, topic, incremental_configs=[entry])
    kafka.admin.incremental_alter_configs([resource])[resource].result(TIMEOUT)
    described = ConfigResource(ResourceType.TOPIC, topic)
    wait_until(lambda: kafka.admin.describe_configs([described])[described].result(TIMEOUT)[name].value == str(value))


@BOTH_GUARANTEES
def test_sigkill_in_mid_stream_loses_nothing(wide_pipeline, flags):
    wide_pipeline.produce([*backlog(900), b"not a review"])
    worker = wide_pipeline.start(*SHORT_SESSION, *flags).ready()
    wait_until(lambda: worker.metric("reviews_total") >= 250, "a part of the backlog", interval=0.02)
    worker.kill()
    assert wide_pipeline.committed() < 901

    wide_pipeline.start(*flags)
    wide_pipeline.wait_for_commit(901)
    assert_delivered(wide_pipeline, 900, exactly_once=bool(flags))
    letters = wide_pipeline.kafka.read(wide_pipeline.dead_letters, 1)
    assert len(letters) == 1 or not flags


def test_sigterm_and_a_second_worker_repeat_nothing(wide_pipeline):
    wide_pipeline.produce(backlog(600))
    first, second = wide_pipeline.start(), wide_pipeline.start()
    lag = "aspectstream_consumer_lag_records"
    first.ready(), second.ready()
    wait_until(lambda: sorted(len(each.samples(lag)) for each in (first, second)) == [1, 2], "shared partitions")
    wide_pipeline.produce(backlog(600, first=600))

    assert first.stop() == 0
    wide_pipeline.wait_for_commit(1200)
    assert_delivered(wide_pipeline, 1200, exactly_once=True)
    wait_until(lambda: second.samples(lag) == [0, 0, 0], "no lag")


def test_a_worker_that_wakes_after_losing_its_partitions_is_fenced(wide_pipeline):
    zombie = wide_pipeline.start(*SHORT_SESSION, "--exactly-once").ready()
    wide_pipeline.produce(backlog(600))
    wait_until(lambda: zombie.metric("reviews_total") >= 50, "a part of the backlog", interval=0.02)
    zombie.process.send_signal(signal.SIGSTOP)
    assert wide_pipeline.committed() < 600
    successor = wide_pipeline.start("--exactly-once")
    wide_pipeline.wait_for_commit(600)

    zombie.process.send_signal(signal.SIGCONT)
    assert successor.stop() == 0
    wide_pipeline.produce(backlog(30, first=600))
    wide_pipeline.wait_for_commit(630)
    assert_delivered(wide_pipeline, 630, exactly_once=True)


@BOTH_GUARANTEES
def test_a_refused_result_ends_the_worker_with_its_review_uncommitted(pipeline, flags):
    worker = pipeline.start(*flags).ready()
    pipeline.produce([review("before")])
    pipeline.wait_for_commit(1)
    set_config(pipeline.kafka, pipeline.aspects, "max.message.bytes", 100)
    pipeline.produce([review("refused")])

    assert worker.wait() == 2
    assert "max.message.bytes" in worker.log.splitlines()[-1]
    assert pipeline.committed() == 1

    set_config(pipeline.kafka, pipeline.aspects, "max.message.bytes", 1_000_000)
    pipeline.start(*flags)
    pipeline.wait_for_commit(2)
    assert len(pipeline.kafka.read(pipeline.aspects, 2)) == 2
    assert not flags or sorted(pipeline.analyzed_ids(2)) == ["before", "refused"]


def test_a_dead_letter_that_compression_enlarges_still_fits_its_topic(pipeline):
    pipeline.kafka.create_topic(pipeline.dead_letters, config={"max.message.bytes": 900_000})
    junk = random.Random(0).randbytes(900_000)
    sizes = [890_000, *range(899_000, 899_800, 100)]
    pipeline.produce([b"\xff" + junk[:size] for size in sizes])

    worker = pipeline.start("--compression", "gzip")
    wait_until(lambda: worker.process.poll() is not None or pipeline.committed() == len(sizes), "the worker")
    letters = pipeline.kafka.read(pipeline.dead_letters)
    assert [letter.value() is not None for letter in letters] == [True] + [False] * 8, worker.log


def test_a_broken_model_ends_the_worker_and_makes_no_dead_letter(pipeline):
    worker = pipeline.start().ready()
    pipeline.produce([review("before")])
    pipeline.wait_for_commit(1)
    pipeline.produce([review("breaks", "BREAK"), review("after")])

    assert worker.wait() == 1
    assert "the model is broken" in worker.log
    assert (pipeline.committed(), pipeline.kafka.read(pipeline.dead_letters)) == (1, [])


def test_a_worker_that_hangs_fails_its_probe_and_ends(pipeline):
    worker = pipeline.start("--stall-timeout", 6).ready()
    wait_until(lambda: worker.status("/healthz") == 200, "the probe to pass")
    pipeline.produce([review("hangs", "HANG"), review("waits")])

    wait_until(lambda: worker.status("/healthz") == 503, "the probe to fail")
    assert worker.metric("consumer_lag_records") == 2
    assert worker.wait() == 1
    assert "no progress" in worker.log
    assert pipeline.committed() == 0


def test_a_fatal_group_error_ends_the_worker(pipeline):
    worker = pipeline.start("--session-timeout", 100_000)
    assert worker.wait() == 2
    assert "--session-timeout" in worker.log.splitlines()[-1]


def test_aborted_records_are_not_read_and_commits_pass_the_gaps(pipeline):
    producer = pipeline.kafka.producer({"transactional.id": unique_name("upstream")})
    producer.init_transactions(TIMEOUT)
    for name in ("kept", "aborted", "also-kept", "aborted-last"):
        producer.begin_transaction()
        producer.produce(pipeline.input, review(name))
        producer.flush(TIMEOUT)
        (producer.abort_transaction if "aborted" in name else producer.commit_transaction)(TIMEOUT)

    worker = pipeline.start()
    pipeline.wait_for_commit(8)
    assert "deleted" not in worker.log
    assert pipeline.analyzed_ids() == ["kept", "also-kept"]


def test_reviews_that_kafka_deleted_unread_are_reported(pipeline):
    pipeline.produce([review(number) for number in range(5)])
    pipeline.kafka.commit(pipeline.group, pipeline.input, {0: 1})
    [deleted] = pipeline.kafka.admin.delete_records([TopicPartition(pipeline.input, 0, 4)]).values()
    deleted.result(TIMEOUT)

    worker = pipeline.start()
    assert pipeline.analyzed_ids(1) == ["4"]
    assert f"Kafka deleted offsets 1 to 3 of {pipeline.input}:0 unread" in worker.log


def test_start_applies_only_to_a_new_group_and_new_partitions_are_read_whole(pipeline):
    pipeline.produce([review("too-early")])
    pipeline.start("--start", "latest").ready().stop()
    pipeline.produce([review("while-stopped")])
    pipeline.start("--start", "latest").ready()

    pipeline.kafka.admin.create_partitions([NewPartitions(pipeline.input, 2)])[pipeline.input].result(TIMEOUT)
    wait_until(lambda: len(pipeline.kafka.partitions(pipeline.input)) == 2)
    pipeline.produce([{"value": review("new-partition"), "partition": 1}])
    pipeline.wait_for_commit(3)
    assert pipeline.analyzed_ids() == ["while-stopped", "new-partition"]


def test_an_outage_is_waited_out_and_compacted_input_is_committed(own_kafka, tmp_path):
    kafka = own_kafka({"log.cleaner.backoff.ms": 200, "broker.session.timeout.ms": 4000})
    eager = {"cleanup.policy": "compact", "segment.ms": 1, "min.cleanable.dirty.ratio": 0}
    with (
        Pipeline(kafka, tmp_path, partitions=3) as plain,
        Pipeline(kafka, tmp_path, partitions=3) as exact,
        Pipeline(kafka, tmp_path, input_config=eager) as compacted,
    ):
        for key in (b"a", b"b", b"b", b"b", b"c", b"d"):
            compacted.produce([{"key": key, "value": review(key.decode())}])
        workers = [plain.start().ready(), exact.start("--exactly-once", "--transaction-timeout", 5).ready()]
        for pipeline in (plain, exact):
            pipeline.produce(backlog(600))
        wait_until(lambda: workers[1].metric("reviews_total") >= 50, "a part of the backlog", interval=0.02)

        kafka.node.kill()
        assert workers[1].metric("reviews_total") < 600
        wait_until(lambda: all(worker.status("/readyz") == 503 for worker in workers), "the outage to be noticed")
        assert [worker.status("/healthz") for worker in workers] == [200, 200]
        kafka.node.start()

        for pipeline in (plain, exact):
            pipeline.wait_for_commit(600)
            assert_delivered(pipeline, 600, exactly_once=pipeline is exact)
        wait_until(lambda: len(kafka.read(compacted.input)) == 4, "compaction")
        compacted.start()
        compacted.wait_for_commit(6)
        assert compacted.analyzed_ids() == ["a", "b", "c", "d"]
