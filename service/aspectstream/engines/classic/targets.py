"""Phrases that may name an opinion's target, and what the model that picks among them reads."""

import re
from collections.abc import Iterator
from itertools import groupby

from aspectstream.engines.classic.linear import BIAS, Features, Linear, Vector
from aspectstream.engines.classic.passage import Passage
from aspectstream.text.emoji import EMOJI
from aspectstream.text.lexicon import Word
from aspectstream.text.sentence import Range

NAMED = "<named>"
_EMOJI = re.compile(f"[{EMOJI}\ufe0f\u200d]")


def candidate_targets(
    passage: Passage, aspect: str, weights: list[float], ratios: Linear, selector: Vector
) -> Iterator[tuple[Range, Features]]:
    """Each run of nouns and of words that the ontology takes for the aspect's, with its features."""
    words = passage.words
    named = {index for span in passage.named.get(aspect, ()) for index in passage.overlapping(span)}
    for is_phrase, run in groupby(range(len(words)), lambda index: index in named or _is_name(words[index])):
        if not is_phrase:
            continue
        indexes = list(run)
        first, last = indexes[0], indexes[-1]
        head = words[last].lemma
        features = {
            BIAS: 1,
            NAMED: float(not named.isdisjoint(indexes)),
            "<another named>": float(not named.issubset(indexes)),
            "<focus>": weights[last],
            "<ratio>": float((ratios.rows(word.lemma for word in words[first : last + 1]) @ selector).max()),
            "<several words>": float(last > first),
            "<capital>": float(first > 0 and passage.text[words[first].start].isupper()),
            f"<{aspect}>": 1,
            head: 1,
            f"{head} {aspect}": 1,
        }
        for side, index in (("before", first - 1), ("after", last + 1)):
            neighbour = (words[index].lemma, words[index].tag) if 0 <= index < len(words) else ("",)
            features.update((f"{side} {name}", 0.7) for name in neighbour)
        yield (words[first].start, words[last].end), features


def _is_name(word: Word) -> bool:
    """The lexicon's tagger took many emoji for nouns."""
    return word.is_noun and not _EMOJI.match(word.lower)
