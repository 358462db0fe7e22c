import pytest

from tests.worker.pipeline import Pipeline


@pytest.fixture
def pipeline(kafka, tmp_path):
    with Pipeline(kafka, tmp_path) as pipeline:
        yield pipeline


@pytest.fixture
def wide_pipeline(kafka, tmp_path):
    with Pipeline(kafka, tmp_path, partitions=3) as pipeline:
        yield pipeline
