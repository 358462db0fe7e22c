"""Fewer attention heads and feed-forward neurons, which still do most of what all of them did.

The method is Hassibi and Stork's Optimal Brain Surgeon for whole inputs of a layer. With A the covariance of those
inputs and G that of the loss's gradient at its outputs, dropping the inputs `b` and refitting the weights W of the
others costs trace(W_b' G W_b inverse(inverse(A)_bb)).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn

from aspectstream.training.neural.examples import Example
from aspectstream.training.neural.loss import backpropagate
from aspectstream.training.neural.network import Network
from aspectstream.training.neural.plan import NetworkPlan

_RIDGE = 1e-2


@dataclass
class _Block:
    """Units of `size` numbers each, which `sources` compute and `merging` reads."""

    sources: list[nn.Linear]
    merging: nn.Linear
    size: int
    keep: int
    inputs: list[Tensor] = field(default_factory=list)
    gradients: list[Tensor] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.merging.weight.shape[1] // self.size

    def watch(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        self.inputs.append(inputs[0].detach().flatten(end_dim=1))
        output.register_hook(lambda gradient: self.gradients.append(gradient.flatten(end_dim=1)))


def narrow(network: Network, plan: NetworkPlan, sample: Sequence[Sequence[Example]], spared: float = 0) -> None:
    """Cut each layer toward the plan's sizes, sparing a share of the excess for a later cut."""
    blocks = [block for block in _blocks(network, plan) if block.count > block.keep]
    if not blocks:
        return
    hooks = [block.merging.register_forward_hook(block.watch) for block in blocks]
    for batch in sample:
        backpropagate(network, batch)
    network.zero_grad()
    for block, hook in zip(blocks, hooks, strict=True):
        hook.remove()
        _cut(block, block.keep + int(spared * (block.count - block.keep)))


def _blocks(network: Network, plan: NetworkPlan) -> Iterator[_Block]:
    layers = network.encoder.encoder.layer
    for layer, width in zip(layers[plan.frozen_layers :], plan.widths[plan.frozen_layers :], strict=False):
        yield _Block([layer.intermediate.dense], layer.output.dense, 1, width)
    for layer, heads in zip(layers[plan.frozen_layers :], plan.heads[plan.frozen_layers :], strict=False):
        own = layer.attention.self
        yield _Block([own.query, own.key, own.value], layer.attention.output.dense, own.attention_head_size, heads)


@torch.no_grad()
def _cut(block: _Block, keep: int) -> None:
    inputs, gradients = torch.cat(block.inputs), torch.cat(block.gradients)
    # A token counts by its effect on the loss, and so padding not at all.
    shares = gradients.norm(dim=1) / gradients.norm(dim=1).sum()
    mean = shares @ inputs
    covariance = _ridged((inputs - mean).T @ ((inputs - mean) * shares[:, None]))
    sensitivity = torch.linalg.cholesky(_ridged(gradients.T @ gradients))
    kept = _most_needed(sensitivity.T @ block.merging.weight.double(), covariance.inverse(), block.size, keep)

    weight = block.merging.weight @ torch.linalg.solve(covariance[kept][:, kept], covariance[kept]).T.float()
    block.merging.bias.add_(block.merging.weight @ mean - weight @ mean[kept])
    block.merging.weight.data = weight.contiguous()
    for source in block.sources:
        source.weight.data, source.bias.data = source.weight[kept], source.bias[kept]


def _most_needed(weights: Tensor, precision: Tensor, size: int, keep: int) -> Tensor:
    """The inputs that remain after dropping, one at a time, the unit that the others replace best."""
    units = torch.arange(len(precision)).reshape(-1, size)
    while len(units) > keep:
        own = precision[units[:, :, None], units[:, None, :]].inverse()
        columns = weights.T[units]
        cheapest = int((columns * (own @ columns)).sum(dim=(1, 2)).argmin())
        stand_ins = own[cheapest] @ precision[units[cheapest]]
        weights.addmm_(weights[:, units[cheapest]], stand_ins, alpha=-1)
        precision.addmm_(precision[:, units[cheapest]], stand_ins, alpha=-1)
        units = torch.cat([units[:cheapest], units[cheapest + 1 :]])
    return units.flatten()


def _ridged(matrix: Tensor) -> Tensor:
    return matrix.double() + torch.eye(len(matrix)) * _RIDGE * matrix.diagonal().mean()
