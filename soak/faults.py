"""The faults. Each breaks one thing, waits until that has taken effect, mends it, and says what it hit."""

import random
import signal
from collections.abc import Callable, Sequence

from deploy.kafka.cluster import Node
from soak.rig import Rig
from soak.topics import ANALYSES, DEAD_LETTERS, INPUT, OPINIONS, OUTPUTS, PARTITIONS, position

Fault = Callable[[Rig], str]

COMPACT_AT_ONCE = {"cleanup.policy": "compact", "segment.ms": "200", "min.cleanable.dirty.ratio": "0"}


def kill_worker(rig: Rig) -> str:
    worker = rig.any_worker()
    worker.process.kill()
    rig.wait(f"{worker.name} to die", worker.has_exited)
    return worker.name


def freeze_worker(rig: Rig) -> str:
    """It wakes as a zombie, in the middle of work on partitions that are now another's."""
    worker = rig.any_worker()
    worker.process.send_signal(signal.SIGSTOP)
    rig.wait(f"the group to expel {worker.name}", lambda: rig.topics.group_has(len(rig.fleet.workers) - 1))
    rig.hold(rig.random.uniform(0.5, 2))
    worker.process.send_signal(signal.SIGCONT)
    return worker.name


def add_worker(rig: Rig) -> str:
    return rig.fleet.add().name


def remove_worker(rig: Rig) -> str:
    worker = rig.any_worker()
    rig.fleet.dismiss(worker)
    if not rig.fleet.workers:
        rig.fleet.add()
    rig.wait(f"{worker.name} to stop on SIGTERM", worker.has_exited)
    return worker.name


def restart_broker(rig: Rig) -> str:
    node = rig.random.choice(rig.cluster.nodes)
    node.stop()
    _start(rig, [node])
    return f"node {node.id}"


def kill_leader(rig: Rig) -> str:
    topic, partition = rig.random.choice((INPUT, ANALYSES, OPINIONS)), rig.random.randrange(PARTITIONS)
    node = rig.cluster.nodes[rig.ask(lambda: rig.topics.leader(topic, partition))]
    node.kill()
    if len(rig.cluster.nodes) > 1:
        rig.wait("a new leader", lambda: rig.topics.leader(topic, partition) not in (node.id, -1))
    _start(rig, [node])
    return f"node {node.id}, leader of {topic}:{partition}"


def kill_all_brokers(rig: Rig) -> str:
    for node in rig.cluster.nodes:
        node.kill()
    rig.hold(rig.random.uniform(1, 10))
    _start(rig, rig.cluster.nodes)
    return "every node"


def refuse_writes(rig: Rig) -> str:
    topic, exits = rig.random.choice(OUTPUTS), len(rig.fleet.exit_statuses)
    with rig.topics.writes_denied(topic):
        rig.feeder.send_to_every_partition("broken" if topic == DEAD_LETTERS else "review")
        rig.wait("a worker to exit when its writes are refused", lambda: len(rig.fleet.exit_statuses) > exits)
    return topic


def add_partitions(rig: Rig) -> str:
    partitions = rig.feeder.partitions + rig.random.randint(1, 2)
    rig.topics.grow_input(partitions)
    rig.wait("the new partitions", lambda: rig.feeder.refresh_partitions() == partitions)
    rig.feeder.send_to_every_partition("review")
    return f"{partitions} input partitions"


def abort_transaction(rig: Rig) -> str:
    records = rig.random.randint(20, 200)
    with rig.feeder.doomed_transaction(records):
        rig.hold(rig.random.uniform(0.5, 2))
    return f"{records} records"


def compact_input(rig: Rig) -> str:
    """The workers are away meanwhile, so that they come back to a backlog with holes in it."""
    workers = list(rig.fleet.workers)
    for worker in workers:
        rig.fleet.dismiss(worker)
    rig.wait("the workers to stop on SIGTERM", lambda: all(worker.has_exited() for worker in workers))
    starts = rig.ask(lambda: rig.topics.ends(INPUT))
    superseded = {(record.partition, record.offset) for record in rig.feeder.send_superseded(20)}

    def are_gone() -> bool:
        rig.feeder.send_to_every_partition("review")  # The cleaner leaves a partition's last segment alone.
        return superseded.isdisjoint(map(position, rig.topics.read(INPUT, starts)))

    with rig.topics.configured(INPUT, COMPACT_AT_ONCE):
        rig.wait("compaction", are_gone, tick=1)
    for _ in workers:
        rig.fleet.add()
    return f"{len(superseded)} records removed"


FAULTS: dict[str, Fault] = {
    fault.__name__: fault
    for fault in (
        kill_worker,
        freeze_worker,
        add_worker,
        remove_worker,
        restart_broker,
        kill_leader,
        kill_all_brokers,
        refuse_writes,
        add_partitions,
        abort_transaction,
        compact_input,
    )
}


def schedule(kinds: Sequence[str], count: int, seed: int) -> list[str]:
    """Deals the kinds like cards, so that none comes again before all have come."""
    dealer = random.Random(seed)
    dealt: list[str] = []
    while len(dealt) < count:
        dealt += dealer.sample(kinds, len(kinds))
    return dealt[:count]


def _start(rig: Rig, nodes: Sequence[Node]) -> None:
    for node in nodes:
        node.spawn()
    rig.wait("the brokers to start", lambda: all(node.is_ready() for node in nodes))
