"""Which field of a review a column's name stands for."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_COPY_NUMBER = re.compile(r" \(\d+\)$")


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """Equal for the ways of writing one name: "reviewText", "Review Text " and "review_text"."""
    return _WORD_BREAK.sub(" ", name).strip().lower()


def rank(field: str, name: str) -> int | None:
    """How usual the name is for the field: 0 is the surest, and None is not at all."""
    plain = plain_name(_COPY_NUMBER.sub("", name))
    return next((place for place, pattern in enumerate(_patterns()[field]) if pattern.fullmatch(plain)), None)


def is_usual(name: str) -> bool:
    return any(rank(field, name) is not None for field in _patterns())


def distinct_names(cells: Iterable[str]) -> list[str]:
    """A header's cells as names. A blank one is named by its number, and a repeated one gets its number added."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.split()) or str(number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


@cache
def _patterns() -> dict[str, list[re.Pattern[str]]]:
    table = tomllib.loads(files("aspectstream.files").joinpath("column_names.toml").read_text(encoding="utf-8"))
    return {field: [re.compile(pattern) for pattern in patterns] for field, patterns in table.items()}
