"""Which examples a network sees, how often and when."""

import random
from collections.abc import Sequence

import numpy as np

from aspectstream.training.neural.batches import Timed, spread
from aspectstream.training.neural.edits import joined, misspelled
from aspectstream.training.neural.examples import Example
from aspectstream.training.neural.plan import NetworkPlan, Plan

_FIRST_CORPUS_LATENESS = 1.4
_MISSPELLED_SHARE = 0.12


def labelled_lessons(
    corpora: Sequence[Sequence[Example]], plan: NetworkPlan, least_steps: int, rng: random.Random
) -> list[Timed]:
    """The first corpus comes more often toward the end, so that its habits of labelling are the ones that stay."""
    passes = [*plan.passes, *plan.passes[-1:] * len(corpora)]
    steps = sum(len(corpus) * each for corpus, each in zip(corpora, passes, strict=False)) / plan.batch_size
    more = least_steps / steps if 0 < steps < least_steps else 1
    return [
        timed
        for number, corpus in enumerate(corpora)
        for timed in spread(corpus, passes[number] * more, rng, 1 if number else _FIRST_CORPUS_LATENESS)
    ]


def student_lessons(
    corpora: Sequence[Sequence[Example]], transfer: Sequence[Example], plan: Plan, rng: random.Random
) -> list[Timed]:
    lessons = labelled_lessons(corpora, plan.student, plan.least_steps, rng)
    for example, weight in zip(transfer, _rarity(transfer), strict=True):
        lessons += spread([example], plan.transfer_passes * weight, rng)
    seen = [example for _, example in lessons]
    lessons += [(rng.random(), each) for each in joined(seen, int(len(seen) * plan.joined_share), rng)]
    return [(time, misspelled(each, rng) if rng.random() < _MISSPELLED_SHARE else each) for time, each in lessons]


def _rarity(examples: Sequence[Example]) -> list[float]:
    """Weights with a mean of one, higher for rare opinions: most complaints, and the minor aspects."""
    if not examples:
        return []
    pairs = np.stack([example.pairs.ravel() for example in examples])
    frequency = pairs.mean(axis=0)
    weights = 0.6 + np.minimum(pairs @ (frequency.max() / frequency) ** 0.4, 5) / 3
    return (weights / weights.mean()).tolist()
