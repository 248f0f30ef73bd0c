"""Regression on products of predictors and basis functions, shrunk as far as the data ask."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike
from scipy import linalg

from gam_audit.components.grid import Floats, Indices
from gam_audit.models.contextual.problem import SlopeProblem

FREE = -1

_CHUNK = 1024
# Past this many products, single precision halves the time of a logistic fit. Its rounding errors
# are far below any standard error, and a slightly larger diagonal keeps the matrix positive.
_MANY_PRODUCTS, _ROUNDING = 1e9, 1e-5
_NEWTON_STEPS = 25
_SHRINKAGE_STEPS = 20
# Each degree of freedom must earn this much chi-square, as under Akaike's criterion.
_PRICE = 2.0
_NEGLIGIBLE_DF = 0.02
# Wide enough to leave any real odds ratio alone, and to keep a perfect predictor finite.
_LOG_ODDS_PRECISION = 1 / 5**2
_JITTER = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Expansion:
    """An encoder that is a weighted sum of basis functions of the context."""

    basis: Callable[[Floats], Floats]
    weights: Floats

    def __call__(self, context: Floats) -> Floats:
        return self.basis(context) @ self.weights


@dataclass(frozen=True, slots=True, eq=False)
class Products:
    """A matrix too large to hold: column i is `left[:, of_left[i]] * right[:, of_right[i]]`."""

    left: Floats
    right: Floats
    of_left: Indices
    of_right: Indices

    def gram(self, columns: Indices, weight: Floats, dtype: DTypeLike = float) -> Floats:
        """X'WX of some columns, with products in the precision of `dtype`."""
        used, of_left = np.unique(self.of_left[columns], return_inverse=True)
        gram, root = np.zeros((len(columns), len(columns))), np.sqrt(weight)
        for rows in self._parts():
            left, right = self.left.T[used, rows], self.right.T[:, rows] * root[rows]
            chunk = left.astype(dtype, copy=False)[of_left]
            chunk *= right.astype(dtype, copy=False)[self.of_right[columns]]
            gram += chunk @ chunk.T
        return gram

    def total(self, per_row: Floats) -> Floats:
        """X'v."""
        totals = sum((self.right[r].T * per_row[r]) @ self.left[r] for r in self._parts())
        return np.asarray(totals)[self.of_right, self.of_left]

    def arranged(self, coefficients: Floats) -> Floats:
        """Coefficients of the columns as a (right, left) matrix."""
        weights = np.zeros((self.right.shape[1], self.left.shape[1]))
        np.add.at(weights, (self.of_right, self.of_left), coefficients)
        return weights

    def times(self, coefficients: Floats) -> Floats:
        weights = self.arranged(coefficients)
        return np.concatenate(
            [np.einsum("ji,ij->i", weights @ self.left[r].T, self.right[r]) for r in self._parts()]
        )

    def _parts(self) -> Iterator[slice]:
        return (slice(start, start + _CHUNK) for start in range(0, len(self.left), _CHUNK))


def fit_shrunk(products: Products, group: Indices, rows: SlopeProblem) -> Floats:
    """Regress on the products, with one ridge penalty per `group` of columns and none on FREE.

    The penalties come from MacKay's (1992) fixed point for the marginal likelihood. A group that
    the data do not support shrinks to exactly zero and leaves the fit, which also makes it quick.
    """
    coefficients = np.zeros(len(group))
    precision = np.where(group == FREE, _LOG_ODDS_PRECISION if rows.binary else _JITTER, 10.0)
    if rows.binary:
        # Groups are judged at sensible risks, not at the first guess.
        without_groups = np.where(group == FREE, precision, np.inf)
        coefficients = _newton(products, group, rows, coefficients, without_groups)
    return _newton(products, group, rows, coefficients, precision)


def _newton(
    products: Products,
    group: Indices,
    rows: SlopeProblem,
    start: Floats,
    precision: Floats,
) -> Floats:
    coefficients, fitted = start, products.times(start)
    precision = precision.copy()
    for _ in range(_NEWTON_STEPS):
        live = np.flatnonzero(np.isfinite(precision))
        weight, response = rows.linearised(fitted)
        if rows.binary and len(rows) * len(live) ** 2 > _MANY_PRODUCTS:
            gram = products.gram(live, weight, np.float32) * (1 + _ROUNDING * np.eye(len(live)))
        else:
            gram = products.gram(live, weight)
        squares = None if rows.binary else float(weight @ response**2)
        proposal = np.zeros(len(group))
        proposal[live], precision[live] = _shrink(
            gram,
            products.total(weight * response)[live],
            group[live],
            precision[live],
            squares,
            len(rows) if rows.binary else weight.sum(),
        )
        if not rows.binary:
            return proposal
        change = products.times(proposal) - fitted
        # A full step overshoots where risks are near 0 or 1.
        stride = min(1.0, 3 / (np.quantile(np.abs(change), 0.99) + _JITTER))
        coefficients = coefficients + stride * (proposal - coefficients)
        fitted = fitted + stride * change
        if np.average(change**2, weights=weight) < 1e-4:
            break
    return coefficients


def _shrink(
    gram: Floats,
    moment: Floats,
    group: Indices,
    precision: Floats,
    squares: float | None,
    count: float,
) -> tuple[Floats, Floats]:
    """Coefficients and prior precisions. `squares` is y'y where the noise must be estimated."""
    noise = 1.0 if squares is None else max(squares / count, _JITTER)
    for _ in range(_SHRINKAGE_STEPS):
        live = np.flatnonzero(np.isfinite(precision))
        ridge = noise * precision[live] + _JITTER * count
        factor = linalg.cholesky(gram[np.ix_(live, live)] + np.diag(ridge), lower=True)
        whitener = linalg.lapack.dtrtri(factor, lower=True)[0]
        solution = whitener.T @ (whitener @ moment[live])
        freedom = 1 - ridge * np.einsum("ij,ij->j", whitener, whitener)
        if squares is not None:
            unexplained = squares - solution @ moment[live] - ridge @ solution**2
            noise = max(unexplained / max(count - freedom.sum(), 1), _JITTER)
        shrunk = group[live] != FREE
        if not shrunk.any():
            break
        member = group[live][shrunk]
        spent = np.bincount(member, freedom[shrunk])[member]
        size = np.bincount(member, solution[shrunk] ** 2)[member]
        precision[live[shrunk]] = np.where(
            spent < _NEGLIGIBLE_DF, np.inf, _PRICE * spent / (size + _JITTER**2)
        )
    coefficients = np.zeros(len(group))
    coefficients[live] = solution
    return coefficients, precision
