"""Whether one worker's memory stays flat with every domain loaded, on a backlog that is there before it starts."""

import random
import re
import string
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.models import Model, long_texts, texts
from benchmarks.speed.processes import megabytes
from benchmarks.speed.stream import Stream

REAL, LONGEST, NOVEL = "Real reviews", "At the size limit", "Ever new words and entities"
SHARES = (0.1, 0.5, 1)


def records(bench: Bench, stream: Stream, load: str, domain: str) -> Iterator[dict[str, Any]]:
    letters = random.Random(domain)

    def new_word() -> str:
        return "".join(letters.choices(string.ascii_lowercase, k=9))

    longest, usual = map(bench.size, (25, 5000) if bench.full else (6, 700))
    for text in long_texts(domain, longest) if load == LONGEST else texts(domain, usual):
        if load == NOVEL:
            novel = re.sub(r"(?=[.,!])", lambda _: f" {new_word()}", text)
            yield stream.record(novel, domain=domain, entity=new_word())
        else:
            yield stream.record(text, domain=domain)


def row(bench: Bench, models: Sequence[Model], load: str) -> list[str]:
    with Stream(bench.kafka, bench.folder) as stream:
        in_turn = zip(*(records(bench, stream, load, model.domain) for model in models), strict=True)
        stream.produce(backlog := list(chain.from_iterable(in_turn)))
        flags = [flag for model in models for flag in model.flags]
        worker, sizes = stream.serve(*flags, "--domain", models[0].domain), []
        for share in SHARES:
            stream.wait_for(share * len(backlog))
            sizes.append(megabytes(worker.process.pid, "VmRSS"))
        figures = [len(models), len(backlog), worker.metric("dead_letters_total"), *sizes]
        return [models[0].engine, load, *(f"{each:,.0f}" for each in (*figures, megabytes(worker.process.pid)))]


def tables(bench: Bench) -> Tables:
    rows = [["Engine", "Load", "Domains", "Reviews", "Dead letters", "After a tenth", "Half", "All", "Peak"]]
    for engine in dict.fromkeys(model.engine for model in bench.models):
        models = [model for model in bench.models if model.engine == engine]
        loads = (REAL, LONGEST, NOVEL) if bench.full or engine == bench.model.engine else (REAL,)
        rows += [row(bench, models, load) for load in loads]
    yield "A worker's memory in MB, with its domains' reviews mixed.", rows
