"""What the formats share: variables declared with their states, and a table for each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf, prod

from gam_audit.components.graph import Node
from gam_audit.data.names import find_column
from gam_audit.errors import InputError

ReadTable = Callable[[str, list[tuple[str, ...]], str], Sequence[float]]
"""From a node's name, the states of its parents and then its own, and the text of its table."""


def _flat(name: str, states: list[tuple[str, ...]], text: str) -> list[float]:
    """Numbers that run over the node's states, then over those of its last parent, and so on."""
    return numbers(name, text, prod(map(len, states)))


def nodes(
    variables: Iterable[tuple[str, Sequence[str]]],
    tables: Iterable[tuple[Sequence[str], str]],
    read: ReadTable = _flat,
    most_cells: float = inf,
) -> list[Node]:
    """In the order of the `variables`. Each of the `tables` names a node, then its parents."""
    states, found, cells = {}, {}, 0
    for name, own in variables:
        if name in states:
            raise InputError(f"The variable {name!r} is declared twice.")
        if not own:
            raise InputError(f"{name!r} lists no states.")
        states[name] = tuple(own)
    for family, text in tables:
        name, *parents = (find_column(word, states, what="variable") for word in family)
        if name in found:
            raise InputError(f"{name!r} has two tables.")
        axes = [states[member] for member in (*parents, name)]
        if (cells := cells + prod(map(len, axes))) > most_cells:
            raise InputError(f"Its tables hold more than {most_cells:,} probabilities.")
        found[name] = Node(name, name, states[name], tuple(parents), tuple(read(name, axes, text)))
    if lacking := [name for name in states if name not in found]:
        raise InputError(f"{lacking[0]!r} has no table of probabilities.")
    return [found[name] for name in states]


def numbers(name: str, text: str, wanted: int) -> list[float]:
    try:
        table = [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        raise InputError(
            f"The table of {name!r} holds {text.strip()[:60]!r}: not numbers."
        ) from None
    if len(table) != wanted:
        raise InputError(f"The table of {name!r} gives {len(table)} numbers in place of {wanted}.")
    return table
