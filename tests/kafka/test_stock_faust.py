"""The faults that our overrides exist for, shown on the real broker. The worker's tests show that we do not have them.

When one of these fails after an upgrade, the library has been mended and an override may be due to go.
"""

import asyncio
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from aiokafka import AIOKafkaConsumer
from aiokafka.consumer import fetcher
from aiokafka.record.memory_records import MemoryRecords

from tests.kafka.raw_records import produce_raw
from tests.support.broker import TIMEOUT, unique_name
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def stock(kafka, tmp_path_factory):
    """One app with an agent for each fault, and one whose session timeout the broker refuses."""
    group, folder = unique_name("stock"), tmp_path_factory.mktemp("stock")
    for name in ("raising", "refused", "malformed", "gaps"):
        kafka.create_topic(f"{group}-{name}")
    kafka.create_topic(f"{group}-small", config={"max.message.bytes": 200})
    with ExitStack() as stack:

        def start(name, *arguments):
            log = folder / name
            command = [sys.executable, "-P", Path(__file__).with_name("stock_faust.py"), kafka.address, group]
            output = stack.enter_context(log.open("w"))
            process = subprocess.Popen([*command, *arguments], cwd=folder, stdout=output, stderr=output)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return SimpleNamespace(process=process, log=log.read_text)

        yield SimpleNamespace(
            topic=lambda name: f"{group}-{name}",
            committed=lambda name: kafka.committed(group, f"{group}-{name}").get(0),
            app=start("app"),
            refused_app=start("refused", "100000"),
        )


def let_it_commit(kafka, stock):
    """Returns after the app has fetched and committed again, which stands in for a wait of so many seconds."""
    for _ in range(2):
        target = (stock.committed("refused") or 0) + 1
        kafka.produce(stock.topic("refused"), [b"x"])
        wait_until(lambda target=target: stock.committed("refused") == target, "a commit")


def test_an_event_is_committed_though_the_agent_raised(kafka, stock):
    kafka.produce(stock.topic("raising"), [b"lost"])
    wait_until(lambda: stock.committed("raising") == 1, "the commit")


def test_an_event_is_committed_though_its_result_was_refused(kafka, stock):
    let_it_commit(kafka, stock)
    assert kafka.read(stock.topic("small")) == []


def test_one_malformed_record_stops_take(kafka, stock):
    kafka.produce(stock.topic("malformed"), [b'"before"'])
    wait_until(lambda: "malformed before" in stock.app.log(), "the first record")
    kafka.produce(stock.topic("malformed"), [b"{"])
    let_it_commit(kafka, stock)
    kafka.produce(stock.topic("malformed"), [b'"after"'])
    let_it_commit(kafka, stock)
    assert "after" not in stock.app.log().split()


def test_aborted_records_are_read_and_commits_stop_short_of_a_gap(kafka, stock):
    producer = kafka.producer({"transactional.id": unique_name("upstream")})
    producer.init_transactions(TIMEOUT)
    for name in ("kept", "aborted", "last"):
        producer.begin_transaction()
        producer.produce(stock.topic("gaps"), name.encode())
        producer.flush(TIMEOUT)
        (producer.abort_transaction if name == "aborted" else producer.commit_transaction)(TIMEOUT)
    wait_until(lambda: "gaps last" in stock.app.log(), "the last record")
    let_it_commit(kafka, stock)
    assert "gaps aborted" in stock.app.log()
    assert stock.committed("gaps") < 6  # Three records and three markers, so the lag never reaches zero.


def test_a_fatal_group_error_leaves_the_process_alive(kafka, stock):
    wait_until(lambda: "InvalidSessionTimeout" in stock.refused_app.log(), "the refusal")
    let_it_commit(kafka, stock)
    assert stock.refused_app.process.poll() is None


def test_aiokafka_raises_on_a_header_name_that_is_not_utf8(kafka, monkeypatch):
    topic = kafka.create_topic()
    produce_raw(kafka.address, topic, [(None, b"{}", [(b"\xff", b"")])])
    monkeypatch.setattr(fetcher, "MemoryRecords", MemoryRecords)

    async def read():
        async with AIOKafkaConsumer(topic, bootstrap_servers=kafka.address, auto_offset_reset="earliest") as consumer:
            await consumer.getone()

    with pytest.raises(UnicodeDecodeError):
        asyncio.run(read())
