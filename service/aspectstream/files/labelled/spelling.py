"""Aspects, polarities and quoted words as people type them. A ValueError says what is wrong with a label."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from aspectstream.events import Polarity
from aspectstream.files.labelled.labels import LabelledReview, labels_of
from aspectstream.intake.values import is_absent, read_text
from aspectstream.terminal import printable
from aspectstream.text.sentence import Range

_POLARITIES: dict[str, tuple[Polarity, ...]] = {
    **dict.fromkeys(["positive", "pos"], ("positive",)),
    **dict.fromkeys(["negative", "neg"], ("negative",)),
    **dict.fromkeys(["neutral", "neu"], ("neutral",)),
    **dict.fromkeys(["mixed", "conflict"], ("positive", "negative")),
}
_NOTHING = frozenset({"none", "null", "n/a", "#n/a", "na", "nan", "-"})
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
_OUTSIDE_A_WORD = r"(?!(?<=\w)\w)"
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_LONGEST_ASPECT = 100


def is_nothing(cell: Any) -> bool:
    """An empty cell, or what people and programs write for one."""
    return is_absent(cell) or str(cell).strip().lower() in _NOTHING


def read_polarities(cell: Any) -> tuple[Polarity, ...]:
    """One polarity, or two for a mixed opinion."""
    word = unicodedata.normalize("NFKC", str(cell)).strip().lower().removesuffix(".")
    if word in _POLARITIES:
        return _POLARITIES[word]
    if is_absent(cell):
        problem = "the polarity is missing"
    elif _NUMBER.fullmatch(word):
        problem = f"the polarity {word:.40} is a number, which means different things on different scales"
    else:
        problem = f"the polarity {word!r:.40} is unknown"
    raise ValueError(f"{problem}: write positive, negative, neutral or mixed")


def read_aspect(cell: Any) -> str:
    if is_absent(cell) or type(cell) not in (str, int):
        raise ValueError("the aspect must be a name")
    name = unicodedata.normalize("NFC", " ".join(read_text(str(cell)).split()))
    if len(name) > _LONGEST_ASPECT or printable(name) != name:
        raise ValueError(f"the aspect {name!r:.40} must be a name of at most {_LONGEST_ASPECT} printable characters")
    return name.replace(" #", "#").replace("# ", "#")


def find_words(words: str, text: str, near: int = 0) -> Range | None:
    """Where the text has these whole words: in their own letter case if it can, and as close to `near` as it can."""
    words, text = words.translate(_STRAIGHT), text.translate(_STRAIGHT)
    pattern = _OUTSIDE_A_WORD + r"\s+".join(map(re.escape, words.split())) + _OUTSIDE_A_WORD
    found = list(re.finditer(pattern, text)) or list(re.finditer(pattern, text, re.IGNORECASE))
    return min((each.span() for each in found), key=lambda span: abs(span[0] - near), default=None)


def commonest_spellings(reviews: Sequence[LabelledReview]) -> list[str]:
    """Each aspect once, in the letter case that most of its labels have."""
    counts = Counter(label.aspect for label in labels_of(reviews))
    counts.update(aspect for review in reviews for aspect in review.verdicts)
    spellings: dict[str, str] = {}
    for aspect, _ in counts.most_common():
        spellings.setdefault(aspect.casefold(), aspect)
    return list(spellings.values())


def respelled(reviews: Iterable[LabelledReview], aspects: Iterable[str]) -> list[LabelledReview]:
    """The reviews, with every aspect that differs from one of `aspects` only in letter case written as that one."""
    exact = set(aspects)
    spellings = {aspect.casefold(): aspect for aspect in sorted(exact)}

    def spell(aspect: str) -> str:
        return aspect if aspect in exact else spellings.get(aspect.casefold(), aspect)

    return [
        LabelledReview(
            review.id,
            [
                replace(sentence, labels=[replace(label, aspect=spell(label.aspect)) for label in sentence.labels])
                for sentence in review.sentences
            ],
            {spell(aspect): verdict for aspect, verdict in review.verdicts.items()},
        )
        for review in reviews
    ]
