"""95% intervals that allow for the same few reviewers meeting the same charts.

Each function takes rows with a `value`, the `chart`, the `reviewer` who gave the value and the
`author` of the item. Reviewer and author are "" where they are not a person.

The variance is that of two-way clustering (Cameron, Gelbach and Miller, J Bus Econ Stat 2011): a
jackknife that leaves out one reviewer at a time, both as grader and as author, plus one that leaves
out one chart at a time, less the variance of independent rows, which both contain. Each part gets
Student's t for its own number of clusters (Banerjee, Sankhyā 1961). Pooled degrees of freedom would
be too many just when four reviewers happen to look alike.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from gam_audit.components.grid import Floats, Mask

Statistic = Callable[[Mask], float]

_UPPER = 0.975
_Z = float(special.ndtri(_UPPER))


@dataclass(frozen=True, slots=True)
class Interval:
    """A value from `n` observations, with its 95% interval."""

    value: float
    lower: float
    upper: float
    n: int


Estimator = Callable[[pd.DataFrame], Interval | None]


def share(rows: pd.DataFrame) -> Interval | None:
    """The mean of values from 0 to 1: Wilson's interval at the effective sample size."""
    if rows.empty:
        return None
    mean = float(rows["value"].mean())
    pull = _Z**2 / _effective_size(rows, mean * (1 - mean))
    centre = (mean + pull / 2) / (1 + pull)
    half = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    lower, upper = np.clip([centre - half, centre + half], [0, mean], [mean, 1]).tolist()
    return Interval(mean, lower, upper, len(rows))


def rate(rows: pd.DataFrame) -> Interval | None:
    """The mean of counts: the Poisson score interval at the effective sample size."""
    if rows.empty:
        return None
    mean = float(rows["value"].mean())
    pull = _Z**2 / _effective_size(rows, mean)
    centre, half = mean + pull / 2, math.sqrt(pull * mean + pull**2 / 4)
    return Interval(mean, max(0.0, centre - half), centre + half, len(rows))


def difference(first: pd.DataFrame, second: pd.DataFrame, estimate: Estimator) -> Interval | None:
    """One `share` or `rate` less another, by combining their intervals (Zou and Donner, 2008).

    A lenient reviewer or a striking chart raises both, and the correlation takes that out.
    """
    a, b = estimate(first), estimate(second)
    if a is None or b is None:
        return None
    correlation = _correlation(first, second)

    def combined(x: float, y: float) -> float:
        return math.sqrt(max(0.0, x**2 + y**2 - 2 * correlation * x * y))

    gap = a.value - b.value
    below = combined(a.value - a.lower, b.upper - b.value)
    above = combined(a.upper - a.value, b.value - b.lower)
    return Interval(gap, gap - below, gap + above, a.n + b.n)


def _correlation(first: pd.DataFrame, second: pd.DataFrame) -> float:
    """Of two means, from how far each of them moves in the jackknife, and how far their gap."""
    rows = pd.concat([first, second])
    value, is_first = rows["value"].to_numpy(float), np.arange(len(rows)) < len(first)

    def one(keep: Mask) -> float:
        return _mean(value[keep & is_first])

    def other(keep: Mask) -> float:
        return _mean(value[keep & ~is_first])

    a, b, gap = (_margin(f, rows, 0.0) for f in (one, other, lambda keep: one(keep) - other(keep)))
    return min(1.0, max(-1.0, (a**2 + b**2 - gap**2) / (2 * a * b))) if a and b else 0.0


def margin_over_charts(statistic: Statistic, rows: pd.DataFrame, less: float = 0.0) -> float:
    """Half the width of an interval for the same reviewers on other charts."""
    codes, names = pd.factorize(rows["chart"])
    return _jackknife(statistic, (codes != code for code in range(len(names))), less)


def _margin(statistic: Statistic, rows: pd.DataFrame, independent: float) -> float:
    codes, names = pd.factorize(np.concatenate([rows["reviewer"], rows["author"]]))
    roles = codes.reshape(2, -1)
    without = ((roles != code).all(axis=0) for code, name in enumerate(names) if name)
    people = _jackknife(statistic, without)
    return math.hypot(people, margin_over_charts(statistic, rows, independent if people else 0.0))


def _jackknife(statistic: Statistic, subsets: Iterable[Mask], less: float = 0.0) -> float:
    """t times the standard error, given the rows that are left without each cluster."""
    values = [value for keep in subsets if not math.isnan(value := statistic(keep))]
    freedom = len(values) - 1
    if freedom < 1 or (variance := freedom * float(np.var(values)) - less) < 1e-12:
        return 0.0
    return float(special.stdtrit(freedom, _UPPER)) * math.sqrt(variance)


def _effective_size(rows: pd.DataFrame, row_variance: float) -> float:
    """As many independent rows as would give the same margin (Korn and Graubard, 1998).

    Values that are all alike say nothing of their clustering, so then each chart counts once.
    """
    value = rows["value"].to_numpy(float)
    if not np.ptp(value):
        return rows["chart"].nunique()
    margin = _margin(lambda keep: _mean(value[keep]), rows, _independent(value))
    return min(len(rows), row_variance * (_Z / margin) ** 2 if margin else math.inf)


def _independent(values: Floats) -> float:
    return float(values.var()) / len(values)


def _mean(values: Floats) -> float:
    return float(values.mean()) if len(values) else math.nan
