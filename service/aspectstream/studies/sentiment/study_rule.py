"""The study's rule for reading a sentence with an ontology, and ways to use distance in it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from aspectstream.events import Polarity
from aspectstream.ontology import Verdict
from aspectstream.ontology.phrases import Phrases, Tokens
from aspectstream.ontology.senses import Sense
from aspectstream.studies.ontologies import Compiled
from aspectstream.studies.parses import head_of, steps_between
from aspectstream.studies.sentiment.methods import Reader
from aspectstream.text.words import NEGATORS

if TYPE_CHECKING:
    from spacy.tokens import Token

_NEGATION_WINDOW = 3
_OPPOSITE: dict[Polarity, Polarity] = {"positive": "negative", "negative": "positive"}


class Finding(NamedTuple):
    word: "Token"
    polarity: Polarity


Choice = Callable[[Sequence[Finding], Sequence["Token"]], Sequence[Finding]]
"""Which findings count, given the words that name the aspect."""


def all_count(findings: Sequence[Finding], names: Sequence["Token"]) -> Sequence[Finding]:
    return findings


def majority(findings: Sequence[Finding], names: Sequence["Token"]) -> Sequence[Finding]:
    votes = Counter(each.polarity for each in findings)
    return [each for each in findings if votes[each.polarity] == max(votes.values())]


def nearest(distance: Callable[["Token", "Token"], int]) -> Choice:
    def choose(findings: Sequence[Finding], names: Sequence["Token"]) -> Sequence[Finding]:
        distances = [min((distance(each.word, name) for name in names), default=0) for each in findings]
        return [each for each, far in zip(findings, distances, strict=True) if far == min(distances)]

    return choose


def words_between(one: "Token", other: "Token") -> int:
    return abs(one.i - other.i)


def study_reader(compiled: Compiled, steps: int = 1, choose: Choice = all_count) -> Reader:
    """A context-dependent word is read with each target that is at most `steps` dependencies away."""
    phrases = Phrases(compiled.tables.phrases())

    @cache
    def read(text: str, aspect: str) -> Verdict:
        tokens = Tokens(text)
        senses = {head_of(text, *tokens.locate(start, end)): sense for start, end, sense in phrases.find(tokens.words)}
        names = [word for word, sense in senses.items() if sense.role == "target" and aspect in sense.aspects]
        chosen = choose(list(_findings(senses, aspect, steps)), names)
        return Verdict(frozenset(each.polarity for each in chosen), (), by_user=False)

    return read


def _findings(senses: dict["Token", Sense], aspect: str, steps: int) -> Iterator[Finding]:
    for word, sense in senses.items():
        in_context = [
            sense.of_target[target]
            for other, target in senses.items()
            if target in sense.of_target and steps_between(word, other) <= steps
        ]
        negated = _is_negated(word)
        for each in in_context or [sense]:
            is_in_scope = not each.aspects or aspect in each.aspects
            if each.polarity in _OPPOSITE and is_in_scope and (negated or not each.needs_negation):
                yield Finding(word, _OPPOSITE[each.polarity] if negated else each.polarity)


def _is_negated(word: "Token") -> bool:
    before = word.doc[max(0, word.i - _NEGATION_WINDOW) : word.i]
    return any(each.lower_ in NEGATORS for each in before) or any(child.dep_ == "neg" for child in word.children)
