"""A Kafka cluster whose nodes are child processes, with its data in a new temporary folder."""

import shutil
import subprocess
import tempfile
import time
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from deploy.kafka.java import LaunchError, java_command
from deploy.kafka.ports import free_port, is_free

START_SECONDS = 240
STOP_SECONDS = 60


class Node:
    """One process, both broker and controller. It can be stopped and started again on the same ports and data."""

    def __init__(self, node_id: int, ports: Mapping[str, int], folder: Path, logs: Path) -> None:
        self.id = node_id
        self.ports = ports
        self.data = folder / f"node-{node_id}"
        self.config = self.data.with_suffix(".properties")
        self.log = logs / f"node-{node_id}.log"
        self._process: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    def address(self, listener: str = "PLAINTEXT") -> str:
        return f"127.0.0.1:{self.ports[listener]}"

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        self.spawn()
        self.wait_until_ready()

    def spawn(self) -> None:
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            command = java_command("kafka.Kafka", str(self.config))
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def is_ready(self) -> bool:
        return "Kafka Server started" in self.output()

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.is_ready():
            if not self.running or time.monotonic() > deadline:
                raise LaunchError(f"Kafka did not start on {self.address()}:\n{self.output()[-3000:]}")
            time.sleep(0.1)

    def output(self) -> str:
        """What the node has logged since it was last started."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def stop(self) -> None:
        """A controlled shutdown, which hands leadership over first."""
        if self._process is not None:
            self._process.terminate()
            try:
                self._process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()


class Cluster:
    """Runs inside a `with` block, and leaves no process or file behind.

    `listeners` maps the names of further listeners to their security protocols; `properties` override the broker's.
    The nodes' logs outlive the block if `logs` names a folder for them.
    """

    def __init__(
        self,
        nodes: int = 1,
        *,
        port: int | None = None,
        listeners: Mapping[str, str] | None = None,
        properties: Mapping[str, object] | None = None,
        format_arguments: Sequence[str] = (),
        logs: Path | None = None,
    ) -> None:
        if port is not None and not is_free(port):
            raise LaunchError(f"Port {port} is in use. Choose another.")
        self._protocols = {"PLAINTEXT": "PLAINTEXT", "CONTROLLER": "PLAINTEXT", **(listeners or {})}
        self._properties = properties or {}
        self._format_arguments = format_arguments
        self.folder = Path(tempfile.mkdtemp(prefix="aspectstream-kafka-"))
        ports = [{name: free_port() for name in self._protocols} for _ in range(nodes)]
        if port is not None:
            ports[0]["PLAINTEXT"] = port
        self.nodes = [Node(node_id, own, self.folder, logs or self.folder) for node_id, own in enumerate(ports)]

    @property
    def address(self) -> str:
        """Every node's plaintext listener, separated by commas."""
        return ",".join(node.address() for node in self.nodes)

    def __enter__(self) -> Self:
        try:
            cluster_id = uuid.uuid4().hex[:21] + "A"  # 16 bytes in base 64, never starting with a dash.
            for node in self.nodes:
                self._format(node, cluster_id)
            # None is ready before a majority of them runs.
            for node in self.nodes:
                node.spawn()
            for node in self.nodes:
                node.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # The data goes too, so a controlled shutdown would save nothing.
        for node in self.nodes:
            node.kill()
        shutil.rmtree(self.folder)

    def _format(self, node: Node, cluster_id: str) -> None:
        node.config.write_text("".join(f"{name}={value}\n" for name, value in self._node_properties(node).items()))
        arguments = ["format", "-t", cluster_id, "-c", str(node.config), *self._format_arguments]
        tool = subprocess.run(java_command("kafka.tools.StorageTool", *arguments), capture_output=True, text=True)
        if tool.returncode:
            raise LaunchError(f"Kafka could not format its storage:\n{tool.stdout}{tool.stderr}")

    def _node_properties(self, node: Node) -> dict[str, object]:
        replicas = min(len(self.nodes), 3)
        majority = replicas // 2 + 1
        listeners = ",".join(f"{name}://{node.address(name)}" for name in self._protocols)
        return {
            "node.id": node.id,
            "process.roles": "broker,controller",
            "log.dirs": node.data,
            "listeners": listeners,
            "advertised.listeners": listeners,
            "listener.security.protocol.map": ",".join(f"{name}:{kind}" for name, kind in self._protocols.items()),
            "inter.broker.listener.name": "PLAINTEXT",
            "controller.listener.names": "CONTROLLER",
            "controller.quorum.voters": ",".join(f"{each.id}@{each.address('CONTROLLER')}" for each in self.nodes),
            "default.replication.factor": replicas,
            "min.insync.replicas": majority,
            "offsets.topic.replication.factor": replicas,
            "offsets.topic.num.partitions": 2,
            "transaction.state.log.replication.factor": replicas,
            "transaction.state.log.min.isr": majority,
            "transaction.state.log.num.partitions": 2,
            "group.initial.rebalance.delay.ms": 0,
            "num.network.threads": 2,
            "num.io.threads": 2,
            "log.cleaner.dedupe.buffer.size": 8 << 20,
            **self._properties,
        }
