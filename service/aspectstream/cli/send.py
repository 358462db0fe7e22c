"""`aspectstream send`"""

import asyncio
import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from aspectstream.cli.options import with_settings
from aspectstream.events import Review
from aspectstream.kafka.settings import KafkaSettings, NewTopicSettings
from aspectstream.settings import FieldMapping, FileSettings, Limits
from aspectstream.worker.settings import SendSettings

if TYPE_CHECKING:
    from aspectstream.files.reviews import ReviewFile

log = logging.getLogger(__name__)

_BATCH_REVIEWS = 500


@click.command()
@click.argument("file")
@with_settings(
    kafka=KafkaSettings,
    settings=SendSettings,
    new_topics=NewTopicSettings,
    files=FileSettings,
    mapping=FieldMapping,
    limits=Limits,
)
def command(
    file: str,
    kafka: KafkaSettings,
    settings: SendSettings,
    new_topics: NewTopicSettings,
    files: FileSettings,
    mapping: FieldMapping,
    limits: Limits,
) -> int:
    """Publish the reviews of FILE to Kafka; - is standard input.

    Sending a file again is safe: its reviews keep their ids, so they replace the earlier ones.
    """
    from aspectstream.files.reviews import open_reviews
    from aspectstream.kafka.connection import Cluster
    from aspectstream.kafka.process import exit_status
    from aspectstream.kafka.sending import discard, start_producer
    from aspectstream.kafka.topics import ensure_topics
    from aspectstream.worker.publishing import publish
    from aspectstream.worker.topics import wanted_input

    def send() -> int:
        cluster, sent = Cluster(kafka), 0
        # The loop runs only while a batch is sent, so reading may block.
        with asyncio.Runner() as runner:
            runner.run(cluster.check())
            with open_reviews(file, mapping, limits, files) as reviews:
                runner.run(ensure_topics(cluster, [wanted_input(settings)], new_topics))
                producer = runner.run(start_producer(cluster))
                try:
                    for batch in _batches(reviews, settings):
                        runner.run(publish(producer, settings.topic, batch))
                        sent += len(batch)
                finally:
                    runner.run(discard(producer))
                    log.info("Reviews sent to %s: %d. Bad rows: %d", settings.topic, sent, reviews.bad_rows)
        return 1 if reviews.bad_rows else 0

    return exit_status(send)


def _batches(reviews: "ReviewFile", settings: SendSettings) -> Iterator[list[Review]]:
    from aspectstream.cli.progress import with_progress

    batch = []
    for review in with_progress(reviews, "Sending"):
        review.backfill = review.backfill or (review.time is None and not settings.live)
        review.domain = review.domain or settings.domain
        batch.append(review)
        if len(batch) == _BATCH_REVIEWS or reviews.is_waiting():
            yield batch
            batch = []
    yield batch
