"""The one rank test of a study. scipy.stats has it, but takes longer to load than a report."""

import numpy as np
from scipy.special import ndtr

from gam_audit.components.grid import Floats

# The normal approximation is poor unless both samples are larger than this.
_SMALL = 8


def mann_whitney(first: Floats, second: Floats) -> tuple[float, float]:
    """The chance that a value of `first` is the greater, a tie counting as half, and its p-value.

    Null: that chance is one half (Mann and Whitney, 1947). The test is two-sided, and exact for a
    small sample with no ties.
    """
    m, n = sorted((len(first), len(second)))
    u = (np.sign(np.subtract.outer(first, second)).sum() + m * n) / 2
    fewer, ties = min(u, m * n - u), np.unique(np.append(first, second), return_counts=True)[1]
    if m <= _SMALL and ties.max() == 1:
        # The orders that give each U are the coefficients of a Gaussian binomial.
        orders = np.eye(1, m * n + 1)[0]
        for i in range(1, m + 1):
            orders[n + i :] -= orders[: -n - i].copy()
            for start in range(i):
                orders[start::i] = orders[start::i].cumsum()
        tail = orders[: int(fewer) + 1].sum() / orders.sum()
    else:
        variance = m * n / 12 * (m + n + 1 - (ties**3 - ties).sum() / (m + n) / (m + n - 1))
        tail = ndtr((fewer + 0.5 - m * n / 2) / variance**0.5) if variance > 0 else 1.0
    return float(u / (m * n)), float(min(2 * tail, 1))
