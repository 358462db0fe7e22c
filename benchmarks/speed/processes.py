"""The time and memory of other processes, from /proc."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

COMMAND = (sys.executable, "-m", "aspectstream")


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, field: str = "VmHWM") -> float:
    """VmRSS is the memory in use, and VmHWM its peak. A process that has ended has none."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def run(*arguments: object, command: tuple[str, ...] = COMMAND) -> Usage:
    """Run a command to its end. Memory is watched, since the peak that `wait4` gives starts from this process's."""
    with tempfile.TemporaryFile() as log:
        started, peak = time.monotonic(), 0.0
        process = subprocess.Popen([*command, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=log)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.01)
        seconds, (_, status, usage) = time.monotonic() - started, ended
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"{process.args} ended with {process.returncode}:\n{log.read().decode()[-2000:]}")
    return Usage(seconds, usage.ru_utime + usage.ru_stime, peak)
