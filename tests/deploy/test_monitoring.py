"""The Prometheus, Grafana and Alertmanager files, against the real programs where those run here."""

import json
import re
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from tests.support.monitoring import fetch
from tests.worker.pipeline import Pipeline, WorkerProcess, review

ROOT = Path(__file__).parents[2]
RULES = ROOT / "deploy/prometheus/rules.yml"
ALERTMANAGER = ROOT / "deploy/alertmanager"
CLI = "aspectstream"


def rules():
    return [rule for group in yaml.safe_load(RULES.read_text())["groups"] for rule in group["rules"]]


def panel_queries():
    panels = json.loads((ROOT / "deploy/grafana/dashboard.json").read_text())["panels"]
    return [target["expr"].replace("$__rate_interval", "1m") for panel in panels for target in panel["targets"]]


@pytest.fixture
def slack_alertmanager(alertmanager, webhook):
    """The shipped configuration with its Slack lines uncommented, and the webhook in Slack's place."""
    text = (ALERTMANAGER / "alertmanager.yml").read_text().replace("# slack_configs", "slack_configs")
    config = yaml.safe_load(text.replace("api_url_file: slack-url", f"api_url: '{webhook.url}'"))
    return alertmanager(config=config | {"templates": [str(ALERTMANAGER / name) for name in config["templates"]]})


@pytest.mark.parametrize(
    "command",
    [
        "promtool check config deploy/prometheus/prometheus.yml",
        "promtool test rules tests/deploy/rules_test.yml",
        "amtool check-config deploy/alertmanager/alertmanager.yml",
    ],
)
def test_a_files_own_tool_accepts_it(command):
    tool = subprocess.run(command.split(), cwd=ROOT, capture_output=True, text=True)

    assert tool.returncode == 0, tool.stdout + tool.stderr


def test_every_alert_has_a_rule_test_and_advice():
    alerts = {rule["alert"] for rule in rules() if "alert" in rule}

    assert set(re.findall(r"alertname: (\w+)", Path(__file__).with_name("rules_test.yml").read_text())) == alerts
    assert set(re.findall(r"`(Aspectstream\w+)`", (ROOT / "docs/operations.md").read_text())) == alerts


def test_panels_rules_and_notifications_work_on_the_running_service(
    kafka, prometheus, slack_alertmanager, webhook, wait_until, tmp_path
):
    with Pipeline(kafka, tmp_path) as pipeline, ExitStack() as stack:
        worker = pipeline.start(module=CLI).ready()
        arguments = [
            *("alerts", "--broker", kafka.address, "--group", f"{pipeline.group}-alerts", "--partitions", "1"),
            *("--analyses-topic", pipeline.analyses, "--alerts-topic", f"{pipeline.group}-alerts"),
            *("--alertmanager", slack_alertmanager.url),
        ]
        alerts = WorkerProcess(CLI, arguments, tmp_path / "alerts.log", {})
        stack.callback(alerts.kill)
        server = prometheus({"aspectstream-worker": [worker.address], "aspectstream-alerts": [alerts.address]}, [RULES])
        alerts.ready()
        wait_until(lambda: server.value("min(up) * count(up)") == 2, "a scrape of both before any review")

        sentence = "We got food poisoning from the chicken."
        pipeline.produce([review(1, f"The service was awful. {sentence}", entity="Harbour Grill"), b"{broken"])

        for query in panel_queries():
            # NaN, which is what a share of nothing gives, is not at least zero.
            wait_until(lambda query=query: server.query(f"({query}) >= 0"), f"a number from {query}")
        read_by_rules = {name for rule in rules() for name in re.findall(r"(?:aspectstream|process)_\w+", rule["expr"])}
        assert read_by_rules <= set(json.loads(fetch(f"{server.url}/api/v1/label/__name__/values"))["data"])
        [firing] = wait_until(lambda: server.query('ALERTS{alertstate="firing"}'), "an alert about the dead letter")
        assert firing["metric"].items() >= {"alertname": "AspectstreamDeadLetters", "reason": "invalid_json"}.items()

        [message] = wait_until(lambda: webhook.received, "a notification")[0]["attachments"]
        assert "Harbour Grill" in message["title"]
        assert "FIRING" not in message["title"]
        assert sentence in message["text"]
