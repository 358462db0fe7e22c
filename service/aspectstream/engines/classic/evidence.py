"""The words that moved the SVM most toward a polarity."""

from collections.abc import Sequence

import numpy as np

from aspectstream.engines.classic.linear import Linear
from aspectstream.engines.classic.passage import VALENCE_SCALE, Passage
from aspectstream.engines.classic.polarity import SENTIMENT_SCORES, word_scale
from aspectstream.events import POLARITIES, Polarity
from aspectstream.text.sentence import Range
from aspectstream.text.valence import NEGATED
from aspectstream.text.words import NEGATORS

_TELLING_TAGS = ("JJ", "RB", "VB", "NN", "UH", "SYM", "NFP", "CD")
_EMPTY_LEMMAS = frozenset({"be", "have", "do"})
_MOST_WORDS = 3
_SHARE_OF_BEST = 0.6


def find_evidence(
    passage: Passage, focus: list[float], svm: Linear, polarity: Polarity, targets: Sequence[Range]
) -> list[Range]:
    """Empty when no word of the sentence speaks for the polarity."""
    words = passage.words
    singles, pairs = _contributions(passage, focus, svm, polarity)
    named = {index for target in targets for index in passage.overlapping(target)}
    # A pair's weight belongs to both its words, so that "rude staff" is credited to "rude".
    credit = {
        index: singles[index] + (pairs[index] + sum(pairs[index + 1 : index + 2])) / 2
        for index, word in enumerate(words)
        if word.tag.startswith(_TELLING_TAGS) and word.lemma not in _EMPTY_LEMMAS and index not in named
    }
    ranked = sorted(credit, key=lambda index: -credit[index])[:_MOST_WORDS]
    runs: list[list[int]] = []
    for index in sorted(index for index in ranked if credit[index] > max(0, _SHARE_OF_BEST * credit[ranked[0]])):
        first, last = _with_negation(passage, index)
        if runs and first <= runs[-1][1] + 1:
            runs[-1][1] = max(last, runs[-1][1])
        else:
            runs.append([first, last])
    return [(words[first].start, words[last].end) for first, last in runs]


def _contributions(
    passage: Passage, focus: list[float], svm: Linear, polarity: Polarity
) -> tuple[list[float], list[float]]:
    """What each word, and the pair that it ends, adds to the polarity's lead over the others."""
    lead = np.array([1 if each == polarity else -0.5 for each in POLARITIES])
    own = (svm.rows(term for both in passage.terms for term in both) @ lead).reshape(-1, 2) * word_scale(focus)
    per_valence = (svm.rows(SENTIMENT_SCORES) @ lead).sum() / VALENCE_SCALE
    own[:, 0] += per_valence * np.array(passage.valences)
    singles, pairs = (own.T * focus).tolist()
    return singles, pairs


def _with_negation(passage: Passage, index: int) -> tuple[int, int]:
    """The first and last word of a phrase that keeps a negator with what it negates, and "n't" with its verb."""
    words, terms = passage.words, passage.terms
    first = last = index
    while terms[first][0].startswith(NEGATED) and first:
        first -= 1
    if words[last].lower in NEGATORS:
        while last + 1 < len(words) and terms[last + 1][0].startswith(NEGATED):
            last += 1
            if words[last].tag.startswith(("JJ", "NN")):
                break
    if first and words[first].lower in NEGATORS and words[first - 1].end == words[first].start:
        first -= words[first - 1].lower.isalpha()
    return first, last
