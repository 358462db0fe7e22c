import subprocess
import sys
from pathlib import Path

import pytest

from soak.faults import FAULTS, schedule
from soak.run import Plan, run

SHORT = {"nodes": 1, "session_timeout": 4}
# Split between the two modes to save time. `make soak` gives each mode every fault.
SHORT_RUNS = {
    "default": {"kinds": ["kill_worker", "add_worker", "remove_worker", "refuse_writes", "compact_input"]},
    "exactly once": {"kinds": ["freeze_worker", "abort_transaction", "kill_leader"], "exactly_once": True, "nodes": 3},
}


@pytest.mark.parametrize("options", SHORT_RUNS.values(), ids=SHORT_RUNS)
def test_the_worker_keeps_its_promises_through_a_short_run(options, tmp_path):
    verdict = run(Plan(reviews=3000, faults=len(options["kinds"]), **SHORT | options), tmp_path)

    assert verdict.problems == []
    assert verdict.analyses >= 3000
    assert verdict.opinions > 1500
    assert verdict.dead_letters > 0


def test_a_worker_that_commits_too_early_is_caught(tmp_path):
    worker = (sys.executable, str(Path(__file__).with_name("hasty_worker.py")))

    verdict = run(Plan(reviews=2400, faults=1, kinds=["kill_worker"], worker=worker, **SHORT), tmp_path)

    assert {problem.kind for problem in verdict.problems} == {"lost"}
    lost_reviews = [problem for problem in verdict.problems if problem.detail.startswith("review ")]
    assert 0 < len(lost_reviews) == 2400 - verdict.analyses < 2400


def test_a_schedule_has_every_kind_before_any_repeats_and_follows_its_seed():
    kinds = list(FAULTS)

    dealt = schedule(kinds, 30, seed=1)

    assert len(dealt) == 30
    assert sorted(dealt[: len(kinds)]) == sorted(kinds)
    assert dealt == schedule(kinds, 30, seed=1) != schedule(kinds, 30, seed=2)


def test_the_soak_shares_neither_code_nor_client_with_the_worker():
    script = "import sys, soak.__main__; print(*{name.partition('.')[0] for name in sys.modules})"

    imported = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True).split()

    assert "confluent_kafka" in imported
    assert {"aspectstream", "aiokafka", "faust"}.isdisjoint(imported)
