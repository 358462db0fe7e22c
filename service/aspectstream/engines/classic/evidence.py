"""The words that moved the SVM most toward a polarity."""

from collections.abc import Sequence

import numpy as np

from aspectstream.engines.classic.linear import Linear, Vector
from aspectstream.engines.classic.passage import VALENCE_SCALE, Passage
from aspectstream.engines.classic.polarity import SENTIMENT_SCORES, cue_features, word_scale
from aspectstream.events import POLARITIES, Polarity
from aspectstream.text.sentence import Range
from aspectstream.text.valence import NEGATED
from aspectstream.text.words import NEGATORS

_TELLING_TAGS = ("JJ", "RB", "VB", "NN", "UH", "SYM", "NFP", "CD")
_EMPTY_LEMMAS = frozenset({"be", "have", "do"})
_MOST_PHRASES = 3
_SHARE_OF_BEST = 0.6


def find_evidence(
    passage: Passage, aspect: str, focus: list[float], svm: Linear, polarity: Polarity, targets: Sequence[Range]
) -> list[Range]:
    """A few phrases, or where no one word speaks for the polarity, the clause that is most about the aspect."""
    words = passage.words
    if not words:
        return []
    lead = np.array([1 if each == polarity else -0.5 for each in POLARITIES])
    added = _contributions(passage, focus, svm, lead)
    named = {index for target in targets for index in passage.overlapping(target)}
    credit = {
        (index, index): added[index]
        for index, word in enumerate(words)
        if word.tag.startswith(_TELLING_TAGS) and word.lemma not in _EMPTY_LEMMAS and index not in named
    }
    for name, cue in cue_features(passage, aspect):
        credit[cue[0], cue[-1]] = float(svm({name: focus[cue[0]]}) @ lead) + sum(added[index] for index in cue)
    ranked = sorted(credit, key=lambda phrase: -credit[phrase])[:_MOST_PHRASES]
    best = [
        _with_negation(passage, *each) for each in ranked if credit[each] > max(0, _SHARE_OF_BEST * credit[ranked[0]])
    ]
    if not best:
        clause = max(passage.clauses, key=lambda clause: focus[clause.start])
        best = [(clause.start, clause.stop - 1)]
    return [(words[first].start, words[last].end) for first, last in _joined(passage, best)]


def _contributions(passage: Passage, focus: list[float], svm: Linear, lead: Vector) -> list[float]:
    """What each word adds to one polarity's lead over the others. A pair's weight is shared by its two words."""
    singles, pairs = (svm.rows(term for both in passage.terms for term in both) @ lead).reshape(-1, 2).T
    singles += pairs / 2
    singles[:-1] += pairs[1:] / 2
    per_valence = (svm.rows(SENTIMENT_SCORES) @ lead).sum() / VALENCE_SCALE
    return ((singles * word_scale(focus) + per_valence * np.array(passage.valences)) * focus).tolist()


def _joined(passage: Passage, phrases: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Phrases that touch, or that one word parts, as one: "waited an hour"."""
    joined: list[tuple[int, int]] = []
    for first, last in sorted(phrases):
        if joined and (
            first <= joined[-1][1] + 1 or (first == joined[-1][1] + 2 and passage.words[first - 1].lower.isalpha())
        ):
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined


def _with_negation(passage: Passage, first: int, last: int) -> tuple[int, int]:
    """The first and last word of a phrase that keeps a negator with what it negates, and "n't" with its verb."""
    words, terms = passage.words, passage.terms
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
