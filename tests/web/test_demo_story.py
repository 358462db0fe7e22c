"""The demo in Chromium, through the real model, worker and alerts. Nothing here rests on one model's exact output."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from aspectstream.demo.story import story
from tests.web.demo import running_demo
from tests.web.test_page import cell, filters_of


def share(locator):
    return int(locator.inner_text().removesuffix("%"))


def test_a_manager_follows_the_story_from_the_alerts_to_the_sentences(open_page):
    reviews = [step.review for step in story(datetime.now(UTC))]
    with running_demo("--speed", "4") as (url, wait_for_the_end):
        page = open_page(url)
        spike, critical = page.locator("#firing .alert.spike"), page.locator("#firing .alert.critical")
        expect(spike.get_by_role("heading")).to_have_text("Harbour Grill: Service complaints rose")
        expect(critical).to_contain_text("Station Noodle Bar")
        expect(critical.locator(".sentence")).to_contain_text("food poisoning")
        wait_for_the_end()
        expect(page.locator("tfoot small")).to_have_text(f"{len(reviews)} reviews")
        expect(page.locator(".alert")).to_have_count(2)
        expect(page.locator("tbody tr")).to_have_count(5)

        page.locator("[name=period]").select_option(label="Last 7 days")
        expect(page.locator("#sentences h2")).to_contain_text("Last 7 days")
        assert share(cell(page, "Harbour Grill", "Service")) > 30
        assert share(cell(page, "Copper Ladle", "Service")) < 20

        spike.get_by_role("link").click()
        expect(page.locator("#timeline h2")).to_have_text("Harbour Grill: Service complaints over time")
        assert filters_of(page) == {"entity": "Harbour Grill", "theme": "service"}
        written = " ".join(review.text for review in reviews if review.entity == "Harbour Grill")
        shown = page.locator("#sentences .sentence").all_inner_texts()
        assert len(shown) > 12 and all(sentence in written for sentence in shown)
        assert page.locator("#sentences li mark.target").count() and page.locator("#sentences li mark.evidence").count()
        heights = page.locator(".bars .complaints").evaluate_all("(bars) => bars.map((bar) => bar.offsetHeight)")
        assert sum(heights[-6:]) > 2 * sum(heights[:6])

        page.get_by_label("Try a review").fill("The pasta was delicious. The waiter was rude.")
        page.get_by_role("button", name="Analyze").click()
        expect(page.locator("#result")).to_contain_text("Food: positive")
        expect(page.locator("#result")).to_contain_text("Service: negative")
