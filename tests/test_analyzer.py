from datetime import datetime
from itertools import count, islice

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectstream import Analyzer, Review, UserError
from aspectstream.intake import Intake

TEXTS = [
    "Lovely pasta, but we waited an hour.",
    "The patio is charming.<br>Our server was curt &amp; forgetful.",
    "👩‍👧 🎉 The gnocchi were heavenly. The beer wasn’t good.",
    "We came after the match.",
    "",
    "Le repas était froid et le serveur nous a ignorés toute la soirée.",
]
FRAGMENTS = [*" ".join(TEXTS).split(), "\n", "\r\n", "<p>", "&#39;", "İ", "ß", "\u200b", "\x00", "e\u0301", "\ud83d"]


@pytest.fixture(scope="module", params=["neural", "classic"])
def each_analyzer(request):
    return Analyzer.load("restaurants", engine=request.param)


def test_the_default_engine_is_neural(analyzer):
    assert analyzer.model.startswith("restaurants/neural@")


def test_named_and_implied_aspects_come_with_their_words(analyzer):
    food, service = analyzer.analyze(TEXTS[0]).opinions
    assert (food.aspect, food.theme, food.polarity, food.implicit) == ("FOOD#QUALITY", "food", "positive", False)
    assert ([each.text for each in food.targets], [each.text for each in food.evidence]) == (["pasta"], ["Lovely"])
    assert (service.aspect, service.polarity, service.implicit) == ("SERVICE#GENERAL", "negative", True)
    assert "waited" in service.evidence[0].text


def test_statuses(each_analyzer):
    reviews = [*TEXTS[3:], Review(text=None), Review(text=TEXTS[0], deleted=True)]
    analyses = each_analyzer.analyze_batch(reviews)
    assert [each.status for each in analyses] == ["analyzed", "empty", "unsupported_language", "empty", "deleted"]
    assert not any(each.opinions for each in analyses[1:])


def test_a_result_is_the_same_alone_and_in_any_batch(each_analyzer):
    alone = [each_analyzer.analyze(text) for text in TEXTS]
    assert each_analyzer.analyze_batch(TEXTS * 12) == alone * 12
    assert list(each_analyzer.analyze_many(reversed(TEXTS))) == alone[::-1]


def test_analyze_many_is_lazy(analyzer):
    endless = (f"Table {number} was sticky." for number in count())
    assert len(list(islice(analyzer.analyze_many(endless), 3))) == 3


def test_title_and_text_make_one_verdict(each_analyzer):
    analysis = each_analyzer.analyze(Review(title="Delicious pizza", text="The salad was disgusting."))
    assert [(each.sentence.field, each.polarity) for each in analysis.opinions] == [
        ("title", "positive"),
        ("text", "negative"),
    ]
    assert [(each.aspect, each.polarity) for each in analysis.aspects] == [("FOOD#QUALITY", "mixed")]


def test_ids_tell_repeats_reviews_and_revisions_apart(analyzer):
    text = "Great soup. Great soup."
    versions = [Review(id="a", text=text), Review(id="b", text=text), Review(id="a", text=text + " ")]
    assert len({opinion.id for each in analyzer.analyze_many(versions) for opinion in each.opinions}) == 6


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=25), st.sampled_from([" ", ""]))
def test_every_span_quotes_the_text_as_it_was_sent(each_analyzer, fragments, between):
    text = between.join(fragments)
    for opinion in each_analyzer.analyze(text).opinions:
        assert 0 <= opinion.confidence <= 1
        for span in (opinion.sentence, *opinion.targets, *opinion.evidence):
            assert span.text == text[span.start : span.end].replace("\ud83d", "\ufffd") != ""
            assert opinion.sentence.start <= span.start < span.end <= opinion.sentence.end


def test_a_review_made_in_python_is_read_as_a_record_is(analyzer):
    made = Review(id=17, title=" ", text=TEXTS[0], time=datetime.fromisoformat("2027-01-02T21:04+02:00"))
    sent = Intake().from_row({"id": "17", "text": TEXTS[0], "time": "2027-01-02T19:04Z"})
    assert msgspec.json.encode(analyzer.analyze(made)) == msgspec.json.encode(analyzer.analyze(sent))
    with pytest.raises(UserError, match="`text` must be a string"):
        analyzer.analyze(Review(text=float("nan")))
    with pytest.raises(TypeError, match="call analyze"):
        analyzer.analyze_batch("one text")


def test_only_the_english_of_a_mixed_review_is_read(each_analyzer):
    analysis = each_analyzer.analyze(Review(title="Very rude waiter", text=TEXTS[5]))
    assert [(each.sentence.field, each.theme, each.polarity) for each in analysis.opinions] == [
        ("title", "service", "negative")
    ]


def test_a_word_that_touches_an_emoji_is_read(analyzer):
    (opinion,) = analyzer.analyze("The soup was vile😡😡").opinions
    assert (opinion.polarity, opinion.evidence[0].text) == ("negative", "vile")
    assert analyzer.analyze("🚗🚗").opinions == []


def test_emoji_that_plainly_approve_or_disapprove_are_opinions(analyzer):
    opinions = analyzer.analyze("Food 👍🏽 service 👎👎").opinions
    assert [(each.theme, each.polarity) for each in opinions] == [("food", "positive"), ("service", "negative")]
    assert [each.evidence[0].text[0] for each in opinions] == ["👍", "👎"]


def test_a_review_of_another_domain_is_refused(analyzer):
    assert analyzer.analyze(Review(text=TEXTS[0], domain=" Restaurants")).opinions
    with pytest.raises(UserError, match="`domain` is not restaurants"):
        analyzer.analyze(Review(text=TEXTS[0], domain="hotels"))


@pytest.mark.parametrize("text", ["", " \n", TEXTS[0]])
def test_a_review_from_intake_needs_no_second_reading(analyzer, text):
    sent = Intake().from_row({"id": 17, "title": " ", "text": text})
    assert list(analyzer.analyze_admitted([sent])) == [analyzer.analyze(Review(id="17", text=text))]


def test_long_reviews_are_not_all_read_before_the_first_result(analyzer):
    reviews = iter([Review(text="-" * 50_000, deleted=True)] * 10)
    next(analyzer.analyze_many(reviews))
    assert len(list(reviews)) == 8
