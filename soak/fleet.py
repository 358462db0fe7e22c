"""Worker processes, restarted when they exit, as an orchestrator would."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from deploy.kafka.ports import free_port


class Worker:
    def __init__(self, command: Sequence[str], log: Path) -> None:
        self._port = free_port()
        # The user's own settings could point a worker at a real cluster's topics.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("ASPECTSTREAM_")}
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "--metrics-port", str(self._port)], stdout=output, stderr=output, env=environment
            )
        self.name = log.stem

    def has_exited(self) -> bool:
        return self.process.poll() is not None

    def is_ready(self) -> bool:
        try:
            with closing(HTTPConnection("127.0.0.1", self._port, timeout=5)) as connection:
                connection.request("GET", "/readyz")
                return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False


class Fleet:
    def __init__(self, command: Sequence[str], logs: Path) -> None:
        self.workers: list[Worker] = []
        self.exit_statuses: list[int] = []
        self._command = command
        self._logs = logs
        self._started: list[Worker] = []

    def add(self) -> Worker:
        worker = Worker(self._command, self._logs / f"worker-{len(self._started):03}.log")
        self._started.append(worker)
        self.workers.append(worker)
        return worker

    def dismiss(self, worker: Worker) -> None:
        """Sends SIGTERM, and starts none in its place."""
        self.workers.remove(worker)
        worker.process.terminate()

    def restart_exited(self) -> None:
        for worker in [worker for worker in self.workers if worker.has_exited()]:
            self.workers.remove(worker)
            self.exit_statuses.append(worker.process.returncode)
            self.add()

    def close(self) -> None:
        for worker in self._started:
            worker.process.kill()
            worker.process.wait()
