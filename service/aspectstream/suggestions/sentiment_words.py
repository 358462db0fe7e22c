"""Words and short phrases that the engine gives as evidence, and that the ontology does not know."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from aspectstream.events import Polarity
from aspectstream.ontology import Reading
from aspectstream.ontology.forms import spellings
from aspectstream.ontology.grammar import ARTICLES, COPULAS, FILLERS, PREPOSITIONS, SPEAKERS
from aspectstream.ontology.phrases import Phrases
from aspectstream.ontology.vocabulary import ASPECT, QUALITY, RELATED_ASPECT
from aspectstream.suggestions.aspects import LEAST_SENTENCES
from aspectstream.suggestions.draft import Draft
from aspectstream.suggestions.entries import CLASS_OF, Entry
from aspectstream.suggestions.judged import Judged, overlaps
from aspectstream.text.lexicon import lexicon

_MOST_WORDS = 3
_NEGATION_REACH = 3
_LEAST_AS_EVIDENCE = 0.45
_LEAST_AS_HINT = 0.1
_LEAST_FORETOLD = 5
_LEAST_PURITY = 0.85
_FRAGMENT_SHARE = 0.6
_SCOPE_COVERS = 0.7
_MOST_IN_SCOPE = 2
_EMPTY = ARTICLES | COPULAS | FILLERS | PREPOSITIONS | SPEAKERS
_TELLING_TAGS = ("JJ", "RB", "VB", "NN", "UH")


@dataclass
class _Uses:
    sentences: int = 0
    polarities: Counter[Polarity] = field(default_factory=Counter)
    """Of the sentences in which it is evidence."""
    aspects: Counter[str] = field(default_factory=Counter)
    undecided: Counter[Polarity] = field(default_factory=Counter)
    """Of the opinions in its sentences that the ontology leaves open, whatever their evidence."""

    @property
    def polarity(self) -> Polarity | None:
        """That for which it is mostly evidence, or else that which it foretells where nothing else decides."""
        [(polarity, count)] = self.polarities.most_common(1)
        if polarity == "neutral" or count < _LEAST_PURITY * self.polarities.total():
            return None
        foretells = self.undecided[polarity] >= max(_LEAST_FORETOLD, _LEAST_PURITY * (self.undecided.total() + 1))
        least = _LEAST_AS_HINT if foretells else _LEAST_AS_EVIDENCE
        return polarity if count >= least * self.sentences else None


def sentiment_words(draft: Draft, sentences: Sequence[Judged]) -> Iterator[Entry]:
    """Generic and scoped words; and as qualities without axioms, the adjectives that go either way."""
    uses = _count(draft, sentences, _candidates(draft, sentences))
    uses = {phrase: used for phrase, used in uses.items() if used.polarities.total() >= LEAST_SENTENCES}
    fragments = _fragments(uses)
    chosen: set[str] = set()
    for phrase in sorted(uses.keys() - fragments, key=lambda each: (each.count(" "), -uses[each].sentences, each)):
        used = uses[phrase]
        if not chosen.isdisjoint(_parts(phrase.split())):
            continue
        if (polarity := used.polarity) and draft.claim(spellings(phrase)):
            chosen.add(phrase)
            scope = _scope(used.aspects)
            others = [aspect for aspect, count in used.aspects.most_common() if count > 1 and aspect not in scope]
            annotations = {"phrase": [phrase], ASPECT: scope, RELATED_ASPECT: others if scope else []}
            yield Entry("scoped" if scope else "generic", draft.new_name(phrase), CLASS_OF[polarity], annotations)
        elif _tag(phrase) == "JJ" and draft.claim(spellings(phrase)):
            yield Entry("context-dependent", draft.new_name(phrase), QUALITY, {"phrase": [phrase]})


def _fragments(uses: dict[str, _Uses]) -> set[str]:
    """Words that mostly stand in one longer phrase, as "notch" does in "top notch"."""
    return {
        part
        for phrase, used in uses.items()
        if used.polarity
        for part in _parts(phrase.split())
        if part != phrase and part in uses and used.sentences >= _FRAGMENT_SHARE * uses[part].sentences
    }


def _candidates(draft: Draft, sentences: Sequence[Judged]) -> Phrases[str]:
    counts: Counter[str] = Counter()
    for sentence in sentences:
        if evidence := [span for guess in sentence.guesses for span in guess.evidence]:
            reading = draft.ontology.read(sentence.text)
            words = reading.tokens.words
            counts.update(
                {
                    " ".join(words[start:end])
                    for start, end in _free_spans(reading)
                    if overlaps(reading.tokens.locate(start, end), evidence)
                }
            )
    frequent = (phrase for phrase, count in counts.items() if count >= LEAST_SENTENCES)
    return Phrases({phrase: phrase for phrase in frequent if _is_telling(phrase.split())})


def _count(draft: Draft, sentences: Sequence[Judged], candidates: Phrases[str]) -> dict[str, _Uses]:
    uses: defaultdict[str, _Uses] = defaultdict(_Uses)
    for sentence in sentences:
        reading = draft.ontology.read(sentence.text)
        free = set(_free_spans(reading))
        negators = [end for _, end, sense in reading.matches if sense.role == "negator"]
        found = {
            phrase: (start, end)
            for start, end, phrase in candidates.find_all(reading.tokens.words)
            if (start, end) in free and not any(0 <= start - negator <= _NEGATION_REACH for negator in negators)
        }
        # What mostly stands before a sentiment word, as "absolutely" does, only stresses it.
        stressed = {start for start, _, sense in reading.matches if sense.role == "sentiment"}
        undecided = [each.polarity for each in sentence.guesses if len(reading.verdict(each.aspect).polarities) != 1]
        for phrase, (start, end) in found.items():
            span = reading.tokens.locate(start, end)
            is_name = start > 0 and sentence.text[slice(*span)].istitle()
            may_tell = not is_name and end not in stressed
            guesses = [each for each in sentence.guesses if may_tell and overlaps(span, each.evidence)]
            # A thing that people happen to like foretells praise, but is none.
            if not all(_tag(word).startswith("NN") for word in phrase.split()):
                uses[phrase].undecided.update(undecided)
            uses[phrase].sentences += 1
            uses[phrase].polarities.update(sorted({guess.polarity for guess in guesses}))
            uses[phrase].aspects.update(guess.aspect for guess in guesses)
    return uses


def _free_spans(reading: Reading) -> Iterator[tuple[int, int]]:
    """Runs of words that hide nothing that the ontology knows, but for a negator or a quality inside a phrase."""
    words = reading.tokens.words
    free = [word.replace("'t", "").isalnum() for word in words]
    for start, end, sense in reading.matches:
        if sense.role not in ("negator", "quality") or end - start > 1:
            free[start:end] = [False] * (end - start)
    for start in range(len(words)):
        for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1):
            if not free[end - 1]:
                break
            yield start, end


def _is_telling(words: list[str]) -> bool:
    has_content = any(len(word) > 2 and word not in _EMPTY and _tag(word).startswith(_TELLING_TAGS) for word in words)
    return has_content and words[0] not in _EMPTY and words[-1] not in _EMPTY


def _tag(word: str) -> str:
    return lexicon().get(word, (word, "NN"))[1]


def _parts(words: list[str]) -> Iterator[str]:
    return (" ".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1))


def _scope(aspects: Counter[str]) -> list[str]:
    """The few aspects that have nearly all of a word's opinions; none for a generic word."""
    for size in range(1, _MOST_IN_SCOPE + 1):
        commonest = dict(aspects.most_common(size))
        if sum(commonest.values()) >= _SCOPE_COVERS * aspects.total():
            return list(commonest)
    return []
