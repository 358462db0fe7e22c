"""`aspectstream alerts` as a process, on real Kafka and a real Alertmanager."""

import random
import signal
import socket
from collections import Counter
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from confluent_kafka.admin import NewPartitions

from aspectstream.alerts.monitor import Monitor
from aspectstream.alerts.priors import load_priors
from aspectstream.cli.main import main
from aspectstream.events import Alert
from tests.alerts.analyses import Branch
from tests.support.broker import TIMEOUT, unique_name
from tests.support.waiting import wait_until
from tests.worker.pipeline import SHORT_SESSION, WorkerProcess


class Alerting:
    def __init__(self, kafka, folder):
        self.kafka, self.group, self._folder = kafka, unique_name("alerting"), folder
        self.analyses = kafka.create_topic(f"{self.group}-analyses", 3)
        self.alerts, self.state = f"{self.group}-alerts", f"{self.group}-state"
        self.workers = []

    def arguments(self, *more):
        return [
            *("alerts", "--broker", self.kafka.address, "--group", self.group, "--partitions", "1"),
            *("--analyses-topic", self.analyses, "--alerts-topic", self.alerts, "--session-timeout", "6"),
            *("--metrics-port", "0", *more),
        ]

    def start(self, *more):
        log = self._folder / f"{len(self.workers)}.log"
        self.workers.append(WorkerProcess("aspectstream", self.arguments(*more), log, {}))
        return self.workers[-1]

    def produce(self, analyses):
        self.kafka.produce(self.analyses, [{"key": a.entity, "value": msgspec.json.encode(a)} for a in analyses])

    def read_alerts(self, at_least=0):
        return [msgspec.json.decode(each.value(), type=Alert) for each in self.kafka.read(self.alerts, at_least)]

    def committed(self):
        return sum(self.kafka.committed(self.group, self.analyses).values())

    def wait_for_commit(self, total):
        wait_until(lambda: self.committed() >= total, f"{total} committed offsets")

    def assert_alerts_of_an_unbroken_run(self, analyses):
        self.wait_for_commit(len(analyses))
        expected = Monitor(load_priors()).observe(analyses).alerts
        kinds = Counter((alert.kind, alert.state) for alert in expected)
        assert kinds.pop(("critical", "resolved")) and len(kinds) == 3 and min(kinds.values()) >= 10
        assert by_entity(self.read_alerts(len(expected))) == by_entity(expected)


@pytest.fixture
def alerting(kafka, tmp_path):
    alerting = Alerting(kafka, tmp_path)
    yield alerting
    for worker in alerting.workers:
        worker.kill()


@pytest.fixture
def refusing_url():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


def by_entity(alerts):
    return sorted(alerts, key=lambda alert: alert.entity)


def eventful_stream(rounds):
    """Thirty branches whose service comes and goes, with edits, deletions and critical reviews."""
    rng, branches, analyses = random.Random(5), [Branch(f"branch-{each}") for each in range(30)], []
    for step in range(rounds):
        for place, branch in enumerate(branches):
            is_bad = step > 60 and (step + 3 * place) % 90 < 20
            changes = step > 5 and rng.random() < 0.05
            analyses.append(
                branch.review(
                    *["service"] * (rng.random() < (0.8 if is_bad else 0.1)),
                    id=f"{branch.entity}-{rng.randrange(step - 5, step)}" if changes else None,
                    status="deleted" if changes and rng.random() < 0.3 else "analyzed",
                    critical=["Pests"] * (rng.random() < 0.01),
                )
            )
    return analyses


def current_branch(entity="Harbour Grill"):
    return Branch(entity, gap=timedelta(hours=1), start=datetime.now(UTC) - timedelta(days=30))


def notified(webhook, status):
    return [alert for body in webhook.received for alert in body["alerts"] if alert["status"] == status]


def test_a_kill_in_mid_stream_gives_the_alerts_of_an_unbroken_run(alerting):
    analyses = eventful_stream(400)
    alerting.produce(analyses[:9000])
    first = alerting.start(*SHORT_SESSION).ready()
    wait_until(lambda: first.metric("alerts_total"), "a first transaction", interval=0.01)
    first.kill()
    assert alerting.committed() > 0

    # State that was never committed must not be restored.
    stray = alerting.kafka.producer({"transactional.id": f"{alerting.group}-{alerting.analyses}-0"})
    stray.init_transactions(60)
    stray.begin_transaction()
    stray.produce(alerting.state, key="0/entity/any", value=b"uncommitted", partition=0)
    stray.flush(60)

    # The analysis worker, too, repeats itself after a kill.
    analyses[9000:9000] = analyses[8000:9000]
    alerting.produce(analyses[9000:])
    alerting.start().ready()
    alerting.assert_alerts_of_an_unbroken_run(analyses)


