"""The Chromium on PATH, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Chromium is not on PATH; deploy/install-tools.sh installs it"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic", "--disable-lcd-text"]
        )


def new_page(browser, viewport=DESKTOP, **options):
    page = browser.new_page(viewport=viewport, **{"locale": "en-GB", "timezone_id": "UTC"} | options)
    page.set_default_timeout(PATIENCE_MS)
    return page
