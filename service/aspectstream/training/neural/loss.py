"""Cross-entropy of every head against an example's probabilities."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss

from aspectstream.engines.neural.outputs import Layout
from aspectstream.training.neural.batches import Tokens, tokenized
from aspectstream.training.neural.examples import Example
from aspectstream.training.neural.network import Network

_GATE_WEIGHT = 0.3
_SPAN_WEIGHT = 0.15
_EARLY_EXIT_WEIGHT = 0.35
# An aspect may be handed in although the network would not find it, so absent ones teach a little polarity too.
_ABSENT_POLARITY_WEIGHT = 0.01


def backpropagate(network: Network, batch: Sequence[Example]) -> float:
    """Add the gradient of the batch's loss to the network's weights, and give that loss."""
    tokens = tokenized(network, [example.text for example in batch])
    exits = network(tokens.ids, tokens.mask, torch.tensor([example.corpus for example in batch]))
    scores, marks = (torch.stack(each) for each in zip(*exits, strict=True))
    of_scores, of_spans = _of_scores(network.layout, batch, scores), _of_spans(network.layout, batch, tokens, marks)
    by_exit = (of_scores + _SPAN_WEIGHT * of_spans) / len(batch)
    loss = by_exit[-1] + _EARLY_EXIT_WEIGHT * by_exit[:-1].sum()
    loss.backward()
    return loss.item()


def _of_scores(layout: Layout, batch: Sequence[Example], scores: Tensor) -> Tensor:
    gate, presence, pairs, polarity = (
        torch.from_numpy(np.stack([getattr(example, head) for example in batch]))
        for head in ("gate", "presence", "pairs", "polarity")
    )
    pair_scores = scores[..., layout.pairs].reshape(-1, *pairs.shape)
    polarity_weight = presence[..., None] + _ABSENT_POLARITY_WEIGHT
    return (
        _by_exit(_binary(scores[..., layout.presence], presence))
        + _by_exit(_binary(pair_scores, pairs))
        - _by_exit(polarity_weight * polarity * pair_scores.log_softmax(dim=-1))
        - _by_exit(_GATE_WEIGHT * gate * scores[..., layout.gate].log_softmax(dim=-1))
    )


def _of_spans(layout: Layout, batch: Sequence[Example], tokens: Tokens, marks: Tensor) -> Tensor:
    spans = [(row, key, truth) for row, example in enumerate(batch) for key, truth in example.spans.items()]
    wanted = np.zeros((len(spans), tokens.ids.shape[1]), np.float32)
    for index, (row, _, truth) in enumerate(spans):
        wanted[index, 1 : 1 + len(tokens.last_characters[row])] = truth[tokens.last_characters[row]]
    rows = torch.tensor([row for row, _, _ in spans], dtype=torch.long)
    columns = torch.tensor([layout.mark_columns(*key) for _, key, _ in spans], dtype=torch.long).reshape(-1, 2)
    found = marks.transpose(2, 3)[:, rows[:, None], columns].sum(dim=2)
    return _by_exit(_binary(found, torch.from_numpy(wanted)) * tokens.mask[rows])


def _binary(log_odds: Tensor, wanted: Tensor) -> Tensor:
    return binary_loss(log_odds, wanted.expand_as(log_odds), reduction="none")


def _by_exit(losses: Tensor) -> Tensor:
    return losses.flatten(start_dim=1).sum(dim=1)
