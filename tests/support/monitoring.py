"""A real Prometheus, a real Alertmanager, and a webhook for it to notify, all on loopback."""

import json
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from deploy.kafka.ports import free_port
from tests.support.waiting import wait_until


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read().decode()


class _Server:
    """Can be stopped and started again on the same port and data."""

    def __init__(self, folder, config, command):
        self.address = f"127.0.0.1:{free_port()}"
        self.url = f"http://{self.address}"
        self._log = folder / "server.log"
        config_file = folder / "config.yml"
        config_file.write_text(json.dumps(config))  # JSON is YAML.
        self._command = [*command, f"--config.file={config_file}", f"--web.listen-address={self.address}"]
        self._process = None

    def start(self):
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(self._command, stdout=log, stderr=log)
        wait_until(self._is_ready, self._command[0])

    def stop(self):
        if self._process is not None:
            self._process.terminate()
            self._process.wait(60)

    def _is_ready(self):
        assert self._process.poll() is None, self._log.read_text()
        try:
            fetch(f"{self.url}/-/ready")
        except OSError:
            return False
        return True


class Prometheus(_Server):
    """Scrapes `targets`, a mapping from job to addresses, every second."""

    def __init__(self, folder, targets, rule_files=()):
        config = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(path) for path in rule_files],
            "scrape_configs": [{"job_name": job, "static_configs": [{"targets": targets[job]}]} for job in targets],
        }
        super().__init__(folder, config, ["prometheus", f"--storage.tsdb.path={folder / 'data'}"])

    def query(self, expression):
        """The series of an instant query, each with `metric` and `value`."""
        return json.loads(fetch(f"{self.url}/api/v1/query?{urlencode({'query': expression})}"))["data"]["result"]

    def value(self, expression):
        """The sum of an instant query's series, or None without any."""
        series = self.query(expression)
        return sum(float(each["value"][1]) for each in series) if series else None


class Alertmanager(_Server):
    """Passes each alert to `webhook_url` at once, firing and resolved, unless `config` replaces all that."""

    def __init__(self, folder, webhook_url=None, config=None):
        webhooks = [{"url": webhook_url, "send_resolved": True}] if webhook_url else []
        config = config or {
            "route": {"receiver": "test", "group_by": ["..."], "group_wait": "0s", "group_interval": "1s"},
            "receivers": [{"name": "test", "webhook_configs": webhooks}],
        }
        program = shutil.which("prometheus-alertmanager") or "alertmanager"
        # Without the empty address it gossips on every interface.
        super().__init__(folder, config, [program, f"--storage.path={folder / 'data'}", "--cluster.listen-address="])

    def alerts(self):
        return json.loads(fetch(f"{self.url}/api/v2/alerts"))


class Webhook(HTTPServer):
    """Keeps the JSON bodies posted to `url` in `received`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Recorder)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()


class _Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_):
        pass
