"""Gradient descent over a fixed list of batches, which resumes from its checkpoint."""

import logging
import math
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from aspectstream.training.neural.examples import Example
from aspectstream.training.neural.loss import backpropagate
from aspectstream.training.neural.narrowing import narrow
from aspectstream.training.neural.network import Network
from aspectstream.training.neural.plan import NetworkPlan

log = logging.getLogger(__name__)

_HEAD_RATE = 7e-4
_WARM_UP = 0.05
_CHECKPOINT_SECONDS = 180
# How far into training each cut comes, and the share of the excess that it spares. Small cuts heal better than one.
_CUTS = {0.03: 0.55, 0.07: 0.45, 0.11: 0.35, 0.15: 0.0}
_BATCHES_TO_CUT_BY = 20


def fit(network: Network, batches: Sequence[Sequence[Example]], plan: NetworkPlan, checkpoint: Path) -> None:
    """Train at a rate that rises and then falls to zero. With a finished checkpoint, this only loads it."""
    learning = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    encoder = [weights for name, weights in learning.items() if name.startswith("encoder.")]
    heads = [weights for name, weights in learning.items() if not name.startswith("encoder.")]
    optimizer = torch.optim.AdamW([{"params": encoder}, {"params": heads}], betas=(0.9, 0.98), fused=True)
    done = _restore(checkpoint, learning, optimizer) if checkpoint.exists() else 0
    cuts = {math.ceil(progress * len(batches)): spared for progress, spared in _CUTS.items()}

    network.train()
    saved_at, losses = time.monotonic(), []
    for step in range(done + 1, len(batches) + 1):
        progress = step / (len(batches) + 1)
        for group, peak in zip(optimizer.param_groups, (plan.rate, _HEAD_RATE), strict=True):
            group["lr"] = peak * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        # Seeded by step, so that a resumed run ends with the weights of an unbroken one.
        torch.manual_seed(step)
        if step in cuts:
            narrow(network, plan, batches[step - 1 :][:_BATCHES_TO_CUT_BY], cuts[step])
            _forget_resized(optimizer)
        losses.append(backpropagate(network, batches[step - 1]))
        torch.nn.utils.clip_grad_norm_(learning.values(), 5.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            log.info(
                "%s: step %d of %d, loss %.3f", checkpoint.parent.name, step, len(batches), sum(losses) / len(losses)
            )
            losses.clear()
        if step == len(batches) or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
            _save(checkpoint, step, learning, optimizer)
            saved_at = time.monotonic()
    network.eval()


def _forget_resized(optimizer: torch.optim.Optimizer) -> None:
    for weights, moments in optimizer.state.items():
        if moments and moments["exp_avg"].shape != weights.shape:
            moments.clear()


def _save(path: Path, step: int, learning: dict[str, torch.nn.Parameter], optimizer: torch.optim.Optimizer) -> None:
    tensors = {"step": torch.tensor(step)}
    for name, weights in learning.items():
        tensors[name] = weights.detach()
        tensors |= {f"{name}/{moment}": value for moment, value in optimizer.state[weights].items()}
    partial = path.with_suffix(".partial")
    save_file(tensors, partial)
    partial.replace(path)


def _restore(path: Path, learning: dict[str, torch.nn.Parameter], optimizer: torch.optim.Optimizer) -> int:
    tensors = load_file(path)
    step = int(tensors.pop("step"))
    for key, value in tensors.items():
        name, _, moment = key.partition("/")
        if moment:
            optimizer.state[learning[name]][moment] = value.clone()
        else:
            learning[name].data = value.clone()
    return step
