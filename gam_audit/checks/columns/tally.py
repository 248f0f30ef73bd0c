"""A column's distinct values, and how many patients hold each."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtrc

from gam_audit.components.grid import Floats, Indices, Mask

# A value is compared with this many on each side of it.
BESIDE = 3
# With fewer values in common use, a column is a score or a count, and any of them may be the mode.
_MANY = 12
# The lowest hundredth of a body's measurement lies above this share of its median.
_LOWEST = 0.4
# A group has this many patients, and on a grid most steps are within this log ratio of the last.
_REPEATED, _UNEVEN = 5, 0.4
# Two normal draws tie with a chance of this many grid steps per interquartile range.
_TIES = 0.38


@dataclass(frozen=True, slots=True, eq=False)
class Tally:
    """`values` ascend."""

    values: Floats
    counts: NDArray[np.intp]

    @classmethod
    def of(cls, numbers: Floats, groups: Indices | None = None) -> Tally:
        """A patient whose rows repeat a value holds it once."""
        if groups is not None:
            numbers = numbers[~pd.DataFrame({"of": groups, "is": numbers}).duplicated().to_numpy()]
        return cls(*np.unique(numbers[~np.isnan(numbers)], return_counts=True))

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, kept: Mask | slice) -> Tally:
        return Tally(self.values[kept], self.counts[kept])

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def median(self) -> float:
        return self.quantile(0.5)

    @property
    def spread(self) -> float:
        """The interquartile range."""
        return self.quantile(0.75) - self.quantile(0.25)

    @property
    def varied(self) -> bool:
        """Whether many values are in common use, by the exponential of their entropy."""
        shares = self.counts / self.total
        return bool(np.exp(-shares @ np.log(shares)) >= _MANY)

    @property
    def bell(self) -> bool:
        """Whether it is like a body's measurement, with many values and all of them far from zero.

        No one value is natural there, as 40 hours or 12 years of school are among amounts.
        """
        return len(self) >= 3 * _MANY and self.quantile(0.01) >= _LOWEST * self.median > 0

    @property
    def grouped(self) -> bool:
        """Whether values repeat and yet lie on no grid, as the numbers or figures of sites do.

        Their counts are then the sizes of the groups, and neighbours say nothing about each other.
        """
        steps = np.diff(self.values[len(self) // 5 : len(self) - len(self) // 5])
        if len(steps) <= BESIDE or np.median(self.counts) < _REPEATED:
            return False
        return bool(np.median(np.abs(np.diff(np.log(steps)))) > _UNEVEN)

    @property
    def dips(self) -> bool:
        """Whether the counts fall and then clearly rise again, as those of numbered classes may."""
        before, after = (np.maximum.accumulate(self.counts[::way])[::way] for way in (1, -1))
        rim = np.minimum(before, after)
        return bool((rim > 2 * self.counts + 3 * np.sqrt(rim)).any())

    @property
    def resolution(self) -> float:
        """The step of a grid on which patients would tie as often as they do, heaping included."""
        ties = float(self.counts @ (self.counts - 1.0)) / max(self.total * (self.total - 1.0), 1)
        return ties * self.spread / _TIES

    def quantile(self, share: float) -> float:
        return float(self.values[np.searchsorted(np.cumsum(self.counts), share * self.total)])

    def away_from(self, value: float) -> Tally:
        """The same patients by their distance from a value, the nearest first."""
        distance = np.abs(self.values - value)
        order = np.argsort(distance, kind="stable")
        return Tally(distance[order], self.counts[order])

    def neighbours(self) -> tuple[Floats, Floats]:
        """For each value: the patients at the values beside it, and how many values those are."""
        index, below = np.arange(len(self)), np.append(0, np.cumsum(self.counts))
        first, last = (index - BESIDE).clip(0), (index + BESIDE + 1).clip(max=len(self))
        return below[last] - below[first] - self.counts, last - first - 1.0


def as_many(held: float, others: float, share: float) -> float:
    """The binomial chance that a value with this share draws so many of the patients."""
    return float(bdtrc(int(held) - 1, int(held + others), share))
