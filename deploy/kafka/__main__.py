"""Runs Kafka in the foreground until it is interrupted."""

import argparse
import signal
import sys
import time

from deploy.kafka.cluster import Cluster
from deploy.kafka.java import LaunchError


def serve(port: int, nodes: int) -> None:
    with Cluster(nodes, port=port) as cluster:
        print(f"Kafka is ready on {cluster.address}. Ctrl-C stops it and deletes {cluster.folder}.", flush=True)
        while any(node.running for node in cluster.nodes):
            time.sleep(0.5)
        raise LaunchError(f"Kafka stopped:\n{cluster.nodes[0].output()[-3000:]}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m deploy.kafka", description=__doc__)
    parser.add_argument("--port", type=int, default=9092, help="of the first node, on 127.0.0.1")
    parser.add_argument("--nodes", type=int, default=1, choices=(1, 3))
    options = parser.parse_args()
    if not 0 < options.port < 65536:
        parser.error("--port must be from 1 to 65535")
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.default_int_handler)
    try:
        serve(options.port, options.nodes)
    except LaunchError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main())
