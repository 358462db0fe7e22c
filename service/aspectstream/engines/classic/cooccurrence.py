"""The co-occurrence detector of Dosoula et al., "Detection of Multiple Implicit Features per Sentence"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from aspectstream.engines.classic.linear import Linear, Vector
from aspectstream.text.lexicon import Word

NOUNS_AND_ADJECTIVES = ("NN", "JJ")


def filtered_lemmas(words: Iterable[Word], tags: tuple[str, ...] = NOUNS_AND_ADJECTIVES) -> list[str]:
    """The lemmas that pass the part-of-speech filter."""
    return [word.lemma for word in words if word.tag.startswith(tags)]


def cooccurrence_ratios(sentences: Iterable[tuple[Iterable[str], Iterable[str]]], aspects: Sequence[str]) -> Linear:
    """c[i, j] / o[j], where c counts the sentences with aspect i and lemma j, and o those with lemma j.

    Each sentence is given as its lemmas and its aspects.
    """
    together: Counter[tuple[str, str]] = Counter()
    occurrences: Counter[str] = Counter()
    for lemmas, labelled in sentences:
        distinct = set(lemmas)
        together.update(product(set(labelled), distinct))
        occurrences.update(distinct)
    known = sorted(occurrences)
    ratios = [together[aspect, lemma] / occurrences[lemma] for lemma in known for aspect in aspects]
    return Linear(known, np.reshape(ratios, (len(known), len(aspects))))


def cooccurrence_scores(ratios: Linear, lemmas: Sequence[str]) -> Vector:
    """score[i] = (1/n) Σ_j c[i, j] / o[j], over a sentence's n lemmas."""
    return ratios.rows(lemmas).sum(axis=0) / max(1, len(lemmas))
