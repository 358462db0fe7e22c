import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectstream.text.run_ons import MAX_CHARACTERS, MAX_WORDS
from aspectstream.text.sentences import clean_sentence, split_sentences


def texts(review):
    return [sentence.text for sentence in split_sentences(review, "text")]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Good soup.", " Slow staff!", " Why?"],
        ["Good soup.", "Slow staff"],
        ["good soup.", "slow staff"],
        ["It cost 12.", "Never again"],
        ["Good soup!!!", "slow staff"],
        ["Good soup", "\nslow staff"],
        ["Good soup", "\r\n\r\nSlow staff"],
        ["Bad service...", " staff never came back"],
        ["We left at 9 p.m.", " Service had stopped."],
        ["Salads, soups etc.", " Prices are fair."],
        ["It is on Main St.", " The queue is long."],
        ['He said "no."', " We left."],
        ["Loved the soup 😍", " Service was slow"],
        ["Loved it! 😍😍", " Service was slow"],
        ["Loved it! :)", " Service was slow"],
        ["I give it a 2.", " Bad soup."],
    ],
)
def test_splits(sentences):
    assert texts("".join(sentences)) == [each.strip() for each in sentences]


@pytest.mark.parametrize(
    "sentence",
    [
        "It cost $12.50 and was 3.5 stars at best.",
        "Dr. Pepper was flat, e.g. no bubbles.",
        "We sat 20 min. waiting at 7 p.m. for bread.",
        "We went to St. Louis and P.F. Chang's today.",
        "the food was... cold",
        "The food was… not what we ordered",
        "The bill... way too high",
        "Great service... not!",
        "Great soup... if you like salt",
        "See https://example.org/menu.html?day=1 or example.com for more",
        "It took two hours (!) to get bread.",
        'She asked "is it good?" and left.',
        "I ❤️ Thai food",
        "This tablet is sh!t today",
        "Table no. 4 (for 2) wobbles",
    ],
)
def test_keeps_one_thought_whole(sentence):
    assert texts(sentence) == [sentence]


@pytest.mark.parametrize(
    "review",
    [
        "- good soup\n- slow staff",
        "* good soup * slow staff",
        "•good soup •slow staff",
        "1. good soup\n2. slow staff",
        "1) good soup 2) slow staff",
        "good soup<br>slow staff",
        "<ul><li>good soup</li><LI class='x'>slow staff</li></ul>",
        "good soup&lt;br /&gt;slow staff",
        r"good soup\n\nslow staff",
    ],
)
def test_lists_and_breaks(review):
    assert texts(review) == ["good soup", "slow staff"]


def test_a_wrapped_line_stays_with_its_negation():
    assert texts("The soup was not\ngood at all") == ["The soup was not good at all"]


@pytest.mark.parametrize("review", ["", " \n ", "... !!! ---", "<br><p></p>", "&nbsp;\u200b"])
def test_nothing_said(review):
    assert texts(review) == []


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("fish &amp; chips", "fish & chips"),
        ("didn&amp;#39;t", "didn't"),
        ("didn’t", "didn't"),
        ("didnâ€™t", "didn't"),
        ("didnâ\x80\x99t", "didn't"),
        ("didn\ufffdt, wasnâ\ufffd\ufffdt, isnï¿½t", "didn't, wasn't, isn't"),
        ("didn‚Äôt, wasnÃ¢â‚¬â„¢t, DONÕT", "didn't, wasn't, DON'T"),
        ("didn?t, wasn\\'t, isn''t, won\\u2019t, couldn t", "didn't, wasn't, isn't, won't, couldn't"),
        ("genêt, in t shirts, won t-shirts, can T join", "genêt, in t shirts, won t-shirts, can T join"),
        ("crÃ¨me", "crème"),
        ("pâté, naïve, NÃO", "pâté, naïve, NÃO"),
        ("cut \ud83d", "cut \ufffd"),
        ("a\x00b\xa0c", "a b c"),
        ("under <10 min, a <b and c> d", "under <10 min, a <b and c> d"),
        ("B&B; &unknown; x", "B&B; &unknown; x"),
        ("👍", "👍"),
    ],
)
def test_cleaning(sent, read):
    assert texts(sent) == [read]
    assert clean_sentence(sent).text == read


def test_offsets_point_into_the_text_as_sent():
    review = "😀 Hi.<br>The <b>fish &amp; chips</b> were cold."
    sentence = split_sentences(review, "title")[1]
    start = sentence.text.index("fish")
    assert review[slice(*sentence.locate(start, start + len("fish & chips")))] == "fish &amp; chips"
    assert (sentence.field, review[sentence.start : sentence.end]) == ("title", review[9:])


def test_a_run_on_is_cut_between_clauses():
    clauses = ["the soup was not very good", "we did not like the bread", "but the staff were kind"]
    pieces = texts(" ".join(clauses * 20))
    assert len(pieces) > 5
    for piece in pieces:
        assert piece.startswith(tuple(clauses)) and piece.endswith(tuple(clauses))


@pytest.mark.parametrize("unit", ["a", "a ", "7", "word, ", "😀", "<a x=", "&amp;x", "x" * 399 + " "])
def test_the_longest_review_comes_in_bounded_pieces_with_nothing_lost(unit):
    review = unit * (50_000 // len(unit))
    pieces = texts(review)
    assert all(len(piece) <= MAX_CHARACTERS and len(piece.split()) <= MAX_WORDS for piece in pieces)
    assert "".join(pieces).replace(" ", "") == clean_sentence(review).text.replace(" ", "")


FRAGMENTS = [*".!?…\n\r )(\"'*-•:😀", "soup", "Dr", "was", "The", "1", "2", "<br>", "<b>", "&amp;", "â€™", "Â\xad"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_sentences_are_in_order_and_keep_every_word(review):
    sentences = split_sentences(review, "text")
    bounds = [0, *(bound for each in sentences for bound in (each.start, each.end)), len(review)]
    assert bounds == sorted(bounds)
    located = [
        review[slice(*each.locate(at, at + 4))]
        for each in sentences
        for at in range(len(each.text))
        if each.text.startswith("soup", at)
    ]
    assert located == ["soup"] * review.count("soup")


@pytest.mark.parametrize("review", ["The one on Oak Ln. charges less.", "It is off Hwy. 9 and only 2 mi. from us."])
def test_an_abbreviation_in_an_address_or_a_measure_ends_no_sentence(review):
    assert texts(review) == [review]
