"""Components as the plain-text tables that prompts show, and users' words as quoted data."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from gam_audit.analyst.compress import Cells, Digest, compress
from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.grid import Floats
from gam_audit.components.words import number, percent

NAME_LENGTH = 60


def clip(text: object, length: int = NAME_LENGTH) -> str:
    """Text on one line, without invisible characters. A long one keeps its start and its end."""
    if not (line := str(text)).isprintable():
        line = "".join(letter if letter.isprintable() else " " for letter in line)
    line, tail = " ".join(line.split()), length // 4
    return line if len(line) <= length else f"{line[: length - tail - 1]}…{line[-tail:]}"


def quote(text: object, length: int = NAME_LENGTH) -> str:
    """A JSON string, which can neither close its own quotes nor hold a chat template's tokens."""
    quoted = json.dumps(clip(text, length), ensure_ascii=False)
    return quoted.replace("<|", "\\u003c|")


def position(value: float) -> str:
    """A value of a feature, written so that it can be copied into JSON."""
    return number(value, 4).replace(",", "")


def values_table(
    component: Component, room: int, keep: Sequence[Region] = (), noise: float = 0.0
) -> str:
    """What the model says, in about `room` lines.

    A pair has no interval, so its margins come from its counts and from one row's `noise`.
    """
    digest = compress(component, room, keep)
    if not digest.value.size:
        return "No cell is large enough to show."
    if len(component.axes) == 1:
        return _curve(component, digest)
    if component.quantity.kind == "effect" and component.lower is None:
        rows = np.where(digest.count > 0, digest.count, np.nan)
        digest = replace(digest, margin=1.96 * noise / np.sqrt(rows))
    return _grid(component, digest, room)


def strata_table(component: Component) -> str:
    """The crude mean outcome beside the adjusted effect; empty where there were no rows."""
    strata = component.strata
    if strata is None:
        return ""
    margin = 1.96 * np.sqrt(np.maximum(np.diag(strata.covariance), 0))
    decimals, written = _decimals(strata.adjusted), percent if component.quantity.risk else number
    lines = ["group|rows|crude outcome|adjusted"]
    for cell in np.flatnonzero((strata.count > 0) & np.isfinite(strata.crude)):
        crude = written(strata.crude[cell])
        adjusted = _estimate(strata.adjusted[cell], margin[cell], decimals)
        label = _label(strata.axis, np.array([cell]))
        lines.append(f"{label}|{strata.count[cell]:.0f}|{crude}|{adjusted}")
    return "\n".join(lines)


def _curve(component: Component, digest: Digest) -> str:
    (axis,), (groups,) = component.axes, digest.groups
    weight, decimals = component.weights, _decimals(digest.value)
    counted = component.count is not None
    ranked = counted and axis.numeric
    lines = [f"{'bin' if axis.numeric else 'level'}|value{'|rows' * counted}{'|centile' * ranked}"]
    for i, cells in enumerate(groups):
        line = [_label(axis, cells), _estimate(digest.value[i], digest.margin[i], decimals)]
        if counted:
            line.append(f"{digest.count[i]:.0f}")
        if ranked and cells[0] < axis.size - 1:
            line.append(f"{100 * weight[: cells[0] + 1].sum() / weight[:-1].sum():.0f}")
        lines.append("|".join(line))
    if (left_out := np.count_nonzero(weight) - len(groups)) > 0:
        rest = "bins lie near straight lines between these" if axis.numeric else "levels not shown"
        lines.append(f"({left_out} more {rest})")
    return "\n".join(lines)


def _grid(component: Component, digest: Digest, room: int) -> str:
    """One line per block of the leading axes, with the last axis across."""
    decimals = _decimals(digest.value)
    if not component.axes:
        return _estimate(float(digest.value), float(digest.margin), decimals)
    *leading, across = [
        [_label(axis, cells) for cells in groups]
        for axis, groups in zip(component.axes, digest.groups, strict=True)
    ]
    *down, last = (quote(axis.feature) for axis in component.axes)
    rows = " (rows)" * (component.count is not None)
    lines = [f"Down: {', '.join(down)}. Across: {last}. Cells: value{rows}", "|" + "|".join(across)]
    blocks = product(*(range(len(labels)) for labels in leading))
    blocks_seen = [block for block in blocks if np.isfinite(digest.value[block]).any()]
    shown = sorted(sorted(blocks_seen, key=lambda b: -np.nansum(digest.count[b]))[:room])
    for block in shown:
        cells = [
            _estimate(value, margin, decimals) + (f" ({count:.0f})" if count > 0 else "")
            for value, margin, count in zip(
                digest.value[block], digest.margin[block], digest.count[block], strict=True
            )
        ]
        label = ", ".join(labels[i] for labels, i in zip(leading, block, strict=True))
        lines.append("|".join([label, *cells]))
    kept = [sum(len(cells) for cells in groups) for groups in digest.groups]
    present = [len(set(cells)) for cells in np.nonzero(component.weights)]
    if len(shown) < len(blocks_seen) or any(k < p for k, p in zip(kept, present, strict=True)):
        lines.append("(more levels not shown)")
    return "\n".join(lines)


def _label(axis: Axis, cells: Cells) -> str:
    if cells[0] == axis.size - 1:
        return "missing"
    if not axis.numeric:
        return quote(axis.levels[cells[0]])
    # The outer bins also hold the few patients beyond the axis.
    below, above = "≤" * int(cells[0] == 0), "≥" * int(cells[-1] == axis.size - 2)
    start, stop = axis.edges[cells[0]], axis.edges[cells[-1] + 1]
    first, last = np.ceil(start), np.floor(stop) if above else np.ceil(stop) - 1
    if axis.column.whole and first <= last:
        start, stop = first, last
    low, high = position(start), position(stop)
    if start == stop and not (below and above):
        return f"{below}{above}{low}"
    return f"{below}{low} to {above}{high}"


def _decimals(values: Floats) -> int:
    """Enough decimals for two or three digits of the largest value."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    return (
        int(np.clip(np.ceil(np.log10(10 / largest)), 2 if largest < 10 else 0, 12))
        if largest
        else 2
    )


def _estimate(value: float, margin: float, decimals: int) -> str:
    if not np.isfinite(value):
        return "-"
    return f"{value:z.{decimals}f}" + (f"±{margin:.{decimals}f}" if margin > 0 else "")
