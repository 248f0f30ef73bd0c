"""Keeping a few wild values from deciding a straight line."""

import numpy as np
from numpy.typing import NDArray

_TAIL = 0.005


def fences(values: NDArray[np.float64]) -> tuple[float, float]:
    """Limits to clip to: Tukey's far fences, widened so as to move at most 0.5% on each side."""
    least, low, lower, upper, high, most = np.nanquantile(
        values, [0, _TAIL, 0.25, 0.75, 1 - _TAIL, 1]
    )
    if low == high:
        return float(least), float(most)
    reach = 3 * (upper - lower)
    return float(min(low, lower - reach)), float(max(high, upper + reach))
