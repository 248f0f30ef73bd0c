"""Two discrete variables compared within the strata of others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import xlogy

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats

States = NDArray[np.integer]
"""A state per row, counted from 0; negative where it is missing."""

_FEWEST_ALIKE = 20


@dataclass(frozen=True, slots=True, eq=False)
class Crosstab:
    """Rows per pair of states, with their mean and variance if the two were independent.

    The moments are those of Mantel and Haenszel (1959): margins are held fixed in each stratum.
    """

    observed: Floats
    expected: Floats
    variance: Floats

    @property
    def log_p(self) -> float:
        """The most telling cell, allowing for the choice among those that are free to differ."""
        choices = np.prod([1 if side == 2 else side for side in self.observed.shape])
        return float(self.log_p_of_cells.min() + np.log(choices))

    @property
    def log_p_of_cells(self) -> Floats:
        """For each cell, a bound on the log of its two-sided p-value.

        Null hypothesis: the variables are independent within every stratum. A cell's count is then
        a sum of hypergeometric counts, and so of independent coin flips (Vatutin and Mikhailov,
        1982), to which Bennett's inequality (1962) applies. Unlike chi-square, the bound holds
        however sparse the strata are.
        """
        gap, spread = np.abs(self.observed - self.expected), np.maximum(self.variance, 1e-9)
        return np.minimum(np.log(2) + gap - (spread + gap) * np.log1p(gap / spread), 0)

    @property
    def information(self) -> float:
        """How far the counts lie from independence, in nats per row."""
        ratio = self.observed / np.maximum(self.expected, 1e-12)
        return float(xlogy(self.observed, ratio).sum() / max(self.observed.sum(), 1))


def states_on(axis: Axis, features: pd.DataFrame) -> States:
    """Each row's state. A level that the axis lacks counts as missing."""
    cells = axis.locate(features[axis.feature])
    return np.where(cells == axis.size - 1, -1, cells)


def stratify(variables: Iterable[States], rows: int) -> States:
    """A small number for each combination of states. Being missing counts as a state."""
    strata = np.zeros(rows, dtype=np.intp)
    for states in variables:
        strata *= states.max(initial=0) + 2
        strata += states + 1
        if strata.max(initial=0) > rows // _FEWEST_ALIKE:
            strata = pd.factorize(strata)[0]
    return strata


def balance(
    parents: Sequence[States], sizes: Sequence[int], table: Floats | None, rows: int
) -> States:
    """Strata of rows that are alike in a node's parents. `table` is combinations by states.

    Where the combinations are too many to compare within, a yes-or-no node's chance stands in for
    them: it is a balancing score (Rosenbaum and Rubin, 1983).
    """
    strata = rows // _FEWEST_ALIKE
    if table is None or table.shape[1] > 2 or len(table) <= max(strata, _FEWEST_ALIKE):
        return stratify(parents, rows)
    chance = table[np.ravel_multi_index(tuple(parents), tuple(sizes), mode="wrap"), 0]
    alike = np.searchsorted(np.quantile(chance, np.linspace(0, 1, strata + 1)), chance)
    return stratify([alike, *(np.minimum(states, 0) for states in parents)], rows)


def crosstab(a: States, b: States, strata: States, shape: tuple[int, int]) -> Crosstab:
    """Rows in which `a` or `b` is missing are left out."""
    if len(known := np.flatnonzero((a >= 0) & (b >= 0))) < len(a):
        a, b, strata = a[known], b[known], strata[known]

    def count(down: States, across: States, height: int, width: int) -> Floats:
        cells = np.bincount(down * width + across, minlength=height * width)
        return cells.reshape(height, width).astype(float)

    layers = int(strata.max(initial=0)) + 1
    of_a, of_b = count(strata, a, layers, shape[0]), count(strata, b, layers, shape[1])
    total = np.maximum(of_a.sum(axis=1, keepdims=True), 1)
    variance = (of_a * (1 - of_a / total) / np.maximum(total - 1, 1)).T @ (
        of_b * (1 - of_b / total)
    )
    return Crosstab(count(a, b, *shape), (of_a / total).T @ of_b, variance)
