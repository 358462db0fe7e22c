"""Markdown tables, and the statistics in their cells."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import ttest_rel


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        lines = ["| " + " | ".join(row) + " |" for row in (self.header, *self.rows)]
        lines.insert(1, "|---" * len(self.header) + "|")
        return "\n".join([f"**{self.title}**", "", *lines])


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def spread(shares: Sequence[float]) -> str:
    """The mean and the standard deviation, in percent."""
    return f"{percent(float(np.mean(shares)))} ± {percent(float(np.std(shares, ddof=1)))}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def gain(shares: Sequence[float], baseline: Sequence[float]) -> str:
    """The mean difference in points, with the p of a two-sided paired t-test over the folds."""
    if np.array_equal(shares, baseline):
        return "0"
    points = 100 * (np.mean(shares) - np.mean(baseline))
    return f"{points:+.1f} ({p_value(ttest_rel(shares, baseline).pvalue)})"
