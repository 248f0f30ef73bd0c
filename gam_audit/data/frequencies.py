"""Telling numbered lists from counts and scores, by how often each whole number occurs."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# Longer scales, such as the Injury Severity Score, can be jagged by construction.
_SHORT_LIST = 40
_LONG_LIST = 50


def are_jagged(values: NDArray[np.float64], counts: NDArray[np.intp]) -> bool:
    """Whether a list numbered from 0 or 1 has common values scattered among rare ones.

    A count or score rises and falls smoothly, but for one pile (a cap, a missing-value code) and
    heaps on round numbers or on multiples of one step.
    """
    if not _are_numbered(values, spread=3):
        return False
    # Fivefold, with a margin for the noise of small counts.
    far_above = 5 * counts[:-1] + 15
    out_of_a_valley = (counts[1:] > far_above) & (np.maximum.accumulate(counts[:-1]) > far_above)
    peaks = values[1:][out_of_a_valley].astype(int)
    peaks = peaks[(peaks < 10) | ((peaks % 2 > 0) & (peaks % 5 > 0))]
    if len(peaks) < 2 or np.gcd.reduce(peaks) > 1:
        return False
    return values[-1] <= _SHORT_LIST or (len(values) > _LONG_LIST and _follow_no_curve(counts))


def could_be_classes(values: NDArray[np.float64], counts: NDArray[np.intp]) -> bool:
    """Whether values are numbered from 0 or 1 with hardly a gap, and follow no curve."""
    return _are_numbered(values, spread=1.05) and _follow_no_curve(counts)


def _are_numbered(values: NDArray[np.float64], spread: float) -> bool:
    return values[0] in (0, 1) and values[-1] <= spread * len(values) and not (values % 1).any()


def _follow_no_curve(counts: NDArray[np.intp]) -> bool:
    """In an amount, a value is about as common as the next, or as the next that is as round."""
    ranks = pd.Series(counts).rank().to_numpy() - (len(counts) + 1) / 2
    return not any(ranks[lag:] @ ranks[:-lag] > 0.3 * ranks @ ranks for lag in (1, 2, 5))