def test_state_follows_its_partitions_through_rebalances_and_past_a_zombie(alerting):
    alerting.kafka.create_topic(alerting.state, 2, {"cleanup.policy": "compact"})
    analyses = eventful_stream(200)
    first = alerting.start().ready()
    alerting.produce(analyses[:2000])
    second = alerting.start(*SHORT_SESSION).ready()
    wait_until(lambda: second.samples("aspectstream_consumer_lag_records"), "the second worker's partitions")
    alerting.produce(analyses[2000:3500])
    alerting.wait_for_commit(3500)
    assert first.metric("alerts_total") and second.metric("alerts_total")

    alerting.produce(analyses[3500:4500])
    second.process.send_signal(signal.SIGSTOP)
    alerting.wait_for_commit(4500)
    second.process.send_signal(signal.SIGCONT)
    alerting.produce(analyses[4500:])
    alerting.assert_alerts_of_an_unbroken_run(analyses)


def test_alertmanager_passes_on_firing_and_resolved_alerts_through_an_outage_and_a_restart(
    alerting, alertmanager, webhook, refusing_url
):
    manager, grill, diner = alertmanager(webhook.url), current_branch(), current_branch("Pier Diner")
    options = "--alertmanager", refusing_url, "--alertmanager", manager.url, "--min-firing-seconds", "3"
    worker = alerting.start(*options).ready()
    alerting.produce(grill.reviews(100) + grill.reviews(10, 100))
    [firing] = wait_until(lambda: notified(webhook, "firing"), "a firing notification")
    assert firing["annotations"]["summary"] == alerting.read_alerts(1)[0].summary
    assert firing["annotations"]["description"].count("Bad service") == 3
    assert worker.metric("alerts_total", domain="restaurants", kind="spike") == 1
    assert worker.metric("notification_failures_total") > 0

    # While it is down, one spike ends, another comes and goes, and a branch has two critical cases.
    manager.stop()
    alerting.produce(grill.reviews(40, 0) + diner.reviews(100) + diner.reviews(10, 100) + diner.reviews(40, 0))
    alerting.produce(diner.reviews(2, 0, critical=["Pests"]))
    alerts = alerting.read_alerts(6)
    assert worker.stop() == 0
    worker = alerting.start(*options).ready()
    manager.start()

    def ids(status):
        return {each["labels"]["alert_id"] for each in notified(webhook, status)}

    wait_until(lambda: len(ids("resolved")) == 2 and len(ids("firing")) == 4, "every notification")
    assert ids("firing") == {alert.id for alert in alerts}
    assert ids("resolved") == {alert.id for alert in alerts if alert.kind == "spike"}
    assert all("back to usual" in each["annotations"]["summary"] for each in notified(webhook, "resolved"))
    assert [each["labels"]["kind"] for each in manager.alerts()] == ["critical"] * 2

    def stored_notices():
        last = {each.key(): each.value() for each in alerting.kafka.read(alerting.state)}
        return [key for key, value in last.items() if value and b"/notice/" in key]

    wait_until(lambda: len(stored_notices()) == 2, "the delivered notices to be deleted")


def test_new_partitions_resolve_the_spikes_of_the_entities_that_move(alerting, alertmanager):
    kafka, manager = alerting.kafka, alertmanager()
    branches = [current_branch(f"branch-{each}") for each in range(6)]
    alerting.produce([each for branch in branches for each in branch.reviews(40) + branch.reviews(10, 100)])
    alerting.start("--alertmanager", manager.url, "--min-firing-seconds", "0").ready()
    wait_until(lambda: len(manager.alerts()) == 6, "six firing spikes")

    kafka.admin.create_partitions([NewPartitions(alerting.analyses, 6)])[alerting.analyses].result(TIMEOUT)
    wait_until(lambda: len(kafka.partitions(alerting.analyses)) == 6, "the new partitions")
    alerting.produce([branch.review(critical=["Pests"]) for branch in branches])
    moved = {each.key().decode() for each in kafka.read(alerting.analyses, 306) if each.partition() >= 3}
    assert 0 < len(moved) < 6

    alerts = alerting.read_alerts(12 + len(moved))
    resolved = [each for each in alerts if each.state == "resolved"]
    assert sorted(each.entity for each in resolved) == sorted(moved) and len(alerts) == 12 + len(moved)
    assert all(each.resolution is None and "no longer followed" in each.summary for each in resolved)

    def spiking():
        return {each["labels"]["entity"] for each in manager.alerts() if each["labels"]["kind"] == "spike"}

    wait_until(lambda: spiking() == {each.entity for each in branches} - moved, "only the moved spikes to resolve")


