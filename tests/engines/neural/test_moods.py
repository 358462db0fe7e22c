import numpy as np
import pytest

from aspectstream.engines.neural.outputs import Layout
from aspectstream.engines.neural.proposals import NeuralProposal, Scored, Thresholds, moods

LAYOUT = Layout(1)
PRAISE, COMPLAINT, NARRATION = (9, -9, -9), (-9, 9, -9), (-9, -9, -9)


def scored(pairs):
    return Scored("", None, [0, 0, 0, 1, *pairs], np.zeros((3, LAYOUT.mark_count)))


def test_a_sentences_mood_is_that_of_the_others():
    review = [scored(each) for each in (PRAISE, COMPLAINT, COMPLAINT, NARRATION)]
    assert moods(review, LAYOUT) == pytest.approx([-0.5, 0, 0, -0.25], abs=0.001)
    assert moods([scored(PRAISE)], LAYOUT) == [0]


@pytest.mark.parametrize(
    ("pairs", "mood", "expected"),
    [
        ((0.2, -0.3, -5), 0, ["positive"]),
        ((0.2, -0.3, -5), -0.9, ["negative"]),
        ((-3, 3, -5), 0.9, ["negative"]),
        ((2, 0.3, -5), 0.9, ["positive", "negative"]),
        ((4, -0.3, -5), -0.9, ["positive"]),
    ],
)
def test_the_mood_settles_only_a_doubt(pairs, mood, expected):
    assert NeuralProposal("", 0, scored(pairs), mood, LAYOUT, Thresholds(mood=1)).polarities == expected
