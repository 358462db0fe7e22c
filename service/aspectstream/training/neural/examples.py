"""What a network learns from one sentence, whether people or the teacher said it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aspectstream.engines.neural.encoder import Floats
from aspectstream.engines.neural.outputs import EVIDENCE, GATE, TARGET
from aspectstream.events import POLARITIES
from aspectstream.files.labelled import Label, LabelledSentence
from aspectstream.text.sentence import Range
from aspectstream.text.sentences import clean_sentence

SpanKey = tuple[int, int, int]
"""Kind of span, aspect, polarity."""

# Some corpora mark these as targets, but they name nothing.
_PRONOUNS = frozenset({"it", "its", "they", "them", "their", "he", "him", "his", "she", "her", "this", "that"})


class Example(NamedTuple):
    text: str
    gate: Floats
    presence: Floats
    pairs: Floats
    """Aspects by polarities: the probability that the sentence holds that opinion."""
    polarity: Floats
    """Aspects by polarities: the probability of the polarity, given the aspect."""
    spans: dict[SpanKey, Floats]
    """Each character's probability of being in the span. Spans that nobody marked are missing."""
    corpus: int = 0


def from_labels(sentence: LabelledSentence, aspects: Sequence[str], corpus: int) -> Example:
    pairs = np.zeros((len(aspects), len(POLARITIES)), np.float32)
    spans: dict[SpanKey, Floats] = defaultdict(lambda: np.zeros(len(sentence.text), np.float32))
    for label in sentence.labels:
        aspect, polarity = aspects.index(label.aspect), POLARITIES.index(label.polarity)
        pairs[aspect, polarity] = 1
        for kind, ranges in _marked(label, sentence.text).items():
            characters = spans[kind, aspect, polarity]
            for start, end in ranges:
                characters[start:end] = 1
    presence = pairs.max(axis=1)
    gate = np.eye(len(GATE), dtype=np.float32)[min(int(presence.sum()), len(GATE) - 1)]
    # The engine is given cleaned text, so that is what the network learns from.
    cleaned = clean_sentence(sentence.text)
    kept = slice(None) if cleaned.origins is None else [start for start, _ in cleaned.origins]
    marks = {key: characters[kept] for key, characters in spans.items()}
    return Example(cleaned.text, gate, presence, pairs, normalised(pairs), marks, corpus)


def normalised(rows: Floats) -> Floats:
    return rows / np.maximum(rows.sum(axis=-1, keepdims=True), np.float32(1e-9))


def _marked(label: Label, text: str) -> dict[int, Sequence[Range]]:
    marked: dict[int, Sequence[Range]] = {}
    if label.targets is not None:
        marked[TARGET] = [(start, end) for start, end in label.targets if text[start:end].lower() not in _PRONOUNS]
    # Every opinion gets evidence, so a label without any teaches nothing about it.
    if label.evidence:
        marked[EVIDENCE] = label.evidence
    return marked
