"""Results as CSV that Excel opens rightly, and in which no review becomes a formula."""

import codecs
import csv
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import datetime
from typing import Any, BinaryIO, Self

import msgspec

from aspectstream.events import Analysis, Opinion, Review
from aspectstream.files.scratch import Spool
from aspectstream.terminal import printable
from aspectstream.wording import evidence_words

_REVIEW_COLUMNS = ["review_id", "entity", "domain", "time", "rating", "status"]
_OPINION_COLUMNS = ["theme", "aspect", "polarity", "confidence", "sentence", "targets", "evidence"]
_OPINION_DETAILS = ["implicit", "decided_by", "field", "start", "end", "opinion_id"]

# Where the list separator is a semicolon, Excel starts a new cell after each one, even between quotes.
_FORMULA_START = re.compile(r'^(?=[\s"]*[=+\-@＝＋－＠])|(?<=;)(?=[ "]{0,9}[=+\-@](?![)( ]*$|\) ))')
# Excel spills what is past 32,767 UTF-16 units into the next row.
_MOST_CELL_BYTES = 64_000


class _Sheet:
    def __init__(self, stream: BinaryIO, meta_columns: Sequence[str]) -> None:
        self._meta_columns = meta_columns
        self._meta_header = list(meta_columns) or ["meta"]
        # Without the byte-order mark, Excel reads UTF-8 in the system's old encoding.
        self._writer = csv.writer(codecs.getwriter("utf-8" if stream.isatty() else "utf-8-sig")(stream))

    def _write_header(self, own: list[str], chosen_by_user: Iterable[str]) -> None:
        header = list(own)
        for name in chosen_by_user:
            header.append(f"{name} ({len(header) + 1})" if name in header else name)
        self._writer.writerow(map(as_cell, header))

    def _meta_cells(self, analysis: Analysis) -> list[Any]:
        return [(analysis.meta or {}).get(name) for name in self._meta_columns] or [analysis.meta]


class OpinionSheet(_Sheet):
    """A row for each opinion, and one for a review without any."""

    def __init__(self, stream: BinaryIO, meta_columns: Sequence[str] = ()) -> None:
        super().__init__(stream, meta_columns)
        own = [*_REVIEW_COLUMNS, *_OPINION_COLUMNS, "critical", *_OPINION_DETAILS, "model"]
        self._write_header(own, self._meta_header)

    def write(self, review: Review, analysis: Analysis) -> None:
        blank = [None] * len(_OPINION_COLUMNS), [None] * len(_OPINION_DETAILS)
        own, meta = (list(map(as_cell, each)) for each in (_review_cells(analysis), self._meta_cells(analysis)))
        critical, model = as_cell(_critical(analysis)), as_cell(analysis.model)
        for main, details in list(map(_opinion_cells, analysis.opinions)) or [blank]:
            self._writer.writerow([*own, *map(as_cell, main), critical, *map(as_cell, details), model, *meta])


class ReviewSheet(_Sheet):
    """A row for each review and a column for each theme. The rows wait on disk until the file's domains are known."""

    def __init__(
        self, stream: BinaryIO, meta_columns: Sequence[str], themes_of: Callable[[str], Iterable[str]]
    ) -> None:
        super().__init__(stream, meta_columns)
        self._themes_of = themes_of
        self._spool = Spool()
        self._domains: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def write(self, review: Review, analysis: Analysis) -> None:
        self._domains.add(analysis.domain)
        own = [*_review_cells(analysis), review.title, review.text, _critical(analysis), analysis.model]
        verdicts = _theme_verdicts(analysis.opinions)
        self._spool.add([list(map(as_cell, own)), verdicts, list(map(as_cell, self._meta_cells(analysis)))])

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with closing(self._spool):
            if error_type is None:
                self._write_all()

    def _write_all(self) -> None:
        themes = sorted({theme for domain in self._domains for theme in self._themes_of(domain)})
        self._write_header([*_REVIEW_COLUMNS, "title", "text", "critical", "model"], [*themes, *self._meta_header])
        for own, verdicts, meta in self._spool:
            self._writer.writerow([*own, *map(verdicts.get, themes), *meta])


def as_cell(value: Any) -> str:
    """Text is put on one line, and gets an apostrophe where a formula could begin."""
    if isinstance(value, str):
        return _text_cell(value)
    if value is None:
        return ""
    if isinstance(value, datetime):
        return msgspec.to_builtins(value)
    written = msgspec.json.encode(value).decode()
    return written if isinstance(value, int | float) else _text_cell(written)


def _text_cell(text: str) -> str:
    # Each pattern costs more than writing the cell, and few cells need one.
    if not text.isprintable():
        text = printable(text)
    if ";" in text or not text[:1].isalnum():
        text = _FORMULA_START.sub("'", text)
    if len(text) > _MOST_CELL_BYTES // 4 and len(units := text.encode("utf-16-le")) > _MOST_CELL_BYTES:
        return units[:_MOST_CELL_BYTES].decode("utf-16-le", "ignore") + "…"
    return text


def _review_cells(analysis: Analysis) -> list[Any]:
    return [getattr(analysis, name) for name in _REVIEW_COLUMNS]


def _opinion_cells(opinion: Opinion) -> tuple[list[Any], list[Any]]:
    sentence = opinion.sentence
    targets = " | ".join(span.text for span in opinion.targets)
    words = sentence.text, targets, " | ".join(map(evidence_words, opinion.evidence))
    return (
        [opinion.theme, opinion.aspect, opinion.polarity, opinion.confidence, *words],
        [opinion.implicit, opinion.decided_by, sentence.field, sentence.start, sentence.end, opinion.id],
    )


def _critical(analysis: Analysis) -> str:
    return " | ".join(dict.fromkeys(each.concept for each in analysis.critical))


def _theme_verdicts(opinions: Iterable[Opinion]) -> dict[str, str]:
    verdicts: dict[str, str] = {}
    for opinion in opinions:
        before = verdicts.get(opinion.theme, "neutral")
        if before == "neutral":
            verdicts[opinion.theme] = opinion.polarity
        elif opinion.polarity not in (before, "neutral"):
            verdicts[opinion.theme] = "mixed"
    return verdicts
