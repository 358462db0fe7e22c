"""All the reasoning that reading needs, done once: each phrase's sense, and each quality's polarity for each target."""

from functools import cache

from aspectstream.events import Polarity
from aspectstream.ontology import vocabulary
from aspectstream.ontology.knowledge import Knowledge, display_name
from aspectstream.ontology.lexicon import Meaning, expand
from aspectstream.ontology.reasoning import Rule, is_contradictory
from aspectstream.ontology.senses import Role, Sense
from aspectstream.ontology.vocabulary import ASPECT, POLARITY_OF, RELATED_ASPECT

_IRREGULAR_COMPARATIVES = ("better", "worse")


class Tables:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self.is_target = cache(lambda concept: self._role(knowledge.superclasses(concept)) == "target")
        is_read = cache(lambda concept: not _is_only_critical(knowledge.superclasses(concept)))
        entries = (each for each in knowledge.entries if is_read(each.concept))
        self.meanings = expand(entries, self.is_target, knowledge.given_annotations)
        for phrase in self.meanings.keys() & _IRREGULAR_COMPARATIVES:
            self.meanings[phrase] = self.meanings[phrase]._replace(comparative=True)
        self.senses = {meaning: self._sense(meaning) for meaning in dict.fromkeys(self.meanings.values())}
        self.contradictory_pairs: list[tuple[Sense, Sense]] = []
        targets = [sense for sense in self.senses.values() if sense.role == "target"]
        for word in self.senses.values():
            if word.role in ("quality", "sentiment"):
                self._apply_axioms(word, targets)
            word.customised = word.by_user or any(
                each.by_user and not target.by_user for target, each in word.of_target.items()
            )

    def phrases(self) -> dict[str, Sense]:
        return {phrase: self.senses[meaning] for phrase, meaning in self.meanings.items()}

    def _role(self, classes: frozenset[str]) -> Role:
        if vocabulary.IGNORED in classes:
            return "none"
        if classes & POLARITY_OF.keys():
            return "sentiment"
        if classes & vocabulary.QUALITIES:
            return "quality"
        if classes & vocabulary.TARGETS or self._knowledge.values(ASPECT, classes):
            return "target"
        return "quality" if self._knowledge.reasoner.intersections(classes) else "none"

    def _sense(self, meaning: Meaning) -> Sense:
        knowledge = self._knowledge
        classes = knowledge.reasoner.superclasses(meaning.concepts)
        changed = bool(knowledge.user) and classes != knowledge.base_reasoner.superclasses(meaning.concepts)
        aspects = knowledge.values(ASPECT, classes)
        # Until a domain says which aspects a bundled word is scoped to, it must not pass for a generic one.
        dormant = vocabulary.TARGET in classes and _polarity(classes) and not (aspects or meaning.by_user or changed)
        return Sense(
            "none" if dormant else self._role(classes),
            display_name(meaning.concepts[0]),
            classes,
            _polarity(classes),
            aspects,
            knowledge.values(RELATED_ASPECT, classes),
            by_user=meaning.by_user or changed,
            comparative=meaning.comparative,
            needs_negation=vocabulary.EXPECTED in classes,
        )

    def _apply_axioms(self, word: Sense, targets: list[Sense]) -> None:
        rules = [(rule.premises - word.classes, rule) for rule in self._knowledge.reasoner.intersections(word.classes)]
        for target in targets if rules else ():
            if fired := [rule for missing, rule in rules if missing <= target.classes]:
                given = [rule for rule in fired if rule in self._knowledge.given_rules]
                self._conclude(word, target, given or [rule for rule in fired if rule.by_user] or fired)

    def _conclude(self, word: Sense, target: Sense, rules: list[Rule]) -> None:
        """An axiom overrules a word's own polarity, and a user's axiom overrules a bundled one."""
        given = (word.classes | target.classes).difference(POLARITY_OF)
        classes = self._knowledge.reasoner.superclasses([rule.conclusion for rule in rules], given)
        if is_contradictory(classes):
            self.contradictory_pairs.append((word, target))
        elif polarity := _polarity(classes):
            scope = self._knowledge.values(ASPECT, classes - given)
            by_user = rules[0].by_user or word.by_user or target.by_user
            word.of_target[target] = Sense("sentiment", word.concept, classes, polarity, scope, by_user=by_user)


def _polarity(classes: frozenset[str]) -> Polarity | None:
    return next((polarity for name, polarity in POLARITY_OF.items() if name in classes), None)


def _is_only_critical(classes: frozenset[str]) -> bool:
    """Such words have a table of their own, where they do not hide a word's everyday sense."""
    return bool(classes & vocabulary.FOR_ALERTS) and not classes & POLARITY_OF.keys()
