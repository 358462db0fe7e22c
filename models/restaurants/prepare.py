"""Turn the public corpora into the files that the recipes train on: python prepare.py CORPORA OUTPUT

Our labels point into the corpora by row and offset, because their text may not be redistributed.
"""

import csv
import gzip
import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from aspectstream.files.labelled import fingerprint, read_labelled
from aspectstream.text.sentences import split_sentences

DATA = Path(__file__).parent / "data"
RESERVED_FOR_BENCHMARKS = 5000
ONLY_FOR_REPORTING = (
    "semeval/ABSA-16_SB1_Restaurants_Test_Gold.xml",
    "semeval/ABSA-14_Restaurants_Test_Gold.xml",
    "memd/Restaurant-Dev.json",
)
# One source was saved with each word's tag: "The_DT soup_NN".
TAG = re.compile(r"(?<=\S)_(?:[A-Z]{2,4}\$?|[.,:$#]|``|''|-[LR]RB-)(?=\s|$)")
SPACE_BEFORE_CLITIC = re.compile(r" (?=[.,!?;:%)]|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ")

Row = dict[str, Any]


def sentences_of(path: Path) -> list[str]:
    return [sentence.text for review in read_labelled(path) for sentence in review.sentences]


def with_text(labels: Path, texts: dict[str, list[str]]) -> Iterator[Row]:
    with labels.open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            pairs = (opinion.split(":") for opinion in row["opinions"].split())
            yield {
                "text": texts[row["corpus"]][int(row["row"])][int(row["start"]) : int(row["end"])],
                "opinions": [{"aspect": aspect, "polarity": polarity} for aspect, polarity in pairs],
            }


def untagged(text: str) -> str:
    plain, tags = TAG.subn("", text)
    return SPACE_BEFORE_CLITIC.sub("", plain.replace("-LRB-", "(").replace("-RRB-", ")")) if tags else text


def unlabelled(corpora: Path, reviews: list[Row]) -> Iterator[Row]:
    for review in reviews[RESERVED_FOR_BENCHMARKS:]:
        yield {"text": untagged(review["text"]), "rating": review["stars"]}
    with (corpora / "labelled/cebab/train.jsonl").open() as file:
        for row in map(json.loads, file):
            stars = row["review_majority"]
            yield {"text": row["description"], "rating": int(stars) if stars.isdigit() else None}
    for text in sentences_of(corpora / "labelled/mams/train.xml"):
        yield {"text": text, "rating": None}


def without_reported(rows: Iterable[Row], corpora: Path) -> Iterator[Row]:
    reported = {fingerprint(text) for name in ONLY_FOR_REPORTING for text in sentences_of(corpora / "labelled" / name)}
    for row in rows:
        kept = [each.text for each in split_sentences(row["text"], "text") if fingerprint(each.text) not in reported]
        if kept and fingerprint(row["text"]) not in reported:
            yield row | {"text": "\n\n".join(kept)}


def write(path: Path, rows: Iterable[Row]) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def main(corpora: Path, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with gzip.open(corpora / "unlabelled/restaurants.jsonl.gz") as file:
        reviews = [json.loads(line) for line in file]
    texts = {
        "unlabelled": [review["text"] for review in reviews],
        "semeval-2014": sentences_of(corpora / "labelled/semeval/ABSA-14_Restaurants_Train_Data.xml"),
    }
    for labels in DATA.glob("*.tsv"):
        write(output / f"{labels.stem}.jsonl", with_text(labels, texts))
    write(output / "unlabelled.jsonl", without_reported(unlabelled(corpora, reviews), corpora))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
