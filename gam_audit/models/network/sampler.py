"""Sampling acyclic graphs from their posterior, many chains at once.

Each step redraws the parents of two nodes together from their exact conditional distribution
(Goudie and Mukherjee, 2016), so an edge can turn round in one step and nothing is rejected. The
chains live on graphs, not orders: their target is the same as that of `exact`.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.models.network.orders import draw
from gam_audit.models.network.parents import ParentSets
from gam_audit.models.network.prior import Graph


class Graphs:
    """One graph per chain: `picks[chain, node]` is a position among that node's parent sets."""

    def __init__(self, choices: Sequence[ParentSets], picks: Indices) -> None:
        self.choices, self.picks = choices, picks.copy()
        count, n = picks.shape
        members = [choice.members(choice.masks) for choice in choices]
        width = max(1, *(int(held.sum(axis=1).max()) for held in members))
        # Lists of parents are padded with the node itself, which changes no one's descendants.
        self._lists = [np.full((len(held), width), node) for node, held in enumerate(members)]
        for lists, held, choice in zip(self._lists, members, choices, strict=True):
            sets, places = np.nonzero(held)
            lists[sets, held.cumsum(axis=1)[sets, places] - 1] = choice.candidates[places]
        self._first = n * np.arange(count)
        self._parents = np.empty((width, count, n), dtype=np.intp)
        for node in range(n):
            self._set(node, picks[:, node])

    def edges(self) -> Graph:
        """Each chain's graph."""
        count, n = self.picks.shape
        edges = np.zeros((count * n, n), dtype=bool)
        edges[self._parents, np.arange(n)] = True
        return edges.reshape(count, n, n) & ~np.eye(n, dtype=bool)

    def best(self) -> Graph:
        """The most probable of the chains' graphs."""
        weights = [c.weights[picks] for c, picks in zip(self.choices, self.picks.T, strict=True)]
        return self.edges()[np.sum(weights, axis=0).argmax()]

    def sample(self, sweeps: int, rng: np.random.Generator) -> Floats:
        """Each chain's share of time with each edge, after a burn-in of a quarter of the sweeps.

        A sweep visits each pair that some chain had linked at the start, and each node with one
        of its candidates. The pairs do not depend on the present state, so the target is kept.
        """
        linked = self.edges().any(axis=0)
        pairs = np.argwhere(np.triu(linked | linked.T)).tolist()
        held = np.zeros(self.edges().shape)
        for sweep in range(sweeps):
            extra = [
                (node, rng.choice(choice.candidates))
                for node, choice in enumerate(self.choices)
                if len(choice.candidates) and (sweep + node) % 2
            ]
            for a, b in rng.permutation([*pairs, *extra]):
                self._redraw(a, b, rng)
            if sweep >= sweeps // 4:
                held += self.edges()
        return held / (sweeps - sweeps // 4)

    def _redraw(self, a: int, b: int, rng: np.random.Generator) -> None:
        """With their parents cut, a or b may take a parent from below the other, but not both."""
        below_a, below_b = self._descendants(a, b)
        first, second = self.choices[a], self.choices[b]
        own, other = first.mask_of(below_a)[:, None], first.mask_of(below_b)[:, None]
        free, bound = ~second.mask_of(below_b), ~second.mask_of(below_a | below_b)
        everyone = len(second.within) - 1
        room = np.where(
            first.masks & other,
            second.within[bound & everyone, None],
            second.within[free & everyone, None],
        )
        pick = draw(np.where(first.masks & own, -np.inf, first.weights + room), rng)
        open_to = np.where(first.masks[pick] & other[:, 0], bound, free)[:, None]
        self._set(a, pick)
        self._set(b, draw(np.where(second.masks & ~open_to, -np.inf, second.weights), rng))

    def _descendants(self, a: int, b: int) -> tuple[Mask, Mask]:
        """Cut the parents of two nodes; return each node with its descendants, per chain."""
        reached = np.zeros(self.picks.shape, dtype=np.uint8)
        for flag, node in ((1, a), (2, b)):
            self._parents[:, :, node] = self._first + node
            reached[:, node] = flag
        while True:
            further = reached | np.bitwise_or.reduce(reached.take(self._parents))
            if further.tobytes() == reached.tobytes():
                return reached & 1 > 0, reached & 2 > 0
            reached = further

    def _set(self, node: int, picks: Indices) -> None:
        self.picks[:, node] = picks
        self._parents[:, :, node] = self._lists[node][picks].T + self._first
