"""The page in Chromium, on hand-made events."""

import re
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from aspectstream.settings import FieldMapping, Secret
from tests.web.browser import PHONE
from tests.web.dashboard import Topics, dashboard_on
from tests.web.events import ago, alert, analysis, critical, opinion

MARKUP = '"><img src=x onerror="window.ran=1"><script>window.ran=1</script><b class=injected>&amp;'
EMOJI = "😀👨‍👩‍👧 The 𝓌aiter was 🔥 so rude today."


@pytest.fixture(scope="module")
def chain(kafka, domains):
    """Harbour Grill has 25 service complaints in 30 reviews of the last hour, and Copper Ladle one old one on food."""
    topics = Topics(kafka)
    topics.publish(
        *(analysis(f"bad-{n}", opinion(text=f"Rude {n}."), received_at=ago(minutes=n + 1)) for n in range(25)),
        *(analysis(f"good-{n}", opinion("food", "positive", "Tasty."), received_at=ago(minutes=1)) for n in range(5)),
        analysis("old", opinion("food", text="Cold chips."), entity="Copper Ladle", received_at=ago(days=10)),
        analysis("nameless", opinion("price", text="Dear."), entity=None, received_at=ago(days=2)),
        alert(quoting={"bad-0": "Rude 0."}),
    )
    with dashboard_on(topics, domains) as dashboard:
        dashboard.wait_for_reviews(32)
        yield dashboard


def filters_of(page):
    """Asks the browser, since `page.url` hears of a click only some time later."""
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True))


def cell(page, entity, theme):
    return page.get_by_role("row").filter(has_text=entity).locator(f'[data-theme="{theme}"] a')


def sentences(page):
    return page.locator("#sentences .sentence")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def test_a_number_leads_to_its_sentences_and_the_url_keeps_the_filters(chain, open_page):
    page = open_page(chain.url)
    expect(cell(page, "Harbour Grill", "Service")).to_have_text("83%")
    cell(page, "Harbour Grill", "Service").click()
    expect(page.get_by_role("row").filter(has_text="Copper Ladle")).to_have_count(0)
    expect(sentences(page)).to_have_text([f"Rude {n}." for n in range(20)])
    page.get_by_role("link", name="Older").click()
    expect(sentences(page)).to_have_text([f"Rude {n}." for n in range(20, 25)])
    page.get_by_label("Period").first.select_option(label="Last 7 days")
    page.get_by_label("Theme").first.select_option(label="Food")
    page.get_by_role("link", name="Praise 5").click()
    assert filters_of(page) == {"entity": "Harbour Grill", "theme": "food", "period": "7d", "kind": "positive"}

    page.reload()
    expect(sentences(page)).to_have_text(["Tasty."] * 5)
    expect(page.locator("#filters label:visible option:checked")).to_have_text(["Harbour Grill", "Food", "Last 7 days"])
    page.go_back()
    expect(page.locator("#sentences")).to_contain_text("None with these filters.")


def test_a_bar_and_the_reviews_without_a_name_lead_to_their_sentences(chain, open_page):
    page = open_page(chain.url)
    page.locator(".bars a").first.click()
    expect(sentences(page)).to_have_text(["Cold chips."])
    assert filters_of(page).keys() == {"since", "until"}
    page.go_back()
    cell(page, "No name given", "Any").click()
    expect(sentences(page)).to_have_text(["Dear."])


def test_it_says_what_it_covers_and_loads_nothing_from_outside(chain, open_page):
    page = open_page(chain.url)
    oldest = ago(days=10)
    expect(page.locator("#coverage")).to_contain_text(re.compile(rf"Covers reviews from {oldest.day} {oldest:%b}"))
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert loaded and all(url.startswith(chain.url) for url in loaded)


def test_on_a_phone_a_tap_brings_the_sentences_into_view(chain, open_page):
    page = open_page(chain.url, viewport=PHONE, has_touch=True)
    expect(page.locator(".alert h2")).to_be_in_viewport()
    assert not overflows(page)
    page.get_by_role("link", name="Read all the complaints").tap()
    expect(sentences(page).first).to_be_in_viewport()


