"""Edited copies of examples, whose labels follow from the originals' and so cost the teacher nothing."""

import random
import re
from collections.abc import Iterator, Sequence

import numpy as np

from aspectstream.training.neural.examples import Example, normalised

_JOINERS = (", ", ", ", " and ", " but ", ", but ", ", and ", " ", " ", " - ", " although ", "; ")
_RUN_ON_JOINERS = (" and ", " ", " and then ", " so ")
_LONGEST_CLAUSE = 60
_RUN_ON_SHARE = 0.08
_PUNCTUATION = re.compile(r"[,;:!?]|\.(?!\d)")
_LONG_WORD = re.compile(r"[^\W\d_]{5,}")


def misspelled(example: Example, rng: random.Random) -> Example:
    """Without punctuation, or with two letters swapped. The length stays, so the spans still fit."""
    text = example.text
    if rng.random() < 0.5 or not (words := list(_LONG_WORD.finditer(text))):
        return example._replace(text=_PUNCTUATION.sub(" ", text))
    word = rng.choice(words)
    at = rng.randrange(word.start() + 1, word.end() - 1)
    return example._replace(text=text[:at] + text[at + 1] + text[at] + text[at + 2 :])


def joined(examples: Sequence[Example], count: int, rng: random.Random) -> Iterator[Example]:
    """Two clauses in one sentence, or one opinion within a run of narration."""
    clauses = [example for example in examples if len(example.text) <= _LONGEST_CLAUSE]
    opinions = [clause for clause in clauses if clause.pairs.max() > 0.7]
    narration = [clause for clause in clauses if clause.presence.max() < 0.2]
    for _ in range(count if opinions else 0):
        if narration and rng.random() < _RUN_ON_SHARE:
            parts = [*rng.choices(narration, k=rng.randint(2, 6)), rng.choice(opinions)]
            yield _join(rng.sample(parts, len(parts)), rng.choice(_RUN_ON_JOINERS))
        else:
            yield _join(rng.choices(opinions, k=2), rng.choice(_JOINERS))


def _join(parts: Sequence[Example], joiner: str) -> Example:
    texts = [*(part.text.rstrip(".!? ") for part in parts[:-1]), parts[-1].text]
    text = joiner.join(texts)
    # A span is known only if every part that holds its opinion has it marked.
    keys = {key for part in parts for key in part.spans}
    known = [key for key in keys if all(key in part.spans or part.pairs[key[1:]] < 0.5 for part in parts)]
    spans = {key: np.zeros(len(text), np.float32) for key in known}
    start = 0
    for part, own in zip(parts, texts, strict=True):
        for key in spans.keys() & part.spans.keys():
            spans[key][start : start + len(own)] = part.spans[key][: len(own)]
        start += len(own) + len(joiner)
    presence, pairs = np.max([part.presence for part in parts], axis=0), np.max([part.pairs for part in parts], axis=0)
    second, best = np.sort(np.append(presence, np.float32(0)))[-2:]
    gate = np.array([1 - best, best - second, second])
    return Example(text, gate, presence, pairs, normalised(pairs), spans, parts[0].corpus)
