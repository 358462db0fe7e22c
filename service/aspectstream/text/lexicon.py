"""Words with their usual lemma and tag. A look-up costs a fortieth of running the tagger, and needs no spaCy."""

from functools import cache
from typing import NamedTuple

from aspectstream.bundled import MODELS
from aspectstream.text.tokens import tokenize

LEXICON_FILE = "lexicon.tsv"


class Word(NamedTuple):
    lower: str
    lemma: str
    tag: str
    """From the Penn Treebank's set."""
    start: int
    end: int

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")


def read_words(text: str) -> list[Word]:
    known = lexicon()
    words = []
    for start, end in tokenize(text):
        lower = text[start:end].lower()
        lemma, tag = known.get(lower) or _unknown(lower)
        words.append(Word(lower, lemma, tag, start, end))
    return words


@cache
def lexicon() -> dict[str, tuple[str, str]]:
    """The lemma and tag of each word, in lower case."""
    lines = (MODELS / "english" / LEXICON_FILE).read_text(encoding="utf-8").splitlines()
    return {word: (lemma, tag) for word, lemma, tag in (line.split("\t") for line in lines)}


def _unknown(word: str) -> tuple[str, str]:
    """Most words that the lexicon lacks are names, or nouns of a narrow field."""
    return word, "NN" if word[0].isalpha() else "CD" if word[0].isdigit() else "SYM"
