"""A worker with one fault, for the soak to catch: it commits a batch before it has written the results."""

import argparse
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

from confluent_kafka import Consumer, Producer


class AlwaysReady(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()


def write_result(producer, record):
    try:
        review = json.loads(record.value())
    except ValueError:
        producer.produce("reviews-dead-letter", record.value(), record.key())
        return
    source = {"partition": record.partition(), "offset": record.offset()}
    analysis = {"review_id": review["id"], "entity": review["entity"], "source": source}
    producer.produce("review-analyses", json.dumps(analysis | {"analyzed_at": None, "opinions": []}), review["entity"])


def main():
    parser = argparse.ArgumentParser()
    for flag in ("--broker", "--group", "--session-timeout", "--metrics-port"):
        parser.add_argument(flag)
    options = parser.parse_args()
    probes = HTTPServer(("127.0.0.1", int(options.metrics_port)), AlwaysReady)
    threading.Thread(target=probes.serve_forever, daemon=True).start()

    producer = Producer({"bootstrap.servers": options.broker, "enable.idempotence": True})
    consumer = Consumer(
        {
            "bootstrap.servers": options.broker,
            "group.id": options.group,
            "session.timeout.ms": int(options.session_timeout) * 1000,
            "heartbeat.interval.ms": 500,
            "auto.offset.reset": "earliest",
            "enable.auto.commit": False,
        }
    )
    consumer.subscribe(["reviews"])
    while True:
        if batch := [record for record in consumer.consume(1000, 0.5) if record.error() is None]:
            consumer.commit()  # The fault.
            for number, record in enumerate(batch):
                if number == 100:
                    time.sleep(3)  # A slow review, so that a kill falls inside the batch.
                write_result(producer, record)
            producer.flush()


if __name__ == "__main__":
    main()
