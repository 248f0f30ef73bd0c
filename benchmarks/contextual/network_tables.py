"""Rows drawn from linear networks whose weights depend on the context."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax

from gam_audit.components.grid import Floats

NODES, ARCHETYPES, EDGES_EACH, CONTEXTS = 8, 4, 6, 3


@dataclass(frozen=True, slots=True, eq=False)
class Sample:
    """`weights[i, a, b]` is the slope of node b on node a in row i."""

    context: Floats
    values: Floats
    weights: Floats

    @property
    def contexts(self) -> list[str]:
        return [f"c{k}" for k in range(self.context.shape[1])]

    @property
    def frame(self) -> pd.DataFrame:
        nodes = [f"x{k}" for k in range(self.values.shape[1])]
        return pd.DataFrame(np.hstack([self.context, self.values]), columns=self.contexts + nodes)

    def error(self, weights: Floats) -> float:
        """The mean squared error over rows and over all ordered pairs of nodes."""
        return float(np.mean((weights - self.weights) ** 2))

    def take(self, rows: slice) -> Sample:
        return Sample(self.context[rows], self.values[rows], self.weights[rows])


def drawn(context: Floats, weights: Floats, rng: np.random.Generator) -> Sample:
    """Each node is its parents' weighted sum plus unit normal noise."""
    noise = rng.standard_normal((*weights.shape[:2], 1))
    values = np.linalg.solve(np.eye(weights.shape[1]) - weights.transpose(0, 2, 1), noise)
    return Sample(context, values[..., 0].astype(float), weights)


def chain(rows: int, rng: np.random.Generator) -> Sample:
    """x0 → x1 → x2 → x3 with weights c − 2, c² and c³, and x0 → x3 with c; c is in [1, 2]."""
    c, weights = rng.uniform(1, 2, rows), np.zeros((rows, 4, 4))
    weights[:, [0, 1, 2, 0], [1, 2, 3, 3]] = np.column_stack([c - 2, c**2, c**3, c])
    return drawn(c[:, None], weights, rng)


def mixture(rows: int, rng: np.random.Generator) -> Sample:
    """A softmax mixture of random DAGs that share an order of the nodes, so that it is acyclic."""
    order = rng.permutation(NODES)
    archetypes = np.array([_dag(order, rng) for _ in range(ARCHETYPES)])
    context, shares = _shares(rows, rng)
    return drawn(context, np.tensordot(shares, archetypes, 1), rng)


def reversing(rows: int, rng: np.random.Generator) -> Sample:
    """Each row follows its nearest archetype, and each archetype has an order of its own."""
    archetypes = np.array([_dag(rng.permutation(NODES), rng) for _ in range(ARCHETYPES)])
    context, shares = _shares(rows, rng)
    return drawn(context, archetypes[shares.argmax(axis=1)], rng)


def _dag(order: NDArray[np.intp], rng: np.random.Generator) -> Floats:
    earlier, later = rng.permutation(np.transpose(np.triu_indices(NODES, 1)))[:EDGES_EACH].T
    weights = np.zeros((NODES, NODES))
    signs = rng.choice([-1, 1], EDGES_EACH)
    weights[order[earlier], order[later]] = signs * rng.uniform(0.5, 2, EDGES_EACH)
    return weights


def _shares(rows: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    pull = rng.normal(0, 1.5, (CONTEXTS, ARCHETYPES))
    context = rng.standard_normal((rows, CONTEXTS))
    return context, softmax(context @ pull, axis=1)


TRUTHS: dict[str, Callable[[int, np.random.Generator], Sample]] = {
    "chain": chain,
    "mixture": mixture,
    "reversing": reversing,
}
