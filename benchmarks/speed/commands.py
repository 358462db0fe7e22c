"""The other commands, at one size and at ten times that, beside analyzing the same text."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.own_domain import clothing, save_as_csv
from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.models import Bare, texts
from benchmarks.speed.processes import Usage, run


def row(bench: Bench, name: str, unit: str, given: Sequence[str], command: Callable[[int], Usage]) -> list[str]:
    small, large = command(len(given) // 10), command(len(given))
    ratios = (large.cpu_seconds / each for each in (Bare(bench.model).cpu_seconds(given), small.cpu_seconds))
    size = f"{len(given):,} {unit}"
    return [name, size, f"{large.seconds:.1f}", *(f"{each:.2f}" for each in ratios), f"{large.megabytes:.0f}"]


def tables(bench: Bench) -> Tables:
    labelled = random.Random(0).sample(clothing("Train"), min(4000, bench.size(2000, least=500)))
    sentences, reviews = [each.text for each in labelled], texts(bench.model.domain, bench.size(2000, least=20))

    def labels(count: int) -> Path:
        save_as_csv(labelled[:count], path := bench.folder / f"labels-{count}.csv")
        return path

    def train(engine: str) -> Callable[[int], Usage]:
        return lambda n: run("train", labels(n), "--engine", engine, "--output", bench.folder / f"{engine}-{n}")

    def evaluate(count: int) -> Usage:
        return run("evaluate", labels(count), "--model", bench.folder / f"classic-{len(labelled)}")

    def suggest(count: int) -> Usage:
        return run("ontology", "suggest", bench.file_of(reviews[:count]), *bench.model.flags)

    def send(count: int) -> Usage:
        topic = bench.kafka.create_topic()
        return run("send", bench.file_of(reviews[:count]), "--broker", bench.kafka.address, "--input-topic", topic)

    engines = ["classic", "neural"] if bench.full else ["classic"]
    rows = [
        ["Command", "Input", "Seconds", "CPU against bare", "Against a tenth of the input", "Peak MB"],
        *(row(bench, f"train, {engine}", "sentences", sentences, train(engine)) for engine in engines),
        row(bench, "evaluate, classic", "sentences", sentences, evaluate),
        row(bench, "ontology suggest", "reviews", reviews, suggest),
        row(bench, "send", "reviews", reviews, send),
    ]
    yield "Other commands, start-up included. The labelled sentences are MEMD's on clothing.", rows
