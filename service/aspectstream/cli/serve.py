"""`aspectstream serve`"""

import asyncio

import click

from aspectstream.cli.options import with_settings
from aspectstream.kafka.settings import GroupSettings, KafkaSettings, MetricsSettings, NewTopicSettings
from aspectstream.settings import AnalyzerSettings, FieldMapping, Limits
from aspectstream.worker.settings import WorkerSettings


@click.command()
@with_settings(
    kafka=KafkaSettings,
    settings=WorkerSettings,
    group=GroupSettings,
    new_topics=NewTopicSettings,
    probes=MetricsSettings,
    models=AnalyzerSettings,
    mapping=FieldMapping,
    limits=Limits,
)
def command(
    kafka: KafkaSettings,
    settings: WorkerSettings,
    group: GroupSettings,
    new_topics: NewTopicSettings,
    probes: MetricsSettings,
    models: AnalyzerSettings,
    mapping: FieldMapping,
    limits: Limits,
) -> int:
    """Analyze the reviews of a Kafka topic, until SIGTERM or Ctrl-C."""
    from prometheus_client import CollectorRegistry

    from aspectstream.domains import Domains
    from aspectstream.intake import Intake
    from aspectstream.kafka.connection import Cluster
    from aspectstream.kafka.health import Health
    from aspectstream.kafka.probes import serving_probes
    from aspectstream.kafka.process import run_process
    from aspectstream.kafka.tasks import in_thread
    from aspectstream.worker.metrics import Metrics
    from aspectstream.worker.topics import prepare_topics
    from aspectstream.worker.worker import Worker

    async def serve(stop: asyncio.Event) -> None:
        intake, cluster = Intake(mapping, limits), Cluster(kafka)
        await cluster.check()
        room = await prepare_topics(cluster, settings, new_topics)
        registry, health = CollectorRegistry(), Health(group.stall_timeout)
        metrics = Metrics(registry)
        async with serving_probes(probes, registry, health):
            domains = await in_thread(lambda: Domains.from_settings(models))
            worker = Worker(
                cluster=cluster,
                settings=settings,
                group=group,
                domains=domains,
                intake=intake,
                mapping=mapping,
                limits=limits,
                room=room,
                metrics=metrics,
                health=health,
            )
            await worker.run(stop)

    return run_process(serve)