def test_tombstones_that_name_no_entity_withdraw_alerts_and_their_quotes(alerting, alertmanager):
    manager, nameless = alertmanager(), current_branch(None)
    branches = [current_branch(f"branch-{each}") for each in range(3)]
    spikes = [branch.reviews(100) + branch.reviews(5, 100) for branch in branches]
    illness = branches[0].review(critical=["Illness"])
    alerting.produce([*(each for reviews in spikes for each in reviews), illness])
    alerting.start("--alertmanager", manager.url, "--min-firing-seconds", "0")
    wait_until(lambda: len(manager.alerts()) == 4, "three spikes and a critical alert")

    gone = [illness, *spikes[0][-5:], *spikes[1][-5:], spikes[2][-1]]
    nameless.now = illness.time
    tombstones = [msgspec.json.encode(nameless.review(id=each.review_id, status="deleted")) for each in gone]
    alerting.kafka.produce(alerting.analyses, [{"key": "restaurants", "value": each} for each in tombstones])

    assert len({each.partition() for each in alerting.kafka.read(alerting.analyses)}) > 1
    ended = sorted((each.entity, each.kind, each.resolution) for each in alerting.read_alerts(7) if each.resolution)
    assert ended == [
        ("branch-0", "critical", "withdrawn"),
        ("branch-0", "spike", "withdrawn"),
        ("branch-1", "spike", "withdrawn"),
    ]

    def quotes():
        return [each["annotations"]["description"].splitlines() for each in manager.alerts()]

    left = [f"“Bad service in branch-2-{each}.”" for each in (104, 103)]
    wait_until(lambda: quotes() == [left], "one spike to be left, without the deleted sentence")


def test_junk_is_skipped_and_old_analyses_page_nobody(alerting, alertmanager):
    manager, branch = alertmanager(), current_branch()
    alerting.kafka.produce(alerting.analyses, [b"{", b"[]", b'{"review_id": 1}', b"\xff", {"value": None}])
    old = branch.review(critical=["Pests"], analyzed_at=datetime.now(UTC) - timedelta(days=8))
    alerting.produce([old, branch.review(critical=["Injury"], time=None, received_at=None, source=None)])
    worker = alerting.start("--alertmanager", manager.url).ready()
    assert [each.concept for each in alerting.read_alerts(2)] == ["Pests", "Injury"]
    assert [each["labels"]["concept"] for each in wait_until(manager.alerts, "an alert")] == ["Injury"]
    assert {each.key() for each in alerting.kafka.read(alerting.alerts)} == {b"Harbour Grill"}
    wait_until(lambda: worker.metric("skipped_records_total") == 5, "the junk to be counted")


@pytest.mark.parametrize(
    ("topic", "policy", "message"),
    [
        ("state", "delete", "would delete"),
        ("state", "compact,delete", "would delete"),
        ("alerts", "compact", "is compacted"),
    ],
)
def test_a_topic_that_would_lose_records_is_refused(alerting, capsys, topic, policy, message):
    alerting.kafka.create_topic(getattr(alerting, topic), config={"cleanup.policy": policy})
    assert main(alerting.arguments()) == 2
    assert message in capsys.readouterr().err


def test_a_metrics_port_that_serve_has_taken_is_one_line_with_the_flag(alerting, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(alerting.arguments("--metrics-port", str(port), "--log-level", "warning")) == 2
    line = f"aspectstream: cannot listen on 127.0.0.1:{port}: Address already in use; see --metrics-port\n"
    assert capsys.readouterr().err == line


def test_an_alertmanager_that_is_no_url_is_refused_without_being_printed(alerting, capsys):
    assert main(alerting.arguments("--alertmanager", "ops:s3cret@no-scheme")) == 2
    error = capsys.readouterr().err
    assert "--alertmanager must be a URL" in error and "s3cret" not in error
