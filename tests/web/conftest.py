from contextlib import ExitStack

import pytest

from aspectstream.domains import Domains
from tests.web.browser import chromium, new_page
from tests.web.dashboard import Topics, dashboard_on


@pytest.fixture(scope="session")
def domains(analyzer):
    return Domains(analyzer)


@pytest.fixture
def topics(kafka):
    return Topics(kafka)


@pytest.fixture
def start_dashboard(topics, domains):
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(dashboard_on(topics, domains, **settings))


# Not for the session: Playwright keeps an event loop running in the main thread, which other tests need.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if a script on one of them throws."""
    pages, errors = [], []

    def open_page(url, **options):
        page = new_page(browser, **options)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not errors
