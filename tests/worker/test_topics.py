"""What `serve` refuses to start on, and the least that it needs to be allowed."""

import socket

import pytest

from aspectstream.cli.main import main
from tests.support.broker import TIMEOUT
from tests.worker.pipeline import Pipeline, review


@pytest.fixture
def refusal(capsys):
    def run(arguments):
        assert main(arguments) == 2
        return capsys.readouterr().err.splitlines()[-1]

    return run


def test_a_named_input_topic_must_exist(pipeline, refusal):
    missing = f"{pipeline.group}-mistyped"
    assert f"{missing} does not exist" in refusal(pipeline.arguments("--input-topic", missing))
    assert pipeline.kafka.partitions(missing) == pipeline.kafka.partitions(pipeline.analyses) == []


def test_a_compacted_result_topic_is_refused(pipeline, refusal):
    pipeline.kafka.create_topic(pipeline.aspects, config={"cleanup.policy": "compact,delete"})
    assert f"{pipeline.aspects} is compacted" in refusal(pipeline.arguments())
    assert pipeline.kafka.partitions(pipeline.analyses) == [0, 1]


def test_a_result_topic_with_no_room_for_results_is_refused(pipeline, refusal):
    pipeline.kafka.create_topic(pipeline.analyses, config={"max.message.bytes": 500})
    assert "max.message.bytes 500" in refusal(pipeline.arguments())


def test_more_replicas_than_brokers(pipeline, refusal):
    assert "replication factor" in refusal(pipeline.arguments("--replication-factor", 3)).lower()


def test_a_metrics_port_in_use(pipeline, refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(pipeline.arguments("--metrics-port", taken.getsockname()[1]))


def test_the_documented_acls_are_enough_and_a_missing_one_is_named(secured_kafka, tmp_path, refusal, monkeypatch):
    kafka = secured_kafka
    monkeypatch.setenv("ASPECTSTREAM_SASL_PASSWORD", kafka.password)
    login = ["--broker", kafka.sasl_tls_address, "--tls-ca-file", str(kafka.certificates.ca_file)]
    login += ["--sasl-mechanism", "SCRAM-SHA-512", "--sasl-username", kafka.limited_user]
    with Pipeline(kafka, tmp_path) as pipeline:
        outputs = [pipeline.analyses, pipeline.aspects, pipeline.dead_letters]
        kafka.grant("topic", pipeline.input, "read")
        assert "no ACL lets us create it" in refusal(pipeline.arguments(*login))
        for topic in outputs:
            kafka.create_topic(topic)
            kafka.grant("topic", topic, "write")
        assert "DescribeConfigs" in refusal(pipeline.arguments(*login))
        for topic in outputs:
            kafka.grant("topic", topic, "describe_configs")
        worker = pipeline.start(*login)
        assert worker.wait() == 2
        assert "Read on the consumer group" in worker.log.splitlines()[-1]

        kafka.grant("group", pipeline.group, "read")
        pipeline.produce([review("first"), b"{"])
        worker = pipeline.start(*login, "--log-level", "debug")
        pipeline.wait_for_commit(2)
        assert worker.stop() == 0
        assert kafka.password not in worker.log

        kafka.grant("transactional_id", f"{pipeline.group}-", "write", prefixed=True)
        pipeline.produce([review("second")])
        worker = pipeline.start(*login, "--exactly-once")
        pipeline.wait_for_commit(3)
        assert pipeline.analyzed_ids(2) == ["first", "second"]

        kafka.grant("topic", pipeline.dead_letters, "read")
        kafka.grant("topic", pipeline.input, "write", "describe_configs")
        kafka.grant("group", f"{pipeline.group}-replay", "read")
        assert main(["replay", *login, "--group", pipeline.group, "--dead-letter-topic", pipeline.dead_letters]) == 0
        assert len(kafka.read(pipeline.dead_letters, 2)) == 2

        # Unlike an outage, this is not waited out.
        kafka.admin.delete_topics([pipeline.input])[pipeline.input].result(TIMEOUT)
        assert worker.wait() == 2
        assert f"{pipeline.input} no longer exists" in worker.log.splitlines()[-1]
