"""Real reviews, and the default model's analyses of them, which are cached outside the repository."""

import gzip
import json
import os
from itertools import islice
from pathlib import Path

import msgspec

from aspectstream import Analysis, Analyzer, Review

CORPORA = Path(os.environ.get("CORPORA", Path(__file__).parents[2] / "shared" / "data"))
_CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "aspectstream"


def real_reviews(count: int, domain: str = "restaurants") -> list[Review]:
    """Of the first `count` unlabelled reviews, those not saved with tags (The_DT soup_NN). Stars are the `rating`."""
    with gzip.open(CORPORA / "unlabelled" / f"{domain}.jsonl.gz") as lines:
        rows = (row for row in map(json.loads, islice(lines, count)) if "_NN" not in row["text"])
        return [Review(id=str(number), text=row["text"], rating=row["stars"]) for number, row in enumerate(rows)]


def analyzed_reviews(count: int) -> list[Analysis]:
    analyzer = Analyzer.load("restaurants")
    cached = _CACHE / f"analyses-{analyzer.model.replace('/', '-')}-{count}.json"
    if not cached.exists():
        analyses = [each for each in analyzer.analyze_many(real_reviews(count)) if each.status == "analyzed"]
        _CACHE.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(msgspec.json.encode(analyses))
    return msgspec.json.decode(cached.read_bytes(), type=list[Analysis])
