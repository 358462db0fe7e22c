"""Tells of a field that a setting names and the reviews lack. Only a missing text makes a dead letter."""

import logging

from aspectstream.events import Review
from aspectstream.intake.places import NOWHERE
from aspectstream.settings import FieldMapping

log = logging.getLogger(__name__)

FIRST_REVIEWS = 10
_CONSEQUENCES = {
    "id": "an edit or a deletion cannot find its review",
    "entity": "alerts and the dashboard take them all as one",
    "domain": "the default domain's model reads them all",
    "time": "their records' timestamps stand in",
    "title": "their titles are not read",
    "rating": "their results have no rating",
}


class UnfoundFields:
    def __init__(self, mapping: FieldMapping) -> None:
        places = {field: getattr(mapping, f"{field}_field") for field in _CONSEQUENCES}
        self._unfound = {field: place for field, place in places.items() if place not in (None, NOWHERE)}
        self._reviews = 0

    def look_in(self, review: Review, default_id: str) -> None:
        if not self._unfound or review.deleted:
            return
        self._unfound = {
            field: place for field, place in self._unfound.items() if getattr(review, field) in (None, default_id)
        }
        self._reviews += 1
        if self._reviews == FIRST_REVIEWS:
            for field, place in self._unfound.items():
                lack = f"None of the first {FIRST_REVIEWS} reviews has `{place}` (--{field}-field)"
                log.warning("%s, so %s", lack, _CONSEQUENCES[field])
            self._unfound = {}
