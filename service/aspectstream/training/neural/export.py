"""A trained network as 8-bit ONNX graphs.

A graph is written out, not traced, so that it has ONNX Runtime's fused operators and nothing else. It takes
sentences of one length, without padding.
"""

from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import msgspec
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from aspectstream.engines.neural.encoder import STAGE_COUNT, TOKENIZER, stage_file
from aspectstream.engines.neural.outputs import Layout
from aspectstream.training.neural.head import FlatHead, Head
from aspectstream.training.neural.network import Network
from aspectstream.training.neural.pretrained import HEAD_BIAS, HEAD_WEIGHT, ORIGIN, SCALES, Origin

# Without VNNI, a CPU adds pairs of products in 16 bits, which full 8-bit weights can overflow.
_LARGEST_WEIGHT = 64
_LARGEST_EMBEDDING = 127


class _Graph:
    def __init__(self, names: dict[Tensor, str]) -> None:
        """`names` are given to constants, so that training can go on from the graph."""
        self.names = names
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, output: str = "", **attributes: Any) -> str:
        domain, _, name = operator.rpartition(".")
        output = output or f"n{len(self.nodes)}"
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        self.nodes.append(helper.make_node(name, names, [output], domain=domain, **attributes))
        return output

    def constant(self, value: Tensor, name: str = "") -> str:
        name = name or self.names.get(value, f"c{len(self.constants)}")
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value.detach().numpy()), name))
        return name

    def linear(self, tokens: str, layer: nn.Linear | FlatHead) -> str:
        name, (weights, scales) = self.names[layer.weight], _quantised(layer.weight, _LARGEST_WEIGHT)
        constants = self.constant(weights.T, name), self.constant(scales[:, 0], name + SCALES)
        return self.add("com.microsoft.DynamicQuantizeMatMul", tokens, *constants, "", layer.bias)

    def sum_and_norm(self, first: str, second: str, norm: nn.LayerNorm) -> str:
        return self.add("LayerNormalization", self.add("Add", first, second), norm.weight, norm.bias, epsilon=norm.eps)

    def model(self, inputs: dict[str, TensorProto.DataType], outputs: list[str]) -> onnx.ModelProto:
        typed_inputs = [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()]
        typed_outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        body = helper.make_graph(self.nodes, "aspectstream", typed_inputs, typed_outputs, self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(body, opset_imports=operators, ir_version=8)


@torch.no_grad()
def export(network: Network, folder: Path) -> None:
    """Write the tokenizer, and a graph for the layers up to each exit, as `Encoder` reads them."""
    network.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    names: dict[Tensor, str] = {parameter: name for name, parameter in network.encoder.named_parameters()}
    layers = network.encoder.encoder.layer
    for number, (start, stop) in enumerate(pairwise([0, *network.exits])):
        head = cast(Head, network.heads[number]).flat()
        graph = _Graph(names | {head.weight: HEAD_WEIGHT, head.bias: HEAD_BIAS})
        tokens = "tokens" if start else _embed(graph, network.encoder.embeddings)
        for layer in layers[start:stop]:
            tokens = _encode(graph, tokens, layer)
        _answer(graph, tokens, head, network.layout)
        inputs = {"tokens": TensorProto.FLOAT} if start else {"ids": TensorProto.INT64}
        model = graph.model(inputs, ["doubt", "scores", "marks", tokens])
        origin = msgspec.json.encode(Origin(list(head.aspects), stop, layers[0].attention.self.attention_head_size))
        helper.set_model_props(model, {STAGE_COUNT: str(len(network.exits)), ORIGIN: origin.decode()})
        onnx.save(model, folder / stage_file(number))


def _embed(graph: _Graph, embeddings: Any) -> str:
    name = graph.names[embeddings.word_embeddings.weight]
    table, scales = _quantised(embeddings.word_embeddings.weight, _LARGEST_EMBEDDING)
    words = graph.add("Cast", graph.add("Gather", graph.constant(table, name), "ids"), to=TensorProto.FLOAT)
    words = graph.add("Mul", words, graph.add("Gather", graph.constant(scales, name + SCALES), "ids"))
    # RoBERTa counts positions from after its padding token's id.
    padding, positions = embeddings.position_embeddings.padding_idx, embeddings.position_embeddings.weight
    places = positions[0 if padding is None else padding + 1 :] + embeddings.token_type_embeddings.weight[0]
    length = graph.add("Shape", "ids", start=1)
    places = graph.add("Slice", graph.constant(places, graph.names[positions]), torch.tensor([0]), length)
    return graph.sum_and_norm(words, places, embeddings.LayerNorm)


def _encode(graph: _Graph, tokens: str, layer: Any) -> str:
    attention, merge = layer.attention.self, layer.attention.output
    projected = (graph.linear(tokens, each) for each in (attention.query, attention.key, attention.value))
    head_count = len(attention.query.weight) // attention.attention_head_size
    attended = graph.add("com.microsoft.MultiHeadAttention", *projected, num_heads=head_count)
    tokens = graph.sum_and_norm(graph.linear(attended, merge.dense), tokens, merge.LayerNorm)
    inner = graph.add("com.microsoft.Gelu", graph.linear(tokens, layer.intermediate.dense))
    return graph.sum_and_norm(graph.linear(inner, layer.output.dense), tokens, layer.output.LayerNorm)


def _answer(graph: _Graph, tokens: str, head: FlatHead, layout: Layout) -> None:
    sizes = graph.constant(torch.tensor([layout.pairs.stop, layout.pairs.stop, layout.mark_count]))
    together = graph.linear(tokens, head)
    graph.nodes.append(helper.make_node("Split", [together, sizes], ["queries", "values", "marks"], axis=2))
    weighted = graph.add("Mul", graph.add("Softmax", "queries", axis=1), "values")
    scores = graph.add("ReduceSum", weighted, torch.tensor([1]), keepdims=0, output="scores")
    # Doubt is the number of mistakes that the answer expects of itself: the sum of min(p, 1 - p) over the pairs.
    pairs = graph.add("Slice", scores, *(torch.tensor([each]) for each in (layout.pairs.start, layout.pairs.stop, 1)))
    mistakes = graph.add("Sigmoid", graph.add("Neg", graph.add("Abs", pairs)))
    graph.add("ReduceSum", mistakes, keepdims=0, output="doubt")


def _quantised(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / largest
    return (rows / scales).round().to(torch.int8), scales
