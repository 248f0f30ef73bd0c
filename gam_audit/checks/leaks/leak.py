"""A separation of the outcome by a column, a part of one, or several."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.checks.result import Result
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.inference.factor import Factor


@dataclass(frozen=True, slots=True, eq=False)
class Leak:
    """A result on a factor, which tells an `event` or, with None, a continuous outcome.

    A whole column's `strength` is its AUROC or R². A part is `weak` if it stands only on being
    sealed, and `timed` if it is the low end of what may be a time of follow-up.
    """

    result: Result
    factor: Factor
    event: Mask | None = None
    strength: float = 0.0
    weak: bool = False
    timed: bool = False

    @classmethod
    def whole(
        cls, factor: Factor, p: float, how: str, event: Mask | None = None, strength: float = 0.0
    ) -> Leak:
        """One of a whole column. `how` is its statement."""
        columns, everywhere = (factor.cells.column,), np.ones(len(factor.cells), dtype=bool)
        result = Result("leak", columns, everywhere, p=p, cause="leakage", words={"how": how})
        return cls(result, factor, event, strength)

    def told(self, **changes: Any) -> Leak:
        """The same, with these fields of its result changed."""
        return replace(self, result=replace(self.result, **changes))

    @property
    def rows(self) -> Mask:
        """Those whose outcome it gives away."""
        return self.result.inside[self.factor.code]

    @property
    def names(self) -> tuple[str, ...]:
        """The columns that no other check may use."""
        return (self.factor.name, *(column.name for column in self.result.panel))

    def settled(self, rows: Indices, y: Floats) -> Factor | None:
        """Which of these rows it has settled, if it leaves the outcome open for most of the rest.

        Held equal, that keeps those rows from diluting every other effect.
        """
        inside = self.rows[rows]
        left = y[~inside]
        if not inside.any() or not len(left) or left.var() * len(left) < y.var() * len(y) / 2:
            return None
        return Factor.of(self.result.columns[0], pd.Series(inside, dtype=float))
