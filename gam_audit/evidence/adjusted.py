"""A regression that holds things equal, and what further columns would add to it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from scipy.special import chdtrc, chdtri, expit, stdtrit
from sklearn.linear_model import LogisticRegression

from gam_audit.components.grid import Floats

_LEAST_WEIGHT = 1e-5
_LEAST_NOISE = 1e-8
# A direction counts as a degree of freedom if this share of it is not already in the regression.
_DISTINCT = 1e-3


class Remainder(NamedTuple):
    """Columns and the response, weighted, less what the regression explains of them."""

    columns: Floats
    response: Floats
    score: Floats
    information: Floats
    sizes: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Adjusted:
    """A linear or logistic regression with a unit ridge, as weighted least squares at its optimum.

    `design` (ones first), `response` and `residual` are already multiplied by `root`, the square
    root of the weights. `patients` sums rows by patient, where they repeat.
    """

    design: Floats
    response: Floats
    residual: Floats
    root: Floats
    gram: Floats
    noise: float
    patients: sparse.csr_array | None

    @classmethod
    def fit(
        cls, columns: Floats, y: Floats, binary: bool, groups: NDArray[np.intp] | None
    ) -> Adjusted:
        root, response = np.ones(len(y)), y
        if binary:
            model = LogisticRegression(solver="newton-cholesky", tol=1e-6).fit(columns, y)
            log_odds = model.decision_function(columns)
            risk = expit(log_odds)
            root = np.sqrt(np.maximum(risk * (1 - risk), _LEAST_WEIGHT))
            response = root * log_odds + (y - risk) / root
        design = np.column_stack([np.ones(len(y)), columns])
        design *= root[:, None]
        gram = design.T @ design + np.diag([0.0] + [1.0] * columns.shape[1])
        residual = response - design @ _solve(gram, design.T @ response)
        noise = 1.0 if binary else float(residual @ residual) / max(len(y) - len(gram), 1)
        patients = None
        if groups is not None:
            patient = np.unique(groups, return_inverse=True)[1]
            patients = sparse.csr_array((np.ones(len(y)), (patient, np.arange(len(y)))))
        return cls(design, response, residual, root, gram, max(noise, _LEAST_NOISE), patients)

    @property
    def units(self) -> int:
        """The number of independent units: patients, or rows."""
        return len(self.root) if self.patients is None else self.patients.shape[0]

    @property
    def margin(self) -> float:
        """The half-width of a 95% interval, in standard errors."""
        return float(stdtrit(self.units - 1, 0.975))

    def remainder(self, columns: Floats, without: Collection[int] = ()) -> Remainder:
        """Partial out the regression's columns (Frisch and Waugh), but for those `without`."""
        kept = np.setdiff1d(np.arange(len(self.gram)), np.array(list(without), dtype=int) + 1)
        both = np.column_stack([columns * self.root[:, None], self.response])
        cross = self.design.T @ both
        explained = np.zeros_like(cross)
        explained[kept] = _solve(self.gram[np.ix_(kept, kept)], cross[kept])
        raw = both.T @ both
        both -= self.design @ explained
        left = raw - cross.T @ explained
        return Remainder(
            both[:, :-1], both[:, -1], left[:-1, -1], left[:-1, :-1], np.diag(raw)[:-1]
        )

    def p_value(self, columns: Floats, orders: Sequence[int], without: Collection[int]) -> float:
        """Null hypothesis: the columns add nothing. A robust score test (Boos 1992).

        It is made of the first `order` columns for each order, with Bonferroni's correction, so a
        simple shape is not drowned by the degrees of freedom that a complex one needs.
        """
        left = self.remainder(columns, without)
        score, variance = left.score, self._variance(left, left.response)
        tests = chi_squares(score, variance, left.sizes * self.noise, orders)
        return min(1.0, len(orders) * min((chdtrc(df, size) for size, df in tests), default=1.0))

    def estimate(self, columns: Floats, without: Collection[int]) -> tuple[Floats, Floats]:
        """The columns' coefficients after one Newton step, and their robust covariance."""
        left = self.remainder(columns, without)
        inverse = np.linalg.inv(left.information + _tiny(left))
        value = inverse @ left.score
        variance = self._variance(left, left.response - left.columns @ value)
        return value, inverse @ variance @ inverse

    def _variance(self, left: Remainder, residual: Floats) -> Floats:
        """Of the score: in each direction, the greater of the sandwich and the model's own.

        The sandwich allows for uneven noise and repeated patients (Liang and Zeger 1986), but is
        too small where few events or patients inform a direction.
        """
        parts = left.columns * residual[:, None]
        parts = parts if self.patients is None else self.patients @ parts
        rows, units = len(residual), self.units
        correction = rows / max(rows - len(self.gram), 1) * units / (units - 1)
        model = self.noise * (left.information + _tiny(left))
        ratios, directions = linalg.eigh(correction * parts.T @ parts, model)
        spread = model @ directions
        return (spread * np.maximum(ratios, 1)) @ spread.T


def chi_squares(
    score: Floats, variance: Floats, sizes: Floats, orders: Sequence[int]
) -> list[tuple[float, int]]:
    """The statistic and degrees of freedom of the first `order` scores, for each order.

    `sizes` are the variances that the scores would have with nothing held equal.
    """
    scale = 1 / np.sqrt(np.maximum(sizes, 1e-300))
    score, variance = score * scale, variance * scale * scale[:, None]
    tests = []
    for order in orders:
        spreads, directions = np.linalg.eigh(variance[:order, :order])
        distinct = spreads > _DISTINCT
        if distinct.any():
            along = score[:order] @ directions[:, distinct]
            tests.append((float(along**2 @ (1 / spreads[distinct])), int(distinct.sum())))
    return tests


def excess(
    score: Floats, variance: Floats, sizes: Floats, orders: Sequence[int], level: float
) -> float:
    """By how much the best order passes its critical value; unlike p, it never underflows."""
    tests = chi_squares(score, variance, sizes, orders)
    return max((size - chdtri(df, level / len(orders)) for size, df in tests), default=-np.inf)


def _solve(gram: Floats, right: Floats) -> Floats:
    return linalg.cho_solve(linalg.cho_factor(gram, check_finite=False), right, check_finite=False)


def _tiny(left: Remainder) -> Floats:
    """Enough to keep the information invertible where a column is empty or redundant."""
    return np.diag(1e-8 * (left.sizes + 1))
