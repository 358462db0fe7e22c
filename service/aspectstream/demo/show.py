"""Runs the demo. What it shows is read back from the topics, as any consumer would."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import chain

import msgspec
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, ConsumerRecord, TopicPartition

from aspectstream.alerts.settings import ALERTS
from aspectstream.demo.services import TOPICS, Services
from aspectstream.demo.settings import DemoSettings
from aspectstream.demo.story import story
from aspectstream.demo.view import View
from aspectstream.domains import Domains
from aspectstream.events import Alert, Analysis
from aspectstream.kafka.connection import Cluster
from aspectstream.kafka.embedded import embedded_broker
from aspectstream.kafka.failures import CannotContinue
from aspectstream.kafka.records import last_header
from aspectstream.kafka.sending import discard, start_producer
from aspectstream.kafka.settings import ANALYSES, DEAD_LETTERS, REVIEWS, KafkaSettings
from aspectstream.kafka.tasks import all_or_first_error, first_to_end, in_thread
from aspectstream.settings import AnalyzerSettings
from aspectstream.web.service import running_dashboard
from aspectstream.web.settings import DashboardSettings
from aspectstream.worker.publishing import publish


async def run_demo(settings: DemoSettings, models: AnalyzerSettings, view: View, stop: asyncio.Event) -> None:
    domains = await in_thread(lambda: Domains.from_settings(models))
    with embedded_broker(TOPICS) as address:
        kafka = KafkaSettings(broker=address)
        cluster = Cluster(kafka)
        services = Services(cluster, models, domains)
        view.say(f"An embedded broker at {address} feeds the real worker, with the model {domains.default.model}.")
        view.say("The reviews are model-written samples, and the places that they name are invented.")
        # The page loads models of its own, since an analyzer serves one thread.
        async with running_dashboard(kafka, DashboardSettings(port=settings.port), models) as url:
            view.show_address(url)

            async def tell() -> None:
                await first_to_end(_Story(cluster, services, view).tell(settings.speed), stop.wait())
                if settings.exit:
                    stop.set()
                elif not stop.is_set():
                    view.say(f"The dashboard stays up at {url} until you press Ctrl-C.", "bold cyan")

            await all_or_first_error([services.worker.run(stop), services.alerts.run(stop), tell()])


class _Story:
    def __init__(self, cluster: Cluster, services: Services, view: View) -> None:
        self._cluster = cluster
        self._services = services
        self._view = view
        self._shown_to: dict[TopicPartition, int] = {}

    async def tell(self, speed: float) -> None:
        producer = await start_producer(self._cluster)
        try:
            async with self._cluster.consumer(fetch_max_wait_ms=100) as consumer:
                consumer.subscribe([ANALYSES, ALERTS, DEAD_LETTERS])
                with self._view.footer:
                    await first_to_end(self._show_results(consumer), self._send(producer, consumer, speed))
        finally:
            await discard(producer)
        self._view.show_summary()

    async def _send(self, producer: AIOKafkaProducer, consumer: AIOKafkaConsumer, speed: float) -> None:
        steps = story(datetime.now(UTC))
        history = [step.review for step in steps if step.review.backfill]
        self._view.say(f"\nFirst {len(history)} older reviews, which teach what is usual for each place.")
        await publish(producer, REVIEWS, history)
        await self._until_through(len(history), consumer)
        self._view.say("Now the last days, in fast motion. Targets are underlined, and deciding words coloured.\n")
        for delay, review in steps[len(history) :]:
            await asyncio.sleep(delay / speed)
            await publish(producer, REVIEWS, [review])
        await self._until_through(len(steps), consumer)

    async def _until_through(self, reviews: int, consumer: AIOKafkaConsumer) -> None:
        """Until that many are analyzed, the alerts worker has read them, and its alerts are shown."""
        await _until(lambda: self._view.reviews.total() >= reviews)
        analyses = {partition: end for partition, end in self._shown_to.items() if partition.topic == ANALYSES}
        await _until(lambda: _reaches(self._services.alerts_health.next_offsets, analyses))
        ends = await consumer.end_offsets(list(consumer.assignment()))
        await _until(lambda: _reaches(self._shown_to, ends))

    async def _show_results(self, consumer: AIOKafkaConsumer) -> None:
        while True:
            fetched = await consumer.getmany(timeout_ms=1000)
            # An alert comes after the review that set it off.
            for record in sorted(chain(*fetched.values()), key=lambda each: each.topic == ALERTS):
                self._show(record)
                self._shown_to[TopicPartition(record.topic, record.partition)] = record.offset + 1

    def _show(self, record: ConsumerRecord) -> None:
        if record.topic == ANALYSES:
            self._view.show_analysis(msgspec.json.decode(record.value, type=Analysis))
        elif record.topic == ALERTS:
            self._view.show_alert(msgspec.json.decode(record.value, type=Alert))
        else:
            cause = last_header(record.headers, "aspectstream.error.message") or b""
            raise CannotContinue(f"a sample review became a dead letter: {cause.decode()}")


def _reaches(offsets: dict[TopicPartition, int], ends: dict[TopicPartition, int]) -> bool:
    return all(offsets.get(partition, 0) >= end for partition, end in ends.items())


async def _until(condition: Callable[[], bool]) -> None:
    while not condition():
        await asyncio.sleep(0.1)
