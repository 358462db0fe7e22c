"""What is wrong with an ontology. Each fault is a line that names the file, the entry and the fix."""

from collections.abc import Collection, Iterator
from pathlib import Path

from aspectstream.ontology import vocabulary
from aspectstream.ontology.forms import MAX_SPELLINGS, MAX_WORDS, spellings
from aspectstream.ontology.knowledge import Knowledge, display_name
from aspectstream.ontology.reasoning import is_contradictory
from aspectstream.ontology.statements import suggestion
from aspectstream.ontology.tables import Tables
from aspectstream.ontology.vocabulary import ASPECT, POLARITY_OF


def faults_of(knowledge: Knowledge, tables: Tables, aspects: Collection[str] | None) -> list[str]:
    files = [*knowledge.base, *knowledge.user]
    found = [
        *(fault for file in files for fault in file.faults),
        *_missing_imports(knowledge),
        *_unknown_classes(knowledge),
        *_unknown_aspects(knowledge, aspects),
        *_bad_values(knowledge, tables),
        *_contradictions(knowledge, tables),
        *_unreachable_classes(knowledge),
        *_idle_axioms(knowledge, tables),
    ]
    return list(dict.fromkeys(found))


def _missing_imports(knowledge: Knowledge) -> Iterator[str]:
    files = [*knowledge.base, *knowledge.user]
    loaded = {iri.rstrip("#/") for file in files for iri in file.iris}
    for file in files:
        for iri in sorted(file.imports):
            if iri.rstrip("#/") not in loaded:
                yield f"{file.path}: imports {iri}, which is never fetched; pass that file as well, or drop the import"


def _unknown_classes(knowledge: Knowledge) -> Iterator[str]:
    files = [*knowledge.base, *knowledge.user]
    known = vocabulary.RESERVED.union(*(file.defined for file in files))
    for file in files:
        for premises, conclusion, _ in file.rules:
            for name in sorted({*premises, conclusion} - known):
                entry = " and ".join(sorted(map(display_name, premises)))
                yield f"{file.path}: {entry}: there is no class {name}{suggestion(name, known)}; correct or define it"


def _unknown_aspects(knowledge: Knowledge, aspects: Collection[str] | None) -> Iterator[str]:
    """A user's aspects must be the model's, or failing that the domain's."""
    known = {each.value for each in knowledge.annotated(ASPECT) if not each.by_user} if aspects is None else aspects
    for concept, name, value, path, by_user in knowledge.annotations:
        if by_user and name in vocabulary.ASPECT_ANNOTATIONS and known and value not in known:
            hint = suggestion(value, known) or f" (there are {', '.join(sorted(known))})"
            yield f"{path}: {display_name(concept)}: unknown aspect {value}{hint}; correct it, or train a model on it"


def _bad_values(knowledge: Knowledge, tables: Tables) -> Iterator[str]:
    for concept, name, value, path, _ in knowledge.annotations:
        if name == vocabulary.WITHIN and not (value.isdecimal() and len(value) <= 2):
            yield f"{path}: {display_name(concept)}: within is {value}; give a number of words from 0 to 99"
        elif name == vocabulary.THEME and not knowledge.values(ASPECT, [concept]):
            yield f"{path}: {display_name(concept)}: the theme {value} has no aspects; add them to this class"
        elif name in vocabulary.WORD_ANNOTATIONS and value not in tables.meanings and not spellings(value):
            yield (
                f'{path}: {display_name(concept)}: "{value[:60]}" cannot be matched; give 1 to {MAX_WORDS} words, '
                f"with at most {MAX_SPELLINGS} combinations of alternatives"
            )


