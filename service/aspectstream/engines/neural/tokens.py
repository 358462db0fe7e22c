"""A sentence's tokens, put together from those of its words. Most words recur, and a look-up beats the tokenizer."""

import re
from typing import NamedTuple, cast

from tokenizers import Regex, Tokenizer, normalizers

from aspectstream.text.emoji import APPROVING, DISAPPROVING, EMOJI
from aspectstream.text.sentence import Range

# No token reaches across a space, or from a letter to a stop, but some begin with a space.
_WORD = re.compile(" *[A-Za-z]++(?=[,.!?])| *[^ ]+| +")
_MOST_WORDS = 20_000
_LONGEST_KEPT = 24


class _Word(NamedTuple):
    ids: list[int]
    offsets: list[Range]
    length: int


class Tokens:
    """`ids` begin and end with a special token, which has no place in the text."""

    __slots__ = ("_words", "ids")

    def __init__(self, ids: list[int], words: list[_Word]) -> None:
        self.ids, self._words = ids, words

    def offsets(self) -> list[Range]:
        """The place of each token between the special ones."""
        offsets, at = [], 0
        for _, own, length in self._words:
            for start, end in own:
                offsets.append((at + start, at + end))
            at += length
        return offsets[: len(self.ids) - 2]


class SentenceTokenizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        """Takes `tokenizer` over, and teaches it emoji."""
        # The vocabulary has none, and a word that touched one would be unknown with it. An emoji ends a thought.
        steps = [
            normalizers.Replace(Regex(f"(?<![{APPROVING}])[{APPROVING}]"), " great, "),
            normalizers.Replace(Regex(f"(?<![{DISAPPROVING}])[{DISAPPROVING}]"), " terrible, "),
            normalizers.Replace(Regex(f"[{EMOJI}]"), " "),
        ]
        tokenizer.normalizer = normalizers.Sequence([*steps, *filter(None, [tokenizer.normalizer])])
        self._tokenizer = tokenizer
        self._first, self._last = tokenizer.encode("").ids
        self._most_tokens = cast(dict[str, int], tokenizer.truncation)["max_length"]
        self._known: dict[str, _Word] = {}

    def tokenize(self, text: str) -> Tokens:
        known = self._known.get
        words = [known(word) or self._learn(word) for word in _WORD.findall(text)]
        ids = [self._first]
        for word in words:
            ids += word.ids
        ids[self._most_tokens - 1 :] = [self._last]
        return Tokens(ids, words)

    def _learn(self, text: str) -> _Word:
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        word = _Word(encoding.ids, encoding.offsets, len(text))
        if len(self._known) >= _MOST_WORDS:
            self._known.clear()
        if len(text) <= _LONGEST_KEPT:
            self._known[text] = word
        return word
