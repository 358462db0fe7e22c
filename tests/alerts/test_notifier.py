"""The schedule and the wording of notifications. test_worker.py has a real Alertmanager."""

import asyncio
import logging
from datetime import datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from msgspec.structs import replace
from prometheus_client import CollectorRegistry, Counter

from aspectstream.alerts.alertmanager import Alertmanager
from aspectstream.alerts.notices import Notice, post
from aspectstream.alerts.notifier import Notifier
from tests.alerts.analyses import Branch, new_monitor

NOW = 1_800_000_000


class Recorder:
    def __init__(self):
        self.down, self.offered = False, []

    def offer(self, offered):
        self.offered.append(offered)

    def drop_stale(self, ours, now):
        pass


def critical(entity="Harbour Grill", text=None):
    [alert] = new_monitor().observe([Branch(entity).review(critical=["Pests"], text=text)]).alerts
    return alert


def spike():
    branch = Branch()
    return new_monitor().observe(branch.reviews(100) + branch.reviews(10, 100) + branch.reviews(40, 0)).alerts


def ends(offered):
    return datetime.fromisoformat(offered.body["endsAt"]).timestamp() - NOW


def play(notice, seconds, down=range(0)):
    """The posts that are accepted, and the second at which the notice is finished."""
    target, accepted = Recorder(), []
    notifier = Notifier([target], min_firing_seconds=35)
    for second in seconds:
        target.down = second in down
        if notifier.advance({notice.firing.id: notice}, NOW + second):
            return accepted, second
        if target.offered and not target.down:
            accepted.append((second, target.offered[-1]))
            notifier.accepted(target.offered[-1], NOW + second)
            target.offered.clear()
    return accepted, None


def test_a_firing_spike_is_sent_each_minute_and_outlasts_a_restart():
    accepted, finished = play(Notice(spike()[0], None, NOW), range(150))
    assert [(second, ends(each)) for second, each in accepted] == [(0, 3600), (60, 3660), (120, 3720)]
    assert finished is None


def test_a_spike_that_is_already_over_fires_before_it_resolves():
    [(first, firing), (second, resolved)], finished = play(Notice(*spike(), NOW), range(1000), down=range(500))
    assert (first, second, finished) == (500, 535, 536)
    assert ends(firing) > second > ends(resolved)
    assert firing.body["labels"] == resolved.body["labels"]
    assert "back to usual" in resolved.body["annotations"]["summary"]


def test_an_alertmanager_that_was_down_hears_the_firing_alert_again_first():
    accepted, _ = play(Notice(*spike(), NOW), range(1000), down=range(20, 70))
    assert [(second, each.resolves) for second, each in accepted] == [(0, False), (70, False), (105, True)]


def test_a_critical_alert_lasts_an_hour_from_its_delivery():
    accepted, finished = play(Notice(critical(), None, NOW), range(0, 20_000, 10), down=range(7200))
    assert (accepted[0][0], ends(accepted[-1][1]), finished) == (7200, 10_800, 10_800)


def test_a_withdrawn_critical_alert_is_finished_once_its_end_is_heard():
    accepted, finished = play(Notice(critical(), replace(critical(), state="resolved"), NOW), range(100))
    assert ([(second, each.resolves) for second, each in accepted], finished) == ([(0, False), (35, True)], 36)


def test_an_alert_is_given_up_after_a_week_without_an_alertmanager(caplog):
    days = range(0, 10 * 86_400, 86_400)
    assert play(Notice(critical(), None, NOW), days, down=days) == ([], 8 * 86_400)
    assert "Giving up" in caplog.text


def test_without_an_alertmanager_notices_do_not_pile_up():
    notifier, notices = Notifier([], 0), {each.firing.id: each for each in [Notice(*spike(), NOW)]}
    assert [notifier.advance(notices, NOW + second) for second in range(3)][-1] == set(notices)


def test_a_notification_reads_well_by_itself():
    body = post(firing := spike()[0], NOW, NOW).body
    assert body["labels"] == {
        "alertname": "ReviewComplaintSpike",
        "severity": "warning",
        "kind": "spike",
        "alert_id": firing.id,
        "domain": "restaurants",
        "entity": "Harbour Grill",
        "theme": "service",
    }
    assert body["annotations"]["summary"] == firing.summary
    assert body["annotations"]["description"].splitlines() == [f"“{each.text}”" for each in firing.examples]


@pytest.mark.parametrize("markup", ["<!channel>", "<b>", "@everyone", "_@here", "[a](b)", "```", "\r\nBcc:", "\x1b["])
def test_markup_in_a_review_or_a_name_stays_text(markup):
    body = post(critical(f"Grill {markup}", f"A rat {markup} here."), NOW, NOW).body
    for text in (body["labels"]["entity"], *body["annotations"].values()):
        assert markup not in text


def test_ordinary_names_are_unchanged_so_that_routes_match_them():
    assert post(critical(name := "Joe's Bar & Grill @ Pier 7 (café)"), NOW, NOW).body["labels"]["entity"] == name


def test_a_refused_post_is_counted_and_retried_and_the_password_is_not_logged(caplog):
    statuses, requests, registry = [503, 200], [], CollectorRegistry()

    async def answer(request):
        requests.append((request.headers["Authorization"], len(await request.json())))
        return web.Response(status=statuses.pop(0))

    async def deliver():
        app, accepted = web.Application(), asyncio.Event()
        app.router.add_post("/prefix/api/v2/alerts", answer)
        async with TestServer(app, host="127.0.0.1") as server:
            url = f"http://ops:s3cret@127.0.0.1:{server.port}/prefix/"
            alertmanager = Alertmanager(url, Counter("failures", "", registry=registry))
            alertmanager.offer(post(critical(), NOW, NOW))
            task = asyncio.create_task(alertmanager.run(lambda *_: accepted.set()))
            await asyncio.wait_for(accepted.wait(), 60)
            task.cancel()

    with caplog.at_level(logging.INFO):
        asyncio.run(deliver())
    assert requests == [("Basic b3BzOnMzY3JldA==", 1)] * 2
    assert registry.get_sample_value("failures_total") == 1
    assert "status 503" in caplog.text and "s3cret" not in caplog.text
