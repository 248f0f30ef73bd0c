"""A quantity over levels: one row each, with its interval and its patients."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import counted
from gam_audit.data.column import Direction
from gam_audit.report.drawing.canvas import LINE, WIDTH, Canvas
from gam_audit.report.drawing.names import EXPECTED, feature_name, quantity_name
from gam_audit.report.drawing.rows import ChartRows, choose, highlight, marked, middles_of, stack
from gam_audit.report.drawing.scales import Scale, value_scale, visible

_WIDEST_LABEL = 130
COUNT_WIDTH = 52


def draw(
    canvas: Canvas,
    versions: Sequence[Component],
    regions: Sequence[Region],
    most: int,
    expected: Direction | None = None,
) -> None:
    """Draw the first version in full, and any other as a second point on each row."""
    component = versions[0]
    marks = marked(component.axes, regions)
    rows = _rows(component, marks, most)
    if (name := feature_name(component.axes[0].column)) != component.title:
        canvas.heading(name)
    top = canvas.height + (4 if component.count is None else LINE + 2)
    left, borders = stack(canvas, rows, top, _WIDEST_LABEL)
    middles, bottom = middles_of(borders), borders[-1]
    right = WIDTH - (14 if component.count is None else COUNT_WIDTH + 8)
    x = value_scale(versions, left + 4, right, gap=30)

    highlight(canvas, borders, marks[rows.index])
    canvas.lines("grid", ((at, top, at, bottom) for at, _ in x.ticks))
    canvas.lines("null", [(x(0.0), top, x(0.0), bottom)])
    for at, label in x.ticks:
        canvas.text(label, at, bottom + 11, "middle")
    recorded = middles[rows.index < component.axes[0].size - 1]
    if expected and len(recorded) > 1:
        centre, run = (left + right) / 2, (right - left) / 4 * (1 if expected == "up" else -1)
        canvas.expectation((centre - run, recorded[0]), (centre + run, recorded[-1]))
        canvas.text(EXPECTED, centre - run, recorded[0] - 10, "middle", "expecting")
    shifts = (0,) if len(versions) == 1 else (-4, 4)
    for version, kind, shift in zip(versions, ("", " other"), shifts, strict=False):
        _points(canvas, version, rows, x, middles + shift, kind)
    if component.count is not None:
        counts(canvas, component.count[rows.index, None], middles, top)

    canvas.plot = (0, top, WIDTH, bottom)
    canvas.tracks = rows.tracks("y", borders)
    canvas.height = bottom + 22
    canvas.heading(quantity_name(component.quantity), "middle")
    if rows.left_out:
        canvas.heading(f"Not drawn: {counted(rows.left_out, 'lesser level')}.", "middle", "")


def counts(canvas: Canvas, cells: Floats, middles: Floats, top: float) -> None:
    """Each row's sum of `cells`, on a bar at the right edge. A plus stands for withheld cells."""
    canvas.text("rows", WIDTH - 3, top - 8, "end")
    totals, withheld = np.nansum(cells, axis=1), np.isnan(cells.sum(axis=1))
    lengths = np.ceil((COUNT_WIDTH - 4) * totals / totals.max(initial=1))
    bars = zip(lengths, middles, strict=True)
    canvas.boxes("bars pale", ((WIDTH - n, m - 8, WIDTH, m + 8) for n, m in bars if n))
    for n, more, middle in zip(totals, withheld, middles, strict=True):
        words = f"{n:,.0f}" if not more else f"{n:,.0f}+" if n else "–"
        canvas.text(words, WIDTH - 3, middle, "end")


def _rows(component: Component, marks: Mask, most: int) -> ChartRows:
    """Many levels with no order of their own are ranked by value, with missing last."""
    axis = component.axes[0]
    weight = np.abs(component.value) * (1 if component.count is None else component.count**0.5)
    rows = choose([axis], visible(component) | marks, weight, marks, most)
    if axis.numeric or axis.column.ordered or len(rows) <= 5:
        return rows
    order = np.lexsort((-component.value[rows.index], rows.index == axis.size - 1))
    return replace(rows, index=rows.index[order])


def _points(
    canvas: Canvas, version: Component, rows: ChartRows, x: Scale, middles: Floats, kind: str
) -> None:
    """Levels are matched by name, since another version may have other levels."""
    own, levels = version.axes[0].labels[:-1], rows.axes[0].labels[:-1]
    cell_of = {level: cell for cell, level in enumerate((*own, None))}
    known = visible(version)
    placed = [
        (cell, middle)
        for index, middle in zip(rows.index, middles, strict=True)
        if (cell := cell_of.get((*levels, None)[index])) is not None and known[cell]
    ]
    if version.lower is not None and version.upper is not None:
        low, high = x(version.lower), x(version.upper)
        spans = ((low[c], m, high[c], m) for c, m in placed if np.isfinite(low[c] + high[c]))
        canvas.lines("range" + kind, spans)
        for cell, middle in placed:
            for end in x.passed(version.lower[cell], version.upper[cell]):
                canvas.arrow("beyond" + kind, (x(version.value[cell]), middle), (end, middle))
    for cell, middle in placed:
        canvas.dot("point" + kind, x(version.value[cell]), middle)
