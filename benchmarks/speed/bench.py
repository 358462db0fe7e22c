"""What the parts of one run share."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from aspectstream import Analysis, Analyzer
from benchmarks.speed.models import Bare, Model, as_rows, texts
from deploy.kafka.cluster import Cluster
from tests.support.broker import Broker, unique_name

Tables = Iterator[tuple[str, list[list[str]]]]
"""Each has a caption and rows, the first of which is the header."""


@dataclass
class Bench:
    models: Sequence[Model]
    scale: float
    full: bool
    folder: Path
    broker: str | None
    stack: ExitStack

    @property
    def model(self) -> Model:
        """The one for parts that hardly depend on the model."""
        return self.models[0]

    @cached_property
    def kafka(self) -> Broker:
        return Broker(self.broker or self.stack.enter_context(Cluster()).address)

    @cached_property
    def seconds_per_review(self) -> float:
        """The bare analyzer's CPU time, with the first model."""
        given = texts(self.model.domain, self.size(1000))
        return Bare(self.model).cpu_seconds(given) / len(given)

    @cached_property
    def analyses(self) -> list[Analysis]:
        """Real ones, for what reads the worker's results."""
        return Analyzer.load(self.model.path).analyze_batch(texts(self.model.domain, self.size(1000)))

    def size(self, usual: int, least: int = 1) -> int:
        return max(least, round(usual * self.scale))

    def file_of(self, given: Sequence[str]) -> Path:
        path = self.folder / f"{unique_name('reviews')}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in as_rows(given)))
        return path
