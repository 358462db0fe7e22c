"""Things that need a person at once: a critical word, or a suspect word near the clue that an axiom asks for."""

from functools import cache

from aspectstream.ontology import vocabulary
from aspectstream.ontology.clauses import Match
from aspectstream.ontology.knowledge import Knowledge
from aspectstream.ontology.phrases import Tokens
from aspectstream.ontology.tables import Tables
from aspectstream.ontology.verdict import Cue


class CriticalConcepts:
    def __init__(self, knowledge: Knowledge, tables: Tables) -> None:
        pass

    def find(self, tokens: Tokens, matches: list[Match]) -> list[Cue]:
        return []
