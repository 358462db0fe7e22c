"""Tags, lemmas and dependency parses from our own spaCy pipeline, which is loaded when first needed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from aspectstream.bundled import MODELS
from aspectstream.text.tokens import tokenize

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

_MOST_STRINGS = 50_000


@lru_cache(maxsize=256)
def parse(text: str) -> "Doc":
    """One sentence with tags, lemmas and dependencies. Callers share the result and must not change it."""
    return _pipeline()(make_doc(_vocabulary(), text))


def make_doc(vocabulary: "Vocab", text: str) -> "Doc":
    """`text` in our tokens. spaCy's own tokenizer takes quadratic time on long runs of digits or punctuation."""
    from spacy.tokens import Doc

    words: list[str] = []
    spaces: list[bool] = []
    position = 0
    for start, end in tokenize(text):
        if start > position:
            words.append(text[position:start])
            spaces.append(False)
        words.append(text[start:end])
        spaces.append(text.startswith(" ", end))
        position = end + spaces[-1]
    return Doc(vocabulary, words, spaces)


@cache
def _pipeline() -> "Language":
    with _without_pytorch():
        import spacy

    return spacy.load(MODELS / "english", exclude=["tokenizer"])


@contextmanager
def _without_pytorch() -> Iterator[None]:
    """spaCy imports PyTorch wherever it is installed, which takes seconds and hundreds of megabytes for nothing."""
    hidden = sys.modules.setdefault("torch", None) is None  # type: ignore[arg-type]
    try:
        yield
    finally:
        if hidden:
            del sys.modules["torch"]


def _vocabulary() -> "Vocab":
    """A vocabulary never forgets a word, so a full one is dropped. The pipeline reads hashes, which stay the same.

    A memory zone would free the words as well, but also those of the parses that callers still hold.
    """
    if len(_current_vocabulary().strings) > _MOST_STRINGS:
        _current_vocabulary.cache_clear()
    return _current_vocabulary()


@cache
def _current_vocabulary() -> "Vocab":
    own = _pipeline().vocab
    vocabulary = type(own)(lex_attr_getters=own.lex_attr_getters)  # type: ignore[attr-defined]
    # Added afterwards: given to the constructor, "," and other labels would become words without attributes.
    for string in own.strings:
        vocabulary.strings.add(string)
    return vocabulary
