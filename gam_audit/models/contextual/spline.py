"""Coefficients that are straight lines or smooth curves in the context.

These are the varying-coefficient models of Hastie and Tibshirani (1993).
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.models.contextual.problem import SlopeProblem
from gam_audit.models.contextual.shrinkage import FREE, Expansion, Products, fit_shrunk
from gam_audit.stats.bends import Bends
from gam_audit.stats.coding import beside

_MOST_COLUMNS = 1500
_MOST_BENDS = 8
_FEWEST_FUNCTIONS = 8


@dataclass(frozen=True, slots=True, eq=False)
class Basis:
    """One, the contexts (or their leading principal components), their bends and products."""

    projection: Floats | None
    bends: tuple[Bends, ...] = ()
    pairs: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, context: Floats, curved: Mask, room: int, most_bends: int) -> Basis:
        """The richest basis of `room` functions besides one. Only `curved` columns may bend."""
        if context.shape[1] > room:
            variances, directions = np.linalg.eigh(np.cov(context.T))
            return cls(directions[:, ::-1][:, : min(room, len(context))] / np.sqrt(variances[-1]))
        room -= context.shape[1]
        numbers = np.flatnonzero(curved).tolist()
        count = min(most_bends, room // max(len(numbers), 1))
        bends = tuple(filter(None, (Bends.of(context, k, count) for k in numbers if count)))
        pairs = tuple(combinations(numbers, 2))
        return cls(None, bends, pairs if len(pairs) <= room - count * len(numbers) else ())

    def __call__(self, context: Floats) -> Floats:
        return beside(
            np.ones((len(context), 1)),
            context if self.projection is None else context @ self.projection,
            *(bends(context) for bends in self.bends),
            *(context[:, [a]] * context[:, [b]] for a, b in self.pairs),
        )


def fit(
    rows: SlopeProblem, columns: Floats, shared_group: Indices, *, smooth: bool
) -> tuple[Expansion, Floats]:
    """The encoder, and the weights of the `columns` after the design's, which everyone shares.

    Each coefficient has a penalty of its own for each line, curve and product, so that it can be
    flat in one context and wavy in another.
    """
    room = max(_MOST_COLUMNS // rows.design.shape[1], _FEWEST_FUNCTIONS)
    basis = Basis.of(rows.context, rows.continuous & smooth, room, _MOST_BENDS)
    function_group = _groups(basis, rows)
    varying, functions = rows.design.shape[1], len(function_group)
    of_design, of_basis = np.divmod(np.arange(varying * functions), functions)
    group = np.where(of_basis == 0, FREE, of_design * functions + function_group[of_basis])
    products = Products(
        columns,
        basis(rows.context),
        np.append(of_design, varying + np.arange(len(shared_group))),
        np.append(of_basis, np.zeros_like(shared_group)),
    )
    group = np.append(group, varying * functions + shared_group)
    weights = products.arranged(fit_shrunk(products, group, rows))
    return Expansion(basis, weights[:, :varying]), weights[0, varying:]


def _groups(basis: Basis, rows: SlopeProblem) -> Indices:
    """The penalty of each function. The levels of a column share one, as do a curve's bends."""
    if basis.projection is not None:
        return np.arange(1 + basis.projection.shape[1])
    starts = [True, True, *(np.diff(rows.source) != 0) | rows.continuous[:-1]]
    starts += [i == 0 for curve in basis.bends for i in range(curve.count)]
    return np.cumsum(starts + [True] * len(basis.pairs)) - 1
