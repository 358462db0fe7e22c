"""`aspectstream dashboard`"""

import asyncio
import logging

import click

from aspectstream.cli.options import with_settings
from aspectstream.kafka.settings import KafkaSettings, NewTopicSettings
from aspectstream.settings import AnalyzerSettings, FieldMapping, Limits
from aspectstream.web.settings import DashboardSettings

log = logging.getLogger(__name__)


@click.command()
@with_settings(
    settings=DashboardSettings,
    kafka=KafkaSettings,
    new_topics=NewTopicSettings,
    models=AnalyzerSettings,
    mapping=FieldMapping,
    limits=Limits,
)
def command(
    settings: DashboardSettings,
    kafka: KafkaSettings,
    new_topics: NewTopicSettings,
    models: AnalyzerSettings,
    mapping: FieldMapping,
    limits: Limits,
) -> int:
    """Serve the live page and POST /analyze, until SIGTERM or Ctrl-C."""
    from aspectstream.kafka.process import run_process
    from aspectstream.kafka.tasks import first_to_end
    from aspectstream.web.service import running_dashboard

    async def serve() -> None:
        async with running_dashboard(kafka, settings, models, mapping, limits, new_topics) as url:
            log.info("The dashboard is at %s", url)
            await asyncio.Future()

    return run_process(lambda stop: first_to_end(serve(), stop.wait()))
