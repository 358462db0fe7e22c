"""Suggestions as a Turtle file, in which each paragraph but the first can be deleted."""

from collections.abc import Sequence
from textwrap import shorten

from aspectstream.suggestions.entries import CLASS_OF, Entry
from aspectstream.terminal import printable

_HEAD = """\
# Suggested entries, those that settle the most opinions first. Delete each paragraph that you do not want,
# keep this first one, and pass the file with --ontology, beside any that it was made with.
@prefix : <urn:aspectstream:ontology#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."""
_EXAMPLE_WIDTH = 200


def as_turtle(entries: Sequence[Entry]) -> str:
    head = [_HEAD, *(_statement(entry, []) for entry in entries if entry.kind == "aspect")]
    return "\n\n".join(["\n".join(head), *(_paragraph(entry) for entry in entries if entry.kind != "aspect")]) + "\n"


def is_writable(concept: str) -> bool:
    """Whether a class of another file has a name that needs no escaping here."""
    return concept.isascii() and concept.replace("_", "").isalnum()


def _paragraph(entry: Entry) -> str:
    effect = entry.effect
    figures = (
        f"{entry.kind.capitalize()}: settles {effect.settled}; the model agrees in {effect.agreed} "
        f"of {effect.agreed + effect.contradicted}; adds {effect.added}"
    )
    examples = [f"Example: {shorten(example, _EXAMPLE_WIDTH, placeholder=' …')}" for example in effect.examples]
    axioms = [
        f"[ a owl:Class ; owl:intersectionOf (:{entry.concept} :{target}) ] rdfs:subClassOf :{CLASS_OF[polarity]} ."
        for target, polarity in entry.axioms.items()
    ]
    return "\n".join([_statement(entry, [figures, *examples]), *axioms])


def _statement(entry: Entry, comments: Sequence[str]) -> str:
    """Comments are annotations, so that Protégé shows them too."""
    parts = [f":{entry.concept} a owl:Class", *([f"rdfs:subClassOf :{entry.superclass}"] if entry.superclass else [])]
    parts += [f":{name} {_literal(', '.join(values))}" for name, values in entry.annotations.items() if values]
    notes = " ;\n  rdfs:comment " + ",\n    ".join(map(_literal, comments)) if comments else ""
    return " ; ".join(parts) + notes + " ."


def _literal(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'
