"""Fixtures for the real servers. Each is stopped with the test, or the session, that started it."""

import os
from contextlib import ExitStack

import pytest

from deploy.kafka import ports
from deploy.kafka.cluster import Cluster
from tests.support import waiting
from tests.support.broker import Broker
from tests.support.monitoring import Alertmanager, Prometheus, Webhook
from tests.support.secured_broker import secured_broker

__all__ = ["alertmanager", "free_port", "kafka", "own_kafka", "prometheus", "secured_kafka", "wait_until", "webhook"]


@pytest.fixture(scope="session")
def kafka():
    """The session's broker, or the one that TEST_KAFKA names. Tests share it, so their topics need unique names."""
    if address := os.environ.get("TEST_KAFKA"):
        yield Broker(address)
    else:
        with Cluster(properties={"group.min.session.timeout.ms": 1000}) as cluster:
            yield Broker(cluster.address)


@pytest.fixture(scope="session")
def secured_kafka(tmp_path_factory):
    with secured_broker(tmp_path_factory.mktemp("certificates")) as broker:
        yield broker


@pytest.fixture
def own_kafka():
    """Starts a broker that the test may stop, with the broker properties given."""
    with ExitStack() as stack:

        def start(properties=None):
            cluster = stack.enter_context(Cluster(properties=properties))
            return Broker(cluster.address, cluster.nodes[0])

        yield start


@pytest.fixture
def prometheus(tmp_path_factory):
    yield from _starter(Prometheus, tmp_path_factory)


@pytest.fixture
def alertmanager(tmp_path_factory):
    yield from _starter(Alertmanager, tmp_path_factory)


@pytest.fixture
def webhook():
    with Webhook() as server:
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def free_port():
    return ports.free_port


@pytest.fixture(scope="session")
def wait_until():
    return waiting.wait_until


def _starter(server_class, tmp_path_factory):
    with ExitStack() as stack:

        def start(*arguments, **options):
            server = server_class(tmp_path_factory.mktemp(server_class.__name__), *arguments, **options)
            stack.callback(server.stop)
            server.start()
            return server

        yield start
