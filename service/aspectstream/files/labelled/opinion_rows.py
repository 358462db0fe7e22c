"""A table with a row for each opinion: text, aspect and polarity."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from aspectstream.files import cells
from aspectstream.files.labelled.columns import choose_label_columns
from aspectstream.files.labelled.labels import Label, LabelledFile, LabelledReview, LabelledSentence, fingerprint
from aspectstream.files.labelled.quotes import quoted_labels
from aspectstream.files.labelled.settings import LabelColumns
from aspectstream.files.labelled.spelling import is_nothing, read_polarities
from aspectstream.files.tables import Table
from aspectstream.intake.places import MISSING, follow
from aspectstream.intake.values import is_absent
from aspectstream.settings import Limits

_SIGNS = {"-1": "negative", "0": "neutral", "1": "positive", "+1": "positive"}

_ReviewKey = tuple[str, str]
"""A review's id or, where it has none, its only text."""


class _Row(NamedTuple):
    line: int
    problem: str | None
    text: Any
    aspect: Any
    polarity: Any
    target: Any = None
    evidence: Any = None
    id: Any = None


def read_opinion_rows(table: Table, given: LabelColumns) -> LabelledFile:
    """The rows of one text make one sentence, wherever in the file they stand."""
    file = LabelledFile(table.name)
    reviews: dict[_ReviewKey, dict[str, LabelledSentence]] = {}
    keys: dict[str, _ReviewKey] = {}
    for row in _with_signs_read(_without_idle_columns(list(_rows(table, choose_label_columns(table, given))))):
        place = f"{table.unit} {row.line}"
        try:
            text = _text(row.text)
            labels = _labels(row, text, f"{table.name}, {place}")
        except ValueError as error:
            file.reject(place, row.problem or error)
            continue
        key = keys[text] = keys.get(text, ("", text)) if is_absent(row.id) else (str(row.id).strip(), "")
        reviews.setdefault(key, {}).setdefault(text, LabelledSentence(text, [])).labels += labels
    # An id decides whether a review is held out. One made from the text does not change when rows are added or sorted.
    for (review_id, text), sentences in reviews.items():
        file.reviews.append(LabelledReview(review_id or fingerprint(text) or text, list(sentences.values())))
    return file


def _rows(table: Table, columns: dict[str, str]) -> Iterator[_Row]:
    for row in table:
        found = {field: follow(row.cells, column) for field, column in columns.items()}
        values = {field: "" if cell is MISSING or cell is None else cell for field, cell in found.items()}
        if row.problem or not all(is_absent(values[field]) for field in ("text", "aspect", "polarity")):
            yield _Row(row.line, row.problem, **values)


def _without_idle_columns(rows: Sequence[_Row]) -> list[_Row]:
    """A column that nobody filled marks nothing."""
    idle = [field for field in ("target", "evidence") if all(is_absent(getattr(row, field)) for row in rows)]
    if _ids_number_rows([row for row in rows if not is_absent(row.id)]):
        idle.append("id")
    cleared: dict[str, Any] = dict.fromkeys(idle)
    return [row._replace(**cleared) for row in rows]


def _ids_number_rows(rows: Sequence[_Row]) -> bool:
    """Ids that never repeat, or that change between the rows of one text, do not name reviews."""
    changes = [one.id != other.id for one, other in pairwise(rows) if one.text == other.text]
    return len({str(row.id) for row in rows}) == len(rows) or 2 * sum(changes) > len(changes)


def _with_signs_read(rows: Sequence[_Row]) -> Sequence[_Row]:
    """Only beside -1, and no other number, is it sure that 0 is neutral and 1 positive."""
    written = [str(row.polarity).strip().removesuffix(".0") for row in rows]
    numbers = {each for each in written if each[-1:].isdigit()}
    if "-1" not in numbers or not numbers <= _SIGNS.keys():
        return rows
    return [row._replace(polarity=_SIGNS.get(each, row.polarity)) for row, each in zip(rows, written, strict=True)]


def _text(cell: Any) -> str:
    if is_absent(cell):
        raise ValueError("the text is missing: repeat it in the row of each of its opinions")
    try:
        lines = cells.read_words(cell).strip().splitlines()
    except ValueError:
        raise ValueError("the text must be a string") from None
    text = _composed("\n".join(" ".join(line.split()) for line in lines))
    if len(text) > (most := Limits().max_text_chars):
        raise ValueError(f"the text has more than {most} characters")
    return text


def _composed(cell: Any) -> Any:
    """An accent may be typed apart from its letter, and a quote must be spelled as its text is."""
    return unicodedata.normalize("NFC", cell) if isinstance(cell, str) else cell


def _labels(row: _Row, text: str, place: str) -> list[Label]:
    if not is_nothing(row.aspect):
        return quoted_labels(text, row.aspect, row.polarity, _composed(row.target), _composed(row.evidence), place)
    if is_nothing(row.polarity) or read_polarities(row.polarity) == ("neutral",):
        return []
    raise ValueError("there is a polarity but no aspect: name the aspect, or leave both empty for no opinion")
