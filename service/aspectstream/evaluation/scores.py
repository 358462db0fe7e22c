"""The measures, as SemEval defines them."""

from collections.abc import Hashable, Sequence, Set

import numpy as np

_CALIBRATION_BINS = 10


def f1(found: Set[Hashable], gold: Set[Hashable]) -> float | None:
    """Micro-F1. None when the corpus has nothing of the kind to find."""
    return 2 * len(found & gold) / (len(found) + len(gold)) if gold else None


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float | None:
    """Expected calibration error: the gap between confidence and accuracy in ten equal bins, weighted by size."""
    if not confidences:
        return None
    bins = np.minimum(np.multiply(confidences, _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, right))).sum() / len(confidences))
