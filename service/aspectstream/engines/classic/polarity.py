"""What the bag-of-words SVM of Schouten and Frasincar reads, with each word weighted by its bearing on the aspect."""

from collections.abc import Iterator

from aspectstream.engines.classic.linear import BIAS, Features
from aspectstream.engines.classic.passage import Passage, sentiment_score
from aspectstream.text.words import CONTRASTS

SENTIMENT_SCORES = ("<sentence>", "<focused>", "<clauses>", "<after contrast>")
"""The features that grow with the valence of any word in focus."""


def polarity_features(passage: Passage, aspect: str, focus: list[float]) -> Features:
    return {
        **_bag_of_words(passage, focus),
        BIAS: 1,
        f"<{aspect}>": 0.3,
        **_sentiment_scores(passage, focus),
        **_ontology_verdict(passage, aspect, focus),
    }


def word_scale(focus: list[float]) -> float:
    """Each word counts for less in a long sentence."""
    return 0.5 * (1 + sum(focus)) ** -0.25


def cue_features(passage: Passage, aspect: str) -> Iterator[tuple[str, range]]:
    """The feature and the words of each cue on the aspect. The ontology doubts one that the sentence takes back."""
    if verdict := passage.verdicts.get(aspect):
        for cue in verdict.cues:
            if words := passage.overlapping((cue.start, cue.end)):
                yield f"<ontology {'finds' if verdict.polarities else 'doubts'} {cue.polarity}>", words


def _bag_of_words(passage: Passage, focus: list[float]) -> Features:
    scale = word_scale(focus)
    by_weight = sorted(zip(focus, passage.terms, strict=True))
    return {term: scale * weight for weight, both in by_weight for term in both}


def _sentiment_scores(passage: Passage, focus: list[float]) -> Features:
    """The study gives the SVM the whole review's words. Its other sentences come here as three scores instead."""
    focused = [valence * weight for valence, weight in zip(passage.valences, focus, strict=True)]
    turn = max((index + 1 for index, word in enumerate(passage.words) if word.lower in CONTRASTS), default=0)
    # Scored clause by clause, a harsh remark on something else cannot drown mild praise of this aspect.
    clauses = [
        (max(focus[clause], default=1) ** 2, sentiment_score(2 * sum(passage.valences[clause])))
        for clause in passage.clauses
    ]
    return {
        "<sentence>": passage.sentiment,
        "<focused>": sentiment_score(sum(focused)),
        "<clauses>": sum(weight * score for weight, score in clauses) / sum(weight for weight, _ in clauses),
        "<after contrast>": sentiment_score(sum(focused[turn:])),
        "<strength>": abs(sentiment_score(sum(focused))),
        "<best word>": sentiment_score(max(focused, default=0)),
        "<worst word>": sentiment_score(min(focused, default=0)),
        "<before>": passage.sentiment_before,
        "<after>": passage.sentiment_after,
        "<elsewhere>": passage.sentiment_elsewhere,
    }


def _ontology_verdict(passage: Passage, aspect: str, focus: list[float]) -> Features:
    """As in the study's BoW+Ont."""
    features: Features = {}
    for name, words in cue_features(passage, aspect):
        features[name] = max(features.get(name, 0), focus[words[0]])
    return features
