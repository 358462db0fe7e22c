"""Subsumption over named classes and their intersections, by forward chaining."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from aspectstream.ontology.vocabulary import NOTHING, POLARITY_OF


class Rule(NamedTuple):
    """Whatever is in all the premises is in the conclusion."""

    premises: frozenset[str]
    conclusion: str
    by_user: bool


class Reasoner:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules_on: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            for premise in rule.premises:
                self._rules_on[premise].append(rule)

    def superclasses(self, classes: Iterable[str], known: frozenset[str] = frozenset()) -> frozenset[str]:
        """All that follows from being in `classes` and in `known`, which is a result of this method."""
        waiting = [each for each in classes if each not in known]
        found = {*known, *waiting}
        while waiting:
            for premises, conclusion, _ in self._rules_on.get(waiting.pop(), ()):
                if conclusion not in found and premises <= found:
                    found.add(conclusion)
                    waiting.append(conclusion)
        return frozenset(found)

    def intersections(self, classes: frozenset[str]) -> list[Rule]:
        """The rules that need one of `classes` and something more. Disjointness is left out."""
        rules = (rule for each in classes for rule in self._rules_on.get(each, ()) if rule.conclusion != NOTHING)
        return [rule for rule in rules if not rule.premises <= classes]


def is_contradictory(classes: frozenset[str]) -> bool:
    return NOTHING in classes or len(classes & POLARITY_OF.keys()) > 1
