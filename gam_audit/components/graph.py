"""The structure of a network."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Node:
    """A variable of a network."""

    name: str
    label: str


@dataclass(frozen=True, slots=True)
class Edge:
    """A link between two variables. It is `directed` only where that is identified or declared."""

    source: str
    target: str
    probability: float
    directed: bool = False
