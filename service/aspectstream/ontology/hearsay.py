"""Tells what the writer was told ("I heard Joe's has rats") from what reached their ears ("I heard a rat")."""

from aspectstream.ontology.grammar import ARTICLES, COPULAS, HEARING, SOUNDS

_REACH = 9
_AUXILIARIES = frozenset({"'ve", "'d", "have", "had", "also", "just", "even", "since"})
_BEFORE_A_THING = ARTICLES | {"some", "two", "several", "big", "huge"}


def is_hearsay(words: list[str], clause: int, start: int, end: int) -> bool:
    """Whether `words[start:end]`, in the clause that begins at `clause`, is only a report."""
    verb = next((at for at in reversed(range(max(clause, start - _REACH - 1), start)) if words[at] in HEARING), None)
    if verb is None:
        return False
    subject = [word for word in words[clause:verb] if word not in _AUXILIARIES][-1:]
    return subject in ([], ["i"], ["we"]) and not _is_perceived(
        words[verb + 1 : start], words[start], words[end : end + 1]
    )


def _is_perceived(between: list[str], first: str, following: list[str]) -> bool:
    """Anything can begin a report, so it is the few ways to speak of a sound that are listed."""
    for word in between:
        if word in SOUNDS:
            return True
        if word in COPULAS and word != "'s":
            return False
    # "I heard a rat" and "I heard my son vomiting", but not "I heard a rat was found".
    return (_BEFORE_A_THING.issuperset(between) or first.endswith("ing")) and COPULAS.isdisjoint(following)
