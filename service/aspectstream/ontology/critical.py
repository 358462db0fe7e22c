"""Things that need a person at once: a critical word, or a suspect word near the clues that an axiom asks for."""

from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from aspectstream.ontology.clauses import NEGATION_REACH, Match
from aspectstream.ontology.grammar import FILLERS, NOBODY, PRESUPPOSING, SPEAKERS, function_words
from aspectstream.ontology.knowledge import Knowledge, display_name
from aspectstream.ontology.lexicon import Meaning, expand
from aspectstream.ontology.phrases import Phrases, Tokens
from aspectstream.ontology.tables import Tables
from aspectstream.ontology.verdict import Cue
from aspectstream.ontology.vocabulary import (
    CLUE,
    CLUE_AFTER,
    CLUE_BEFORE,
    CRITICAL,
    HARMLESS,
    IGNORED,
    SUSPECT,
    UNREAL,
    WITHIN,
)

DEFAULT_REACH = 6
"""How many words may stand between a suspect word and a clue whose class has no `within`."""
_LOOKBACK = 12


class _Clue(NamedTuple):
    classes: frozenset[str]
    reach: int = DEFAULT_REACH


class CriticalConcepts:
    def __init__(self, knowledge: Knowledge, tables: Tables) -> None:
        self._reasoner = knowledge.reasoner
        self._concepts = {
            name
            for premises, wide, _ in knowledge.rules
            if wide == CRITICAL and len(premises) == 1
            for name in premises
        }
        suspicious = {CRITICAL, SUSPECT} | _implied_suspects(knowledge, tables)

        def meanings(bundled: set[str], users: set[str]) -> dict[str, Meaning]:
            wanted = cache(lambda name, by_user: knowledge.superclasses(name) & (users if by_user else bundled))
            return expand((each for each in knowledge.entries if wanted(each.concept, each.by_user)), tables.is_target)

        @cache
        def clue(meaning: Meaning) -> _Clue:
            classes = self._reasoner.superclasses(meaning.concepts)
            return _Clue(classes, *[int(each) for each in knowledge.values(WITHIN, classes)[:1] if each.isdecimal()])

        # A user's dish, or a word that they silenced, hides a suspect word inside it.
        hiding = {each.concept for each in knowledge.entries if each.by_user and tables.is_target(each.concept)}
        found = meanings(suspicious | {HARMLESS}, suspicious | hiding | {HARMLESS, IGNORED})
        suspects = {phrase: clue(meaning).classes for phrase, meaning in found.items()}
        self._suspects = Phrases(suspects)
        self._anchors = {max(phrase.split(), key=len) for phrase, classes in suspects.items() if classes & suspicious}
        clues = {phrase: clue(meaning) for phrase, meaning in meanings({CLUE, UNREAL}, {CLUE, UNREAL}).items()}
        self._clues = Phrases(clues)
        self._grammar = Phrases(function_words())
        self._widest = max([DEFAULT_REACH, *(each.reach for each in clues.values())]) + _LOOKBACK
        self._suspicious = suspicious

    def find(self, tokens: Tokens, matches: list[Match]) -> list[Cue]:
        """`matches` are the sentence's everyday words, which serve as clues too."""
        words = tokens.words
        if self._anchors.isdisjoint(words):
            return []
        clues = self._clues.find(words) + [(start, end, _Clue(sense.classes)) for start, end, sense in matches]
        clues.sort(key=_start)
        cues = []
        for start, end, classes in self._suspects.find(words):
            if not classes & self._suspicious:
                continue
            scope = self._asserted_from(words, start)
            if scope is None:
                continue
            first, last = (bisect_left(clues, at, key=_start) for at in (start - self._widest, end + self._widest))
            context = [name for each in clues[first:last] if _bears_on(each, start, end, scope) for name in each[2][0]]
            concluded = self._reasoner.superclasses(context, classes)
            if CRITICAL in concluded and concluded.isdisjoint((HARMLESS, UNREAL)):
                for concept in sorted(concluded & self._concepts) or [CRITICAL]:
                    cues.append(Cue(*tokens.locate(start, end), display_name(concept), False, "negative"))
        return cues

    def _asserted_from(self, words: list[str], position: int) -> int | None:
        """Where the clause that holds this position starts; None if a negator denies what stands there."""
        offset = clause = max(0, position - _LOOKBACK)
        before = words[offset:position]
        denied = False
        for start, end, sense in self._grammar.find(words[offset : position + 1]):
            if end > len(before):
                break
            if sense.role == "negator":
                between = before[end:]
                near = sum(word not in FILLERS for word in between) <= NEGATION_REACH
                denied = (near and PRESUPPOSING.isdisjoint(between)) or " ".join(before[start:end]) in NOBODY
            elif sense.role not in ("supposition", "excess", "none"):
                denied = False
                if sense.role != "and" or words[offset + end] in SPEAKERS:
                    clause = offset + start
        return None if denied else clause


def _start(found: tuple[int, int, _Clue]) -> int:
    return found[0]


def _bears_on(found: tuple[int, int, _Clue], start: int, end: int, clause: int) -> bool:
    clue_start, clue_end, (classes, reach) = found
    if clue_end <= start:
        return (
            start - clue_end <= reach and CLUE_AFTER not in classes and (UNREAL not in classes or clue_start >= clause)
        )
    return 0 <= clue_start - end <= reach and classes.isdisjoint((CLUE_BEFORE, UNREAL))


def _implied_suspects(knowledge: Knowledge, tables: Tables) -> set[str]:
    """An axiom may make everyday words critical together. Those that are no clue or target then start the search."""
    implied: set[str] = set()
    for premises, conclusion, _ in knowledge.rules:
        if len(premises) > 1 and CRITICAL in knowledge.superclasses(conclusion):
            candidates = [name for name in premises if CLUE not in knowledge.superclasses(name)]
            if not any(SUSPECT in knowledge.superclasses(name) for name in candidates):
                implied.update([name for name in candidates if not tables.is_target(name)] or candidates or premises)
    return implied
