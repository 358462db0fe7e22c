"""A sentence with all that the classic engine's models read from it."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from aspectstream.ontology import Ontology, Verdict
from aspectstream.text.lexicon import Word, read_words
from aspectstream.text.sentence import Range
from aspectstream.text.valence import sentiment_terms, valences
from aspectstream.text.words import CONTRASTS, DETERMINERS, LINKING_VERBS

VALENCE_SCALE = 10
_START, _END = attrgetter("start"), attrgetter("end")
_CLAUSE_OPENERS = CONTRASTS | {"and", "&"}
_CLAUSE_ENDS = frozenset({",", ";", "--", "–", "—", "...", "..", "…"})


@dataclass(slots=True)
class Passage:
    text: str
    words: list[Word]
    terms: list[tuple[str, str]]
    valences: list[float]
    clauses: list[slice]
    named: dict[str, list[Range]]
    """The words that the ontology takes for each aspect's targets."""
    verdicts: dict[str, Verdict]
    """For each aspect on which the ontology finds a cue."""
    sentiment: float
    """The sentence's sentiment score, from -1 to 1."""
    sentiment_before: float = 0
    sentiment_after: float = 0
    sentiment_elsewhere: float = 0
    """Of the review's other sentences."""
    place: str = "alone"

    def overlapping(self, span: Range) -> range:
        """The indexes of the words that the span touches."""
        return range(bisect_right(self.words, span[0], key=_END), bisect_left(self.words, span[1], key=_START))


def read_passage(text: str, ontology: Ontology, aspects: Sequence[str]) -> Passage:
    words = read_words(text)
    terms = sentiment_terms(words)
    values = valences(terms)
    reading = ontology.read(text)
    named, verdicts = reading.named(aspects), reading.verdicts(aspects)
    return Passage(text, words, terms, values, list(_clauses(words)), named, verdicts, sentiment_score(sum(values)))


def read_passages(sentences: Sequence[str], ontology: Ontology, aspects: Sequence[str]) -> list[Passage]:
    """One review's sentences, each knowing the mood around it."""
    passages = [read_passage(sentence, ontology, aspects) for sentence in sentences]
    if len(passages) < 2:
        return passages
    scores = [0, *(passage.sentiment for passage in passages), 0]
    total = sum(scores)
    for index, passage in enumerate(passages):
        passage.sentiment_before, passage.sentiment_after = scores[index], scores[index + 2]
        passage.sentiment_elsewhere = (total - passage.sentiment) / len(passages)
        passage.place = "first" if index == 0 else "last" if index == len(passages) - 1 else "inside"
    return passages


def sentiment_score(valence: float) -> float:
    return math.tanh(valence / VALENCE_SCALE)


def _clauses(words: Sequence[Word]) -> Iterator[slice]:
    start = 0
    has_verb = False
    for index, word in enumerate(words):
        cut = index if word.lower in _CLAUSE_OPENERS or (index and words[index - 1].lower in _CLAUSE_ENDS) else start
        if word.lower in LINKING_VERBS and has_verb and cut == start:
            # A second "was" without a mark between them: "food was great service was slow".
            cut = _subject_start(words, index) or start
        if cut > start:
            yield slice(start, cut)
            start, has_verb = cut, False
        has_verb = has_verb or word.lower in LINKING_VERBS
    yield slice(start, len(words))


def _subject_start(words: Sequence[Word], verb: int) -> int | None:
    start = verb
    while start and words[start - 1].is_noun:
        start -= 1
    return None if start == verb else start - (words[start - 1].lower in DETERMINERS)
