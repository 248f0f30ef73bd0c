"""The conversions between units that clinical tables mix."""

from __future__ import annotations

import numpy as np

from gam_audit.checks.columns.tally import Tally

FACTORS = (
    *(10, 100, 1000),  # metric prefixes
    *(2.205, 2.54, 30.48, 7.5),  # pounds, inches, feet and kPa
    *(88.4, 18, 17.1, 38.67, 2.8, 4),  # creatinine, glucose, bilirubin, cholesterol, urea, calcium
    *(60, 24, 7, 12, 365),  # minutes, hours, days, weeks and months
)
# Two groups of patients in one unit may differ by this much in their distribution functions.
_ALIKE = 0.15
# The 5% point of Kolmogorov's statistic.
_KOLMOGOROV = 1.36


def conversion(ours: Tally, bulk: Tally) -> str | None:
    """In words, the conversion that lays some values over the bulk.

    Null, for each conversion: the two distributions are then nearly the same (Kolmogorov's test).
    """
    converted = {
        "reading them as Fahrenheit": (ours.values - 32) / 1.8,
        "reading them as Celsius": ours.values * 1.8 + 32,
        **{f"dividing them by {factor:g}": ours.values / factor for factor in FACTORS},
        **{f"multiplying them by {factor:g}": ours.values * factor for factor in FACTORS},
    }
    theirs = (np.cumsum(bulk.counts) - bulk.counts / 2) / bulk.total
    own = (np.cumsum(ours.counts) - ours.counts / 2) / ours.total
    gaps = {
        how: np.abs(np.interp(values, bulk.values, theirs) - own).max()
        for how, values in converted.items()
    }
    how = min(gaps, key=gaps.__getitem__)
    return how if gaps[how] <= min(_ALIKE + _KOLMOGOROV / ours.total**0.5, 3 * _ALIKE) else None
