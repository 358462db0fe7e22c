"""Inference without a reasoner at run time: the product's lookup tables beside HermiT, on the study's ontology."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import TypeVar

import owlready2

from aspectstream.ontology.vocabulary import POLARITY_OF
from aspectstream.studies.corpora import Corpora
from aspectstream.studies.ontologies import Compiled
from aspectstream.studies.sentiment.methods import opinions_of
from aspectstream.studies.tables import Table

T = TypeVar("T")
Pair = tuple[str, str]


def tables(corpora: Corpora) -> Iterator[Table]:
    compiled, compiling = _timed(lambda: Compiled([corpora.study_ontology]))
    senses = {each.concepts[0]: sense for each, sense in compiled.tables.senses.items() if len(each.concepts) == 1}
    qualities, targets = ([name for name in senses if senses[name].role == role] for role in ("quality", "target"))
    pairs = list(product(qualities, targets))
    looked_up = [senses[quality].of_target.get(senses[target]) for quality, target in pairs]
    inferred = _hermit(corpora.study_ontology, pairs)
    alike = sum(each == ({sense.polarity} if sense else set()) for each, sense in zip(inferred, looked_up, strict=True))

    ontology, opinions = compiled.ontology(), opinions_of(corpora.training(2016))
    _, reading = _timed(lambda: [ontology.read(text).verdict(label.aspect) for text, label in opinions])
    _, reasoning = _timed(lambda: _hermit(corpora.study_ontology, pairs[:1]))
    yield Table(
        "Lookup tables against a reasoner",
        ["", ""],
        [
            ["Pairs of a quality and a target on which both agree", f"{alike:,} of {len(pairs):,}"],
            ["HermiT, started for one new pair", f"{reasoning:.1f} CPU-seconds"],
            ["Compiling the tables, once", f"{compiling:.1f} CPU-seconds"],
            ["Reading a sentence with the tables", f"{1e6 * reading / len(opinions):.0f} CPU-microseconds"],
        ],
    )


def _hermit(path: Path, pairs: Sequence[Pair]) -> list[set[str]]:
    """As in the study, the polarities of a new class under both of a pair."""
    world = owlready2.World()
    ontology = world.get_ontology("urn:study#")
    with path.open("rb") as file:
        # Unlike Ontology.load, this follows no import.
        ontology.graph.parse(file, default_base=ontology.base_iri)
    classes = {each.name: each for each in world.classes()}
    with ontology:
        added = [type("_".join(pair), tuple(classes[name] for name in pair), {}) for pair in pairs]
    owlready2.sync_reasoner_hermit(world, debug=0)
    return [{POLARITY_OF[name] for name in POLARITY_OF if issubclass(each, classes.get(name, ()))} for each in added]


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    """With the CPU time of this process and its children."""
    before = sum(os.times()[:4])
    return work(), sum(os.times()[:4]) - before
