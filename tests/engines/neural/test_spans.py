import pytest

from aspectstream.engines.neural.spans import marked_words

TEXT = "The khachapuri wasn't well-made, sadly"
OFFSETS = [(0, 3), (4, 8), (8, 11), (11, 14), (15, 19), (19, 20), (20, 21), (22, 26), (26, 27), (27, 31), (31, 32)]


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ({2}, ["khachapuri"]),
        ({6, 7}, ["wasn't well-made"]),
        ({1, 9, 10}, ["khachapuri", "well-made"]),
        ({10}, []),
    ],
)
def test_marked_pieces_grow_to_whole_words(marked, words):
    marks = [1.0 if token in marked else -1.0 for token in range(len(OFFSETS))]
    assert [TEXT[start:end] for start, end in marked_words(TEXT, OFFSETS, marks, 0)] == words
