"""What a network starts from: a published encoder, or the graphs of a model that was trained here."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import onnx
import torch
from onnx import numpy_helper
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel

from aspectstream.engines.neural.encoder import STAGE_COUNT, TOKENIZER, stage_file
from aspectstream.errors import UserError
from aspectstream.model_folder import ModelFolder, bundled_domains
from aspectstream.training.neural.head import FlatHead
from aspectstream.training.neural.plan import NetworkPlan

ORIGIN = "origin"
"""The key of `Origin` in a graph's metadata."""
HEAD_WEIGHT, HEAD_BIAS, SCALES = "head.weight", "head.bias", ".scales"
"""Names of a graph's constants. The others are named as the encoder's parameters are."""


class Origin(msgspec.Struct):
    """What rebuilding the network takes, beside the constants."""

    aspects: list[str]
    depth: int
    attention_head_size: int


class Pretrained(NamedTuple):
    tokenizer: Tokenizer
    encoder: Any
    heads: dict[int, FlatHead]
    """By the number of layers before them."""


def model_folder(encoder: str) -> Path | None:
    """The folder of graphs that a plan's `encoder` names, if it names one."""
    if encoder in bundled_domains("neural"):
        return ModelFolder.bundled(encoder, "neural").path
    return Path(encoder) if (Path(encoder) / stage_file(0)).exists() else None


def load_pretrained(plan: NetworkPlan) -> Pretrained:
    dropout = {"hidden_dropout_prob": plan.dropout, "attention_probs_dropout_prob": 0.0}
    if folder := model_folder(plan.encoder):
        return _from_graphs(folder, dropout)
    try:
        tokenizer = AutoTokenizer.from_pretrained(plan.encoder).backend_tokenizer
        encoder = AutoModel.from_pretrained(plan.encoder, use_safetensors=True, add_pooling_layer=False, **dropout)
    except OSError as error:
        raise UserError(f"cannot load the encoder {plan.encoder}: {str(error).splitlines()[0]}") from error
    return Pretrained(tokenizer, encoder, {})


def _from_graphs(folder: Path, dropout: dict[str, Any]) -> Pretrained:
    weights: dict[str, Tensor] = {}
    heads = {}
    number, count = 0, 1
    while number < count:
        graph = onnx.load(folder / stage_file(number), load_external_data=False)
        metadata = {each.key: each.value for each in graph.metadata_props}
        if ORIGIN not in metadata:
            raise UserError(f"training cannot go on from {folder}, whose graphs do not name their weights")
        origin = msgspec.json.decode(metadata[ORIGIN], type=Origin)
        weights |= _weights(graph)
        heads[origin.depth] = FlatHead(origin.aspects, weights[HEAD_WEIGHT], weights[HEAD_BIAS])
        number, count = number + 1, int(metadata[STAGE_COUNT])

    words, width = weights["embeddings.word_embeddings.weight"].shape
    sizes: dict[str, Any] = {
        "vocab_size": words,
        "hidden_size": width,
        "num_hidden_layers": origin.depth,
        "num_attention_heads": width // origin.attention_head_size,
        "max_position_embeddings": len(weights["embeddings.position_embeddings.weight"]),
    }
    encoder = BertModel(BertConfig(**sizes, **dropout), add_pooling_layer=False)
    # The graph's positions already hold the one token type.
    weights["embeddings.token_type_embeddings.weight"] = torch.zeros(1, width)
    for name, parameter in encoder.named_parameters():
        parameter.data = weights[name]
    return Pretrained(Tokenizer.from_file(str(folder / TOKENIZER)), encoder, heads)


def _weights(graph: onnx.ModelProto) -> dict[str, Tensor]:
    weights = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.graph.initializer}
    for name in [name for name in weights if name + SCALES in weights]:
        scaled = weights[name] * weights[name + SCALES]
        # A linear layer's weights are stored by column, with a flat list of scales.
        weights[name] = scaled.T.contiguous() if weights[name + SCALES].ndim == 1 else scaled
    return weights
