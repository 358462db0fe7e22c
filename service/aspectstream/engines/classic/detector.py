"""What the multi-label detector reads: words, the co-occurrence scores, and what the ontology finds."""

from collections.abc import Sequence

from aspectstream.engines.classic.cooccurrence import cooccurrence_scores, filtered_lemmas
from aspectstream.engines.classic.linear import BIAS, Features, Linear, Vector, sigmoid
from aspectstream.engines.classic.passage import Passage
from aspectstream.text.lexicon import Word

_STEM_LENGTH = 4


def word_features(word: Word) -> tuple[str, str]:
    """The lemma, and its first letters, which also fit misspelt and derived words."""
    return word.lemma, word.lemma[:_STEM_LENGTH] + "~"


def detector_features(passage: Passage, aspects: Sequence[str], cooccurrence: Vector) -> Features:
    weight = (1 + len(passage.words)) ** -0.25
    features = {name: weight for word in passage.words for name in word_features(word)}
    features.update((pair, weight) for _, pair in passage.terms)
    features.update({BIAS: 1, "<strength>": abs(passage.sentiment), f"<{passage.place}>": 0.5})
    for aspect, score in zip(aspects, cooccurrence.tolist(), strict=True):
        features[f"<score {aspect}>"] = score
    features.update((f"<names {aspect}>", 0.5) for aspect in passage.named)
    features.update((f"<judges {aspect}>", 0.5) for aspect in passage.verdicts)
    return features


def aspect_presence(passage: Passage, aspects: Sequence[str], ratios: Linear, detector: Linear) -> Vector:
    """For each aspect, the probability that the passage has an opinion on it."""
    scores = cooccurrence_scores(ratios, filtered_lemmas(passage.words))
    return sigmoid(detector(detector_features(passage, aspects, scores)))
