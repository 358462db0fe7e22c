"""Runs the demo to its end and retakes docs/dashboard.png: `python -m tests.web.screenshot`."""

from pathlib import Path

from playwright.sync_api import expect

from tests.web.browser import chromium, new_page
from tests.web.demo import running_demo

SCREENSHOT = Path(__file__).parents[2] / "docs" / "dashboard.png"


def main():
    with running_demo("--speed", "4") as (url, wait_for_the_end), chromium() as browser:
        wait_for_the_end()
        page = new_page(browser, viewport={"width": 1280, "height": 940})
        page.goto(f"{url}?theme=service")
        expect(page.locator("#live")).to_have_text("Live")
        expect(page.locator("#firing .alert")).to_have_count(2)
        page.screenshot(path=SCREENSHOT)
    print(SCREENSHOT)


if __name__ == "__main__":
    main()
