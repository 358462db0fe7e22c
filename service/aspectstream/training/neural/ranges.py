"""Fixes the range of each layer's 8-bit input, so that sentences can share a call and not affect each other.

Exported graphs find those ranges anew in each call, which takes a call for each sentence: twice the time, for a narrow
layer. A sentence's own ranges hardly differ from the next one's, so little precision is lost.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from aspectstream.engines.neural.encoder import FIXED_RANGES, Encoder, Floats, stage_file

_DYNAMIC = "DynamicQuantizeMatMul"
_LEVELS = 255
_SENTENCES_CLIPPED = 0.01


def fix_ranges(folder: Path, texts: Sequence[str]) -> None:
    """Rewrite the exported graphs in `folder`, for sentences such as `texts`. A few hundred are enough."""
    encoder = Encoder(folder)
    inputs: Sequence[NDArray[np.generic]] = [np.array([encoder.tokenizer.encode(text).ids]) for text in texts]
    for path in (folder / stage_file(number) for number in range(encoder.stage_count)):
        model = onnx.load(path)
        ranges, inputs = _observe(model, inputs)
        _rewrite(model.graph, ranges)
        model.metadata_props.add(key=FIXED_RANGES, value="true")
        onnx.save(model, path)


def _observe(
    model: onnx.ModelProto, inputs: Sequence[NDArray[np.generic]]
) -> tuple[dict[str, tuple[float, float]], list[Floats]]:
    """The usual range of what each linear layer reads, and the next stage's inputs."""
    names = list(dict.fromkeys(node.input[0] for node in model.graph.node if node.op_type == _DYNAMIC))
    probe = onnx.ModelProto.FromString(model.SerializeToString())
    probe.graph.output.extend(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in names)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(probe.SerializeToString(), options, ["CPUExecutionProvider"])
    extremes, following = [], []
    for each in inputs:
        _, _, _, tokens, *read = session.run(None, {model.graph.input[0].name: each})
        extremes.append([(-values.min(initial=0), values.max(initial=0)) for values in read])
        following.append(tokens)
    reaches = np.quantile(extremes, 1 - _SENTENCES_CLIPPED, axis=0).tolist()
    return {name: (-below, above) for name, (below, above) in zip(names, reaches, strict=True)}, following


def _rewrite(graph: onnx.GraphProto, ranges: dict[str, tuple[float, float]]) -> None:
    def constant(name: str, value: NDArray[np.generic]) -> str:
        graph.initializer.append(numpy_helper.from_array(value, name))
        return name

    axis, last = constant("second_axis", np.array(1)), constant("last", np.array(-1))
    nodes = []
    for node in graph.node:
        values = node.input[0]
        if node.op_type == _DYNAMIC:
            _, weights, scales, _, bias = node.input
            levels, step, zero = (f"{values}.{part}" for part in ("levels", "step", "zero"))
            if values in ranges:
                least, most = ranges.pop(values)
                constant(step, np.array((most - least) / _LEVELS, np.float32))
                constant(zero, np.array(round(-least / (most - least) * _LEVELS), np.uint8))
                nodes.append(helper.make_node("QuantizeLinear", [values, step, zero], [levels]))
            inputs = [levels, weights, step, scales, zero, "", bias]
            nodes.append(helper.make_node("MatMulIntegerToFloat", inputs, node.output, domain=node.domain))
        elif node.op_type == "ReduceSum":
            # It adds in an order that depends on the number of sentences, and so rounds differently.
            nodes.append(helper.make_node("CumSum", [values, axis], [f"{values}.sums"]))
            nodes.append(helper.make_node("Gather", [f"{values}.sums", last], node.output, axis=1))
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    constants = [each for each in graph.initializer if each.name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, constants))
