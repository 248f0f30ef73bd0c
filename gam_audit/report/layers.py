"""Placing a graph in rows, so that edges run downwards between the nodes and seldom cross.

The method is that of Sugiyama, Tagawa and Toda (1981).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from statistics import fmean

import numpy as np

Link = tuple[str, str]
# A node, or the place where a long edge passes through a row.
Stop = str | tuple[Link, int]
Place = tuple[float, int]

_PER_ROW = 6
_LANE = 14
_SWEEPS = 16


def arrange(
    names: Sequence[str], links: Sequence[Link], width: float
) -> tuple[dict[str, Place], list[list[Place]]]:
    """The (x, row) of each node of an acyclic graph, and of each link in every row it meets."""
    depth = _depths(names, links)
    routes: list[list[Stop]] = [
        [a, *(((a, b), row) for row in range(depth[a] + 1, depth[b])), b] for a, b in links
    ]
    rows: list[list[Stop]] = [[] for _ in range(max(depth.values()) + 1)]
    for stop in [*names, *(stop for route in routes for stop in route[1:-1])]:
        rows[depth[stop] if isinstance(stop, str) else stop[1]].append(stop)
    above: dict[Stop, list[Stop]] = defaultdict(list)
    below: dict[Stop, list[Stop]] = defaultdict(list)
    for upper, lower in (step for route in routes for step in pairwise(route)):
        above[lower].append(upper)
        below[upper].append(lower)
    x = _spread(_untangle(rows, above, below), above, below, width)
    places = {stop: (x[stop], number) for number, row in enumerate(rows) for stop in row}
    return {name: places[name] for name in names}, [[places[s] for s in route] for route in routes]


def _depths(names: Sequence[str], links: Sequence[Link]) -> dict[str, int]:
    """Each node in the first row with room under its parents, then lowered to shorten edges."""
    parents = {name: [a for a, b in links if b == name] for name in names}
    order = list(TopologicalSorter(parents).static_order())
    depth: dict[str, int] = {}

    def room(row: int) -> bool:
        return list(depth.values()).count(row) < _PER_ROW

    for name in sorted(order, key=lambda name: not any(a == name for a, _ in links)):
        first = max((depth[parent] + 1 for parent in parents[name]), default=0)
        depth[name] = next(filter(room, range(first, first + len(names))))
    for name in reversed(order):
        children = [depth[b] for a, b in links if a == name]
        if len(children) > len(parents[name]):
            depth[name] = next(filter(room, range(min(children) - 1, depth[name], -1)), depth[name])
    used = sorted(set(depth.values()))
    return {name: used.index(row) for name, row in depth.items()}


def _untangle(
    rows: list[list[Stop]], above: Mapping[Stop, list[Stop]], below: Mapping[Stop, list[Stop]]
) -> list[list[Stop]]:
    """Sort each row by the mean place of its neighbours, down and up; keep the fewest crossings."""
    rank = {stop: (i + 0.5) / len(row) for row in rows for i, stop in enumerate(row)}
    tried = []
    for sweep in range(_SWEEPS):
        near = below if sweep % 2 else above
        for row in reversed(rows) if sweep % 2 else rows:
            row.sort(key=lambda stop: fmean(rank[other] for other in near[stop] or [stop]))
            rank |= {stop: (i + 0.5) / len(row) for i, stop in enumerate(row)}
        crossings = sum(
            (rank[a] - rank[c]) * (rank[b] - rank[d]) < 0
            for row in rows
            for (a, b), (c, d) in combinations(((a, b) for a in row for b in below[a]), 2)
        )
        tried.append((crossings, [list(row) for row in rows]))
    return min(tried, key=lambda attempt: attempt[0])[1]


def _spread(
    rows: Sequence[Sequence[Stop]],
    above: Mapping[Stop, list[Stop]],
    below: Mapping[Stop, list[Stop]],
    width: float,
) -> dict[Stop, float]:
    """Pull each stop towards its neighbours, as far as the order and widths in its row allow."""
    from scipy.optimize import isotonic_regression  # Slow to load, and few reports need it.

    sizes = [np.array([width if isinstance(s, str) else _LANE for s in row]) for row in rows]
    whole = max(size.sum() for size in sizes)
    x = {stop: whole / 2 for row in rows for stop in row}
    for _ in range(_SWEEPS):
        for row, size in zip(rows, sizes, strict=True):
            packed = size.cumsum() - size / 2
            wanted = [fmean(x[other] for other in above[s] + below[s] or [s]) for s in row]
            shift = isotonic_regression(wanted - packed).x.clip(0, whole - size.sum())
            x |= zip(row, (packed + shift).tolist(), strict=True)
    return x
