"""No container engine is needed here: these tests read the compose file and the manifests."""

from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from aspectstream.cli.commands import load_command
from aspectstream.cli.options import groups_of
from aspectstream.cli.setting import settings_of
from aspectstream.kafka.settings import GROUP, REVIEWS, MetricsSettings, NewTopicSettings

DEPLOY = Path(__file__).parents[2] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
MANIFESTS = [
    manifest
    for name in yaml.safe_load((DEPLOY / "kubernetes/kustomization.yaml").read_text())["resources"]
    for manifest in yaml.safe_load_all((DEPLOY / "kubernetes" / name).read_text())
]
ROLES = ["worker", "alerts", "dashboard"]


def manifest(kind, name):
    [found] = [each for each in MANIFESTS if (each["kind"], each["metadata"]["name"]) == (kind, name)]
    return found


def pod(role):
    return manifest("Deployment", f"aspectstream-{role}")["spec"]["template"]["spec"]


def in_compose(role):
    return SERVICES[role]["command"], SERVICES[role]["environment"]


def in_kubernetes(role):
    [container] = pod(role)["containers"]
    secrets = {variable["name"]: "secret" for variable in container.get("env", [])}
    return container["args"], manifest("ConfigMap", "aspectstream")["data"] | secrets


def settings_by_variable(commands):
    groups = [group for name in commands for group in groups_of(load_command(name))]
    return {setting.variable: setting for group in groups for setting in settings_of(group)}


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("started", [in_compose, in_kubernetes])
def test_the_command_line_accepts_each_containers_arguments_and_variables(started, role):
    (name, *arguments), environment = started(role)
    known = settings_by_variable(["serve", "alerts", "dashboard"])

    load_command(name).make_context(name, arguments)

    assert environment.keys() <= known.keys()
    for variable, value in environment.items():
        known[variable].read(value, variable)


@pytest.mark.parametrize("started", [in_compose, in_kubernetes])
def test_the_dashboard_has_a_password(started):
    _, environment = started("dashboard")

    assert settings_by_variable(["dashboard"])["ASPECTSTREAM_PASSWORD"].name == "password"
    assert environment["ASPECTSTREAM_PASSWORD"]


def test_compose_publishes_ports_on_loopback_only():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]

    assert {port.split(":")[0] for port in ports} == {"127.0.0.1"}


def test_compose_mounts_only_files_that_exist():
    sources = [volume.split(":")[0] for service in SERVICES.values() for volume in service.get("volumes", [])]

    assert {(DEPLOY / source).exists() for source in sources if source.startswith(".")} == {True}


def test_kubernetes_exposes_nothing_outside_the_cluster():
    assert {each["kind"] for each in MANIFESTS} == {"ConfigMap", "Deployment", "Service", "ScaledObject", "PodMonitor"}
    assert {each["spec"].get("type", "ClusterIP") for each in MANIFESTS if each["kind"] == "Service"} == {"ClusterIP"}


@pytest.mark.parametrize(
    ("kind", "name"),
    [(each["kind"], each["metadata"]["name"]) for each in MANIFESTS if each["apiVersion"] in ("v1", "apps/v1")],
)
def test_a_manifest_fits_the_kubernetes_schema(kind, name):
    assert kubernetes_validate.validate(manifest(kind, name), "1.33", strict=True) == "1.33"


@pytest.mark.parametrize("role", ["worker", "alerts"])
def test_the_probes_can_reach_the_metrics_port(role):
    [container] = pod(role)["containers"]

    assert container["ports"] == [{"name": "metrics", "containerPort": MetricsSettings().metrics_port}]
    assert in_kubernetes(role)[1]["ASPECTSTREAM_METRICS_HOST"] == "0.0.0.0"
    assert container["livenessProbe"]["httpGet"] == {"path": "/healthz", "port": "metrics"}
    assert container["readinessProbe"]["httpGet"] == {"path": "/readyz", "port": "metrics"}


@pytest.mark.parametrize("role", ROLES)
def test_services_put_no_variables_of_their_own_in_a_pod(role):
    assert pod(role)["enableServiceLinks"] is False


def test_keda_watches_the_workers_group_and_topic():
    scaling = manifest("ScaledObject", "aspectstream-worker")["spec"]
    [trigger] = scaling["triggers"]

    assert manifest("Deployment", scaling["scaleTargetRef"]["name"])["spec"]["template"]["spec"] == pod("worker")
    assert (trigger["metadata"]["consumerGroup"], trigger["metadata"]["topic"]) == (GROUP, REVIEWS)
    assert trigger["metadata"]["bootstrapServersFromEnv"] in in_kubernetes("worker")[1]
    assert scaling["maxReplicaCount"] == NewTopicSettings().partitions
