"""Coefficients that change in steps: a sum of shallow trees for each."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from gam_audit.components.grid import Floats
from gam_audit.models.contextual.problem import Coefficients, SlopeProblem
from gam_audit.models.contextual.shrinkage import FREE, Expansion, Products, fit_shrunk

_BINS = 256
_DEPTH = 3
_MOST_SPLITS = 120
_SMALLEST_LEAF = 20
_MOST_SEARCHED = 40_000


@dataclass(frozen=True, slots=True)
class Branch:
    """One side of a cut through a context column."""

    column: int
    cut: float
    above: bool


Branches = tuple[Branch, ...]


@dataclass(frozen=True, slots=True)
class Nodes:
    """The basis of a tree encoder: whether a row reaches each node."""

    paths: tuple[Branches, ...]

    def __call__(self, context: Floats) -> Floats:
        reached = np.ones((len(self.paths), len(context)), dtype=bool)
        for inside, path in zip(reached, self.paths, strict=True):
            for split in path:
                inside &= (context[:, split.column] > split.cut) == split.above
        return reached.T.astype(float, order="C")


def fit(rows: SlopeProblem, pilot: Coefficients, seed: int) -> Expansion:
    """Grow all the coefficients' trees together, best split first, refitting after each.

    The shape is searched on a sample of a large table, and the leaves are fitted on every row.
    """
    sample = np.random.default_rng(seed).permutation(len(rows))[:_MOST_SEARCHED]
    owners, paths = zip(*_grow(rows.take(np.sort(sample)), pilot), strict=True)
    basis = Nodes(tuple(dict.fromkeys(paths)))
    of_basis = np.array([basis.paths.index(path) for path in paths])
    products = Products(rows.design, basis(rows.context), np.array(owners), of_basis)
    group = np.where(of_basis == 0, FREE, np.arange(len(paths)))
    return Expansion(basis, products.arranged(fit_shrunk(products, group, rows)))


def _grow(rows: SlopeProblem, pilot: Coefficients) -> list[tuple[int, Branches]]:
    """The nodes that earn a coefficient, each with the column of the design that it multiplies."""
    weight, response = rows.linearised((pilot(rows.context) * rows.design).sum(axis=1))
    design, response = rows.design * np.sqrt(weight)[:, None], response * np.sqrt(weight)
    cuts, bins = _binned(rows.context)
    # The best of this many null splits seldom gains more.
    threshold = 2 * np.log(design.shape[1] * rows.context.shape[1]) + 10

    chosen: list[tuple[int, Branches]] = [(j, ()) for j in range(design.shape[1])]
    nodes, columns = list(chosen), design
    energy, directions = _below(bins, design**2), linalg.orth(design)
    smallest = _SMALLEST_LEAF * (design**2).mean(axis=0)
    for _ in range(_MOST_SPLITS):
        residual = response - directions @ (directions.T @ response)
        noise = 1.0 if rows.binary else max(float(residual.var()), 1e-6)
        least = [smallest[j] if len(path) < _DEPTH else np.inf for j, path in nodes]
        gain = _gains(_below(bins, columns * residual[:, None]), energy, np.array(least))
        column, cut, node = np.unravel_index(gain.argmax(), gain.shape)
        if gain[column, cut, node] <= threshold * noise:
            break
        owner, path = nodes[node]
        sides = [(*path, Branch(int(column), cuts[cut, column], above)) for above in (False, True)]
        halves = design[:, [owner]] * Nodes(tuple(sides))(rows.context)
        chosen.append((owner, sides[1]))
        nodes += [(owner, side) for side in sides]
        columns = np.hstack([columns, halves])
        energy = np.dstack([energy, _below(bins, halves**2)])
        fresh = halves[:, 1] - directions @ (directions.T @ halves[:, 1])
        directions = np.column_stack([directions, fresh / np.linalg.norm(fresh)])
    return chosen


def _binned(context: Floats) -> tuple[Floats, sparse.csc_array]:
    """Cuts (bins, contexts) at quantiles, and a (contexts * bins, rows) matrix of membership."""
    count, width = context.shape
    cuts = np.quantile(context, np.arange(1, _BINS + 1) / _BINS, axis=0, method="inverted_cdf")
    cells = [k * _BINS + np.searchsorted(cuts[:, k], context[:, k]) for k in range(width)]
    members = (np.ones(context.size), np.ravel(cells, "F"), np.arange(count + 1) * width)
    return cuts, sparse.csc_array(members, shape=(width * _BINS, count))


def _below(bins: sparse.csc_array, values: Floats) -> Floats:
    """Sums of each column of `values` up to every cut: (contexts, cuts, columns)."""
    return (bins @ values).reshape(-1, _BINS, values.shape[1]).cumsum(axis=1)


def _gains(score: Floats, energy: Floats, least: NDArray[np.float64]) -> Floats:
    """The fall in squared error from each split. The residual sums to zero within a node."""
    rest = energy[:, -1:] - energy
    allowed = (energy > least) & (rest > least)
    return np.divide(score**2 * energy[:, -1:], energy * rest, np.zeros_like(score), where=allowed)
