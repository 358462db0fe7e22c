"""How long it takes from a new process to a first result."""

import sys
import time

from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.models import SHORT
from benchmarks.speed.processes import run
from benchmarks.speed.stream import Stream

_PROGRAM = "import sys, aspectstream; aspectstream.Analyzer.load(sys.argv[1]).analyze(sys.argv[2])"


def tables(bench: Bench) -> Tables:
    rows = [["Model", "Python, s", "Python, peak MB", "serve until ready, s"]]
    for model in bench.models:
        python = run(model.path, SHORT, command=(sys.executable, "-c", _PROGRAM))
        with Stream(bench.kafka, bench.folder) as stream:
            started = time.monotonic()
            stream.serve(*model.flags)
            ready = time.monotonic() - started
        rows.append([model.name, f"{python.seconds:.2f}", f"{python.megabytes:.0f}", f"{ready:.2f}"])
    yield f"Start-up, to the analysis of one short review. `--help` takes {run('--help').seconds:.2f} s.", rows
