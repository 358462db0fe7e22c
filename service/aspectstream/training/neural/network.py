"""A pretrained encoder with heads for the gate, aspects, polarities and spans. Teacher and student differ in size."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from aspectstream.engines.neural.outputs import GATE, Layout
from aspectstream.errors import UserError
from aspectstream.events import POLARITIES
from aspectstream.training.neural.plan import NetworkPlan

_RARE = -2.5
"""The log-odds at which every output starts: most aspects are absent, and most tokens in no span."""


class Head(nn.Module):
    """Each score has a query that attends over the tokens, so one pass serves all aspects."""

    sharing: Tensor

    def __init__(self, width: int, aspects: Sequence[str], corpus_count: int) -> None:
        super().__init__()
        self.register_buffer("sharing", _sharing(aspects), persistent=False)
        part_count, score_count = self.sharing.shape
        self.queries = nn.Parameter(torch.randn(width, part_count) * 0.005)
        self.values = nn.Parameter(torch.randn(width, part_count) * 0.005)
        self.score_bias = nn.Parameter(torch.full((score_count,), _RARE))
        # Corpora label by different habits. Inference follows the first one's.
        self.corpus_bias = nn.Parameter(torch.zeros(corpus_count, score_count))
        self.marks = nn.Linear(width, Layout(len(aspects)).mark_count)
        nn.init.constant_(self.marks.bias, _RARE / 2)

    def forward(self, tokens: Tensor, mask: Tensor, corpus: Tensor) -> tuple[Tensor, Tensor]:
        """Log-odds for each sentence (scores) and each token (marks), as `Layout` orders them."""
        queries, values = self.summed()
        attention = (tokens @ queries).masked_fill(~mask[..., None], -1e4).softmax(dim=1)
        scores = (attention * (tokens @ values)).sum(dim=1) + self.score_bias + self.corpus_bias[corpus]
        return scores, self.marks(tokens)

    def summed(self) -> tuple[Tensor, Tensor]:
        return self.queries @ self.sharing, self.values @ self.sharing


class Network(nn.Module):
    def __init__(self, plan: NetworkPlan, aspects: Sequence[str], corpus_count: int) -> None:
        super().__init__()
        self.layout = Layout(len(aspects))
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(plan.encoder).backend_tokenizer
            self.encoder = AutoModel.from_pretrained(
                plan.encoder,
                use_safetensors=True,
                add_pooling_layer=False,
                hidden_dropout_prob=plan.dropout,
                attention_probs_dropout_prob=0.0,
            )
        except OSError as error:
            raise UserError(f"cannot load the encoder {plan.encoder}: {str(error).splitlines()[0]}") from error
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(self.encoder.config.max_position_embeddings - 2)
        layers = self.encoder.encoder.layer = self.encoder.encoder.layer[: len(plan.widths) or None]
        if plan.frozen_layers:
            self.encoder.embeddings.requires_grad_(False)
            layers[: plan.frozen_layers].requires_grad_(False)
        self.exits = sorted({*(depth for depth in plan.early_exits if depth < len(layers)), len(layers)})
        self.heads = nn.ModuleList(Head(self.encoder.config.hidden_size, aspects, corpus_count) for _ in self.exits)

    def forward(self, ids: Tensor, mask: Tensor, corpus: Tensor) -> list[tuple[Tensor, Tensor]]:
        """The scores and marks of each exit, the deepest last."""
        states = self.encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
        return [head(states[depth], mask, corpus) for depth, head in zip(self.exits, self.heads, strict=True)]


def _sharing(aspects: Sequence[str]) -> Tensor:
    """Which parts each score's weights are the sum of, so that a rare `A#B` learns from `A#C` and `D#B`."""

    def parts(aspect: str) -> list[str]:
        return [f"aspect {aspect}", *(f"name {place} {name}" for place, name in enumerate(aspect.split("#")))]

    scores = [[f"gate {answer}"] for answer in GATE]
    scores += [["presence", *parts(aspect)] for aspect in aspects]
    scores += [[each, f"pair {aspect} {each}", *parts(aspect)] for aspect in aspects for each in POLARITIES]
    names = sorted({name for score in scores for name in score})
    return torch.tensor([[float(name in score) for score in scores] for name in names])
