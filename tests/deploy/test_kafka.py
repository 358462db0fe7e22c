"""What `make kafka` runs."""

import re
import socket
import subprocess
import sys
from pathlib import Path

from deploy.kafka.ports import is_free
from tests.support.broker import Broker


def launch(port):
    command = [sys.executable, "-m", "deploy.kafka", "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes)


def test_it_serves_on_loopback_beside_another_and_leaves_nothing_behind(kafka, free_port):
    port = free_port()
    with launch(port) as launcher:
        try:
            ready = re.fullmatch(r"Kafka is ready on (\S+)\. .* deletes (.+)\.\n", launcher.stdout.readline())
            assert ready, launcher.stderr.read()
            broker, folder = Broker(ready[1]), Path(ready[2])
            topic = broker.create_topic()
            broker.produce(topic, [b"hello"])

            assert broker.address == f"127.0.0.1:{port}"
            assert [message.value() for message in broker.read(topic, at_least=1)] == [b"hello"]
            assert kafka.partitions(topic) == []
            assert set(re.findall(r"://([^:]*):", (folder / "node-0.properties").read_text())) == {"127.0.0.1"}
        finally:
            launcher.terminate()

    assert launcher.returncode == 0
    assert not folder.exists()
    assert is_free(port)


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        launcher = launch(port)

        assert launcher.communicate(timeout=60) == ("", f"Port {port} is in use. Choose another.\n")
        assert launcher.returncode == 2
