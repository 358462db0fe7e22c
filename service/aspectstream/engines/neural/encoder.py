"""The ONNX graphs of a model folder. Each stage runs a few more layers, and answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

TOKENIZER = "tokenizer.json"
STAGE_COUNT = "stages"
FIXED_RANGES = "fixed_ranges"
"""Keys in each graph's metadata."""

Floats = NDArray[np.float32]


class Answer(NamedTuple):
    doubt: Floats
    """How many mistakes the scores expect of themselves."""
    scores: Floats
    marks: Floats
    tokens: Floats
    """What the next stage starts from."""


def stage_file(number: int) -> str:
    return f"stage-{number}.onnx"


class Encoder:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # A plan is kept for each length of input, and the graphs are already as they should run.
        options.enable_mem_pattern = False
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL

        def session(number: int) -> onnxruntime.InferenceSession:
            return onnxruntime.InferenceSession(folder / stage_file(number), options, ["CPUExecutionProvider"])

        first = session(0)
        metadata = first.get_modelmeta().custom_metadata_map
        self.stage_count = int(metadata[STAGE_COUNT])
        self.keeps_sentences_apart = FIXED_RANGES in metadata
        """Other graphs quantise by the range of a whole call, so its sentences change each other's answers a little."""
        self._stages = [first, *map(session, range(1, self.stage_count))]

    def answers(self, ids: list[list[int]]) -> list[Answer]:
        """Every stage's answer, for sentences of one length."""
        answers = []
        feed: dict[str, NDArray[np.generic]] = {"ids": np.array(ids, np.int64)}
        for stage in self._stages:
            answers.append(Answer(*stage.run(None, feed)))
            feed = {"tokens": answers[-1].tokens}
        return answers

    def sure_answers(self, ids: list[list[int]], most_doubt: Sequence[float]) -> list[tuple[list[float], Floats]]:
        """Each sentence's scores and marks, from the first stage at which it has less doubt than `most_doubt`.

        The sentences have one length, and there may be several only if the graphs keep them apart.
        """
        answers = {}
        waiting, feed = list(range(len(ids))), {"ids": np.array(ids, np.int64)}
        for number, stage in enumerate(self._stages):
            doubts, scores, marks, tokens = stage.run(None, feed)
            limit = most_doubt[number] if number < len(most_doubt) else 0
            unsure = []
            for row, doubt in enumerate(doubts.ravel().tolist()):
                if doubt < limit or stage is self._stages[-1]:
                    answers[waiting[row]] = scores[row].tolist(), marks[row]
                else:
                    unsure.append(row)
            if not unsure:
                break
            if len(unsure) < len(waiting):
                waiting, tokens = [waiting[row] for row in unsure], tokens.take(unsure, axis=0)
            feed = {"tokens": tokens}
        return [answers[place] for place in range(len(ids))]
