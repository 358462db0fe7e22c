import pytest

from aspectstream.engines.neural.spans import ONE_WORD, marked_words

TEXT = "The khachapuri wasn't well-made, sadly"
OFFSETS = [(0, 3), (4, 8), (8, 11), (11, 14), (15, 19), (19, 20), (20, 21), (22, 26), (26, 27), (27, 31), (31, 32)]


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ({2}, ["khachapuri"]),
        ({6, 7}, ["wasn't well-made"]),
        ({1, 9, 10}, ["khachapuri", "well-made"]),
        ({10}, []),
        ({5}, ["wasn't"]),
        ({5, 6}, ["wasn't"]),
        ({8, 9}, ["well-made"]),
    ],
)
def test_marked_pieces_grow_to_whole_words(marked, words):
    marks = [1.0 if token in marked else -1.0 for token in range(len(OFFSETS))]
    assert [TEXT[start:end] for start, end in marked_words(TEXT, OFFSETS, marks, 0)] == words


@pytest.mark.parametrize(("text", "word"), [("Food A+ here", "A+"), ("Soup for $20 here", "$20")])
def test_a_marked_sign_takes_the_word_that_it_touches(text, word):
    (sign,) = [(at, at + 1) for at, character in enumerate(text) if character in "+$"]
    assert [text[start:end] for start, end in marked_words(text, [sign], [1.0], 0)] == [word]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("found bed bugs", ["found bed bugs"]),
        ("found the bed bugs", ["found", "bugs"]),
        ("found, bed bugs", ["found", "bugs"]),
    ],
)
def test_evidence_may_span_one_unmarked_word(text, words):
    ends = [(0, 5), (len(text) - 4, len(text))]
    assert [text[start:end] for start, end in marked_words(text, ends, [1.0, 1.0], 0, ONE_WORD)] == words
