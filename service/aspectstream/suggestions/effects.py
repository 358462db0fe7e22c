"""What each suggested entry does, found by reading the reviews with all of them."""

from collections.abc import Sequence

from aspectstream.ontology import Ontology, Reading, Verdict
from aspectstream.suggestions.entries import Effect, Entry
from aspectstream.suggestions.judged import Judged

_EXAMPLES = 2


def undecided_aspects(ontology: Ontology, sentence: Judged) -> tuple[str, ...]:
    """Those of the engine's aspects on which the ontology is silent or torn."""
    reading = ontology.read(sentence.text)
    return tuple(guess.aspect for guess in sentence.guesses if len(reading.verdict(guess.aspect).polarities) != 1)


def measure(
    ontology: Ontology, entries: Sequence[Entry], sentences: Sequence[Judged], undecided: Sequence[tuple[str, ...]]
) -> None:
    """Give each entry its effect. `undecided` is what `undecided_aspects` finds without the entries."""
    by_concept = {entry.concept: entry for entry in entries if entry.kind != "aspect"}
    for entry in entries:
        entry.effect = Effect()
    for sentence, open_aspects in zip(sentences, undecided, strict=True):
        reading = ontology.read(sentence.text)
        if any(not by_concept.keys().isdisjoint(sense.classes) for _, _, sense in reading.matches):
            _tally(reading, by_concept, sentence, open_aspects)


def _tally(reading: Reading, entries: dict[str, Entry], sentence: Judged, undecided: tuple[str, ...]) -> None:
    guessed = {(guess.aspect, guess.polarity) for guess in sentence.guesses}
    aspects = {aspect for aspect, _ in guessed}
    brought = reading.user_aspects or ([] if aspects else reading.user_fallback)
    for aspect in sorted(aspects.union(brought)):
        verdict = reading.verdict(aspect)
        for entry in _responsible(reading, aspect, verdict, entries) if verdict.polarities else ():
            effect = entry.effect
            if aspect not in aspects:
                effect.added += 1
            elif all((aspect, polarity) in guessed for polarity in verdict.polarities):
                effect.agreed += 1
                settles = aspect in undecided and len(verdict.polarities) == 1
                effect.settled += settles
                _keep_example(effect, sentence.text, settles)
            elif verdict.by_user or len(verdict.polarities) == 1:
                effect.contradicted += 1


def _responsible(reading: Reading, aspect: str, verdict: Verdict, entries: dict[str, Entry]) -> set[Entry]:
    """The entries behind a verdict's cues and the targets that they are said of."""
    cues = {cue.start for cue in verdict.cues}
    targets = reading.targets(aspect)
    found = set()
    for start, end, sense in reading.matches:
        if own := [entries[name] for name in sense.classes & entries.keys()]:
            first = reading.tokens.locate(start, end)[0]
            if first in cues or (sense.role == "target" and any(since <= first < to for since, to in targets)):
                found.update(own)
    return found


def _keep_example(effect: Effect, text: str, settles: bool) -> None:
    """The first sentences that the entry settles, and until there are enough, others in which it counts."""
    if text not in effect.examples:
        effect.examples.insert(effect.settled - 1 if settles else _EXAMPLES, text)
        del effect.examples[_EXAMPLES:]
