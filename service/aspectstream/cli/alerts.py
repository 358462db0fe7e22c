"""`aspectstream alerts`"""

import asyncio

import click

from aspectstream.alerts.settings import AlertGroupSettings, AlertSettings
from aspectstream.cli.options import with_settings
from aspectstream.kafka.settings import KafkaSettings, MetricsSettings, NewTopicSettings


@click.command()
@with_settings(
    kafka=KafkaSettings,
    settings=AlertSettings,
    group=AlertGroupSettings,
    new_topics=NewTopicSettings,
    probes=MetricsSettings,
)
def command(
    kafka: KafkaSettings,
    settings: AlertSettings,
    group: AlertGroupSettings,
    new_topics: NewTopicSettings,
    probes: MetricsSettings,
) -> int:
    """Raise alerts on complaint spikes and critical reviews, until SIGTERM or Ctrl-C."""
    from prometheus_client import CollectorRegistry

    from aspectstream.alerts.priors import load_priors
    from aspectstream.alerts.topics import prepare_topics
    from aspectstream.alerts.worker import AlertWorker
    from aspectstream.kafka.connection import Cluster
    from aspectstream.kafka.delivery import ExactlyOnce
    from aspectstream.kafka.health import Health
    from aspectstream.kafka.probes import serving_probes
    from aspectstream.kafka.process import run_process

    async def watch(stop: asyncio.Event) -> None:
        priors, cluster = load_priors(settings.model, settings.engine), Cluster(kafka)
        await cluster.check()
        registry, health = CollectorRegistry(), Health(group.stall_timeout)
        worker = AlertWorker(
            cluster=cluster,
            settings=settings,
            group=group,
            state_topic=await prepare_topics(cluster, settings, group.group, new_topics),
            priors=priors,
            delivery=ExactlyOnce(cluster, group),
            health=health,
            registry=registry,
        )
        async with serving_probes(probes, registry, health):
            await worker.run(stop)

    return run_process(watch)
