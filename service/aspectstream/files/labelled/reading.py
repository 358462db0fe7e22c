"""The one way into a labelled file, whatever its format."""

from contextlib import ExitStack
from pathlib import Path

from aspectstream.errors import UserError
from aspectstream.files.labelled.columns import expected_names
from aspectstream.files.labelled.labels import LabelledFile, LabelledReview, aspects_of
from aspectstream.files.labelled.memd import read_memd
from aspectstream.files.labelled.opinion_rows import read_opinion_rows
from aspectstream.files.labelled.semeval import read_semeval
from aspectstream.files.labelled.sentence_rows import read_sentence_rows
from aspectstream.files.labelled.settings import LabelColumns
from aspectstream.files.labelled.spelling import commonest_spellings, respelled
from aspectstream.files.source import Source, reading
from aspectstream.files.tables import open_table
from aspectstream.settings import FileSettings


def read_labelled_file(
    path: str | Path, columns: LabelColumns | None = None, settings: FileSettings | None = None
) -> LabelledFile:
    """`-` is standard input. Bad rows are listed and passed over; a file without any good label raises UserError."""
    file = _read(path, columns or LabelColumns(), settings)
    if not aspects_of(file.reviews) and not any(review.verdicts for review in file.reviews):
        if file.bad_rows:
            raise UserError(f"{file.bad_rows[0]} (no row has a label that can be read)")
        raise UserError(f"{file.name} has no labelled opinions")
    file.reviews = respelled(file.reviews, commonest_spellings(file.reviews))
    return file


def read_labelled(path: str | Path) -> list[LabelledReview]:
    """The reviews of a corpus that must be whole: a bad row raises UserError."""
    file = read_labelled_file(path)
    if file.bad_rows:
        raise UserError(file.bad_rows[0])
    return file.reviews


def _read(path: str | Path, columns: LabelColumns, settings: FileSettings | None) -> LabelledFile:
    if str(path).lower().removesuffix(".gz").endswith(".xml"):
        with reading(path), ExitStack() as stack:
            return read_semeval(Source(path, stack))
    with open_table(path, settings, expected_names(columns)) as table:
        if not table.sample and (first := table.first_problem):
            raise UserError(f"{table.name}, {table.unit} {first.line}: {first.problem}")
        if any(isinstance(row.cells.get("quadruples"), list) for row in table.sample):
            return read_memd(table)
        if any(isinstance(row.cells.get("opinions"), list) for row in table.sample):
            return read_sentence_rows(table)
        return read_opinion_rows(table, columns)