def _contradictions(knowledge: Knowledge, tables: Tables) -> Iterator[str]:
    homes = _homes(knowledge)
    broken = {name for name in homes if is_contradictory(knowledge.superclasses(name))}
    for name in sorted(broken):
        classes = knowledge.superclasses(name)
        # The subclasses of a broken class are only its symptoms.
        if all(name in knowledge.superclasses(other) for other in classes & broken):
            yield (
                f"{homes[name]}: {display_name(name)}: it is {_clash(classes)}; remove one superclass, or list the "
                "words to correct under a class of your own"
            )
    clashing = {meaning for meaning, sense in tables.senses.items() if is_contradictory(sense.classes)}
    for phrase, meaning in tables.meanings.items() if clashing else ():
        if meaning in clashing and broken.isdisjoint(meaning.concepts):
            for concept, _, value, path, by_user in knowledge.entries:
                if concept == meaning.concepts[-1] and by_user == meaning.by_user and phrase in spellings(value):
                    places = " and ".join(map(display_name, meaning.concepts))
                    clash = _clash(tables.senses[meaning].classes)
                    yield f'{path}: "{phrase}": under {places} it is {clash}; keep it under one of them'
    for quality, target in tables.contradictory_pairs:
        if broken.isdisjoint(quality.classes | target.classes):
            path = (knowledge.user or knowledge.base)[-1].path
            yield f"{path}: {quality.concept} and {target.concept}: the axioms on them disagree; remove or narrow one"


def _clash(classes: frozenset[str]) -> str:
    polarities = [name for name in POLARITY_OF if name in classes]
    return f"both {' and '.join(polarities)}" if len(polarities) > 1 else "in classes that are disjoint"


def _unreachable_classes(knowledge: Knowledge) -> Iterator[str]:
    homes = _homes(knowledge)
    worded = {entry.concept for entry in knowledge.entries}
    for name in sorted(worded):
        classes = knowledge.superclasses(name)
        means = classes & vocabulary.RESERVED - {"Thing"} or knowledge.values(ASPECT, classes)
        if not means and not knowledge.reasoner.intersections(classes):
            yield (
                f"{homes[name]}: {display_name(name)}{suggestion(name, homes.keys() - classes)}: its words lead "
                "nowhere; make it a subclass of Positive, Negative, Ignored, Critical or a class with an aspect"
            )


def _idle_axioms(knowledge: Knowledge, tables: Tables) -> Iterator[str]:
    """A sentiment axiom is applied to one word and its target, so its classes must be those of such a pair."""
    words = [sense.classes for sense in tables.senses.values() if sense.role in ("quality", "sentiment")]
    targets = [sense.classes for sense in tables.senses.values() if sense.role == "target"]
    for file in knowledge.user:
        for premises, conclusion, _ in file.rules:
            if len(premises) < 2 or knowledge.superclasses(conclusion).isdisjoint(POLARITY_OF):
                continue
            missing = {premises - classes for classes in words if premises & classes}
            if not any(rest <= classes for rest in missing for classes in targets):
                yield (
                    f"{file.path}: {' and '.join(sorted(map(display_name, premises)))}: this axiom never applies; "
                    "intersect one class of qualities or sentiment words with one class of targets, and give both words"
                )


def warnings_of(knowledge: Knowledge) -> list[str]:
    """A user's classes that do nothing. They hide nothing, so loading only warns of them."""
    return [*_wordless_classes(knowledge), *_classes_without_axioms(knowledge)]


def _classes_without_axioms(knowledge: Knowledge) -> Iterator[str]:
    by_themselves = {*POLARITY_OF, vocabulary.CRITICAL, vocabulary.IGNORED, vocabulary.HARMLESS}
    for name, path in sorted({each.concept: each.path for each in knowledge.entries if each.by_user}.items()):
        classes = knowledge.superclasses(name)
        needs_axiom = classes & {vocabulary.QUALITY, vocabulary.SUSPECT} and classes.isdisjoint(by_themselves)
        if needs_axiom and not knowledge.reasoner.intersections(classes):
            yield f"{path}: {display_name(name)}: no axiom is about it, so its words never count; add one, or remove it"


def _wordless_classes(knowledge: Knowledge) -> list[str]:
    reached = vocabulary.RESERVED.union(
        *(knowledge.superclasses(each.concept) for each in knowledge.annotations),
        *(knowledge.superclasses(rule.conclusion) for rule in knowledge.rules if len(rule.premises) > 1),
        *(file.defined for file in knowledge.base),
    )
    return [
        f'{path}: {name}: no word leads to it; add some with :lex "…", or remove it'
        for name, path in sorted(_homes(knowledge).items())
        if name not in reached
    ]


def _homes(knowledge: Knowledge) -> dict[str, Path]:
    """The last file that says something of each named class."""
    files = [*knowledge.base, *knowledge.user]
    return {name: file.path for file in files for name in file.defined if not name.startswith("_:")}
