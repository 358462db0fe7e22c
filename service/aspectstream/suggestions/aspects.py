"""Classes for a model's aspects: the core's, where its words lead to them, or else new ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from aspectstream.ontology.vocabulary import ASPECT, SUMMARY_ASPECT, TARGET
from aspectstream.suggestions.draft import Draft
from aspectstream.suggestions.entries import Entry
from aspectstream.suggestions.judged import Judged
from aspectstream.suggestions.turtle import is_writable

LEAST_SENTENCES = 3
"""Fewer than this are chance."""
_WHOLE_EXPERIENCE = "Overall"
_LEAST_SHARE = 0.1
_LEAST_LIFT = 2.0
_LEAST_SHARED = 0.7


def core_classes(draft: Draft, sentences: Sequence[Judged]) -> Iterator[Entry]:
    """Give the kinds of target that have no aspect yet those that are far commoner beside their words."""
    rules = draft.knowledge.rules
    kinds = {name for narrow, wide, _ in rules if wide == TARGET for name in narrow if is_writable(name)}
    usual: Counter[str] = Counter()
    beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
    seen: Counter[str] = Counter()
    opinionated = [sentence for sentence in sentences if sentence.guesses]
    for sentence in opinionated:
        aspects = sorted({guess.aspect for guess in sentence.guesses})
        usual.update(aspects)
        senses = (sense for _, _, sense in draft.ontology.read(sentence.text).matches if not sense.aspects)
        for kind in {kind for sense in senses for kind in sense.classes & kinds}:
            seen[kind] += 1
            beside[kind].update(aspects)
    for kind in sorted(seen):
        aspects = [
            aspect
            for aspect, count in beside[kind].most_common()
            if count >= LEAST_SENTENCES
            and count / seen[kind] >= _LEAST_SHARE
            and _odds(count, seen[kind]) >= _LEAST_LIFT * _odds(usual[aspect] - count, len(opinionated) - seen[kind])
        ]
        if aspects:
            summary = aspects[:1] if kind == _WHOLE_EXPERIENCE else []
            yield Entry("core class", kind, annotations={ASPECT: aspects, SUMMARY_ASPECT: summary})


def _odds(count: int, total: int) -> float:
    return (count + 1) / (total - count + 1)


def home_class(draft: Draft, aspect: str) -> str | None:
    """The widest class of targets that speaks of this aspect first."""
    knowledge = draft.knowledge
    fitting = Counter(
        name
        for target in draft.targets
        for name in target.classes
        if knowledge.values(ASPECT, [name])[:1] == (aspect,) and is_writable(name)
    )
    return min(fitting, key=lambda name: (-fitting[name], name), default=None)


def related_aspects(draft: Draft, sentences: Sequence[Judged], classes: set[str]) -> dict[str, list[str]]:
    """For each class, the aspects that nearly always share its polarity where nothing speaks of them."""
    seen: Counter[tuple[str, str]] = Counter()
    shared: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        reading = draft.ontology.read(sentence.text)
        for guess in (each for each in sentence.guesses if not reading.verdict(each.aspect).cues):
            present = {
                name: sense.aspects[0]
                for _, _, sense in reading.matches
                for name in sense.classes & classes
                if sense.aspects
            }
            for name, aspect in present.items():
                if len(polarities := reading.verdict(aspect).polarities) == 1:
                    seen[name, guess.aspect] += 1
                    shared[name, guess.aspect] += guess.polarity in polarities
    related: dict[str, list[str]] = {name: [] for name in classes}
    for (name, aspect), count in shared.most_common():
        if count >= _LEAST_SHARED * (seen[name, aspect] + 1):
            related[name].append(aspect)
    return related
