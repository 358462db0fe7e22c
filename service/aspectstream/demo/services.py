"""The real worker and the real alerts worker, set up for the embedded broker, which has no transactions."""

from prometheus_client import CollectorRegistry

from aspectstream.alerts.priors import load_priors
from aspectstream.alerts.settings import ALERTS, AlertGroupSettings, AlertSettings
from aspectstream.alerts.topics import StateTopic
from aspectstream.alerts.worker import AlertWorker
from aspectstream.domains import Domains
from aspectstream.intake import Intake
from aspectstream.kafka import settings as kafka
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.delivery import AtLeastOnce
from aspectstream.kafka.health import Health
from aspectstream.settings import AnalyzerSettings, FieldMapping, Limits
from aspectstream.worker.metrics import Metrics
from aspectstream.worker.settings import WorkerSettings
from aspectstream.worker.topics import Room
from aspectstream.worker.worker import Worker

_STATE = StateTopic("alerts-state", partitions=1)
TOPICS = (kafka.REVIEWS, kafka.ANALYSES, kafka.ASPECTS, kafka.DEAD_LETTERS, ALERTS, _STATE.name)


class Services:
    def __init__(self, cluster: Cluster, models: AnalyzerSettings, domains: Domains) -> None:
        group, limits = kafka.GroupSettings(), Limits()
        self.alerts_health = Health(group.stall_timeout)
        self.worker = Worker(
            cluster=cluster,
            settings=WorkerSettings(),
            group=group,
            domains=domains,
            intake=Intake(FieldMapping(), limits),
            mapping=FieldMapping(),
            limits=limits,
            room=Room(),
            metrics=Metrics(CollectorRegistry()),
            health=Health(group.stall_timeout),
        )
        self.alerts = AlertWorker(
            cluster=cluster,
            settings=AlertSettings(),
            group=AlertGroupSettings(),
            state_topic=_STATE,
            priors=load_priors(models.model, models.engine),
            delivery=AtLeastOnce(cluster),
            health=self.alerts_health,
            registry=CollectorRegistry(),
        )
