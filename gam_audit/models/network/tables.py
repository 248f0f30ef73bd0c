"""Conditional probability tables, and the missing cells that they are fitted around."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import prod

import numpy as np

from gam_audit.components.grid import Floats, Mask
from gam_audit.disclosure.rules import Disclosure
from gam_audit.models.network.nodes import draw_states
from gam_audit.models.network.prior import Graph
from gam_audit.models.network.scores import (
    MISSING,
    PRIOR_ROWS,
    Codes,
    MarginalLikelihood,
    bdeu,
    cell_of,
    subset_of,
)
from gam_audit.stats.contingency import crosstab, stratify

Family = Sequence[int]
"""A node's parents, and then the node."""
Estimator = Callable[[Floats], Floats]
"""A way to estimate a table from its counts."""

_BURN_IN, _SWEEPS = 6, 12


def families(graph: Graph) -> list[Family]:
    return [[*np.flatnonzero(into).tolist(), node] for node, into in enumerate(graph.T)]


def count(codes: Codes, sizes: Sequence[int], family: Family, among: Mask | None = None) -> Floats:
    """Rows per cell of a family's table. `codes` must have no missing cell in the family."""
    shape = [sizes[member] for member in family]
    counts = np.bincount(cell_of(codes, sizes, family), among, prod(shape))
    return counts.reshape(shape).astype(float)


def posterior_mean(counts: Floats) -> Floats:
    """A table's probabilities under the Dirichlet prior that the structure was scored with."""
    weight = counts + PRIOR_ROWS / counts.size
    return weight / weight.sum(axis=-1, keepdims=True)


def safe_table(counts: Floats, rules: Disclosure) -> Floats:
    """Probabilities that tell nothing of a group of fewer than `min_cell` people.

    A combination of parents that so few have, or none, takes the node's overall proportions.
    """
    overall = posterior_mean(rules.blur(counts.reshape(-1, counts.shape[-1]).sum(axis=0)))
    thin = counts.sum(axis=-1, keepdims=True) < rules.min_cell
    return np.where(thin, overall, posterior_mean(rules.blur(counts)))


class DiscreteRows:
    """Rows whose missing cells hold a draw from the network, given the rest of their row.

    Fitting to such rows and drawing again is Monte Carlo EM (Wei and Tanner, 1990). Like any EM it
    assumes that cells are missing at random. It costs one pass over the missing cells, where exact
    EM runs inference on every row.
    """

    def __init__(self, codes: Codes, sizes: Sequence[int], rng: np.random.Generator) -> None:
        self.codes, self.sizes, self._rng = codes.copy(), sizes, rng
        self._holes = {
            node: np.flatnonzero(line == MISSING)
            for node, line in enumerate(codes)
            if MISSING in line
        }
        self._scored: dict[int, float] = {}
        self.known = codes != MISSING
        self.missing = 1 - float(self.known.mean(axis=1).min())
        for node, rows in self._holes.items():
            known = codes[node, codes[node] != MISSING]
            self.codes[node, rows] = rng.choice(known, len(rows)) if known.size else 0

    def score(self, graph: Graph) -> MarginalLikelihood:
        """Draw the missing cells afresh under this graph, and score the rows that result."""
        self._iterate(families(graph), _BURN_IN, {})
        score, drawn = bdeu(self.codes, self.sizes), subset_of(self._holes)
        # Variables with no missing cell score the same in every draw.
        score.known |= {some: joint for some, joint in self._scored.items() if not some & drawn}
        self._scored = score.known
        return score

    def part(self, members: Sequence[int], rows: Mask) -> MarginalLikelihood:
        return bdeu(
            self.codes[list(members)].compress(rows, axis=1), [self.sizes[m] for m in members]
        )

    def log_p(self, a: int, b: int, given: Sequence[int]) -> float:
        """The evidence that two variables are not independent given others."""
        strata = stratify(self.codes[list(given)], self.codes.shape[1])
        return crosstab(self.codes[a], self.codes[b], strata, (self.sizes[a], self.sizes[b])).log_p

    def expected_counts(self, graph: Graph, estimators: Mapping[int, Estimator]) -> list[Floats]:
        """Each family's counts, averaged over draws of the missing cells.

        `estimators` are for the nodes whose table is not a full one.
        """
        local = families(graph)
        self._iterate(local, _BURN_IN, estimators)
        drawn = self._iterate(local, _SWEEPS, estimators)
        return [
            drawn[node] if node in drawn else count(self.codes, self.sizes, family)
            for node, family in enumerate(local)
        ]

    def predict(self, node: int, local: Sequence[Family], tables: Sequence[Floats]) -> Floats:
        """The chance of each state in the rows that lack this node, under fixed tables."""
        logs = [np.log(table + 1e-12) for table in tables]
        sweeps = range(1) if len(self._holes) == 1 else range(-_BURN_IN, 2 * _SWEEPS)
        total = np.zeros((self.sizes[node], len(self._holes[node])))
        for sweep in sweeps:
            for drawn in self._holes:
                weights = self._redraw(drawn, local, logs)
                if drawn == node and sweep >= 0:
                    total += weights / weights.sum(axis=0)
        return total.T / sweeps.stop

    def _iterate(
        self, local: Sequence[Family], sweeps: int, estimators: Mapping[int, Estimator]
    ) -> dict[int, Floats]:
        """Fit and draw in turn. Gives the mean counts of each family that has missing cells."""
        moving = [family for family in local if self._holes.keys() & set(family)]
        mean: dict[int, Floats] = {}
        for _ in range(sweeps):
            logs = []
            for family in moving:
                node, counts = family[-1], count(self.codes, self.sizes, family)
                logs.append(np.log(estimators.get(node, posterior_mean)(counts)))
                mean[node] = mean.get(node, 0) + counts / sweeps
            for node in self._holes:
                self._redraw(node, moving, logs)
        return mean

    def _redraw(self, node: int, local: Sequence[Family], logs: Sequence[Floats]) -> Floats:
        """Draw a node's missing cells from the tables that it is in. Gives the states' weights."""
        rows = self._holes[node]
        total = np.zeros((self.sizes[node], len(rows)))
        for family, table in zip(local, logs, strict=True):
            if node in family:
                cell = np.zeros(len(rows), dtype=np.intp)
                for member in (member for member in family if member != node):
                    line = self.codes[member]
                    cell *= self.sizes[member]
                    cell += line if len(rows) == len(line) else line.take(rows)
                by_state = np.moveaxis(table, family.index(node), 0).reshape(len(total), -1)
                total += by_state.take(cell, axis=1)
        total -= total.max(axis=0)
        self.codes[node][rows] = draw_states(np.exp(total, out=total), self._rng)
        return total
