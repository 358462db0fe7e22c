"""Naive Bayes weights of words and word pairs, from the stars of reviews."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from aspectstream.text.lexicon import read_words
from aspectstream.text.sentences import split_sentences
from aspectstream.text.valence import VALENCE_FILE, sentiment_terms
from aspectstream.training.english.reviews import RatedReview

_LONGEST_REVIEW = 1500
_SMOOTHING = 3
_FEWEST_REVIEWS = 5
_KEPT_TERMS = 50_000


def write_valences(domains: Iterable[Iterable[RatedReview]], folder: Path) -> None:
    """Each term's log((p + k) / (q + k)), where p counts its reviews with five stars and q those with three or fewer.

    Both sides weigh the same within each domain, or the words of a domain with many complaints would look negative.
    """
    counts: defaultdict[str, list[float]] = defaultdict(lambda: [0, 0])
    reviews_with: Counter[str] = Counter()
    for reviews in domains:
        sides = _count_terms(reviews)
        half = sum(side.total() for side in sides) / 2
        for number, side in enumerate(sides):
            reviews_with.update(side)
            scale = half / max(1, side.total())
            for term, count in side.items():
                counts[term][number] += count * scale
    weights = {
        term: math.log((favourable + _SMOOTHING) / (unfavourable + _SMOOTHING))
        for term, (favourable, unfavourable) in sorted(counts.items())
        if reviews_with[term] >= _FEWEST_REVIEWS
    }
    surest = sorted(weights, key=lambda term: -abs(weights[term]) * math.sqrt(sum(counts[term])))[:_KEPT_TERMS]
    lines = "".join(f"{term}\t{weights[term]:.2f}\n" for term in sorted(surest))
    (folder / VALENCE_FILE).write_text(lines, encoding="utf-8")


def _count_terms(reviews: Iterable[RatedReview]) -> tuple[Counter[str], Counter[str]]:
    favourable: Counter[str] = Counter()
    unfavourable: Counter[str] = Counter()
    for review in reviews:
        # A long review holds both praise and blame, whatever its stars.
        if review.stars and not 3 < review.stars < 5 and len(review.text) < _LONGEST_REVIEW:
            sentences = (read_words(sentence.text) for sentence in split_sentences(review.text, "text"))
            terms = {term for words in sentences for both in sentiment_terms(words) for term in both}
            (favourable if review.stars > 3 else unfavourable).update(terms)
    return favourable, unfavourable
