"""The compiled tables must say what a real OWL reasoner concludes from the same files."""

import random
from io import BytesIO
from itertools import product

import owlready2
import rdflib

from aspectstream.ontology import bundled_files
from aspectstream.ontology.knowledge import Knowledge
from aspectstream.ontology.statements import read_statements
from aspectstream.ontology.tables import Tables
from aspectstream.ontology.triples import read_triples

POLARITIES = {"Positive", "Negative", "Neutral"}


def knowledge_of(paths):
    return Knowledge([read_statements(path, read_triples(path, path.read_bytes()), False) for path in paths], [], [])


def hermit(paths, intersections=()):
    """Each class's superclasses, with a new class `A_B` under each of the given groups of classes."""
    graph = rdflib.Graph()
    for path in paths:
        graph.parse(path, format="turtle")
    for header in list(graph.subjects(rdflib.RDF.type, rdflib.OWL.Ontology)):
        graph.remove((header, None, None))
    world = owlready2.World()
    ontology = world.get_ontology("urn:test#").load(fileobj=BytesIO(graph.serialize(format="nt", encoding="utf-8")))
    classes = {each.name: each for each in world.classes()}
    with ontology:
        for names in intersections:
            type("_".join(names), tuple(classes[name] for name in names), {})
    owlready2.sync_reasoner_hermit(world, debug=0)
    impossible = set(world.inconsistent_classes())
    return {
        each.name: {"Nothing"} if each in impossible else {wide.name for wide in each.ancestors()} - {"Thing"}
        for each in world.classes()
    }


def test_the_bundled_tables():
    paths = bundled_files("restaurants")
    tables = Tables(knowledge_of(paths))
    single = {meaning.concepts[0]: sense for meaning, sense in tables.senses.items() if len(meaning.concepts) == 1}
    named = {role: [name for name in single if single[name].role == role] for role in ("quality", "target")}
    pairs = list(product(named["quality"], named["target"]))
    concluded = hermit(paths, pairs)

    assert {name: set(sense.classes) for name, sense in single.items()} == {name: concluded[name] for name in single}
    ours = {pair: single[pair[0]].of_target.get(single[pair[1]]) for pair in pairs}
    assert {pair: {sense.polarity.title()} if sense else set() for pair, sense in ours.items()} == {
        pair: concluded["_".join(pair)] & (POLARITIES | {"Nothing"}) for pair in pairs
    }
    assert sum(map(bool, ours.values())) > 200


def test_random_axioms_of_every_kind_that_we_apply(turtle):
    generator = random.Random(1)
    names = [f"C{number}" for number in range(150)]
    shapes = [
        ":{0} rdfs:subClassOf :{1} .",
        ":{0} rdfs:subClassOf :{1}, :{2} .",
        ":{0} rdfs:subClassOf [ a owl:Class ; owl:intersectionOf (:{1} :{2}) ] .",
        ":{0} owl:equivalentClass [ a owl:Class ; owl:intersectionOf (:{1} :{2}) ] .",
        "[ a owl:Class ; owl:intersectionOf (:{1} :{2}) ] rdfs:subClassOf :{0} .",
        "[ a owl:Class ; owl:unionOf (:{0} :{1}) ] rdfs:subClassOf :{2} .",
        "[ a owl:Class ; owl:intersectionOf (:{1} [ a owl:Class ; owl:unionOf (:{2} :{3}) ]) ] rdfs:subClassOf :{0} .",
    ] * 3 + [":{2} owl:disjointWith :{3} .", "[ a owl:AllDisjointClasses ; owl:members (:{1} :{2} :{3}) ] ."]
    # Axioms stay within groups of six classes, so that their premises meet.
    axioms = [
        generator.choice(shapes).format(*generator.sample(names[first : first + 6], 4))
        for first in range(0, len(names), 6)
        for _ in range(5)
    ]
    path = turtle("\n".join([f":{name} a owl:Class ." for name in names] + axioms))
    knowledge = knowledge_of([path])
    ours = {name: set(knowledge.superclasses(name)) for name in names}
    ours = {name: {"Nothing"} if "Nothing" in classes else classes for name, classes in ours.items()}

    assert ours == hermit([path])
    assert 0 < list(ours.values()).count({"Nothing"}) < len(names) / 2
