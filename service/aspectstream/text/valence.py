"""How favourable words are, whatever the domain: weights learned from the stars of unlabelled reviews."""

from collections.abc import Sequence
from functools import cache

from aspectstream.bundled import MODELS
from aspectstream.text.lexicon import Word
from aspectstream.text.words import CONTRASTS, NEGATORS

VALENCE_FILE = "valence.tsv"
NEGATED = "¬"
_NEGATION_REACH = 4


def sentiment_terms(words: Sequence[Word]) -> list[tuple[str, str]]:
    """For each word: itself, marked if a negator reaches it, and the pair that it ends."""
    terms = []
    previous = "^"
    negated = 0
    for word in words:
        spelling = "not" if word.lower in ("n't", "nt") else word.lower
        if not spelling[0].isalnum() or spelling in CONTRASTS or (previous, spelling) == ("not", "only"):
            negated = 0
        terms.append((NEGATED + spelling if negated else spelling, f"{previous} {spelling}"))
        negated = _NEGATION_REACH if spelling in NEGATORS else max(0, negated - 1)
        previous = spelling
    return terms


def valences(terms: Sequence[tuple[str, str]]) -> list[float]:
    """Each word's share of the log-odds that its review is a favourable one."""
    weight = _weights().get
    return [weight(single, 0.0) + weight(pair, 0.0) for single, pair in terms]


@cache
def _weights() -> dict[str, float]:
    lines = (MODELS / "english" / VALENCE_FILE).read_text(encoding="utf-8").splitlines()
    return {term: float(weight) for term, weight in (line.split("\t") for line in lines)}
