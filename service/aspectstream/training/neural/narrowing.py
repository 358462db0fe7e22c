"""Narrower feed-forward layers that still do most of what the pretrained ones did."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from aspectstream.training.neural.batches import tokenized
from aspectstream.training.neural.network import Network

_RIDGE = 1e-2


@torch.no_grad()
def narrow(network: Network, widths: Sequence[int], sample: Sequence[str]) -> None:
    """Keep the neurons that vary a layer's output most on `sample`, and refit them to stand in for the others."""
    if not widths:
        return
    ordered = sorted(sample, key=len)
    batches = [tokenized(network, ordered[start : start + 64]) for start in range(0, len(ordered), 64)]
    layers = network.encoder.encoder.layer
    activations: list[list[Tensor]] = [[] for _ in layers]
    hooks = [
        layer.intermediate.register_forward_hook(lambda _, __, output, seen=seen: seen.append(output))
        for layer, seen in zip(layers, activations, strict=True)
    ]
    network.eval()
    for batch in batches:
        network.encoder(input_ids=batch.ids, attention_mask=batch.mask)
    for layer, width, seen, hook in zip(layers, widths, activations, hooks, strict=False):
        hook.remove()
        tokens = torch.cat([output[batch.mask] for output, batch in zip(seen, batches, strict=True)])
        _narrow(layer.intermediate.dense, layer.output.dense, tokens, width)


def _narrow(widening: nn.Linear, merging: nn.Linear, activations: Tensor, width: int) -> None:
    mean, covariance = activations.mean(dim=0), activations.T.cov()
    kept = (covariance.diagonal().sqrt() * merging.weight.norm(dim=0)).argsort(descending=True)[:width]
    # Ridge regression of all neurons on the kept ones, drawn toward "each stands for itself".
    prior = torch.eye(len(mean)) * _RIDGE * covariance.diagonal().mean()
    stand_in = torch.linalg.solve((covariance + prior)[kept][:, kept], (covariance + prior)[kept])
    weight = merging.weight @ stand_in.T
    merging.bias = nn.Parameter(merging.bias + merging.weight @ mean - weight @ mean[kept])
    merging.weight = nn.Parameter(weight.contiguous())
    widening.weight, widening.bias = nn.Parameter(widening.weight[kept]), nn.Parameter(widening.bias[kept])
