"""A row for each sentence, with a list of its opinions, as JSON Lines can have it."""

import msgspec

from aspectstream.files.labelled.labels import LabelledFile, LabelledReview, LabelledSentence
from aspectstream.files.labelled.quotes import quoted_labels
from aspectstream.files.tables import Table
from aspectstream.intake.values import read_text


class _Opinion(msgspec.Struct):
    aspect: str
    polarity: str
    target: str | None = None
    evidence: str | None = None


class _Line(msgspec.Struct):
    text: str
    opinions: list[_Opinion]
    review: str | int | None = None


def read_sentence_rows(table: Table) -> LabelledFile:
    file = LabelledFile(table.name)
    reviews: dict[str | int, list[LabelledSentence]] = {}
    for row in table:
        place = f"{table.unit} {row.line}"
        try:
            line = msgspec.convert(row.cells, _Line)
            sentence = _sentence(line, f"{table.name}, {place}")
        except ValueError as error:
            file.reject(place, row.problem or error)
            continue
        # A line's number stays a number, so that it never joins the review that has it as an id.
        reviews.setdefault(row.line if line.review in (None, "") else str(line.review), []).append(sentence)
    file.reviews += (LabelledReview(str(key), sentences) for key, sentences in reviews.items())
    return file


def _sentence(line: _Line, place: str) -> LabelledSentence:
    text = read_text(line.text)
    labels = [
        label
        for each in line.opinions
        for label in quoted_labels(text, each.aspect, each.polarity, each.target, each.evidence, place)
    ]
    return LabelledSentence(text, labels)
