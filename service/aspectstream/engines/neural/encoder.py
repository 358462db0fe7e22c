"""The ONNX graphs of a model folder. Each stage runs a few more layers, and answers."""

from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

TOKENIZER = "tokenizer.json"
STAGE_COUNT = "stages"
"""A key in each graph's metadata."""

Floats = NDArray[np.float32]


class Answer(NamedTuple):
    doubt: Floats
    """One number: how many mistakes the scores expect of themselves."""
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

        self._first = session(0)
        self.stage_count = int(self._first.get_modelmeta().custom_metadata_map[STAGE_COUNT])
        self._later = [session(number) for number in range(1, self.stage_count)]

    def answers(self, ids: list[list[int]], most_doubt: Sequence[float] = ()) -> list[Answer]:
        """For sentences of one length, each stage's answer up to the first with less doubt than its `most_doubt`.

        Activations are quantised with one scale for the whole call, so a result that must not depend on its
        neighbours needs a call of its own.
        """
        answers = [Answer(*self._first.run(None, {"ids": np.array(ids, np.int64)}))]
        for stage, limit in zip(self._later, chain(most_doubt, repeat(0)), strict=False):
            if float(answers[-1].doubt) < limit:
                break
            answers.append(Answer(*stage.run(None, {"tokens": answers[-1].tokens})))
        return answers
