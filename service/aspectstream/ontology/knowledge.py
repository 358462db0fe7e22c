"""The statements of several files as one body of classes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from aspectstream.ontology import vocabulary
from aspectstream.ontology.reasoning import Reasoner, Rule
from aspectstream.ontology.statements import Annotation, Statements

_OWN = " (yours)"


def display_name(concept: str) -> str:
    return concept.removesuffix(_OWN)


class Knowledge:
    """A user's file extends the classes that it names. One that it gives both words and a superclass is its own, even
    under a bundled name, so that nobody has to know which names are taken."""

    def __init__(self, base: Sequence[Statements], stored: Sequence[Statements], given: Sequence[Statements]) -> None:
        user = [*stored, *given]
        _rename(user, _redefined(base, user))
        self.base, self.user = base, user
        self.rules = [rule for each in (*base, *user) for rule in each.rules]
        self.given_rules = {rule for each in given for rule in each.rules}
        self.given_annotations = {annotation for each in given for annotation in each.annotations}
        """These and `given_rules` outrank what a model folder keeps of the user's."""
        self.reasoner = Reasoner(self.rules)
        self.base_reasoner = Reasoner(rule for rule in self.rules if not rule.by_user) if user else self.reasoner
        self.annotations = [annotation for each in (*base, *user) for annotation in each.annotations]
        self.entries = [each for each in self.annotations if each.name in vocabulary.WORD_ANNOTATIONS]
        self._values: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        for concept, name, value, _, _ in self.annotations:
            self._values[name].setdefault(concept, []).append(value)
        self._superclasses: dict[str, frozenset[str]] = {}

    def superclasses(self, concept: str) -> frozenset[str]:
        if concept not in self._superclasses:
            self._superclasses[concept] = self.reasoner.superclasses([concept])
        return self._superclasses[concept]

    def values(self, name: str, classes: Iterable[str]) -> tuple[str, ...]:
        """What the classes have for an annotation, the narrowest class first."""
        values = self._values[name]
        annotated = sorted(values.keys() & classes, key=lambda each: (-len(self.superclasses(each)), each))
        return tuple(dict.fromkeys(value for each in annotated for value in values[each]))

    def annotated(self, name: str) -> list[Annotation]:
        return [each for each in self.annotations if each.name == name]

    def themes(self) -> dict[str, str]:
        """A class's theme is that of the aspects written on that very class. Later files win."""
        return {
            aspect: theme.value
            for theme in self.annotated(vocabulary.THEME)
            for aspect in self.values(vocabulary.ASPECT, [theme.concept])
        }


def _redefined(base: Sequence[Statements], user: Sequence[Statements]) -> set[str]:
    taken = {name for each in base for name in each.defined} - vocabulary.RESERVED
    worded = {note.concept for each in user for note in each.annotations if note.name in vocabulary.WORD_ANNOTATIONS}
    placed = {name for each in user for rule in each.rules if len(rule.premises) == 1 for name in rule.premises}
    return taken & worded & placed


def _rename(files: Sequence[Statements], names: set[str]) -> None:
    def own(name: str) -> str:
        return name + _OWN if name in names else name

    for file in files:
        file.defined = set(map(own, file.defined))
        file.annotations = [each._replace(concept=own(each.concept)) for each in file.annotations]
        file.rules = [Rule(frozenset(map(own, premises)), own(wide), True) for premises, wide, _ in file.rules]
