"""From entries to every phrase that they stand for, with the user's over the bundled ones."""

from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from aspectstream.ontology.forms import INFLECTIONS, comparatives, plurals, spellings
from aspectstream.ontology.statements import Annotation


class Meaning(NamedTuple):
    concepts: tuple[str, ...]
    """Several, when classes share a word: it is then in all of them."""
    by_user: bool
    comparative: bool = False


def expand(
    entries: Iterable[Annotation], is_target: Callable[[str], bool], latest: Container[Annotation] = ()
) -> dict[str, Meaning]:
    """A phrase as written outranks an inflection of another. The user's outrank the rest, and the `latest` all."""
    entries = list(entries)
    written, inflected = _layers([each for each in entries if not each.by_user], is_target)
    meanings = inflected | written
    for is_latest in (False, True):
        own = [each for each in entries if each.by_user and (each in latest) == is_latest]
        user_written, user_inflected = _layers(own, is_target)
        for phrase, meaning in user_inflected.items():
            # A user's "wait" takes over "waited", but not "waiter".
            if phrase not in written or not is_target(written[phrase].concepts[0]) or is_target(meaning.concepts[0]):
                meanings[phrase] = meaning
        meanings |= user_written
        written |= user_written
    return meanings


def _layers(
    entries: list[Annotation], is_target: Callable[[str], bool]
) -> tuple[dict[str, Meaning], dict[str, Meaning]]:
    written: dict[str, Meaning] = {}
    inflected: dict[str, Meaning] = {}
    for concept, kind, entry, _, by_user in entries:
        meaning = Meaning((concept,), by_user)
        inflections = (plurals,) if kind == "lex" and is_target(concept) else INFLECTIONS[kind]
        for phrase in spellings(entry):
            earlier = written.setdefault(phrase, meaning)
            if concept not in earlier.concepts:
                written[phrase] = Meaning(tuple(sorted((*earlier.concepts, concept))), by_user)
            for inflect in inflections:
                shared = written[phrase]
                for form in inflect(phrase):
                    inflected[form] = Meaning(shared.concepts, by_user, True) if inflect is comparatives else shared
    return written, inflected
