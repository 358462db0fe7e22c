"""The co-occurrence detector of Dosoula et al., "Detection of Multiple Implicit Features per Sentence"."""

from collections.abc import Iterable, Sequence

import numpy as np

from aspectstream.engines.classic.linear import Linear, Vector
from aspectstream.text.lexicon import Word

NOUNS_AND_ADJECTIVES = ("NN", "JJ")


def filtered_lemmas(words: Iterable[Word], tags: tuple[str, ...] = NOUNS_AND_ADJECTIVES) -> list[str]:
    """The lemmas that pass the part-of-speech filter."""
    return [word.lemma for word in words if word.tag.startswith(tags)]


def cooccurrence_ratios(sentences: Sequence[Sequence[str]], present: Vector) -> Linear:
    """c[i, j] / o[j], where c counts the sentences with aspect i and lemma j, and o those with lemma j.

    `present` has a row for each sentence, with 1 for each of its aspects.
    """
    lemmas = sorted({lemma for sentence in sentences for lemma in sentence})
    index = {lemma: j for j, lemma in enumerate(lemmas)}
    together = np.zeros((len(lemmas), present.shape[1]))
    occurrences = np.zeros((len(lemmas), 1))
    for sentence, aspects in zip(sentences, present, strict=True):
        seen = [index[lemma] for lemma in set(sentence)]
        together[seen] += aspects
        occurrences[seen] += 1
    return Linear(lemmas, together / occurrences)


def cooccurrence_scores(ratios: Linear, lemmas: Sequence[str]) -> Vector:
    """score[i] = (1/n) Σ_j c[i, j] / o[j], over a sentence's n lemmas."""
    return ratios.rows(lemmas).sum(axis=0) / max(1, len(lemmas))
