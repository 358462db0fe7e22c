"""Real restaurant reviews, analyzed once by the shipped model and cached outside the repository."""

import gzip
import json
import os
from itertools import islice
from pathlib import Path

import msgspec

from aspectstream import Analysis, Analyzer, Review

_CORPORA = Path(os.environ.get("CORPORA", Path(__file__).parents[2] / "shared" / "data"))
_CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "aspectstream"


def real_reviews(count: int) -> list[Review]:
    """The first of the unlabelled reviews in the folder that CORPORA names, with their stars as `rating`."""
    with gzip.open(_CORPORA / "unlabelled" / "restaurants.jsonl.gz") as lines:
        rows = map(json.loads, islice(lines, count))
        return [Review(id=str(number), text=row["text"], rating=row["stars"]) for number, row in enumerate(rows)]


def analyzed_reviews(count: int) -> list[Analysis]:
    analyzer = Analyzer.load("restaurants")
    cached = _CACHE / f"analyses-{analyzer.model.replace('/', '-')}-{count}.json"
    if not cached.exists():
        analyses = [each for each in analyzer.analyze_many(real_reviews(count)) if each.status == "analyzed"]
        _CACHE.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(msgspec.json.encode(analyses))
    return msgspec.json.decode(cached.read_bytes(), type=list[Analysis])
