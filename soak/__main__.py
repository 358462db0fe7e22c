"""Runs workers under faults on a local Kafka, and exits with 1 if they broke a promise."""

import argparse
import shutil
import signal
import sys
import tempfile
from collections import Counter
from pathlib import Path

from deploy.kafka.java import LaunchError
from soak.faults import FAULTS
from soak.run import Plan, run
from soak.verifier import Verdict

PROBLEMS_SHOWN = 20


def parse_plan() -> Plan:
    parser = argparse.ArgumentParser(
        prog="python -m soak", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.set_defaults(**vars(Plan()))
    parser.add_argument("--reviews", type=int, help="at least this many are sent")
    parser.add_argument("--faults", type=int, help="how many")
    parser.add_argument("--kinds", nargs="+", choices=FAULTS, metavar="FAULT", help="which")
    parser.add_argument("--seed", type=int, help="of the input and of the faults")
    parser.add_argument("--exactly-once", action="store_true", help="run the workers so, and allow no repeat")
    parser.add_argument("--nodes", type=int, choices=(1, 3), help="of the cluster")
    parser.add_argument("--session-timeout", type=int, help="of the workers, in seconds")
    parser.add_argument("--patience", type=int, help="seconds after which a wait counts as a stall")
    return Plan(**vars(parser.parse_args()))


def report(plan: Plan, verdict: Verdict) -> None:
    print("| Mode | Seed | Faults | Analyses | Opinions | Dead letters | Repeats | Problems |")
    print("|---|---|---|---|---|---|---|---|")
    counts = (plan.seed, plan.faults, verdict.analyses, verdict.opinions, verdict.dead_letters, verdict.repeats)
    kinds = Counter(problem.kind for problem in verdict.problems)
    problems = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items()) or "none"
    mode = "exactly once" if plan.exactly_once else "default"
    print(f"| {mode} | {' | '.join(f'{count:,}' for count in counts)} | {problems} |")
    for problem in verdict.problems[:PROBLEMS_SHOWN]:
        print(f"{problem.kind}: {problem.detail}")


def main() -> int:
    plan = parse_plan()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logs = Path(tempfile.mkdtemp(prefix="aspectstream-soak-"))
    print(f"Logs are in {logs}, and stay there if the run fails.", file=sys.stderr)
    try:
        verdict = run(plan, logs)
    except LaunchError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    report(plan, verdict)
    if verdict.problems:
        return 1
    shutil.rmtree(logs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
