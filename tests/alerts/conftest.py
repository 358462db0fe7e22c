import pytest

from tests.alerts.analyses import Branch, new_monitor


@pytest.fixture
def branch():
    return Branch()


@pytest.fixture
def monitor(branch):
    """Five complaints in a row make a spike from here."""
    monitor = new_monitor()
    assert monitor.observe(branch.reviews(200)).alerts == []
    return monitor
