import asyncio
import re
import signal
import subprocess
import sys
from contextlib import ExitStack

import msgspec
import pytest
from confluent_kafka.admin import NewPartitions

from aspectstream.errors import UserError
from aspectstream.kafka.embedded import embedded_broker
from aspectstream.kafka.settings import KafkaSettings
from aspectstream.settings import Secret
from aspectstream.web.service import running_dashboard
from aspectstream.web.settings import DashboardSettings
from tests.support.broker import TIMEOUT, unique_name
from tests.web.dashboard import Client, Topics, dashboard_on
from tests.web.events import alert, analysis, opinion


def is_live(view):
    return view["feed"] == {"state": "live", "behind": 0}


def limited_login(secured_kafka):
    return KafkaSettings(
        broker=secured_kafka.sasl_plaintext_address,
        sasl_mechanism="PLAIN",
        sasl_username=secured_kafka.limited_user,
        sasl_password=Secret(secured_kafka.password),
    )


def test_the_command_rebuilds_the_same_page_from_the_topics(topics, domains):
    with dashboard_on(topics, domains) as first:
        topics.publish(*(analysis(str(number), opinion(), entity=f"E{number % 3}") for number in range(15)), alert())
        topics.publish(analysis("0", status="deleted", entity="E0"))
        before = first.wait_for(lambda view: view["table"]["total"]["reviews"] == 14 and view["firing"]["count"], "all")

    flags = ["--broker", topics.kafka.address, "--analyses-topic", topics.analyses, "--alerts-topic", topics.alerts]
    command = [sys.executable, "-m", "aspectstream", "dashboard", "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            second = Client(next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line))))
            after = second.wait_for(is_live, "the page to load")
            assert second.request("/readyz").status == 200
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(TIMEOUT) == 0
    for part in ("coverage", "firing", "table", "timeline"):
        assert after[part] == before[part]


def test_aborted_transactions_and_foreign_records_are_passed_over(topics, start_dashboard, caplog):
    dashboard = start_dashboard()
    producer = topics.kafka.producer({"transactional.id": unique_name("writer")})
    producer.init_transactions(TIMEOUT)
    for review_id, finish in (("kept", producer.commit_transaction), ("aborted", producer.abort_transaction)):
        producer.begin_transaction()
        producer.produce(topics.analyses, msgspec.json.encode(analysis(review_id, opinion())), partition=0)
        producer.flush(TIMEOUT)
        finish(TIMEOUT)
    deep = b'{"meta": {"a": ' + b"[" * 100_000
    foreign = [None, b"\xff", b'{"text": "Secret words"}', b'{"review_id": "\xff"}', deep]
    last = msgspec.json.encode(analysis("last", opinion()))
    topics.kafka.produce(topics.analyses, [{"value": value, "partition": 0} for value in [*foreign, last]])

    view = dashboard.wait_for(lambda view: is_live(view) and "last" in str(view), "the end of the topic")
    assert sorted(review["review_id"] for review in view["sentences"]["reviews"]) == ["kept", "last"]
    assert f"Skipped {topics.analyses}:0:" in caplog.text
    assert "Secret" not in caplog.text


def test_a_topic_that_ends_in_a_transaction_marker_loads(topics, start_dashboard):
    producer = topics.kafka.producer({"transactional.id": unique_name("writer")})
    producer.init_transactions(TIMEOUT)
    producer.begin_transaction()
    producer.produce(topics.alerts, msgspec.json.encode(alert()))
    producer.commit_transaction(TIMEOUT)
    start_dashboard().wait_for(lambda view: is_live(view) and view["firing"]["count"], "the page to load")


def test_a_new_partition_is_read(topics, start_dashboard, wait_until):
    dashboard = start_dashboard()
    topics.publish(analysis("old", opinion()))
    dashboard.wait_for_reviews(1)
    topics.kafka.admin.create_partitions([NewPartitions(topics.analyses, 3)])[topics.analyses].result(TIMEOUT)
    wait_until(lambda: 2 in topics.kafka.partitions(topics.analyses), "the new partition")
    topics.kafka.produce(topics.analyses, [{"value": msgspec.json.encode(analysis("new")), "partition": 2}])
    assert dashboard.wait_for_reviews(2)["table"]["total"]["complaints"] == 1


def test_a_topic_that_the_user_named_must_exist(topics, start_dashboard):
    topics.analyses = unique_name("misspelt")
    with pytest.raises(UserError, match=f"{topics.analyses} does not exist"):
        start_dashboard()


def test_a_topic_that_may_not_be_read_ends_it_with_the_cause(secured_kafka, domains):
    topics = Topics(secured_kafka)
    secured_kafka.grant("topic", topics.analyses, "read", "describe")
    secured_kafka.grant("topic", topics.alerts, "describe")
    settings = DashboardSettings(port=0, analyses_topic=topics.analyses, alerts_topic=topics.alerts)

    async def serve():
        async with running_dashboard(limited_login(secured_kafka), settings, domains):
            await asyncio.sleep(TIMEOUT)

    with pytest.raises(UserError, match=f"no ACL allows it on the topic {topics.alerts}"):
        asyncio.run(serve())


def test_without_the_right_to_see_the_alerts_group_it_runs_and_does_not_claim_calm(
    secured_kafka, domains, monkeypatch, caplog, wait_until
):
    monkeypatch.setattr("aspectstream.web.alerts_progress._INTERVAL_SECONDS", 0.1)
    topics = Topics(secured_kafka)
    for topic in (topics.analyses, topics.alerts):
        secured_kafka.grant("topic", topic, "read")
    with dashboard_on(topics, domains, kafka=limited_login(secured_kafka)) as dashboard:
        wait_until(lambda: "GroupAuthorizationFailed" in caplog.text, "the refusal to be logged")
        assert dashboard.wait_for(is_live, "the page to load")["unchecked"] is None
        secured_kafka.grant("group", topics.alerts_group, "describe")
        dashboard.wait_for(lambda view: view["unchecked"] == 0, "the group's offsets")


def test_an_outage_is_shown_and_does_not_spoil_the_stop(domains, monkeypatch):
    monkeypatch.setattr("aspectstream.kafka.watchdog._INTERVAL_SECONDS", 0.1)
    monkeypatch.setattr("aspectstream.kafka.watchdog._ANSWER_SECONDS", 1)
    settings = DashboardSettings(port=0)

    async def serve():
        with ExitStack() as broker:
            address = broker.enter_context(embedded_broker([settings.analyses_topic, settings.alerts_topic]))
            async with running_dashboard(KafkaSettings(broker=address), settings, domains) as url:
                await asyncio.to_thread(Client(url).wait_for, is_live, "the page to load")
                broker.close()
                await asyncio.to_thread(
                    Client(url).wait_for, lambda view: view["feed"]["state"] == "offline", "offline"
                )
        return "stopped"

    assert asyncio.run(serve()) == "stopped"
