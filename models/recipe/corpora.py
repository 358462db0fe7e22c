"""The public corpora that training cannot take as they are, as rows of labelled or unlabelled JSON Lines."""

import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from aspectstream.files.labelled import read_labelled

Row = dict[str, Any]

OATS_TEST_PERCENT = 15
# SemEval's names for what other corpora spell otherwise.
RENAMED = {"ROOM_AMENITIES": "ROOMS_AMENITIES", "FANS&COOLING": "FANS_COOLING"}
# One source was saved with each word's tag: "The_DT soup_NN".
TAG = re.compile(r"(?<=\S)_(?:[A-Z]{2,4}\$?|[.,:$#]|``|''|-[LR]RB-)(?=\s|$)")
SPACE_BEFORE_CLITIC = re.compile(r" (?=[.,!?;:%)]|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ")
SPACED_APOSTROPHE = re.compile(r" ?' ?(?=(?:t|s|m|d|re|ve|ll)\b)")


def sentences_of(path: Path) -> list[str]:
    if path.suffix == ".tsv":
        return [line.partition("\t")[0] for line in path.read_text().splitlines()]
    if path.suffix == ".xml":
        return [sentence.findtext("text", "") for sentence in ElementTree.parse(path).iter("sentence")]
    return [sentence.text for review in read_labelled(path) for sentence in review.sentences]


def reviews_of(corpora: Path, domain: str) -> list[Row]:
    with gzip.open(corpora / f"unlabelled/{domain}.jsonl.gz") as file:
        return [{"text": row["text"], "rating": row["stars"]} for row in map(json.loads, file)]


def untagged(text: str) -> str:
    plain, tags = TAG.subn("", text)
    return as_typed(plain.replace("-LRB-", "(").replace("-RRB-", ")")) if tags else text


def as_typed(tokenised: str) -> str:
    return SPACE_BEFORE_CLITIC.sub("", SPACED_APOSTROPHE.sub("'", " ".join(tokenised.split())))


def cebab(labelled: Path) -> Iterator[Row]:
    with (labelled / "cebab/train.jsonl").open() as file:
        for row in map(json.loads, file):
            stars = row["review_majority"]
            yield {"text": row["description"], "rating": int(stars) if stars.isdigit() else None}


def mams(labelled: Path) -> Iterator[Row]:
    return ({"text": text} for text in sentences_of(labelled / "mams/train.xml"))


def oats(labelled: Path, test: bool) -> Iterator[Row]:
    """One side of a split by review. Reviews without any label were never read, and are left out."""
    for review in ElementTree.parse(labelled / "oats/Hotels_corr.xml").iter("Review"):
        name = review.attrib["rid"]
        drawn = zlib.crc32(f"test {name}".encode()) % 100 < OATS_TEST_PERCENT
        if drawn == test and review.find(".//Opinion") is not None:
            for sentence in review.iter("sentence"):
                text = as_typed(sentence.findtext("text", ""))
                opinions = [each for opinion in sentence.iter("Opinion") for each in _oats_opinions(opinion, text)]
                yield {"review": name, "text": text, "opinions": opinions}


def memd(path: Path) -> Iterator[Row]:
    for sentence in (sentence for review in read_labelled(path) for sentence in review.sentences):
        text, opinions = as_typed(sentence.text), []
        for label in sentence.labels:
            quotes = [" ".join(sentence.text[a:b] for a, b in spans or ()) for spans in (label.targets, label.evidence)]
            opinions.append(_opinion(text, label.aspect, label.polarity, *quotes))
        yield {"text": text, "opinions": opinions}


CONVERTED: dict[str, Callable[[Path], Iterator[Row]]] = {
    "cebab": cebab,
    "mams": mams,
    "oats-training": lambda labelled: oats(labelled, test=False),
    "oats-test": lambda labelled: oats(labelled, test=True),
    "memd-hotels-training": lambda labelled: memd(labelled / "memd/Hotel-Train.json"),
    "memd-hotels-dev": lambda labelled: memd(labelled / "memd/Hotel-Dev.json"),
    "memd-laptops-training": lambda labelled: memd(labelled / "memd/Laptop-Train.json"),
    "memd-laptops-dev": lambda labelled: memd(labelled / "memd/Laptop-Dev.json"),
}
"""By the name that recipes use; each takes the folder of labelled corpora."""


def _oats_opinions(opinion: Element, text: str) -> Iterator[Row]:
    aspect, polarity = opinion.attrib["category"], opinion.attrib["polarity"].lower()
    quotes = [opinion.get(name, "").replace("NULL", "") for name in ("target", "opinion_phrase")]
    # A slip of the labelling tool, which names no aspect.
    if not aspect.startswith("POLARITY#"):
        for each in ("positive", "negative") if polarity == "conflict" else (polarity,):
            yield _opinion(text, aspect, each, *quotes)


def _opinion(text: str, aspect: str, polarity: str, target: str, evidence: str) -> Row:
    thing, _, attribute = aspect.partition("#")
    quotes = {"target": as_typed(target), "evidence": as_typed(evidence)}
    whole_words = {
        name: words
        for name, words in quotes.items()
        if re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) or not words
    }
    return {"aspect": f"{RENAMED.get(thing, thing)}#{attribute}", "polarity": polarity} | whole_words
