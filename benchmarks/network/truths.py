"""Networks whose structure is known, and how far a learned one lies from them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from gam_audit.components.graph import Node
from gam_audit.models.network.bayesian import BayesianNetwork
from gam_audit.models.network.nodes import declared_edges, flatten

Links = set[frozenset[str]]


@dataclass(frozen=True, slots=True)
class Tally:
    """Links found that are true and false, and true ones missed."""

    true: int = 0
    false: int = 0
    missed: int = 0

    def plus(self, found: Links, truth: Links) -> Tally:
        return Tally(
            self.true + len(found & truth),
            self.false + len(found - truth),
            self.missed + len(truth - found),
        )

    @property
    def errors(self) -> int:
        return self.false + self.missed

    @property
    def f1(self) -> float:
        return 2 * self.true / (2 * self.true + self.errors)


def data_folder() -> Path:
    if not os.environ.get("GAM_AUDIT_DATA"):
        raise SystemExit("Set GAM_AUDIT_DATA to the folder that holds bif/ and sachs/.")
    return Path(os.environ["GAM_AUDIT_DATA"])


def skeleton(edges: Iterable[Iterable[str]]) -> Links:
    return {frozenset(edge) for edge in edges}


def links_of(network: BayesianNetwork, least: float = 0.0) -> Links:
    return skeleton((e.source, e.target) for e in network.edges if e.probability >= least)


def random_parents(size: int, rng: np.random.Generator) -> list[list[int]]:
    """Up to four parents for each node, 1.5 on average, from the nodes before it."""
    wanted = rng.choice(5, size, p=[0.15, 0.4, 0.3, 0.1, 0.05])
    return [sorted(rng.permutation(node)[:most].tolist()) for node, most in enumerate(wanted)]


def random_network(size: int, rng: np.random.Generator) -> BayesianNetwork:
    """Two to four states a node, and each row of a table from a Dirichlet(0.5)."""
    names, states = _names(size, rng), rng.integers(2, 5, size)
    nodes = [
        Node(
            names[node],
            names[node],
            tuple("abcd"[: states[node]]),
            tuple(names[parent] for parent in parents),
            flatten(rng.dirichlet(np.full(states[node], 0.5), states[parents].prod())),
        )
        for node, parents in enumerate(random_parents(size, rng))
    ]
    return BayesianNetwork(nodes, declared_edges(nodes))


def gaussian_rows(size: int, rows: int, rng: np.random.Generator) -> tuple[pd.DataFrame, Links]:
    """Each node is noise plus its standardised parents, with weights of 0.3 to 0.8 either way."""
    names, values, truth = _names(size, rng), rng.standard_normal((size, rows)), set()
    for node, parents in enumerate(random_parents(size, rng)):
        weights = rng.uniform(0.3, 0.8, len(parents)) * rng.choice([-1, 1], len(parents))
        values[node] += weights @ values[parents]
        values[node] /= values[node].std()
        truth |= skeleton((names[parent], names[node]) for parent in parents)
    return pd.DataFrame(values.T, columns=names), truth


def _names(size: int, rng: np.random.Generator) -> list[str]:
    """Names that give no hint of the order."""
    return [f"v{number}" for number in rng.permutation(size)]
