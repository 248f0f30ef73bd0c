"""The prior on graphs: sparsity, required and forbidden edges, and time order.

Among n variables, each edge divides a graph's prior by n/2.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from math import log

import numpy as np
from numpy.typing import NDArray

from gam_audit.data.column import Column
from gam_audit.data.names import find_column
from gam_audit.errors import InputError

Graph = NDArray[np.bool_]
"""graph[a, b] says whether an edge runs from a to b."""

MOST_PARENTS = 6


@dataclass(frozen=True, slots=True, eq=False)
class Prior:
    """Every acyclic graph between `required` and `allowed`, weighted by its number of edges.

    `order` lists the nodes so that no required edge points backwards.
    """

    allowed: Graph
    required: Graph
    order: tuple[int, ...]

    @classmethod
    def of(
        cls, columns: Sequence[Column], require: Iterable[str] = (), forbid: Iterable[str] = ()
    ) -> Prior:
        names = [column.name for column in columns]
        time = np.array([column.time_order for column in columns], dtype=float)
        backwards = time[:, None] > time
        required, forbidden = read_edges(require, names), read_edges(forbid, names)
        order = ancestral_order(required, names, "The required edges")
        for clash, why in (
            (required & forbidden, "is both required and forbidden"),
            (required & backwards, "is required, but runs against the dictionary's time order"),
        ):
            for source, target in np.argwhere(clash):
                raise InputError(f"The edge {names[source]}->{names[target]} {why}.")
        for node in np.flatnonzero(required.sum(axis=0) > MOST_PARENTS):
            raise InputError(f"{names[node]!r} can have at most {MOST_PARENTS} required parents.")
        return cls(~(forbidden | backwards | np.eye(len(names), dtype=bool)), required, order)

    @property
    def declared(self) -> Graph:
        """The edges whose direction the user has settled."""
        return self.required | (self.allowed & ~self.allowed.T)

    @property
    def log_odds(self) -> float:
        return edge_log_odds(len(self.order))


def edge_log_odds(nodes: int) -> float:
    """What an edge costs, so that a node expects a few neighbours however wide the table is."""
    return -log(max(nodes / 2, 1))


def ancestral_order(graph: Graph, names: Sequence[str], what: str) -> tuple[int, ...]:
    """The nodes with parents before children. `what` names the edges if they form a cycle."""
    parents = {node: np.flatnonzero(into).tolist() for node, into in enumerate(graph.T)}
    try:
        return tuple(TopologicalSorter(parents).static_order())
    except CycleError as error:
        cycle = " -> ".join(names[node] for node in error.args[1])
        raise InputError(f"{what} form a cycle: {cycle}.") from None


def read_edges(written: Iterable[str], names: Sequence[str]) -> Graph:
    graph = np.zeros((len(names), len(names)), dtype=bool)
    for edge in written:
        ends = [end.strip() for end in re.split(r"-+>|→", edge)]
        if len(ends) != 2 or not all(ends):
            raise InputError(f"Write the edge {edge!r} as 'A->B', in quotes in a shell.")
        source, target = (names.index(find_column(end, names)) for end in ends)
        graph[source, target] = True
    return graph
