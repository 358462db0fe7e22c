"""`aspectstream replay`"""

import asyncio
import logging

import click

from aspectstream.cli.options import with_settings
from aspectstream.kafka.settings import KafkaSettings
from aspectstream.worker.settings import ReplaySettings

log = logging.getLogger(__name__)


@click.command()
@with_settings(kafka=KafkaSettings, settings=ReplaySettings)
def command(kafka: KafkaSettings, settings: ReplaySettings) -> int:
    """Send dead letters back to the input topic, each once, with their identity and timestamp."""
    from aspectstream.kafka.connection import Cluster
    from aspectstream.kafka.process import exit_status
    from aspectstream.worker.replay import Replay

    async def run() -> int:
        cluster = Cluster(kafka)
        await cluster.check()
        replay = Replay(cluster, settings)
        await replay.run()
        log.info("Sent %d dead letters back; %d could not be sent", replay.sent, replay.not_sent)
        return 1 if replay.not_sent else 0

    return exit_status(lambda: asyncio.run(run()))
