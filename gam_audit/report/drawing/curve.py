"""A quantity over one numeric feature, with the patients beneath it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.grid import Floats, runs
from gam_audit.data.column import Direction
from gam_audit.report.drawing.canvas import WIDTH, Canvas, Cell
from gam_audit.report.drawing.labels import width_of
from gam_audit.report.drawing.names import EXPECTED, feature_name, quantity_name
from gam_audit.report.drawing.scales import Scale, feature_scale, padded, value_scale, visible

_PLOT_HEIGHT = 150
_BARS_HEIGHT = 30
_MISSING_WIDTH = 50
_NARROWEST_BAR = 4
_NARROWEST_MARK = 7
_ARROW_RUN, _ARROW_RISE = 70, 26


def draw(
    canvas: Canvas,
    versions: Sequence[Component],
    regions: Sequence[Region],
    expected: Direction | None = None,
) -> None:
    """Draw the first version in full, and any other as a second line."""
    component = versions[0]
    axis = component.axes[0]
    canvas.heading(quantity_name(component.quantity))
    top = canvas.height + 8
    bottom = top + _PLOT_HEIGHT
    floor = bottom + (0 if component.count is None else _BARS_HEIGHT + 6)
    y = value_scale(versions, bottom, top, gap=21)
    left = y.gutter
    has_missing = any(visible(c)[-1] for c in versions) or any(r.missing for r in regions)
    right = WIDTH - (_MISSING_WIDTH + 14 if has_missing else 12)
    far = WIDTH if has_missing else right
    x = _x_scale(versions, left, right)

    for start, end in dict.fromkeys(_marks(regions, x, whole=axis.column.whole)):
        kind = "mark thin" if end - start < 2 * _NARROWEST_MARK else "mark"
        canvas.boxes(kind, [(start, top, end, floor)])
    canvas.rules(y.ticks, y(0.0), left, far)
    named = (x(at) for at in component.thresholds if axis.edges[0] < at < axis.edges[-1])
    canvas.lines("named", ((at, top, at, floor) for at in named))
    if expected:
        _expected(canvas, expected, left, right, top)
    for version, kind in reversed(list(zip(versions, ("", " other"), strict=False))):
        _steps(canvas, version, x, y, kind)
    if component.count is not None:
        canvas.boxes("bars", _bars(x(padded(axis.edges)), component.count[:-1], floor))
    canvas.lines(
        "axis", [(left, floor, right, floor), *((a, floor, a, floor + 4) for a, _ in x.ticks)]
    )
    for at, label in x.ticks:
        canvas.text(label, min(at, WIDTH - width_of(label) / 2), floor + 13, "middle")

    canvas.plot = (left, top, far, floor)
    cells = [_missing(canvas, versions, regions, y)] if has_missing else []
    stops = list(zip(x.positions.round(2).tolist(), x.values.tolist(), strict=True))
    canvas.tracks = [{"feature": axis.feature, "along": "x", "stops": stops, "cells": cells}]
    canvas.height = floor + 24
    canvas.heading(feature_name(axis.column) + ("" if x.even else " · uneven scale"), "middle")


def _expected(canvas: Canvas, way: Direction, left: float, right: float, top: float) -> None:
    """In the corner that such a curve leaves free, and too short to pass for a second curve."""
    high, low = top + 18, top + 18 + _ARROW_RISE
    if way == "up":
        canvas.expectation((left + 14, low), (left + 14 + _ARROW_RUN, high))
        canvas.text(EXPECTED, left + 4, top + 7, "start", "expecting")
    else:
        canvas.expectation((right - 14 - _ARROW_RUN, high), (right - 14, low))
        canvas.text(EXPECTED, right - 4, top + 7, "end", "expecting")


def _x_scale(versions: Sequence[Component], left: float, right: float) -> Scale:
    axes, count = [c.axes[0] for c in versions], versions[0].count
    edges = padded(axes[0].edges)
    edges[0] = min(padded(axis.edges)[0] for axis in axes)
    edges[-1] = max(padded(axis.edges)[-1] for axis in axes)
    seen = min(axis.edges[0] for axis in axes), max(axis.edges[-1] for axis in axes)
    return feature_scale(edges, None if count is None else count[:-1], seen, left, right)


def _marks(regions: Sequence[Region], x: Scale, *, whole: bool) -> Iterator[tuple[float, float]]:
    for region in regions:
        if region.span:
            low, high = region.span
            if whole and low < high:  # each whole number is drawn from a half below to a half above
                low, high = np.ceil(low) - 0.5, np.floor(high) + 0.5
            start, end = x(low), x(high)
            slack = max(0.0, _NARROWEST_MARK - (end - start)) / 2
            yield start - slack, end + slack


def _steps(canvas: Canvas, component: Component, x: Scale, y: Scale, kind: str) -> None:
    edges = x(padded(component.axes[0].edges))
    if component.lower is not None and component.upper is not None:
        lower, upper = y(component.lower[:-1]), y(component.upper[:-1])
        outlines = (
            f"M{edges[a]:.1f} {upper[a]:.1f}{_stairs(edges[a + 1 : b + 1], upper[a:b])}"
            f"V{lower[b - 1]:.1f}{_stairs(edges[a:b][::-1], lower[a:b][::-1])}z"
            for a, b in runs(np.isfinite(lower + upper))
        )
        canvas.path("band" + kind, "".join(outlines))
    value = y(component.value[:-1])
    lines = (
        f"M{edges[a]:.1f} {value[a]:.1f}{_stairs(edges[a + 1 : b + 1], value[a:b])}"
        for a, b in runs(np.isfinite(value))
    )
    canvas.path("line" + kind, "".join(lines))


def _stairs(ends: Floats, heights: Floats) -> str:
    """Path steps from the first height on, less those that would not show."""
    heights = heights.round(1)
    turns = np.flatnonzero(np.diff(heights))
    pairs = zip(ends[turns].tolist(), heights[turns + 1].tolist(), strict=True)
    return "".join(f"H{a:.1f}V{b:g}" for a, b in pairs) + f"H{ends[-1]:.1f}"


def _bars(edges: Floats, count: Floats, floor: float) -> list[tuple[float, float, float, float]]:
    """A histogram whose areas are patients. Bins too thin to see share a bar."""
    cuts = [0]
    for i, edge in enumerate(edges.tolist()):
        if min(edge - edges[cuts[-1]], edges[-1] - edge) >= _NARROWEST_BAR:
            cuts.append(i)
    sides = edges[[*cuts, -1]]
    density = np.add.reduceat(np.nan_to_num(count), cuts) / np.maximum(np.diff(sides), 1)
    heights = np.maximum(_BARS_HEIGHT * density / (density.max() or 1), 1)
    return [
        (sides[i], floor - heights[i], sides[i + 1] - 0.5, floor) for i in np.flatnonzero(density)
    ]


def _missing(
    canvas: Canvas, versions: Sequence[Component], regions: Sequence[Region], y: Scale
) -> Cell:
    _, top, end, floor = canvas.plot
    start, middle = end - _MISSING_WIDTH, end - _MISSING_WIDTH / 2
    canvas.boxes("mark" if any(r.missing for r in regions) else "aside", [(start, top, end, floor)])
    for version, kind, shift in zip(versions, ("", " other"), (0, 10), strict=False):
        if visible(version)[-1]:
            at = middle + shift
            if version.lower is not None and version.upper is not None:
                low, high = y(version.lower[-1]), y(version.upper[-1])
                canvas.lines("range" + kind, [(at, low, at, high)] * int(np.isfinite(low + high)))
                for edge in y.passed(version.lower[-1], version.upper[-1]):
                    canvas.arrow("beyond" + kind, (at, y(version.value[-1])), (at, edge))
            canvas.dot("point" + kind, at, y(version.value[-1]))
    count = versions[0].count
    if count is not None and np.isfinite(count[-1]):
        canvas.text(f"{count[-1]:,.0f}", middle, floor - 9, "middle")
    canvas.text("missing", middle, floor + 13, "middle")
    return {"start": start, "end": end, "missing": True}
