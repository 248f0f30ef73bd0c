"""Exact edge probabilities for small networks."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gam_audit.components.grid import Floats
from gam_audit.models.network.parents import ParentSets


def edge_probabilities(choices: Sequence[ParentSets]) -> Floats:
    """The posterior probability of each directed edge, summed over every acyclic graph.

    The weight of all graphs on a set of nodes follows from smaller sets by inclusion and exclusion
    over which nodes have no children (Tian and He, 2009), in about 3^n steps. No term exceeds the
    sum, so the alternating signs cost little precision. A backward pass then finds the share of
    the total that goes through each node's choice among each set of possible parents.
    """
    n = len(choices)
    sets = np.arange(1 << n)
    holds = (sets[:, None] >> np.arange(n)) & 1 == 1
    within = np.array([choice.within[choice.mask_of(holds)] for choice in choices])
    total = np.where(sets == 0, 0.0, -np.inf)
    steps = []
    for size in range(1, n + 1):
        whole = sets[holds.sum(axis=1) == size]
        nodes = np.nonzero(holds[whole])[1].reshape(-1, size)
        sinks = holds[1 : 1 << size, :size]
        rest = whole[:, None] - (1 << nodes) @ sinks.T
        terms = total[rest] + np.where(sinks, within[nodes[:, None], rest[..., None]], 0).sum(-1)
        possible = np.isfinite(terms).any(axis=1)
        whole, nodes, rest, terms = (part[possible] for part in (whole, nodes, rest, terms))
        largest = terms.max(axis=1, keepdims=True)
        signed = np.exp(terms - largest) * np.where(sinks.sum(axis=1) % 2, 1, -1)
        total[whole] = largest[:, 0] + np.log(signed.sum(axis=1))
        steps.append((whole, nodes, sinks, rest, signed / signed.sum(axis=1, keepdims=True)))

    flow, through = (sets == sets[-1]).astype(float), np.zeros_like(within)
    for whole, nodes, sinks, rest, share in reversed(steps):
        passed = flow[whole, None] * share
        np.add.at(flow, rest, passed)
        np.add.at(through, (nodes[:, None], rest[..., None]), passed[..., None] * sinks)

    reference = np.where(np.isfinite(within), within, 0)
    absent = [(through * np.exp(within[:, sets & ~(1 << a)] - reference)).sum(1) for a in range(n)]
    return np.clip(1 - np.array(absent), 0, 1)
