"""`POST /analyze` on a dashboard's process."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.speed.bench import Bench
from benchmarks.speed.models import Model, as_rows
from benchmarks.speed.processes import COMMAND, cpu_seconds
from deploy.kafka.ports import free_port
from tests.support.waiting import wait_until

_BYTES_IN_A_REQUEST = 250_000
_DIRECT = build_opener(ProxyHandler({}))


class Endpoint(NamedTuple):
    url: str
    process: subprocess.Popen[bytes]

    def post(self, body: object) -> bytes:
        request = Request(f"{self.url}/analyze", json.dumps(body).encode(), {"Content-Type": "application/json"})
        with _DIRECT.open(request, timeout=600) as answer:
            return answer.read()

    def cpu_seconds(self, texts: Sequence[str]) -> float:
        rows, step = as_rows(texts), min(500, _BYTES_IN_A_REQUEST * len(texts) // sum(map(len, texts)))
        before = cpu_seconds(self.process)
        for start in range(0, len(rows), step):
            if not all("status" in each for each in json.loads(self.post(rows[start : start + step]))):
                raise RuntimeError("some reviews were refused, which costs less than analyzing them")
        return cpu_seconds(self.process) - before

    def is_ready(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"the dashboard ended with {self.process.returncode}")
        try:
            with _DIRECT.open(f"{self.url}/readyz", timeout=10):
                return True
        except OSError:
            return False


@contextmanager
def endpoint(bench: Bench, model: Model) -> Iterator[Endpoint]:
    kafka, port = bench.kafka, free_port()
    flags = ["--broker", kafka.address, "--port", str(port), "--log-level", "warning", *model.flags]
    flags += ["--analyses-topic", kafka.create_topic(), "--alerts-topic", kafka.create_topic()]
    with subprocess.Popen([*COMMAND, "dashboard", *flags]) as process:
        try:
            started = Endpoint(f"http://127.0.0.1:{port}", process)
            wait_until(started.is_ready, "the dashboard")
            yield started
        finally:
            process.kill()
