from aspectstream.events import Review
from aspectstream.settings import FieldMapping
from aspectstream.worker.unfound import FIRST_REVIEWS, UnfoundFields


def test_only_a_named_field_that_no_first_review_has_is_reported_and_only_once(caplog):
    mapping = FieldMapping(id_field="@key.ID", entity_field="@header.site", rating_field="stars", title_field="@none")
    unfound = UnfoundFields(mapping)
    deletions = [Review(text=None, id="a", deleted=True)] * FIRST_REVIEWS
    plain = [Review(text="Fine.", id="reviews:0:7")] * (FIRST_REVIEWS - 1)
    for review in [*deletions, *plain, Review(text="Fine.", id="reviews:0:7", entity="inn", rating=0), *plain, *plain]:
        unfound.look_in(review, "reviews:0:7")
    assert caplog.messages == [
        "None of the first 10 reviews has `@key.ID` (--id-field), so an edit or a deletion cannot find its review"
    ]
