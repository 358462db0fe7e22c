"""One run, from an empty cluster to the verdict."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from deploy.kafka.cluster import Cluster
from soak.faults import FAULTS, schedule
from soak.fleet import Fleet
from soak.rig import Rig, Stalled
from soak.topics import GROUP, OUTPUTS, position
from soak.verifier import Output, Problem, Verdict, verify

SERVE = (str(Path(sys.executable).with_name("aspectstream")), "serve")
LISTENERS = {"CONTROLLER": "SASL_PLAINTEXT"}
BROKER_PROPERTIES = {
    "auto.create.topics.enable": "false",
    "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
    "allow.everyone.if.no.acl.found": "true",
    # Only super users are served before the ACLs have loaded, so the nodes log in as one to elect a controller.
    "super.users": "User:node",
    "sasl.mechanism.controller.protocol": "PLAIN",
    "listener.name.controller.sasl.enabled.mechanisms": "PLAIN",
    "listener.name.controller.plain.sasl.jaas.config": "org.apache.kafka.common.security.plain.PlainLoginModule "
    'required username="node" password="node" user_node="node";',
    "group.min.session.timeout.ms": 1000,
    "log.cleaner.backoff.ms": 500,
    "transaction.abort.timed.out.transaction.cleanup.interval.ms": 2000,
}


@dataclass(frozen=True, kw_only=True)
class Plan:
    reviews: int = 100_000
    faults: int = 33
    kinds: Sequence[str] = tuple(FAULTS)
    seed: int = 1
    exactly_once: bool = False
    nodes: int = 3
    session_timeout: int = 10
    patience: int = 300
    worker: Sequence[str] = SERVE


def run(plan: Plan, logs: Path) -> Verdict:
    """Prints a line for each fault, and leaves every process's log in `logs`."""
    with Cluster(plan.nodes, listeners=LISTENERS, properties=BROKER_PROPERTIES, logs=logs) as cluster:
        with closing(Fleet(_worker_command(plan, cluster), logs)) as fleet:
            rig = Rig(cluster, fleet, plan.seed, plan.patience)
            try:
                _break_things(plan, rig)
                _drain(plan, rig)
            except Stalled as stall:
                return Verdict(problems=[Problem("stalled", str(stall))])
        print(f"Workers were restarted after these exit statuses: {fleet.exit_statuses}", file=sys.stderr)
        outputs = (_outputs(rig, topic) for topic in OUTPUTS)
        return verify(rig.feeder.ledger, *outputs, exactly_once=plan.exactly_once)


def _worker_command(plan: Plan, cluster: Cluster) -> list[str]:
    options = ["--broker", cluster.address, "--group", GROUP, "--session-timeout", str(plan.session_timeout)]
    return [*plan.worker, *options, *["--exactly-once"] * plan.exactly_once]


def _break_things(plan: Plan, rig: Rig) -> None:
    """Each fault has its share of the reviews: half in a burst that it interrupts, the rest in a trickle."""
    rig.fleet.add()
    rig.fleet.add()
    rig.wait_until_settled()
    share = plan.reviews // (plan.faults + 1)
    for number, name in enumerate(schedule(plan.kinds, plan.faults, plan.seed), start=1):
        rig.trickle(0, up_to=0)
        _start_burst(rig, max(number * share - share // 2 - rig.feeder.reviews, share // 4))
        backlog = rig.ask(lambda: rig.uncommitted(rig.feeder.end_offsets()))
        rig.trickle(share // 300 + 1, up_to=number * share)
        sys.stderr.write(f"{time.strftime('%X')} {number:3} {name} with {backlog} uncommitted: ")
        sys.stderr.flush()
        print(FAULTS[name](rig), file=sys.stderr)
        rig.wait_until_settled()
        # Otherwise the next fault could hide a stall, by restarting the worker that has it.
        rig.feeder.flush()
        rig.wait_until_committed(rig.feeder.end_offsets())


def _start_burst(rig: Rig, reviews: int) -> None:
    """Returns when the workers are some way into it."""
    target = rig.ask(rig.analyses_written) + reviews * rig.random.uniform(0.02, 0.3)
    if rig.random.random() < 0.5:
        rig.feeder.send_in_transaction(reviews)
    else:
        rig.feeder.send(reviews)
        rig.feeder.flush()
    rig.wait("the workers to write analyses", lambda: rig.analyses_written() > target, tick=0.05)


def _drain(plan: Plan, rig: Rig) -> None:
    rig.feeder.send(plan.reviews - rig.feeder.reviews)
    rig.feeder.flush()
    rig.wait_until_committed(rig.feeder.end_offsets())


def _outputs(rig: Rig, topic: str) -> Iterator[Output]:
    for message in rig.topics.read(topic):
        partition, _ = position(message)
        yield Output(partition, message.key() or b"", message.value() or b"")
