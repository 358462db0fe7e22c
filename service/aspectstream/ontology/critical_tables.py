"""The phrases that critical concepts are found by, in tables apart from those of everyday words."""

from collections import defaultdict
from typing import NamedTuple

from aspectstream.ontology.knowledge import Knowledge
from aspectstream.ontology.lexicon import expand
from aspectstream.ontology.statements import Annotation
from aspectstream.ontology.tables import Tables
from aspectstream.ontology.vocabulary import CLUE, CRITICAL, HARMLESS, IGNORED, SUSPECT, UNREAL, WITHIN

DEFAULT_REACH = 6


class Clue(NamedTuple):
    classes: frozenset[str]
    reach: int = DEFAULT_REACH
    """How many words may stand between it and a suspect word."""


class CriticalTables:
    def __init__(self, knowledge: Knowledge, tables: Tables) -> None:
        self.concepts = {
            name for narrow, wide, _ in knowledge.rules if wide == CRITICAL and len(narrow) == 1 for name in narrow
        }
        self.suspicious = {CRITICAL, SUSPECT} | _implied_suspects(knowledge, tables)
        self.suspects: dict[str, frozenset[str]] = {}
        """The phrases that start a search, and the harmless ones that hide them."""
        self.clues: defaultdict[str, list[Clue]] = defaultdict(list)
        """A phrase is a clue once for each of its classes, since each has a side and a reach of its own."""

        entries: defaultdict[tuple[str, bool], list[Annotation]] = defaultdict(list)
        for entry in knowledge.entries:
            entries[entry.concept, entry.by_user].append(entry)
        for (concept, by_user), own in entries.items():
            classes = knowledge.superclasses(concept)
            is_suspect = not self.suspicious.isdisjoint(classes)
            if by_user and not is_suspect and (IGNORED in classes or tables.is_target(concept)):
                classes |= {HARMLESS}
            if is_suspect or HARMLESS in classes:
                for phrase in expand(own, tables.is_target):
                    earlier = self.suspects.get(phrase, classes)
                    # A user's critical word is not excused by a bundled idiom.
                    self.suspects[phrase] = classes | (earlier - {HARMLESS} if by_user else earlier)
            if CLUE in classes or UNREAL in classes:
                clue = Clue(classes, *map(int, knowledge.values(WITHIN, classes)[:1]))
                for phrase in expand(own, tables.is_target):
                    self.clues[phrase].append(clue)


def _implied_suspects(knowledge: Knowledge, tables: Tables) -> set[str]:
    """An axiom may make everyday words critical together. Those that are no clue or target then start the search."""
    implied: set[str] = set()
    for premises, conclusion, _ in knowledge.rules:
        if len(premises) > 1 and CRITICAL in knowledge.superclasses(conclusion):
            candidates = [name for name in premises if CLUE not in knowledge.superclasses(name)]
            if not any(SUSPECT in knowledge.superclasses(name) for name in candidates):
                implied.update([name for name in candidates if not tables.is_target(name)] or candidates or premises)
    return implied
