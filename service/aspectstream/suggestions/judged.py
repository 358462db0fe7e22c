"""Sentences with the engine's opinions, which stand in for labels."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from aspectstream.analyzer import Analyzer
from aspectstream.engines.engine import Proposal
from aspectstream.events import Polarity, Review
from aspectstream.ontology.values import AspectNames
from aspectstream.text.language import english_sentences
from aspectstream.text.sentence import Range

_REVIEWS_AT_ONCE = 32


class Guess(NamedTuple):
    aspect: str
    polarity: Polarity
    targets: tuple[Range, ...]
    evidence: tuple[Range, ...]


class Judged(NamedTuple):
    text: str
    guesses: tuple[Guess, ...]


def judge_reviews(analyzer: Analyzer, reviews: Iterable[Review]) -> list[Judged]:
    """The sentences of the analyzer's domain, each once, so that a pasted review proves nothing."""
    domain = analyzer.domain.casefold()
    own = (each for each in reviews if not each.deleted and (each.domain or domain).strip().casefold() == domain)
    names = AspectNames(analyzer.themes)
    # No ontology can name an aspect whose name is a list of others.
    nameable = {aspect for aspect in analyzer.themes if names.split(aspect) == [aspect]}
    judged: dict[str, Judged] = {}
    while batch := list(islice(own, _REVIEWS_AT_ONCE)):
        sentences = [english_sentences(review.title or "", review.text or "") or [] for review in batch]
        for review, proposed in zip(sentences, analyzer.engine.propose(sentences), strict=True):
            for sentence, proposals in zip(review, proposed, strict=True):
                if sentence.text not in judged:
                    guesses = _guesses(each for each in proposals if each.aspect in nameable)
                    judged[sentence.text] = Judged(sentence.text, tuple(guesses))
    return list(judged.values())


def _guesses(proposals: Iterable[Proposal]) -> Iterator[Guess]:
    for proposal in proposals:
        for polarity in proposal.polarities:
            stance = proposal.stance(polarity)
            yield Guess(proposal.aspect, polarity, tuple(stance.targets), tuple(stance.evidence))


def overlaps(span: Range, others: Iterable[Range]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)
