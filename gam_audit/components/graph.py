"""The structure of a network."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Node:
    """A variable of a network.

    In a Bayesian network, `table` holds the chance of each of its `states` given its `parents`,
    flattened from one dimension per parent and a last one for the node itself.
    """

    name: str
    label: str
    states: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    table: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Edge:
    """A link between two variables. It is `directed` only where that is identified or declared.

    `probability` is that of a link in either direction.
    """

    source: str
    target: str
    probability: float
    directed: bool = False
