"""Examples in the order of training, and as tokens."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from aspectstream.training.neural.examples import Example
from aspectstream.training.neural.network import Network

_BATCHES_SORTED_TOGETHER = 40

Timed = tuple[float, Example]
"""An example, and when it is due, from 0 at the start of training to 1 at its end."""


def spread(examples: Sequence[Example], passes: float, rng: random.Random, lateness: float = 1) -> list[Timed]:
    """Spread passes over the whole of training; above 1, `lateness` crowds them toward its end."""
    times = (((done + rng.random()) / passes, each) for done in range(math.ceil(passes)) for each in examples)
    return [(time ** (1 / lateness), example) for time, example in times if time < 1]


def in_batches(timed: list[Timed], network: Network, size: int, rng: random.Random) -> list[list[Example]]:
    """Batches of examples that are close in time and in length, since padding costs as much as words."""
    ordered = [example for _, example in sorted(timed, key=lambda each: each[0])]
    batches = []
    for start in range(0, len(ordered), size * _BATCHES_SORTED_TOGETHER):
        pool = ordered[start : start + size * _BATCHES_SORTED_TOGETHER]
        lengths = [len(each) for each in network.tokenizer.encode_batch_fast([example.text for example in pool])]
        pool = [pool[index] for index in np.argsort(lengths, kind="stable")]
        cut = [pool[first : first + size] for first in range(0, len(pool), size)]
        batches += rng.sample(cut, len(cut))
    return batches


class Tokens(NamedTuple):
    ids: Tensor
    mask: Tensor
    last_characters: list[list[int]]
    """Of each token but the special first and last."""


def tokenized(network: Network, texts: Sequence[str]) -> Tokens:
    encodings = network.tokenizer.encode_batch(texts)
    ids = torch.full((len(texts), max(map(len, encodings))), network.encoder.config.pad_token_id)
    mask = torch.zeros_like(ids, dtype=torch.bool)
    for row, encoding in enumerate(encodings):
        ids[row, : len(encoding)] = torch.tensor(encoding.ids)
        mask[row, : len(encoding)] = True
    return Tokens(ids, mask, [[end - 1 for _, end in encoding.offsets[1:-1]] for encoding in encodings])
