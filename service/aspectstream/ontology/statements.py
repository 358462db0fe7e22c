"""What a file states, as rules and annotations, and what in it we cannot apply."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from aspectstream.ontology.reasoning import Rule
from aspectstream.ontology.triples import Triples
from aspectstream.ontology.values import AspectNames, split_values
from aspectstream.ontology.vocabulary import ANNOTATIONS, ASPECT_ANNOTATIONS, NOTHING

_STANDARD = ("http://www.w3.org/", "http://purl.org/dc/")
_NOTES = {"comment", "label", "seeAlso", "isDefinedBy", "versionIRI", "priorVersion", "subPropertyOf"}
_PARTS = {"type", "first", "rest", "annotatedSource", "annotatedProperty", "annotatedTarget"}
_TYPES = {"Class", "Ontology", "AnnotationProperty", "Axiom", "Annotation", "List", "AllDisjointClasses", "Datatype"}
_MAX_ALTERNATIVES = 256


class Annotation(NamedTuple):
    concept: str
    name: str
    value: str
    path: Path
    by_user: bool


@dataclass
class Statements:
    path: Path
    rules: list[Rule] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    defined: set[str] = field(default_factory=set)
    """Classes that the file declares or says something of."""
    iris: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)


def local_name(iri: str) -> str:
    return iri if iri.startswith("_:") else iri[max(map(iri.rfind, "#/:")) + 1 :]


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a fault's message, if a known name is close to a wrong one."""
    by_lower_case = {each.lower(): each for each in sorted(known)}
    close = get_close_matches(name.lower(), by_lower_case, 1, 0.7)
    return f" (did you mean {by_lower_case[close[0]]}?)" if close else ""


def read_statements(path: Path, triples: Triples, by_user: bool, aspects: Collection[str] = ()) -> Statements:
    return _Reader(path, triples, by_user, AspectNames(aspects)).statements


class _Unsupported(Exception):
    """A class expression that does not reduce to rules over named classes."""


class _Reader:
    def __init__(self, path: Path, triples: Triples, by_user: bool, aspects: AspectNames) -> None:
        self.statements = Statements(path)
        self._by_user = by_user
        self._aspects = aspects
        self._blanks: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._own_notes = {local_name(s) for s, _, o in triples.links if o.endswith("#AnnotationProperty")}
        for subject, predicate, value in triples.links:
            if subject.startswith("_:"):
                self._blanks[subject][local_name(predicate)] = local_name(value)
        for link in triples.links:
            self._read_link(*link)
        # Sorted, because the order of a class's aspects matters and that of triples is arbitrary.
        for text in sorted(triples.texts):
            self._read_text(*text)

    def _fault(self, subject: str, message: str) -> None:
        self.statements.faults.append(f"{self.statements.path}: {self._describe(subject)}: {message}")

    def _describe(self, node: str) -> str:
        if not node.startswith("_:"):
            return node
        names: list[str] = []
        seen, waiting = {node}, [node]
        while waiting:
            for predicate, value in self._blanks[waiting.pop()].items():
                if value not in seen and predicate != "type" and value != "nil":
                    seen.add(value)
                    (waiting if value.startswith("_:") else names).append(value)
        return f"the axiom on {', '.join(sorted(names)[:6])}"

    def _read_text(self, subject_iri: str, predicate: str, text: str) -> None:
        subject, name = local_name(subject_iri), local_name(predicate)
        if name == "subClassOf":
            self._fault(subject, f'a superclass is a name, not a text; write :{text.strip()} for "{text}"')
        elif name not in ANNOTATIONS:
            if name not in self._own_notes and not predicate.startswith(_STANDARD):
                self._fault(subject, f"unknown annotation {name}{suggestion(name, ANNOTATIONS)}; correct or declare it")
        elif subject.startswith("_:"):
            self._fault(subject, f"{name} needs a named class; give the class a name")
        else:
            self.statements.defined.add(subject)
            values = self._aspects.split(text) if name in ASPECT_ANNOTATIONS else split_values(text)
            if not values:
                self._fault(subject, f"{name} is empty; fill it in or remove it")
            path = self.statements.path
            self.statements.annotations += [Annotation(subject, name, each, path, self._by_user) for each in values]

    def _read_link(self, subject_iri: str, predicate: str, value_iri: str) -> None:
        subject, name, value = local_name(subject_iri), local_name(predicate), local_name(value_iri)
        try:
            if name == "type":
                self._read_type(subject_iri, value)
            elif name == "imports":
                self.statements.imports.add(value_iri)
            elif name in ANNOTATIONS:
                self._fault(subject, f'{name} takes a text; write "{value}" in double quotes')
            elif name in ("subClassOf", "equivalentClass"):
                self.statements.defined.add(subject)
                self._subsume(subject, value)
                if name == "equivalentClass":
                    self._subsume(value, subject)
            elif name == "disjointWith":
                self._separate([subject, value])
            elif name == "members" and self._blanks[subject].get("type") == "AllDisjointClasses":
                self._separate(self._members(value))
            elif name in _NOTES or name in _PARTS or name in self._own_notes or subject in self._own_notes:
                pass
            elif not subject.startswith("_:") or not predicate.startswith(_STANDARD):
                raise _Unsupported
        except (_Unsupported, RecursionError):
            hint = "" if name == "subClassOf" else suggestion(name, ["subClassOf"])
            self._fault(
                subject,
                f"cannot apply its {name}{hint}; use subClassOf, equivalentClass or disjointWith between named "
                "classes and their intersections, with unions only on the left of subClassOf",
            )

    def _read_type(self, subject_iri: str, kind: str) -> None:
        subject = local_name(subject_iri)
        if kind == "Class":
            self.statements.defined.add(subject)
        elif kind == "Ontology":
            self.statements.iris.add(subject_iri)
        elif kind not in _TYPES and kind != "Restriction":
            self._fault(subject, f'only classes are read, not a {kind}; write "rdfs:subClassOf" for "a", or remove it')

    def _subsume(self, narrow: str, wide: str) -> None:
        conclusions, *others = self._alternatives(wide)
        if others:
            raise _Unsupported
        for premises in self._alternatives(narrow):
            self.statements.rules += [Rule(premises, each, self._by_user) for each in sorted(conclusions)]

    def _separate(self, classes: list[str]) -> None:
        for one, other in combinations(map(self._alternatives, classes), 2):
            self.statements.rules += [Rule(a | b, NOTHING, self._by_user) for a, b in product(one, other)]

    def _alternatives(self, node: str) -> list[frozenset[str]]:
        """A class expression as a union of intersections of named classes."""
        if not node.startswith("_:"):
            return [frozenset({node})]
        parts = self._blanks[node]
        union = "unionOf" in parts
        alternatives: list[frozenset[str]] = [] if union else [frozenset()]
        for member in map(self._alternatives, self._members(parts.get("unionOf") or parts.get("intersectionOf", ""))):
            alternatives = alternatives + member if union else [a | b for a, b in product(alternatives, member)]
            if len(alternatives) > _MAX_ALTERNATIVES:
                raise _Unsupported
        return alternatives

    def _members(self, node: str) -> list[str]:
        members: list[str] = []
        while node != "nil" or not members:
            cell = self._blanks[node]
            if "first" not in cell or "rest" not in cell or len(members) > _MAX_ALTERNATIVES:
                raise _Unsupported
            members.append(cell["first"])
            node = cell["rest"]
        return members
