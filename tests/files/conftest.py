from typing import NamedTuple

import pytest

from aspectstream.files.reviews import open_reviews
from aspectstream.settings import FieldMapping, FileSettings


class Reading(NamedTuple):
    reviews: list
    bad_rows: int
    log: str

    def each(self, field):
        return [getattr(review, field) for review in self.reviews]


@pytest.fixture
def read(tmp_path, caplog):
    """Saves the content under the name and reads it. Keywords are settings."""

    def read(content, name="reviews.csv", is_domain=None, **given):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        mapping, settings = (
            group(**{key: value for key, value in given.items() if key in group.__struct_fields__})
            for group in (FieldMapping, FileSettings)
        )
        caplog.clear()
        with caplog.at_level("INFO", "aspectstream"), open_reviews(path, mapping, None, settings, is_domain) as file:
            return Reading(list(file), file.bad_rows, caplog.text)

    return read
