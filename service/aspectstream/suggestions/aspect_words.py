"""Nouns that the engine takes for the target of one aspect."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from aspectstream.ontology.forms import plurals, spellings
from aspectstream.ontology.vocabulary import ASPECT, TARGET
from aspectstream.suggestions.aspects import LEAST_SENTENCES, home_class
from aspectstream.suggestions.draft import Draft
from aspectstream.suggestions.entries import Entry
from aspectstream.suggestions.judged import Judged, overlaps
from aspectstream.text.lexicon import read_words
from aspectstream.text.sentence import Range

_LEAST_AS_TARGET = 0.3
_LEAST_PURITY = 0.6


def aspect_words(draft: Draft, sentences: Sequence[Judged]) -> Iterator[Entry]:
    seen, as_target = _count(draft, sentences)
    words: defaultdict[str, list[str]] = defaultdict(list)
    for noun, _ in seen.most_common():
        for aspect, count in as_target[noun].most_common(1):
            fits = count >= max(LEAST_SENTENCES, _LEAST_AS_TARGET * seen[noun], _LEAST_PURITY * as_target[noun].total())
            if fits and draft.claim(form for each in spellings(noun) for form in (each, *plurals(each))):
                words[aspect].append(noun)
    for aspect, nouns in words.items():
        home = home_class(draft, aspect)
        if home is None:
            home = draft.new_name(aspect)
            yield Entry("aspect", home, TARGET, {ASPECT: [aspect]})
        yield from (Entry("aspect word", draft.new_name(noun), home, {"noun": [noun]}) for noun in nouns)


def _count(draft: Draft, sentences: Sequence[Judged]) -> tuple[Counter[str], defaultdict[str, Counter[str]]]:
    """How often each unknown noun is seen, and how often as a target of each aspect."""
    seen: Counter[str] = Counter()
    as_target: defaultdict[str, Counter[str]] = defaultdict(Counter)
    # A model that learned from labels without targets marks none. Then any noun of the sentence may be one.
    marks_targets = any(guess.targets for sentence in sentences for guess in sentence.guesses)
    for sentence in sentences:
        for noun, span in _unknown_nouns(draft, sentence.text).items():
            seen[noun] += 1
            named = (each for each in sentence.guesses if not marks_targets or overlaps(span, each.targets))
            as_target[noun].update(sorted({guess.aspect for guess in named}))
    for noun in sorted(seen, key=len, reverse=True):
        for plural in seen.keys() & plurals(noun):
            seen[noun] += seen.pop(plural)
            as_target[noun] += as_target.pop(plural)
    return seen, as_target


def _unknown_nouns(draft: Draft, text: str) -> dict[str, Range]:
    """Only the last of several nouns, since "house" is no aspect word for standing in "house style"."""
    reading = draft.ontology.read(text)
    known = [reading.tokens.locate(start, end) for start, end, _ in reading.matches]
    words = read_words(text)
    return {
        word.lemma if word.lower in plurals(word.lemma) else word.lower: (word.start, word.end)
        for word, following in zip(words, [*words[1:], None], strict=False)
        if word.is_noun
        and word.lower.isalpha()
        and len(word.lower) > 2
        and not (following and following.is_noun)
        and not overlaps((word.start, word.end), known)
    }
