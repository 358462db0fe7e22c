"""The polarity that a quality has when it is said of each class of targets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from aspectstream.events import Polarity
from aspectstream.ontology.clauses import read_clauses
from aspectstream.ontology.linking import link
from aspectstream.ontology.senses import Sense
from aspectstream.ontology.vocabulary import ASPECT
from aspectstream.suggestions.draft import Draft
from aspectstream.suggestions.judged import Judged, overlaps
from aspectstream.suggestions.turtle import is_writable

_LEAST_SENTENCES = 5
_LEAST_PURITY = 0.85
_LEAST_AS_EVIDENCE = 0.5


def axioms(draft: Draft, sentences: Sequence[Judged], classes: set[str]) -> dict[str, dict[str, Polarity]]:
    """For each quality's class, the widest of `classes` on which the engine is of one mind."""
    counts: defaultdict[Sense, defaultdict[str, Counter[Polarity | None]]] = defaultdict(lambda: defaultdict(Counter))
    for sentence in sentences:
        for quality, target, polarity in _uses(draft, sentence):
            for name in target.classes & classes:
                counts[quality][name][polarity] += 1
    members = {name: [target for target in draft.targets if name in target.classes] for name in classes}
    found: defaultdict[str, dict[str, Polarity]] = defaultdict(dict)
    for quality, by_class in counts.items():
        ruled = {target: sense.polarity for target, sense in quality.of_target.items()}
        for name in sorted(by_class, key=lambda name: (-by_class[name].total(), -len(members[name]), name)):
            polarity = _clear_polarity(by_class[name])
            # An axiom must say something new, and contradict none that there is.
            if polarity and {ruled.get(target) for target in members[name]} - {polarity} == {None}:
                ruled |= dict.fromkeys(members[name], polarity)
                found[quality.concept][name] = polarity
    return found


def _uses(draft: Draft, sentence: Judged) -> Iterator[tuple[Sense, Sense, Polarity | None]]:
    """Each quality that is asserted of a target, with the polarity for which the engine takes it as evidence."""
    reading = draft.ontology.read(sentence.text)
    if any(sense.role == "quality" for _, _, sense in reading.matches):
        for remark, mention, _ in link(reading.tokens, read_clauses(reading.tokens.words, reading.matches), None):
            if mention and remark.sense.role == "quality" and is_writable(remark.sense.concept) and not remark.negated:
                span = reading.tokens.locate(remark.start, remark.end)
                guesses = (each for each in sentence.guesses if overlaps(span, each.evidence))
                yield remark.sense, mention.sense, next((guess.polarity for guess in guesses), None)


def _clear_polarity(counts: Counter[Polarity | None]) -> Polarity | None:
    least = max(_LEAST_SENTENCES, _LEAST_AS_EVIDENCE * counts.total(), _LEAST_PURITY * (counts.total() - counts[None]))
    polarities: tuple[Polarity, ...] = ("positive", "negative")
    return next((polarity for polarity in polarities if counts[polarity] >= least), None)


def target_classes(draft: Draft) -> set[str]:
    """Those that have an aspect."""
    knowledge = draft.knowledge
    names = {name for target in draft.targets for name in target.classes if is_writable(name)}
    return {name for name in names if knowledge.values(ASPECT, knowledge.superclasses(name))}
