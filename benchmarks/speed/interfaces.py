"""Each interface beside the bare analyzer: on one short review, on many real ones, and at the size limit."""

import time
from collections.abc import Callable, Sequence
from statistics import median

from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.endpoint import endpoint
from benchmarks.speed.models import LIMIT, SHORT, Bare, Model, cpu_seconds_of, long_texts, texts, warm_up
from benchmarks.speed.processes import run
from benchmarks.speed.stream import Stream

INTERFACES = ["Python", "analyze, JSON Lines", "analyze, CSV", "HTTP", "Stream"]
_ROUNDS = 2

CpuSeconds = Callable[[Sequence[str]], float]


def command_lines(bench: Bench, model: Model) -> list[CpuSeconds]:
    """For each format, what reviews add to a run that only warms up."""

    def seconds(format: str, given: Sequence[str]) -> float:
        file = bench.file_of([*warm_up(model.domain), *given])
        return run("analyze", file, "--format", format, *model.flags).cpu_seconds

    start = min(seconds("jsonl", []), seconds("csv", []))
    return [lambda given: seconds("jsonl", given) - start, lambda given: seconds("csv", given) - start]


def against_the_first(contenders: Sequence[CpuSeconds], given: Sequence[str], rounds: int) -> list[str]:
    """They take turns over parts of the reviews, so that a change in the machine's speed touches them all."""
    turns = [[seconds(given[start::rounds]) for seconds in contenders] for start in range(min(rounds, len(given)))]
    bare, *others = map(sum, zip(*turns, strict=True))
    return [f"{len(given):,}", f"{1000 * bare / len(given):.1f}", *(f"{each / bare:.2f}" for each in others)]


def median_seconds(call: Callable[[], object], repeats: int) -> float:
    def seconds() -> float:
        started = time.perf_counter()
        call()
        return time.perf_counter() - started

    return median(seconds() for _ in range(repeats))


def rows_of(bench: Bench, model: Model) -> tuple[list[str], list[str], list[str]]:
    large, repeats = bench.full or model == bench.model, bench.size(30)
    python = Bare(model).analyzer
    with Stream(bench.kafka, bench.folder) as stream, endpoint(bench, model) as web:
        worker = stream.serve(*model.flags)
        stream.work_off(warm_up(model.domain))
        web.cpu_seconds(warm_up(model.domain))
        waits = [
            median_seconds(lambda: python.analyze(SHORT), repeats),
            run("analyze", "--text", SHORT, *model.flags).seconds,
            median_seconds(lambda: web.post({"text": SHORT}), repeats),
            median(stream.latencies([SHORT] * repeats, rate=20)),
        ]
        contenders: list[CpuSeconds] = [
            Bare(model).cpu_seconds,
            lambda given: cpu_seconds_of(python.analyze_many(given)),
            *command_lines(bench, model),
            web.cpu_seconds,
            lambda given: stream.cpu_seconds(worker, given),
        ]
        many = texts(model.domain, bench.size(10_000 if large else 400))
        longest = long_texts(model.domain, bench.size(10 if large else 3))
        return (
            [model.name, *(f"{1000 * each:,.1f}" for each in waits)],
            [model.name, *against_the_first(contenders, many, _ROUNDS if large else 1)],
            [model.name, *against_the_first(contenders, longest, 1)],
        )


def tables(bench: Bench) -> Tables:
    short, many, longest = zip(*(rows_of(bench, model) for model in bench.models), strict=True)
    caption = "One short review: milliseconds until its answer. `analyze --text` is a new process."
    yield caption, [["Model", "Python", "analyze --text", "HTTP", "Stream"], *short]
    header = ["Model", "Reviews", "Bare, CPU ms a review", *INTERFACES]
    yield "Real reviews: CPU time as a multiple of the bare analyzer's, start-up aside.", [header, *many]
    yield f"The same for reviews of {LIMIT:,} characters.", [header, *longest]
