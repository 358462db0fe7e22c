"""Chooses the column for each part of a label: the one that the user named, or the one with the usual name."""

import logging

from msgspec.structs import asdict

from aspectstream.errors import UserError
from aspectstream.files.columns import find_column
from aspectstream.files.labelled.settings import LabelColumns
from aspectstream.files.names import plain_name, rank
from aspectstream.files.tables import Table
from aspectstream.intake.places import NOWHERE

logger = logging.getLogger(__name__)

_REQUIRED = ("text", "aspect", "polarity")
_MOST_LISTED = 20
# The surest first. After its own, the text has the names that it has in any file of reviews.
_USUAL_NAMES = {
    "text": [["text", "sentence", "sentence text"]],
    "aspect": [["aspect", "aspects"], ["aspect category", "category", "topic"]],
    "polarity": [["polarity"], ["sentiment", "aspect polarity", "aspect sentiment", "sentiment label"], ["label"]],
    "target": [["target", "targets"], ["aspect term", "term"]],
    "evidence": [["evidence"], ["opinion term", "opinion phrase", "opinion words"]],
    "id": [["review id", "reviewid", "rid"], ["review"], ["id"]],
}


def expected_names(given: LabelColumns) -> list[str]:
    """Names by which to know the header."""
    usual = [name for field in ("aspect", "polarity") for names in _USUAL_NAMES[field] for name in names]
    return [*usual, *filter(None, asdict(given).values())]


def choose_label_columns(table: Table, given: LabelColumns) -> dict[str, str]:
    """Field to column. An optional field that has none is left out."""
    named = {setting.removesuffix("_field"): name for setting, name in asdict(given).items() if name}
    chosen = {field: find_column(table, name, f"--{field}-field") for field, name in named.items()}
    for field in _USUAL_NAMES:
        if field not in chosen:
            chosen[field] = _guess(table, field, [each for each in table.columns if each not in chosen.values()])
        if field in _REQUIRED and chosen[field] == NOWHERE:
            raise UserError(
                f"{table.name} has no column `{field}`, only {', '.join(table.columns[:_MOST_LISTED]):.600}. "
                f"Labels need text, aspect and polarity: name the column with --{field}-field"
            )
    columns = {field: chosen[field] for field in _USUAL_NAMES if chosen[field] != NOWHERE}
    logger.info("%s: read as %s; %s", table.name, table.format, ", ".join(map(" = ".join, columns.items())))
    return columns


def _guess(table: Table, field: str, columns: list[str]) -> str:
    ranks = {column: place for column in columns if (place := _rank(field, column)) is not None}
    surest = [column for column, place in ranks.items() if place == min(ranks.values())]
    if len(surest) > 1:
        raise UserError(f"{table.name}: the {field} could be in {' or '.join(surest)}; choose with --{field}-field")
    return surest[0] if surest else NOWHERE


def _rank(field: str, column: str) -> int | None:
    # A header's second "aspect" is named "aspect (4)", and is as likely as its first.
    name = plain_name(column).rstrip("0123456789 ")
    own = next((place for place, names in enumerate(_USUAL_NAMES[field]) if name in names), None)
    if own is None and field == "text" and (usual := rank("text", column)) is not None:
        return len(_USUAL_NAMES[field]) + usual
    return own
