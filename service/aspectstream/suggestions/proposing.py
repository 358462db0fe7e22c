"""From judged sentences to a ranked list of entries."""

from collections import Counter
from collections.abc import Sequence

from aspectstream.ontology.ontology import Sources
from aspectstream.ontology.vocabulary import RELATED_ASPECT
from aspectstream.suggestions.aspect_words import aspect_words
from aspectstream.suggestions.aspects import core_classes, related_aspects
from aspectstream.suggestions.axioms import axioms, target_classes
from aspectstream.suggestions.draft import Draft
from aspectstream.suggestions.effects import measure, undecided_aspects
from aspectstream.suggestions.entries import Entry
from aspectstream.suggestions.judged import Judged
from aspectstream.suggestions.sentiment_words import sentiment_words

_LEAST_AGREEMENT = 0.8
_MOST_ADDED = 0.3
_LEAST_SETTLED = 2
_COST_OF_CONTRADICTING = 3


def suggest(sources: Sources, sentences: Sequence[Judged], most: int) -> list[Entry]:
    """At most `most` entries for the ontology of `sources`, after the classes that they need."""
    base = Draft(sources, [])
    undecided = [undecided_aspects(base.ontology, sentence) for sentence in sentences]

    # Each step reads the reviews with the entries of those before it.
    entries = list(core_classes(base, sentences))
    entries += aspect_words(Draft(sources, entries), sentences)
    entries += sentiment_words(Draft(sources, entries), sentences)
    entries = _with_axioms(Draft(sources, entries), entries, sentences)

    # A user's entry overrules the model, so one that often would is dropped. The rest is then measured without it.
    measure(Draft(sources, entries).ontology, entries, sentences, undecided)
    # Sentiment words go first, since an aspect word shares the blame for those that are said of it.
    entries = [entry for entry in entries if entry.kind == "aspect word" or _is_sound(entry)]
    _relate(Draft(sources, entries), entries, sentences)
    measure(Draft(sources, entries).ontology, entries, sentences, undecided)
    entries = _self_contained(_ranked([entry for entry in entries if _is_sound(entry)]), base, most)
    measure(Draft(sources, entries).ontology, entries, sentences, undecided)
    return _ranked(entries)


def _with_axioms(draft: Draft, entries: list[Entry], sentences: Sequence[Judged]) -> list[Entry]:
    single_words = {entry.concept for entry in entries if entry.kind == "aspect word"}
    found = axioms(draft, sentences, target_classes(draft) - single_words)
    for entry in entries:
        entry.axioms = found.pop(entry.concept, {})
    known = [Entry("context-dependent", name, axioms=each) for name, each in found.items()]
    return [entry for entry in entries if entry.axioms or entry.kind != "context-dependent"] + known


def _relate(draft: Draft, entries: list[Entry], sentences: Sequence[Judged]) -> None:
    if classes := {entry.concept: entry for entry in entries if entry.kind in ("aspect", "core class")}:
        for name, aspects in related_aspects(draft, sentences, set(classes)).items():
            classes[name].annotations[RELATED_ASPECT] = aspects


def _is_sound(entry: Entry) -> bool:
    if entry.kind in ("aspect", "core class"):
        return True
    effect = entry.effect
    if effect.agreed < max(1, _LEAST_AGREEMENT * (effect.agreed + effect.contradicted)):
        return False
    if entry.kind == "aspect word":
        return effect.added <= _MOST_ADDED * effect.agreed
    return effect.settled >= max(_LEAST_SETTLED, _COST_OF_CONTRADICTING * effect.contradicted + effect.added)


def _ranked(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (-entry.effect.settled, -entry.effect.agreed, entry.concept))


def _self_contained(ranked: list[Entry], base: Draft, most: int) -> list[Entry]:
    """The best entries, such that deleting any one leaves no axiom on a class without words."""
    best = [entry for entry in ranked if entry.kind != "aspect"][:most]
    words = Counter(entry.superclass for entry in best)
    worded = {name for target in base.targets for name in target.classes}
    for entry in best:
        entry.axioms = {name: each for name, each in entry.axioms.items() if name in worded or words[name] > 1}
    declared = [entry for entry in ranked if entry.kind == "aspect" and words[entry.concept]]
    return declared + [entry for entry in best if entry.axioms or entry.kind != "context-dependent"]
