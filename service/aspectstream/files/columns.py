"""Chooses the column for each field of a review: the one that the user named, or the one with the usual name."""

import logging
import re
import shlex
from collections.abc import Callable
from statistics import mean
from typing import Any

from aspectstream.errors import UserError
from aspectstream.events import Review
from aspectstream.files import cells
from aspectstream.files.names import plain_name, rank
from aspectstream.files.tables import Table
from aspectstream.intake.places import MISSING, NOWHERE, Place, follow
from aspectstream.intake.values import is_absent
from aspectstream.settings import FieldMapping

logger = logging.getLogger(__name__)

_WORD = re.compile(r"[^\W\d_]{2}")
_MOST_LISTED = 20
# Words that make a column worth a mention, but not safe to take: a "Reply date" is not the review's.
_HINTS = {"time": {"date", "datetime", "timestamp"}, "rating": {"rating", "score", "stars"}}


def choose_columns(table: Table, mapping: FieldMapping) -> tuple[dict[str, str], list[str]]:
    """Field to column, and the columns that make up the text. A field that has none, or no clear one, is left out."""
    given = {field: name for field in Review.__struct_fields__ if (name := getattr(mapping, f"{field}_field", None))}
    texts = _find_texts(table, given.pop("text")) if "text" in given else []
    chosen = {"text": ",".join(texts)} if texts else {}
    chosen |= {field: find_column(table, name, f"--{field}-field") for field, name in given.items()}
    for field in Review.__struct_fields__:
        if field not in chosen:
            free = [column for column in table.columns if column not in chosen.values() and column not in texts]
            chosen[field] = _guess_text(table, free) if field == "text" else _guess(table, field, free)
    return {field: column for field, column in chosen.items() if column != NOWHERE}, texts or [chosen["text"]]


def find_column(table: Table, name: str, flag: str) -> str:
    """The column that the user means: by its name in any letter case, or by its number."""
    if _is_there(table, name):
        return name
    if part := Place(name, max_depth=1).part:
        if part != NOWHERE:
            logger.warning("%s %s is a part of a Kafka record, which a file does not have", flag, name)
        return NOWHERE
    if len(alike := _alike(table, name)) == 1:
        return alike[0]
    if name.isdecimal() and not table.is_json and 1 <= int(name) <= len(table.columns):
        return table.columns[int(name) - 1]
    message = f"{flag}: {table.name} has no column {name}; it has {_listed(table.columns)}"
    if table.sample and (flag == "--text-field" or not table.is_json):
        raise UserError(message)
    # In JSON a field may first appear far down.
    logger.warning("%s in its first rows", message)
    return name


def _is_there(table: Table, name: str) -> bool:
    return name in table.columns or any(follow(row.cells, name) is not MISSING for row in table.sample)


def _alike(table: Table, name: str) -> list[str]:
    return [column for column in table.columns if plain_name(column) == plain_name(name)]


def _find_texts(table: Table, spelling: str) -> list[str]:
    """Commas part several columns, unless they are in the name of one."""
    names = [spelling] if _is_there(table, spelling) or _alike(table, spelling) else spelling.split(",")
    columns = [find_column(table, name, "--text-field") for name in names]
    if NOWHERE in columns:
        raise UserError(f"--text-field: {spelling} is no column of {table.name}")
    return list(dict.fromkeys(columns))


def _guess_text(table: Table, columns: list[str]) -> str:
    if table.is_json and _is_event(table):
        return "text"
    candidates = _surest("text", [column for column in columns if _may_hold(table, "text", column)])
    if len(candidates) == 1:
        return candidates[0]
    prose = sorted((each for each in columns if _words(table, each) >= 2), key=lambda each: -_words(table, each))
    if not candidates and not table.has_header and len(prose or columns) == 1:
        return (prose or columns)[0]
    if table.is_json and not candidates and all(row.cells.get("deleted") for row in table.sample):
        # An event that withdraws a review needs no text.
        return "text"
    if not table.sample and (problem := table.first_problem):
        raise UserError(f"{table.name}, {table.unit} {problem.line}: {problem.problem}")
    described = [f"{each} (about {_words(table, each):.0f} words)" for each in candidates or prose]
    choices = f"It could be {_listed(described, ' or ')}" if described else f"The columns are {_listed(table.columns)}"
    advice = _text_advice(table, candidates or prose or ["COLUMN"])
    raise UserError(f"{table.name}: which column is the review? {choices}. {advice}")


def _text_advice(table: Table, likely: list[str]) -> str:
    advice = f"Name it, as in --text-field {shlex.quote(likely[0])}"
    if len(likely) == 1:
        return advice
    pair = [str(number) if "," in each else each for number, each in enumerate(table.columns, 1) if each in likely[:2]]
    return f"{advice}, or read several as one review, as in --text-field {shlex.quote(','.join(pair))}"


def _is_event(table: Table) -> bool:
    """Whether the rows are Review events, whose `text` needs no guessing."""
    if not table.sample:
        return True
    return any(isinstance(row.cells.get("text", MISSING), str | None) for row in table.sample)


def _guess(table: Table, field: str, columns: list[str]) -> str:
    named = [column for column in columns if table.has_header and rank(field, column) is not None]
    candidates = _surest(field, [column for column in named if _may_hold(table, field, column)] or named)
    if len(candidates) > 1:
        choices = _listed(candidates, " or ")
        logger.warning(
            "%s: no %s is read, as it could be %s; choose with --%s-field", table.name, field, choices, field
        )
        return NOWHERE
    if candidates:
        return candidates[0]
    _mention_hinted(table, field, columns)
    return field if table.is_json else NOWHERE


def _mention_hinted(table: Table, field: str, columns: list[str]) -> None:
    named = [column for column in columns if _HINTS.get(field, set()).intersection(plain_name(column).split())]
    if hinted := [column for column in named if _may_hold(table, field, column)]:
        message = "%s: no %s is read; if it is in %s, name it, as in --%s-field %s"
        logger.warning(message, table.name, field, _listed(hinted, " or "), field, shlex.quote(hinted[0]))


def _surest(field: str, columns: list[str]) -> list[str]:
    ranks = {column: place for column in columns if (place := rank(field, column)) is not None}
    best = min(ranks.values(), default=None)
    return [column for column, place in ranks.items() if place == best]


def _may_hold(table: Table, field: str, column: str) -> bool:
    """Whether the cells bear the name out: "reviews" may be a count, and "time" an hour of the day."""
    filled = _filled(table, column)
    if field == "text":
        return not filled or any(isinstance(cell, str) and _WORD.search(cell) for cell in filled)
    if field == "time":
        return any(_reads(lambda cell: cells.read_time(cell, "day-first"), cell) for cell in filled)
    return any(_reads(cells.read_rating if field == "rating" else cells.read_name, cell) for cell in filled)


def _reads(reader: Callable[[Any], Any], cell: Any) -> bool:
    try:
        reader(cell)
    except ValueError:
        return False
    return True


def _filled(table: Table, column: str) -> list[Any]:
    found = (follow(row.cells, column) for row in table.sample)
    return [cell for cell in found if cell is not MISSING and not is_absent(cell)]


def _words(table: Table, column: str) -> float:
    texts = [cell for cell in _filled(table, column) if isinstance(cell, str)]
    return mean([sum(bool(_WORD.search(word)) for word in text.split()) for text in texts] or [0])


def _listed(names: list[str], joint: str = ", ") -> str:
    return joint.join(name[:60] for name in names[:_MOST_LISTED]) + (" ..." if len(names) > _MOST_LISTED else "")
