"""Scores as ratios of counts by review, so that reviews can be resampled for confidence intervals."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

RESAMPLES = 1000
FEWEST_REVIEWS = 10
"""With fewer, resampling would make a score look sure that is not."""

_RESAMPLES_AT_ONCE = 50

Interval = tuple[float, float]
Name = TypeVar("Name", bound=Hashable)


class Ratio(NamedTuple):
    """For each thing that is counted above and below the line, the number of its review."""

    hits: Sequence[int] = ()
    cases: Sequence[int] = ()

    @property
    def value(self) -> float | None:
        return len(self.hits) / len(self.cases) if self.cases else None

    @property
    def can_be_resampled(self) -> bool:
        return len(set(self.cases)) >= FEWEST_REVIEWS


def share_ratio(outcomes: Iterable[tuple[int, bool]]) -> Ratio:
    listed = list(outcomes)
    return Ratio([review for review, hit in listed if hit], [review for review, _ in listed])


def f1_ratio(found: Set[tuple[Any, ...]], gold: Set[tuple[Any, ...]]) -> Ratio:
    """Micro-F1 over things that begin with their review's number. It has no value where there is nothing to find."""
    return Ratio(2 * [each[0] for each in found & gold], [each[0] for each in (*found, *gold)]) if gold else Ratio()


def intervals(ratios: Mapping[Name, Ratio], reviews: int, seed: int = 0) -> dict[Name, Interval]:
    """95% percentile bootstrap intervals. Whole reviews are drawn, since the sentences of one are alike."""
    names = [name for name, ratio in ratios.items() if ratio.can_be_resampled]
    drawn = _middle(_resampled([ratios[name] for name in names], reviews, seed))
    return {name: _at_an_end(ratios[name]) or interval for name, interval in zip(names, drawn, strict=True)}


def paired_intervals(
    ratios: Mapping[Name, Ratio], baseline: Mapping[Name, Ratio], reviews: int, seed: int = 0
) -> dict[Name, Interval]:
    """Intervals of each ratio less the baseline's. Both are scored on the same draws, so hard reviews cancel out."""
    names = [name for name, ratio in ratios.items() if ratio.can_be_resampled and baseline[name].can_be_resampled]
    own, other = (_resampled([side[name] for name in names], reviews, seed) for side in (ratios, baseline))
    return dict(zip(names, _middle(own - other), strict=True))


def _at_an_end(ratio: Ratio) -> Interval | None:
    """All draws of a perfect score are perfect. So give the worst that passes so many reviews one time in twenty."""
    least = 0.05 ** (1 / len(set(ratio.cases)))
    return (least, 1.0) if ratio.value == 1 else (0.0, 1 - least) if ratio.value == 0 else None


def _resampled(ratios: Sequence[Ratio], reviews: int, seed: int) -> NDArray[np.float64]:
    """Ratios by resamples; NaN where a resample has no case."""
    lists = [counted for ratio in ratios for counted in ratio]
    rows = np.repeat(np.arange(len(lists)), np.array([len(each) for each in lists], int))
    columns = np.array([review for each in lists for review in each], int)
    counts = coo_array((np.ones(len(rows)), (rows, columns)), shape=(len(lists), reviews)).tocsr()
    totals = np.hstack([counts @ times_drawn for times_drawn in _draws(reviews, seed)])
    with np.errstate(invalid="ignore"):
        return totals[::2] / totals[1::2]


def _draws(reviews: int, seed: int) -> Iterator[NDArray[np.int64]]:
    generator = np.random.default_rng(seed)
    for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE):
        drawn = generator.integers(reviews, size=(_RESAMPLES_AT_ONCE, reviews))
        yield np.column_stack([np.bincount(each, minlength=reviews) for each in drawn])


def _middle(samples: NDArray[np.float64]) -> list[Interval]:
    return [tuple(np.nanquantile(each, [0.025, 0.975]).tolist()) for each in samples]
