"""The JSON of MEMD-ABSA."""

import re
from itertools import accumulate

import msgspec

from aspectstream.files.labelled.labels import Label, LabelledFile, LabelledReview, LabelledSentence
from aspectstream.files.labelled.spelling import read_aspect, read_polarities
from aspectstream.files.tables import Table
from aspectstream.text.sentence import Range

_JOINS_LEFT = re.compile(r"[.,!?;:)%]+|n't|'(?:s|m|d|re|ve|ll)", re.IGNORECASE)


class _Term(msgspec.Struct, rename={"start": "from", "end": "to"}):
    start: int
    end: int


class _Quadruple(msgspec.Struct):
    category: str
    sentiment: str
    aspect: _Term
    opinion: _Term


class _Item(msgspec.Struct):
    raw_words: str
    quadruples: list[_Quadruple]


def read_memd(table: Table) -> LabelledFile:
    file = LabelledFile(table.name)
    for number, row in enumerate(table):
        try:
            file.reviews.append(LabelledReview(str(number), [_sentence(msgspec.convert(row.cells, _Item))]))
        except ValueError as error:
            file.reject(f"{table.unit} {row.line}", row.problem or error)
    return file


def _sentence(item: _Item) -> LabelledSentence:
    # The corpus is tokenised; models should see text as people type it.
    words = item.raw_words.split()
    pieces = [
        word if not before or before in "$(" or _JOINS_LEFT.fullmatch(word) else f" {word}"
        for before, word in zip(["", *words], words, strict=False)
    ]
    ends = list(accumulate(map(len, pieces)))
    places = [(end - len(word), end) for word, end in zip(words, ends, strict=True)]
    labels = [
        Label(read_aspect(each.category).upper(), polarity, _span(each.aspect, places), _span(each.opinion, places))
        for each in item.quadruples
        for polarity in read_polarities(each.sentiment)
    ]
    return LabelledSentence("".join(pieces), labels)


def _span(term: _Term, places: list[Range]) -> tuple[Range, ...]:
    covered = places[term.start : term.end]
    return ((covered[0][0], covered[-1][1]),) if covered else ()
