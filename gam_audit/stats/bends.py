"""The curved part of a penalised spline, apart from its straight line."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import BSpline

from gam_audit.components.grid import Floats

_SAMPLE = 20_000


@dataclass(frozen=True, slots=True, eq=False)
class Bends:
    """The ways in which a cubic spline in one column can leave a straight line.

    They are scaled so that a ridge penalty on their weights is the second-difference penalty of
    Eilers and Marx (1996). Beyond the outer knots they stay level.
    """

    column: int
    spline: BSpline
    line: Floats

    @classmethod
    def of(cls, matrix: Floats, column: int, count: int) -> Bends | None:
        """Up to `count` bends in a column coded by `stats.coding`; None if it has two values."""
        x = matrix[:: len(matrix) // _SAMPLE + 1, column]
        # Missing values were coded as exactly zero, and should attract no knots.
        x = x[x != 0]
        knots = np.unique(np.quantile(x, np.linspace(0, 1, count + 2))) if x.size else x
        count = min(count, len(np.unique(x)) - 2, len(knots))
        if count < 1 or len(knots) < 2:
            return None
        size, knots = len(knots) + 2, np.pad(knots, 3, "edge")
        rough = np.linalg.pinv(np.diff(np.eye(size), 2, axis=0))
        # Knots follow the quantiles, so a trend in the weights is a bend too.
        weights = np.column_stack([rough, np.linspace(-1, 1, size) * np.linalg.norm(rough, 2) / 2])
        curves = BSpline(knots, weights, 3)(x)
        straight = np.column_stack([np.ones(len(x)), x])
        line = np.linalg.lstsq(straight, curves)[0]
        _, sizes, turn = np.linalg.svd(curves - straight @ line, full_matrices=False)
        turn = turn[:count].T * np.sqrt(len(x)) / sizes[0]
        return cls(column, BSpline(knots, weights @ turn, 3), line @ turn)

    @property
    def count(self) -> int:
        return self.line.shape[1]

    def __call__(self, matrix: Floats) -> Floats:
        x = matrix[:, self.column].clip(self.spline.t[0], self.spline.t[-1])
        return self.spline(x) - self.line[0] - x[:, None] * self.line[1]
