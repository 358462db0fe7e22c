"""From a sentence's tokens to the gate, aspects, polarities and spans."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from aspectstream.engines.neural.outputs import GATE, SPAN_KINDS, Layout
from aspectstream.events import POLARITIES

_RARE = -2.5
"""The log-odds at which every output starts: most aspects are absent, and most tokens in no span."""


class FlatHead(NamedTuple):
    """A head as a graph keeps it: one linear layer whose outputs are the queries, then the values, then the marks."""

    aspects: Sequence[str]
    weight: Tensor
    bias: Tensor


class Head(nn.Module):
    """Each score has a query that attends over the tokens, so one pass serves all aspects."""

    sharing: Tensor

    def __init__(self, width: int, aspects: Sequence[str], corpus_count: int) -> None:
        super().__init__()
        self.aspects = aspects
        self.parts, sharing = _sharing(aspects)
        self.register_buffer("sharing", sharing, persistent=False)
        part_count, score_count = sharing.shape
        self.queries = nn.Parameter(torch.randn(width, part_count) * 0.005)
        self.values = nn.Parameter(torch.randn(width, part_count) * 0.005)
        self.score_bias = nn.Parameter(torch.full((score_count,), _RARE))
        # Corpora label by different habits. Inference follows the first one's.
        self.corpus_bias = nn.Parameter(torch.zeros(corpus_count, score_count))
        self.marks = nn.Linear(width, Layout(len(aspects)).mark_count)
        nn.init.constant_(self.marks.bias, _RARE / 2)

    def forward(self, tokens: Tensor, mask: Tensor, corpus: Tensor) -> tuple[Tensor, Tensor]:
        """Log-odds for each sentence (scores) and each token (marks), as `Layout` orders them."""
        attention = (tokens @ (self.queries @ self.sharing)).masked_fill(~mask[..., None], -1e4).softmax(dim=1)
        pooled = (attention * (tokens @ (self.values @ self.sharing))).sum(dim=1)
        return pooled + self.score_bias + self.corpus_bias[corpus], self.marks(tokens)

    def flat(self) -> FlatHead:
        # Attention sums to one, so a score's bias may be added to each token's value.
        bias = self.score_bias + self.corpus_bias[0]
        weight = torch.cat([(self.queries @ self.sharing).T, (self.values @ self.sharing).T, self.marks.weight])
        return FlatHead(self.aspects, weight, torch.cat([torch.zeros_like(bias), bias, self.marks.bias]))

    @torch.no_grad()
    def inherit(self, other: FlatHead) -> None:
        """Take over what another model knows of the gate, the polarities, and aspects with the same words."""
        parts, sharing = _sharing(other.aspects)
        sizes = [sharing.shape[1], sharing.shape[1], Layout(len(other.aspects)).mark_count]
        queries, values, mark_weight = other.weight.split(sizes)
        _, score_bias, mark_bias = other.bias.split(sizes)
        own, theirs = _in_both(self.parts, parts)
        self.queries[:, own] = (queries.T @ sharing.pinverse())[:, theirs]
        self.values[:, own] = (values.T @ sharing.pinverse())[:, theirs]
        own, theirs = _in_both(_score_parts(self.aspects), _score_parts(other.aspects))
        self.score_bias[own] = score_bias[theirs]

        own, theirs = _in_both([*self.aspects, *POLARITIES], [*other.aspects, *POLARITIES])
        for marks, known in ((self.marks.weight, mark_weight), (self.marks.bias, mark_bias)):
            for kind, known_kind in zip(marks.chunk(len(SPAN_KINDS)), known.chunk(len(SPAN_KINDS)), strict=True):
                # A new aspect starts by marking what any aspect would.
                kind[:] = known_kind[: len(other.aspects)].mean(dim=0)
                kind[own] = known_kind[theirs]


def _in_both(own: Sequence[object], theirs: Sequence[object]) -> tuple[list[int], list[int]]:
    places = [place for place, name in enumerate(own) if name in theirs]
    return places, [theirs.index(own[place]) for place in places]


def _score_parts(aspects: Sequence[str]) -> list[list[str]]:
    """The parts that each score's weights are the sum of, so that a rare `A#B` learns from `A#C` and `D#B`."""

    def parts(aspect: str) -> list[str]:
        return [f"aspect {aspect}", *(f"name {place} {name}" for place, name in enumerate(aspect.split("#")))]

    scores = [[f"gate {answer}"] for answer in GATE]
    scores += [["presence", *parts(aspect)] for aspect in aspects]
    return scores + [[each, f"pair {aspect} {each}", *parts(aspect)] for aspect in aspects for each in POLARITIES]


def _sharing(aspects: Sequence[str]) -> tuple[list[str], Tensor]:
    scores = _score_parts(aspects)
    parts = sorted({part for score in scores for part in score})
    return parts, torch.tensor([[float(part in score) for score in scores] for part in parts])
