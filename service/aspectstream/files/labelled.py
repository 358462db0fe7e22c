"""Labelled corpora: SemEval XML, MEMD JSON and our own JSON Lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException, ElementTree

from aspectstream.errors import UserError
from aspectstream.events import POLARITIES, Polarity
from aspectstream.text.sentence import Range


class Label(msgspec.Struct, frozen=True):
    """One opinion. A span is None where the corpus does not mark that kind, and empty where no words say it."""

    aspect: str
    polarity: Polarity
    targets: tuple[Range, ...] | None = None
    evidence: tuple[Range, ...] | None = None


class LabelledSentence(msgspec.Struct):
    text: str
    labels: list[Label]


class LabelledReview(msgspec.Struct):
    id: str
    sentences: list[LabelledSentence]
    verdicts: dict[str, str] = {}
    """The polarity of each aspect for the whole review, where the corpus gives it."""


def read_labelled(path: Path) -> list[LabelledReview]:
    """Read a corpus, in the format that its suffix names."""
    reader = {".xml": _semeval, ".json": _memd, ".jsonl": _json_lines}.get(path.suffix.lower())
    if reader is None:
        raise UserError(f"{path}: labelled data must be SemEval .xml, MEMD .json, or .jsonl")
    try:
        reviews = list(reader(path))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    except (ParseError, DefusedXmlException, ValueError, LookupError, TypeError) as error:
        raise UserError(f"{path} is not labelled data in the format of its suffix: {error}") from error
    if not any(review.verdicts or any(sentence.labels for sentence in review.sentences) for review in reviews):
        raise UserError(f"{path} has no labelled opinions")
    return reviews


def aspects_of(reviews: Iterable[LabelledReview]) -> list[str]:
    return sorted({label.aspect for review in reviews for sentence in review.sentences for label in sentence.labels})


def fingerprint(text: str) -> str:
    """Equal for one sentence however a corpus cased or tokenised it."""
    return re.sub(r"[\W_]+", "", text.lower())


def _semeval(path: Path) -> Iterator[LabelledReview]:
    root = ElementTree.parse(path).getroot()
    for review in root.findall("Review") or root.findall("sentence"):
        sentences = [
            LabelledSentence(sentence.findtext("text", ""), list(_semeval_labels(sentence)))
            for sentence in review.iter("sentence")
            if sentence.get("OutOfScope", "").upper() != "TRUE"
        ]
        opinions = review.findall("Opinions/Opinion") if review.tag == "Review" else []
        verdicts = {each.attrib["category"]: each.attrib["polarity"].replace("conflict", "mixed") for each in opinions}
        yield LabelledReview(review.get("rid") or review.get("id") or sentences[0].text, sentences, verdicts)


def _semeval_labels(sentence: Element) -> Iterator[Label]:
    for opinion in [*sentence.iter("Opinion"), *sentence.iter("aspectCategory")]:
        targets: tuple[Range, ...] | None = None
        if target := opinion.get("target"):
            targets = () if target == "NULL" else ((int(opinion.attrib["from"]), int(opinion.attrib["to"])),)
        polarity = opinion.attrib["polarity"]
        for each in POLARITIES[:2] if polarity == "conflict" else [msgspec.convert(polarity, Polarity)]:
            yield Label(opinion.attrib["category"], each, targets)


_MEMD_POLARITIES: dict[str, Polarity] = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}
_JOINS_LEFT = re.compile(r"[.,!?;:)%]+|n't|'(?:s|m|d|re|ve|ll)", re.IGNORECASE)


def _memd(path: Path) -> Iterator[LabelledReview]:
    for number, row in enumerate(msgspec.json.decode(path.read_bytes(), type=list[dict[str, Any]])):
        # The corpus is tokenised; models should see text as people type it.
        words = row["raw_words"].split()
        pieces = [
            word if not before or before in "$(" or _JOINS_LEFT.fullmatch(word) else f" {word}"
            for before, word in zip(["", *words], words, strict=False)
        ]
        ends = list(accumulate(map(len, pieces)))
        places = [(end - len(word), end) for word, end in zip(words, ends, strict=True)]
        labels = [
            Label(
                quadruple["category"].upper(),
                _MEMD_POLARITIES[quadruple["sentiment"]],
                _memd_span(quadruple["aspect"], places),
                _memd_span(quadruple["opinion"], places),
            )
            for quadruple in row["quadruples"]
        ]
        yield LabelledReview(str(number), [LabelledSentence("".join(pieces), labels)])


def _memd_span(term: dict[str, int], places: list[Range]) -> tuple[Range, ...]:
    covered = places[term["from"] : term["to"]]
    return ((covered[0][0], covered[-1][1]),) if covered else ()


class _QuotedLabel(msgspec.Struct):
    aspect: str
    polarity: Polarity
    target: str | None = None
    evidence: str | None = None


class _Line(msgspec.Struct):
    text: str
    opinions: list[_QuotedLabel]
    review: str | None = None


def _json_lines(path: Path) -> Iterator[LabelledReview]:
    reviews: dict[str, list[LabelledSentence]] = {}
    for number, raw in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if not raw.strip():
            continue
        try:
            line = msgspec.json.decode(raw, type=_Line)
            labels = [
                Label(each.aspect, each.polarity, _quoted(each.target, line.text), _quoted(each.evidence, line.text))
                for each in line.opinions
            ]
        except ValueError as error:
            raise UserError(f"{path}, line {number}: {error}") from error
        reviews.setdefault(line.review or str(number), []).append(LabelledSentence(line.text, labels))
    return (LabelledReview(*each) for each in reviews.items())


def _quoted(words: str | None, text: str) -> tuple[Range, ...] | None:
    if not words:
        return None if words is None else ()
    found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text)
    if not found:
        raise ValueError(f"the text does not have the words {words!r}")
    return (found.span(),)
