"""Things that need a person at once: a critical word, or a suspect word near the clues that an axiom asks for."""

from bisect import bisect_left
from collections.abc import Collection, Iterable

from aspectstream.ontology.clauses import NEGATION_REACH, Match
from aspectstream.ontology.critical_tables import DEFAULT_REACH, Clue, CriticalTables
from aspectstream.ontology.forms import MAX_WORDS
from aspectstream.ontology.grammar import (
    ALTERNATIVES,
    DEGREE_BEFORE,
    FILLERS,
    INABILITY,
    NOBODY,
    PRESUPPOSING,
    SPEAKERS,
)
from aspectstream.ontology.hearsay import is_hearsay
from aspectstream.ontology.knowledge import display_name
from aspectstream.ontology.phrases import Phrases, Tokens
from aspectstream.ontology.reasoning import Reasoner
from aspectstream.ontology.senses import Sense
from aspectstream.ontology.verdict import Cue
from aspectstream.ontology.vocabulary import CLUE, CLUE_AFTER, CLUE_BEFORE, CRITICAL, HARMLESS, UNREAL

_LOOKBACK = 12

_Found = tuple[int, int, Clue]


class CriticalConcepts:
    def __init__(self, tables: CriticalTables, reasoner: Reasoner, grammar: Phrases[Sense]) -> None:
        self._reasoner, self._grammar = reasoner, grammar
        self._concepts, self._suspicious = tables.concepts, tables.suspicious
        self._suspects, self._clues = Phrases(tables.suspects), Phrases(tables.clues)
        reaches = [clue.reach for clues in tables.clues.values() for clue in clues]
        self._widest = max([DEFAULT_REACH, *reaches]) + MAX_WORDS

    def find(self, tokens: Tokens, matches: list[Match]) -> list[Cue]:
        """`matches` are the sentence's everyday words, which serve as clues too."""
        words = tokens.words
        suspects = [each for each in self._suspects.find(words) if not self._suspicious.isdisjoint(each[2])]
        if not suspects:
            return []
        clues = [(start, end, clue) for start, end, found in self._clues.find_all(words) for clue in found]
        clues += [(start, end, Clue(sense.classes)) for start, end, sense in matches if sense.classes]
        clues.sort(key=_start)
        cues = []
        for start, end, classes in suspects:
            first, last = (bisect_left(clues, at, key=_start) for at in (start - self._widest, end + self._widest))
            near = [each for each in clues[first:last] if _bears_on(each, start, end)]
            # Most suspect words are innocent even if every clue counts, which is the cheaper thing to find out.
            if CRITICAL in self._conclude(classes, near):
                for concept in self._asserted_concepts(words, start, end, classes, near):
                    cues.append(Cue(*tokens.locate(start, end), display_name(concept), False, "negative"))
        return cues

    def _conclude(self, classes: frozenset[str], clues: Iterable[_Found]) -> frozenset[str]:
        return self._reasoner.superclasses({name for _, _, clue in clues for name in clue.classes}, classes)

    def _asserted_concepts(
        self, words: list[str], start: int, end: int, classes: frozenset[str], near: list[_Found]
    ) -> list[str]:
        # The negator of a clue such as "wouldn't serve" denies nothing after it.
        spent = {position for position, _, clue in near if CLUE in clue.classes}
        clause = self._asserting_clause(words, start, spent)
        if clause is None or is_hearsay(words, clause, start, end):
            return []
        if any(UNREAL in clue.classes and position >= clause for position, _, clue in near):
            return []
        undenied = (each for each in near if self._asserting_clause(words, each[0], ()) is not None)
        concluded = self._conclude(classes, undenied)
        if CRITICAL not in concluded or HARMLESS in concluded:
            return []
        return sorted(concluded & self._concepts) or [CRITICAL]

    def _asserting_clause(self, words: list[str], position: int, spent: Collection[int]) -> int | None:
        """Where the clause that holds this position starts; None if a negator denies what stands there."""
        offset = clause = max(0, position - _LOOKBACK)
        denied = False
        for start, end, sense in self._grammar.find(words[offset : position + 1]):
            if offset + end > position:
                break
            if sense.role == "negator":
                negator, between = words[offset + start : offset + end], words[offset + end : position]
                denied = offset + start not in spent and _denies(negator, between)
            elif sense.role not in ("supposition", "excess", "none"):
                denied = False
                if sense.role != "and" or words[offset + end] in SPEAKERS:
                    clause = offset + start
        return None if denied else clause


def _denies(negator: list[str], between: list[str]) -> bool:
    if " ".join(negator) in NOBODY:
        return True
    if PRESUPPOSING.intersection(between) or (negator[0] in INABILITY and DEGREE_BEFORE.intersection(between)):
        return False
    return (
        bool(ALTERNATIVES.intersection(between[-2:])) or sum(word not in FILLERS for word in between) <= NEGATION_REACH
    )


def _start(found: _Found) -> int:
    return found[0]


def _bears_on(found: _Found, start: int, end: int) -> bool:
    clue_start, clue_end, (classes, reach) = found
    if clue_start < start:
        return start - clue_end <= reach and CLUE_AFTER not in classes
    return 0 <= clue_start - end <= reach and classes.isdisjoint((CLUE_BEFORE, UNREAL))