def test_no_theme_is_cut_off_at_any_width(topics, start_dashboard, open_page):
    themes = ["ambience", "drinks", "food", "location", "overall", "price", "service"]
    topics.publish(analysis("r", *map(opinion, themes)))
    page = open_page(start_dashboard().url)
    expect(cell(page, "Harbour Grill", "Service")).to_have_text("100%")
    for width in (320, 700, 1000, 1200, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator("#table").evaluate("(table) => table.scrollWidth <= table.clientWidth"), width
        assert not overflows(page), width


def test_one_name_in_two_domains_is_kept_apart(topics, start_dashboard, open_page):
    stay = analysis("stay", opinion(text="Slow check-in."), opinion("rooms", "positive"), domain="hotels")
    meals = [analysis("meal", opinion(text="Rude waiter.")), analysis("calm")]
    topics.publish(stay, *meals, alert(domain="hotels", quoting={"stay": "Slow check-in."}))
    page = open_page(start_dashboard().url)
    expect(cell(page, "hotels", "Service")).to_have_text(["100%"] * 2)
    expect(cell(page, "restaurants", "Service")).to_have_text(["50%"] * 2)
    expect(cell(page, "restaurants", "Rooms")).to_have_count(0)
    expect(page.get_by_role("row").filter(has=page.locator(".rising"))).to_contain_text("hotels")
    expect(page.locator("#firing .when")).to_contain_text("hotels")
    page.get_by_role("link", name="Read all the complaints").click()
    expect(sentences(page)).to_have_text(["Slow check-in."])


def test_another_sites_page_cannot_read_it_through_the_browser(chain, open_page):
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Blank) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page = open_page(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    read = "([url, mode]) => fetch(url, {mode}).then(() => 'answered', () => 'blocked')"
    assert [page.evaluate(read, [f"{chain.url}api/view", mode]) for mode in ("cors", "no-cors")] == ["blocked"] * 2
    page.goto(chain.url)
    assert page.evaluate(read, [f"{chain.url}api/view", "cors"]) == "answered"


def test_markup_in_a_review_or_a_name_stays_text(topics, start_dashboard, open_page):
    dashboard = start_dashboard(mapping=FieldMapping(text_field="body.comment"))
    text, unbroken = f"Rude {MARKUP}", "W" * 256
    topics.publish(
        analysis(
            MARKUP, opinion(MARKUP, text=text, evidence="<script>"), critical=[critical(text, "<img")], entity=MARKUP
        ),
        analysis("long", opinion("constructor", text=unbroken), entity=unbroken),
        alert("spike", {MARKUP: text}, entity=MARKUP, theme=MARKUP),
        alert("critical", {MARKUP: text}, entity=MARKUP, kind="critical", concept=MARKUP),
    )
    page = open_page(dashboard.url, viewport=PHONE)
    expect(page.locator("#firing .sentence")).to_have_text([text] * 2)
    expect(page.locator("#firing bdi")).to_have_text([MARKUP] * 2)
    expect(cell(page, MARKUP, "Constructor")).to_have_text("0%")
    assert not overflows(page)
    page.get_by_role("rowheader").get_by_role("link", name=MARKUP).click()
    expect(sentences(page)).to_have_text([text])
    expect(page.locator("#sentences li mark")).to_have_text(["<script>"])
    expect(page.locator("[name=entity] option:checked")).to_have_text(MARKUP)
    assert filters_of(page) == {"entity": MARKUP}

    typed = "The pasta was delicious and the waiter was lovely <b class=injected>&amp;</b> kind"
    page.get_by_label("Try a review").fill(typed)
    page.get_by_role("button", name="Analyze").click()
    expect(page.locator("#result .sentence")).to_have_text([typed])
    assert page.locator("main img, main script, .injected").count() == 0
    assert page.evaluate("window.ran") is None


def test_it_follows_the_topics_and_says_when_it_cannot(topics, domains, open_page, monkeypatch):
    monkeypatch.setattr("aspectstream.web.alerts_progress._INTERVAL_SECONDS", 0.2)
    with ExitStack() as running:
        dashboard = running.enter_context(dashboard_on(topics, domains, password=Secret("sesame")))
        page = open_page(dashboard.url.replace("//", "//me:sesame@"))
        expect(page.locator("#coverage")).to_have_text("No reviews yet.")

        # The sentence starts far into its review, after characters that take two UTF-16 units each.
        complaint = opinion(text=EMOJI, target="𝓌aiter", evidence="so rude", start=40)
        topics.publish(analysis("r", complaint), alert(quoting={"r": EMOJI}))
        expect(page.locator("#firing .rise")).to_have_text("70% of 10 reviews, against the usual 9%")
        for place in ("#firing", "#sentences li"):
            expect(page.locator(f"{place} mark.target")).to_have_text("𝓌aiter")
            expect(page.locator(f"{place} mark.evidence")).to_have_text("so rude")

        # This notice moves the table down when it comes.
        expect(page.locator("#firing .notice")).to_contain_text("about 1 review not yet checked")

        # An update between pressing and releasing does not swallow the click.
        cell(page, "Harbour Grill", "Service").hover()
        page.mouse.down()
        topics.publish(analysis("calm"))
        expect(cell(page, "Harbour Grill", "Service")).to_have_text("50%")
        page.mouse.up()
        assert filters_of(page) == {"entity": "Harbour Grill", "theme": "service"}
        heights = page.locator(".bars span").evaluate_all("(spans) => spans.map((span) => span.offsetHeight)")
        assert heights[0] == pytest.approx(2 * heights[1], abs=1)

        topics.publish(analysis("r", status="deleted"), alert(quoting={"r": EMOJI}, state="resolved"))
        expect(page.locator("#firing")).to_have_text(re.compile(r"^Alerts may be missing: about 3 reviews not yet"))
        [partition] = {each.partition() for each in topics.kafka.read(topics.analyses)}
        topics.kafka.commit(topics.alerts_group, topics.analyses, {partition: 3})
        expect(page.locator("#alerts")).to_contain_text(re.compile(r"No alerts are firing\.\s*1 earlier alert"))
        expect(page.locator("#earlier .badge")).to_have_text("No longer followed")
        expect(page.locator(".sentence")).to_have_count(0)

        page.get_by_label("Try a review").fill("x" * 50_001)
        page.get_by_role("button", name="Analyze").click()
        expect(page.locator("#result")).to_contain_text("the limit is 50000")
        running.close()
        expect(page.locator("#live")).to_have_text("Not connected")
