"""A Bayesian network as plain nodes: checking it, and drawing rows from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from gam_audit.components.graph import Edge, Node
from gam_audit.components.grid import Floats
from gam_audit.errors import InputError
from gam_audit.models.network.prior import Graph, ancestral_order

if TYPE_CHECKING:
    from gam_audit.models.network.scores import Codes
    from gam_audit.models.network.tables import Family

# Thirds written with two decimals sum to 0.99.
_ROUNDING = 0.0101


def families_of(nodes: Sequence[Node]) -> list[Family]:
    place = {node.name: index for index, node in enumerate(nodes)}
    return [[place[name] for name in (*node.parents, node.name)] for node in nodes]


def tables_of(nodes: Sequence[Node]) -> list[Floats]:
    """Each node's table, with a dimension per parent and a last one for the node."""
    return [
        np.reshape(node.table, [len(nodes[member].states) for member in family])
        for node, family in zip(nodes, families_of(nodes), strict=True)
    ]


def graph_of(nodes: Sequence[Node]) -> Graph:
    graph = np.zeros((len(nodes), len(nodes)), dtype=bool)
    for *parents, node in families_of(nodes):
        graph[parents, node] = True
    return graph


def declared_edges(nodes: Sequence[Node]) -> tuple[Edge, ...]:
    """The edges of a network that someone wrote down: certain, and directed as written."""
    return tuple(Edge(parent, node.name, 1.0, True) for node in nodes for parent in node.parents)


def flatten(table: Floats) -> tuple[float, ...]:
    return tuple(float(f"{chance:.6g}") for chance in table.ravel().tolist())


def validated(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """Refuse what is not a Bayesian network, and take the rounding out of what is."""
    if not nodes:
        raise InputError("It holds no variables.")
    for node in nodes:
        for name, times in (Counter(node.states) | Counter(node.parents)).items():
            if times > 1:
                raise InputError(f"{node.name!r} lists {name!r} twice.")
    ancestral_order(graph_of(nodes), [node.name for node in nodes], "The edges")
    result = []
    for node, family, table in zip(nodes, families_of(nodes), tables_of(nodes), strict=True):
        total = table.sum(axis=-1, keepdims=True)
        for cell in np.argwhere(~(np.abs(total - 1) <= _ROUNDING) | (table < 0))[:1]:
            row = zip(family[:-1], cell, strict=False)
            given = ", ".join(f"{nodes[p].name} = {nodes[p].states[state]}" for p, state in row)
            fault = f"sum to {total[tuple(cell[:-1])][0]:.4g}, not 1"
            fault = "include a negative one" if table[tuple(cell[:-1])].min() < 0 else fault
            raise InputError(
                f"The probabilities of {node.name!r}{given and ' given '}{given} {fault}."
            )
        result.append(replace(node, table=flatten(table / total)))
    return tuple(result)


def simulate(nodes: Sequence[Node], rows: int, rng: np.random.Generator) -> Codes:
    """Rows drawn from the network."""
    codes = np.zeros((len(nodes), rows), dtype=np.int32)
    local, tables = families_of(nodes), tables_of(nodes)
    for node in ancestral_order(graph_of(nodes), (), ""):
        *parents, states = tables[node].shape
        cell = (
            np.ravel_multi_index(tuple(codes[local[node][:-1]]), parents)
            if parents
            else codes[node]
        )
        codes[node] = draw_states(tables[node].reshape(-1, states).T.take(cell, axis=1), rng)
    return codes


def draw_states(weights: Floats, rng: np.random.Generator) -> Codes:
    """A state for each row, in proportion to `weights`, which are (states, rows)."""
    *bounds, total = accumulate(weights)
    mark, states = total * rng.random(len(total)), np.zeros(len(total), np.int32)
    for bound in bounds:
        states += bound <= mark
    return states
