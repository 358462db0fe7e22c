"""The real dashboard on topics of its own, in a thread of the test's process."""

import asyncio
import http.client
import json
import threading
from concurrent.futures import Future
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import msgspec

from aspectstream.events import Alert
from aspectstream.kafka.settings import KafkaSettings
from aspectstream.web.service import running_dashboard
from aspectstream.web.settings import DashboardSettings
from tests.support.broker import unique_name
from tests.support.waiting import wait_until


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json["error"]["reason"]


class Client:
    def __init__(self, url):
        self.url = url

    def request(self, path, headers=None, body=None, method=None):
        with closing(http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=120)) as connection:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def analyze(self, content):
        return self.request("/analyze", body=json.dumps(content))

    def view(self, **filters):
        return self.request(f"/api/view?{urlencode(filters)}").json

    def wait_for(self, condition, what):
        return wait_until(lambda: view if condition(view := self.view()) else None, what)

    def wait_for_reviews(self, count):
        return self.wait_for(lambda view: view["table"]["total"]["reviews"] == count, f"{count} reviews on the page")


class Topics:
    def __init__(self, kafka):
        self.kafka = kafka
        self.analyses, self.alerts = kafka.create_topic(partitions=2), kafka.create_topic()
        self.alerts_group = unique_name("alerts")

    def publish(self, *events):
        for topic, is_alert in ((self.analyses, False), (self.alerts, True)):
            own = [event for event in events if isinstance(event, Alert) == is_alert]
            self.kafka.produce(topic, [{"key": each.entity, "value": msgspec.json.encode(each)} for each in own])


@contextmanager
def dashboard_on(topics, domains, limits=None, mapping=None, kafka=None, **settings):
    names = {"analyses_topic": topics.analyses, "alerts_topic": topics.alerts, "alerts_group": topics.alerts_group}
    settings = DashboardSettings(port=0, **names, **settings)
    started, stop = Future(), Future()

    async def serve():
        try:
            async with running_dashboard(
                kafka or KafkaSettings(broker=topics.kafka.address), settings, domains, mapping, limits
            ) as url:
                started.set_result(url)
                await asyncio.wrap_future(stop)
        except Exception as error:
            started.set_exception(error)

    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    try:
        yield Client(started.result(120))
    finally:
        stop.set_result(None)
        thread.join()
