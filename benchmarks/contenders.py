"""Analyzers and their peers, each loaded in a process of its own and timed on one core."""

import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.speed.processes import megabytes

_MOST_ROUNDS = 5
# A turn is at least one whole batch of the analyzer's.
_FEWEST_IN_A_TURN = 128


@dataclass
class Result:
    start_seconds: float
    cpu_seconds: float = 0
    megabytes: float = 0
    pair_f1: float | None = None


class Contender(NamedTuple):
    run: Callable[[Sequence[str]], Any]
    pair_f1: Callable[[Path], float | None]


def analyzer(model: str, engine: str | None = None) -> Contender:
    from aspectstream import Analyzer

    loaded = Analyzer.load(model, engine=engine)

    def pair_f1(corpus: Path) -> float | None:
        from aspectstream.evaluation.report import evaluate
        from aspectstream.files.labelled import read_labelled

        return evaluate(loaded, read_labelled(corpus)).pair_f1

    return Contender(lambda texts: sum(1 for _ in loaded.analyze_many(texts)), pair_f1)


def spacy_small() -> Contender:
    import spacy

    pipeline = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler"])
    # Of the batch sizes from 8 to 256, the small ones are its quickest.
    return Contender(lambda texts: sum(1 for _ in pipeline.pipe(texts, batch_size=16)), lambda _: None)


def setfit(folder: str) -> Contender:
    from aspectstream.text.sentences import split_sentences
    from benchmarks.setfit_peer import SetFitPeer

    peer = SetFitPeer(Path(folder))
    return Contender(
        lambda texts: peer.pairs([each.text for text in texts for each in split_sentences(text, "text")]), peer.pair_f1
    )


def serve(connection: Connection, loader: str, *arguments: str) -> None:
    """Answers a list of texts with the CPU-seconds that it took, and a corpus with peak megabytes and pair F1."""
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    contender: Contender = getattr(sys.modules[__name__], loader)(*arguments)
    contender.run(["The soup was fine."])
    connection.send(None)
    while isinstance(request := connection.recv(), list):
        started = time.process_time()
        contender.run(request)
        connection.send(time.process_time() - started)
    connection.send((megabytes(os.getpid()), request and contender.pair_f1(request)))


def measure(
    contenders: dict[str, tuple[str, ...]], texts: list[str], warm_up: list[str], corpus: Path | None = None
) -> dict[str, Result]:
    """The contenders take turns over parts of the reviews, so that a change in the machine's speed hits them all."""
    context = multiprocessing.get_context("spawn")
    connections, results = {}, {}
    for name, loader in contenders.items():
        connections[name], theirs = context.Pipe()
        started = time.perf_counter()
        context.Process(target=serve, args=(theirs, *loader), daemon=True).start()
        theirs.close()
        connections[name].recv()
        results[name] = Result(time.perf_counter() - started)
        connections[name].send(warm_up)
        connections[name].recv()
    rounds = max(1, min(_MOST_ROUNDS, len(texts) // _FEWEST_IN_A_TURN))
    for part in range(rounds):
        for name, connection in connections.items():
            connection.send(texts[part::rounds])
            results[name].cpu_seconds += connection.recv()
    for name, connection in connections.items():
        connection.send(corpus)
        results[name].megabytes, results[name].pair_f1 = connection.recv()
    return results
