"""Parses by the product's pipeline, kept for the whole run, since every table reads the same sentences."""

from functools import cache
from typing import TYPE_CHECKING

from aspectstream.text import parsing
from aspectstream.text.lexicon import Word

if TYPE_CHECKING:
    from spacy.tokens import Token

parse = cache(parsing.parse)


@cache
def tagged_words(text: str) -> list[Word]:
    """As `read_words`, but tagged in context."""
    return [
        Word(token.lower_, token.lemma_.lower(), token.tag_, token.idx, token.idx + len(token)) for token in parse(text)
    ]


def head_of(text: str, start: int, end: int) -> "Token":
    span = parse(text).char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span.root


def steps_between(one: "Token", other: "Token") -> int:
    """The length of the dependency path. Two roots of one text count as neighbours."""
    upward = [{token.i, *(ancestor.i for ancestor in token.ancestors)} for token in (one, other)]
    return len(upward[0] ^ upward[1]) - upward[0].isdisjoint(upward[1])
