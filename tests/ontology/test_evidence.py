import pytest


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We'll be back.", ["We'll be back"]),
        ("We will be back.", ["will be back"]),
        ("The fish must have been from Tuesday.", []),
        ("The waiter must have left.", []),
        ("The wings are a must have.", ["a must"]),
    ],
)
def test_evidence_is_whole_words_that_carry_sentiment(restaurants, text, words):
    cues = restaurants.read(text).verdict("RESTAURANT#GENERAL").cues
    assert [text[cue.start : cue.end] for cue in cues] == words
