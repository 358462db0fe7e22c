"""What `benchmarks.engines` compares. Each is loaded in a process of its own, on one core."""

import os
import resource
import sys
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple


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
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    contender: Contender = getattr(sys.modules[__name__], loader)(*arguments)
    contender.run(["The soup was fine."])
    connection.send(None)
    while isinstance(request := connection.recv(), list):
        started = time.process_time()
        contender.run(request)
        connection.send(time.process_time() - started)
    connection.send((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, contender.pair_f1(request)))
