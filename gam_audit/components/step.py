"""The change in a predictor that a slope is measured over."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gam_audit.components.grid import Floats
from gam_audit.components.words import amount
from gam_audit.data.column import Column

if TYPE_CHECKING:
    import pandas as pd

_MOST_LEVELS = 7
_RAREST_LEVEL = 0.02


@dataclass(frozen=True, slots=True)
class Step:
    """`size` more of a number, or `level` in place of `reference`."""

    size: float = 1.0
    level: str | None = None
    reference: str | None = None

    def taken(self, values: pd.Series) -> Floats:
        """How many steps from zero, or from the reference, each value lies; NaN where missing."""
        if self.level is None:
            return values.to_numpy(float) / self.size
        return np.where(values.isna(), np.nan, values == self.level)

    def words(self, predictor: Column) -> str:
        """The step as it follows an effect's size: "per 10 mmHg", "for male against female"."""
        if self.level is None:
            unit = predictor.unit or ("unit" if self.size == 1 else "units")
            return f"per {amount(self.size, unit)}"
        return f"for {self.level} against {self.reference}"


def steps_of(values: pd.Series) -> tuple[Step, ...]:
    """The steps worth a slope of their own.

    A number has one: the round amount nearest to its spread. Each common level of a categorical
    is set against the commonest, except that the second of two is set against the first.
    """
    if values.dtype != "category":
        return (Step(_round_spread(values.dropna().to_numpy(float))),)
    shares = values.value_counts(normalize=True, sort=False)
    shares = shares[shares > 0]
    if len(shares) < 2:
        return ()
    if len(shares) > 2:
        shares = shares.sort_values(ascending=False, kind="stable")
    reference, runner_up, *others = shares.index[: _MOST_LEVELS + 1]
    common = [runner_up, *(level for level in others if shares[level] >= _RAREST_LEVEL)]
    return tuple(Step(level=level, reference=reference) for level in common)


def _round_spread(values: Floats) -> float:
    distinct = np.unique(values)
    if len(distinct) < 3:
        return float(np.ptp(distinct)) if len(distinct) == 2 else 1.0
    # Half the central 68% is the standard deviation of a bell curve, and ignores stray codes.
    spread = float(np.diff(np.quantile(values, [0.16, 0.84]))[0] / 2 or values.std())
    spread = max(spread, float(np.diff(distinct).min()))
    power = math.floor(math.log10(spread))
    sizes = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return min(sizes, key=lambda size: abs(math.log(size / spread)))
