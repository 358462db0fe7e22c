"""A domain's `recipe.toml`, and the files that it names, written out for `aspectstream train`."""

import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from aspectstream.bundled import MODELS
from aspectstream.files.labelled import fingerprint
from aspectstream.text.sentences import split_sentences
from models.recipe.corpora import CONVERTED, Row, reviews_of, sentences_of, untagged

# A sentence with fewer letters and digits can be in two reviews by chance.
_TELLING_LENGTH = 40


class Recipe(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A corpus is a path under `labelled/`, a key of `CONVERTED`, or a file of the domain's `data/`."""

    labelled: dict[str, list[str]]
    """The corpora of each model, in the order of its plan's passes."""
    only_for_reporting: list[str]
    """Corpora whose sentences are kept out of all that is prepared."""
    reserved_for_benchmarks: int
    """How many of the first unlabelled reviews nothing learns from."""
    semeval_2014: str | None = None
    more_unlabelled: list[str] = []
    aspects: dict[str, list[str]] | None = None
    """The attributes of each thing. Opinions on others are left out of prepared corpora."""


class Preparation:
    def __init__(self, domain: str, corpora: Path, work: Path) -> None:
        self.recipe = msgspec.toml.decode((MODELS / domain / "recipe.toml").read_bytes(), type=Recipe)
        self._data, self._labelled, self._work = MODELS / domain / "data", corpora / "labelled", work
        self._reviews = reviews_of(corpora, domain)
        self._reported = {fingerprint(text) for name in self.recipe.only_for_reporting for text in self._texts(name)}

    def labelled(self, name: str) -> Path:
        if "/" in name:
            return self._labelled / name
        rows = self._rows(name)
        if name in self.recipe.only_for_reporting:
            rows = self._unseen(list(rows))
        else:
            rows = (self._within_aspects(row) for row in rows if fingerprint(row["text"]) not in self._reported)
        return self._write(Path(name).stem, rows)

    def unlabelled(self) -> Path:
        rows = self._reviews[self.recipe.reserved_for_benchmarks :]
        rows += [row for name in self.recipe.more_unlabelled for row in self._rows(name)]
        return self._write("unlabelled", self._without_reported(rows))

    def _texts(self, name: str) -> list[str]:
        return sentences_of(self._labelled / name) if "/" in name else [row["text"] for row in self._rows(name)]

    def _rows(self, name: str) -> Iterable[Row]:
        if name in CONVERTED:
            return CONVERTED[name](self._labelled)
        lines = (self._data / name).read_text("utf-8").splitlines()
        return self._with_text(lines) if name.endswith(".tsv") else map(json.loads, lines)

    def _with_text(self, labels: list[str]) -> Iterator[Row]:
        """Our labels point into the corpora by row and offset, because their text may not be redistributed."""
        texts = {"unlabelled": [review["text"] for review in self._reviews]}
        if self.recipe.semeval_2014:
            texts["semeval-2014"] = self._texts(self.recipe.semeval_2014)
        for row in csv.DictReader(labels, delimiter="\t"):
            pairs = (opinion.split(":") for opinion in row["opinions"].split())
            yield {
                "text": texts[row["corpus"]][int(row["row"])][int(row["start"]) : int(row["end"])],
                "opinions": [{"aspect": aspect, "polarity": polarity} for aspect, polarity in pairs],
            }

    def _within_aspects(self, row: Row) -> Row:
        if self.recipe.aspects is None:
            return row
        known = {f"{thing}#{each}" for thing, attributes in self.recipe.aspects.items() for each in attributes}
        return row | {"opinions": [opinion for opinion in row["opinions"] if opinion["aspect"] in known]}

    def _unseen(self, rows: list[Row]) -> list[Row]:
        """Without the reviews that are among the unlabelled ones too, where their sentences may be cut otherwise."""
        unlabelled = " ".join(fingerprint(untagged(review["text"])) for review in self._reviews)
        seen = {
            _review_of(row)
            for row in rows
            if len(letters := fingerprint(row["text"])) >= _TELLING_LENGTH and letters in unlabelled
        }
        return [row for row in rows if _review_of(row) not in seen]

    def _without_reported(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            text = untagged(row["text"])
            kept = [each.text for each in split_sentences(text, "text") if fingerprint(each.text) not in self._reported]
            if kept and fingerprint(text) not in self._reported:
                yield {"text": "\n\n".join(kept), "rating": row.get("rating")}

    def _write(self, name: str, rows: Iterable[Row]) -> Path:
        self._work.mkdir(parents=True, exist_ok=True)
        path = self._work / f"{name}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path


def _review_of(row: Row) -> str:
    return row.get("review") or row["text"]
