"""Finding the good graphs: annealed sampling of node orders, many chains at once.

Given an order, each node picks its parents from those before it on its own, so one move in the
order stands for many in the graph (Friedman and Koller, 2003). This crosses the valleys in which
hill climbing stops. It also favours graphs that fit many orders, which `sampler` then corrects.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gam_audit.components.grid import Floats, Indices
from gam_audit.models.network.parents import ParentSets

# Stands for an order that breaks a required edge. Being finite, it can be subtracted from itself.
_IMPOSSIBLE = -1e10
_HOTTEST = 0.02


def anneal(
    choices: Sequence[ParentSets],
    start: Sequence[int],
    shape: tuple[int, int],
    sweeps: int,
    rng: np.random.Generator,
) -> Indices:
    """Cool `shape` = (runs, chains in each) from the order `start` to the posterior.

    Within a run, chains are resampled by weight as they cool; the runs never meet. Returns, for
    each chain and node, the position among its parent sets of the best one that its order allows.
    """
    chains = _Chains(choices, start, shape[0] * shape[1])
    coolness = np.minimum(np.geomspace(_HOTTEST, 2, sweeps), 1)
    for beta, step in zip(coolness, np.diff(coolness, prepend=_HOTTEST), strict=True):
        chains.keep(_resample(step * chains.scores().reshape(shape), rng))
        for node in rng.permutation(len(choices)):
            chains.move(node, beta, rng)
    return np.column_stack(
        [
            ((choice.masks & ~before[:, None]) == 0).argmax(axis=1)
            for choice, before in zip(choices, chains.before.T, strict=True)
        ]
    )


def draw(log_weights: Floats, rng: np.random.Generator) -> Indices:
    """One index along the last dimension, in proportion to the weights."""
    below = np.exp(log_weights - log_weights.max(axis=-1, keepdims=True)).cumsum(axis=-1)
    return (below <= below[..., -1:] * rng.random((*below.shape[:-1], 1))).sum(axis=-1)


class _Chains:
    """Each chain's `order`, and for each node the mask of its candidates that come `before` it."""

    def __init__(self, choices: Sequence[ParentSets], start: Sequence[int], count: int) -> None:
        n = len(choices)
        self.bit = np.array([choice.mask_of(np.eye(n, dtype=bool)) for choice in choices])
        self.within = np.maximum(np.concatenate([c.within for c in choices]), _IMPOSSIBLE)
        self.offset = np.cumsum([0, *(len(choice.within) for choice in choices[:-1])])
        place = np.argsort(start)
        self.order = np.tile(start, (count, 1))
        self.before = np.tile((self.bit * (place < place[:, None])).sum(axis=1), (count, 1))

    def scores(self) -> Floats:
        return self.within[self.offset + self.before].sum(axis=1)

    def keep(self, chains: Indices) -> None:
        self.order, self.before = self.order[chains], self.before[chains]

    def move(self, node: int, beta: float, rng: np.random.Generator) -> None:
        """Take a node out of every order, and draw its new place from all places (a Gibbs step)."""
        count, n = self.order.shape
        chain, places = np.arange(count), np.arange(n)
        rest = self.order[self.order != node].reshape(count, n - 1)
        flat = rest + n * chain[:, None]
        bit = self.bit[:, node]
        without = self.before & ~bit
        loss = self.within[self.offset + without] - self.within[self.offset + (without | bit)]
        own, score = np.zeros((count, n), dtype=np.intp), np.zeros((count, n))
        self.bit[node].take(rest).cumsum(axis=1, out=own[:, 1:])
        loss.take(flat).cumsum(axis=1, out=score[:, 1:])
        place = draw(beta * (score + self.within[self.offset[node] + own]), rng)

        without.ravel()[flat] |= bit.take(rest) * (places[:-1] >= place[:, None])
        without[:, node] = own[chain, place]
        self.before = without
        self.order[places != place[:, None]] = rest.ravel()
        self.order[chain, place] = node


def _resample(log_weights: Floats, rng: np.random.Generator) -> Indices:
    """Systematic resampling within each run, which keeps every chain when weights are equal."""
    runs, chains = log_weights.shape
    below = np.exp(log_weights - log_weights.max(axis=1, keepdims=True)).cumsum(axis=1)
    marks = (np.arange(chains) + rng.random((runs, 1))) / chains * below[:, -1:]
    chosen = (below[:, None, :] > marks[:, :, None]).argmax(axis=2)
    return (chosen + chains * np.arange(runs)[:, None]).ravel()
