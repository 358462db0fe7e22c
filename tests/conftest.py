import os
from pathlib import Path

import pytest

import aspectstream

pytest_plugins = ["tests.support.fixtures"]


@pytest.fixture(scope="session")
def corpora():
    folder = Path(os.environ.get("CORPORA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the public corpora, which may not be redistributed: set CORPORA to their folder")
    return folder


@pytest.fixture(scope="session")
def analyzer():
    return aspectstream.Analyzer.load("restaurants")
