"""Learns the neural engine's thresholds on development sentences, with the quantised graphs that will ship."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from statistics import mean

import numpy as np
from msgspec.structs import replace

from aspectstream.engines.neural.encoder import Encoder
from aspectstream.engines.neural.outputs import TARGET, Layout
from aspectstream.engines.neural.proposals import NeuralProposal, Scored, Thresholds, detect, moods
from aspectstream.engines.neural.tokens import SentenceTokenizer
from aspectstream.evaluation.scores import f1
from aspectstream.events import POLARITIES
from aspectstream.training.neural.examples import Example

_LOG_ODDS = (0.0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75)
_MOODS = (0.0, 0.5, 1.0, 1.5)
_LEAST_PROBABILITY = 1e-3
# A smaller gain on development reviews is mostly their noise.
_CHANCE_GAIN = 0.004
_GATES = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5)
_FIRST_DOUBTS = tuple(step / 50 for step in range(26))
# The deeper a sentence has gone, the less the remaining layers can add.
_DOUBT_GROWTH = 1.5


class _Trial:
    """One corpus with every stage's answer, so that trying a threshold needs no more inference."""

    def __init__(
        self, encoder: Encoder, tokenizer: SentenceTokenizer, reviews: Sequence[Sequence[Example]], layout: Layout
    ) -> None:
        self._examples = examples = [example for review in reviews for example in review]
        self._bounds, self._layout = list(pairwise(accumulate(map(len, reviews), initial=0))), layout
        self._stages = []
        for example in examples:
            tokens = tokenizer.tokenize(example.text)
            self._stages.append(
                [
                    (each.doubt.item(), Scored(example.text, tokens, each.scores[0].tolist(), each.marks[0]))
                    for each in encoder.answers([tokens.ids])
                ]
            )
        self._gold = {(n, *pair) for n, each in enumerate(examples) for pair in np.argwhere(each.pairs).tolist()}

    def pair_f1(self, thresholds: Thresholds) -> float | None:
        return f1(self._found(thresholds).keys(), self._gold)

    def polarity_likelihood(self, thresholds: Thresholds) -> float | None:
        """The mean log-probability of the labelled polarities. A mood moves too few answers for F1 to choose it."""
        logs = [
            math.log(max(proposal.stance(POLARITIES[polarity]).probability, _LEAST_PROBABILITY))
            for (number, aspect), proposal in {key[:2]: each for key, each in self._found(thresholds).items()}.items()
            for polarity in np.flatnonzero(self._examples[number].pairs[aspect])
        ]
        return mean(logs) if logs else None

    def target_f1(self, thresholds: Thresholds) -> float | None:
        """Over the characters of the opinions that are found, where the corpus marks their targets."""
        found, gold = set(), set()
        for key, proposal in self._found(thresholds).items():
            number, aspect, polarity = key
            if (marked := self._examples[number].spans.get((TARGET, aspect, polarity))) is not None:
                found |= {(key, at) for span in proposal.stance(POLARITIES[polarity]).targets for at in range(*span)}
                gold |= {(key, at) for at in np.flatnonzero(marked).tolist()}
        return f1(found, gold)

    def _found(self, thresholds: Thresholds) -> dict[tuple[int, int, int], NeuralProposal]:
        found: dict[tuple[int, int, int], NeuralProposal] = {}
        answers = []
        for stages in self._stages:
            early = zip(stages, thresholds.most_doubt, strict=False)
            answers.append(next((scored for (doubt, scored), limit in early if doubt < limit), stages[-1][1]))
        around = (mood for start, stop in self._bounds for mood in moods(answers[start:stop], self._layout))
        for number, (scored, mood) in enumerate(zip(answers, around, strict=True)):
            for aspect in detect(scored, self._layout, thresholds):
                proposal = NeuralProposal("", aspect, scored, mood, self._layout, thresholds)
                found |= {(number, aspect, POLARITIES.index(each)): proposal for each in proposal.polarities}
        return found


def learn_thresholds(
    encoder: Encoder, corpora: Sequence[Sequence[Sequence[Example]]], layout: Layout, tolerated_loss: float
) -> Thresholds:
    """One at a time, for the mean F1 of the corpora; then the earliest exits that cost at most `tolerated_loss`."""
    tokenizer = SentenceTokenizer(encoder.tokenizer)
    trials = [_Trial(encoder, tokenizer, corpus, layout) for corpus in corpora]

    def score(measure: Callable[[_Trial, Thresholds], float | None], thresholds: Thresholds) -> float:
        return mean([each for trial in trials if (each := measure(trial, thresholds)) is not None] or [0])

    def candidates(name: str, values: Iterable[object]) -> list[Thresholds]:
        return [replace(best, **{name: value}) for value in values]

    best = Thresholds(gate=0)
    best = max(candidates("mood", _MOODS), key=lambda each: score(_Trial.polarity_likelihood, each))
    for name, values in (("presence", _LOG_ODDS), ("gate", _GATES), ("second_polarity", _LOG_ODDS)):
        moved = max(candidates(name, values), key=lambda each: score(_Trial.pair_f1, each))
        if score(_Trial.pair_f1, moved) > score(_Trial.pair_f1, best) + _CHANCE_GAIN:
            best = moved
    least = score(_Trial.pair_f1, best) - tolerated_loss
    early = range(encoder.stage_count - 1)
    limits = (tuple(round(first * _DOUBT_GROWTH**stage, 3) for stage in early) for first in _FIRST_DOUBTS)
    for candidate in candidates("most_doubt", limits):
        if score(_Trial.pair_f1, candidate) < least:
            break
        best = candidate
    return max(candidates("target", _LOG_ODDS), key=lambda each: score(_Trial.target_f1, each))
