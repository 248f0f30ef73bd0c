"""Observed against predicted in each group: a forest plot, or a line where groups are in order."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np
from markupsafe import Markup

from gam_audit.components.axis import Axis, Region
from gam_audit.components.comparison import Comparison
from gam_audit.components.component import Component, Quantity
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats
from gam_audit.data.column import Outcome
from gam_audit.report.drawing import levels
from gam_audit.report.drawing.canvas import WIDTH, Canvas, through
from gam_audit.report.drawing.labels import width_of
from gam_audit.report.drawing.rows import middles_of
from gam_audit.report.drawing.scales import value_scale

_MOST_ROWS, _FEWEST_FOR_A_LINE, _HEIGHT = 30, 7, 150


def groups_chart(comparison: Comparison, outcome: Outcome, marked: Collection[str]) -> Markup:
    """Groups that a finding names are `marked`; on a line, a rule shows where they begin."""
    assert comparison.column is not None
    risk, groups = bool(outcome.classes), comparison.groups
    gaps = [group.gap or Size(np.nan, np.nan, np.nan) for group in groups]
    grids = np.array([*([gap.value, gap.lower, gap.upper] for gap in gaps), [np.nan] * 3], float)
    value, lower, upper = (np.log(grids.clip(1e-3)) if risk else grids).T
    label = "Ratio of observed to predicted" if risk else "Observed less predicted"
    axis = Axis(comparison.column, levels=tuple(group.name for group in groups))
    quantity = Quantity("fit", "log" if risk else "linear", label, label, outcome.column)
    component = Component(
        "", "", (), axis.column.label, quantity, (axis,), value, lower=lower, upper=upper
    )
    canvas = Canvas()
    if axis.column.ordered and len(groups) >= _FEWEST_FOR_A_LINE:
        _line(canvas, component, np.isin(axis.levels, list(marked)))
    else:
        regions = [Region(axis.feature, levels=tuple(marked))]
        levels.draw(canvas, [component], regions, _MOST_ROWS)
    return canvas.svg(f"Chart: {label}, by {axis.column.label}")


def _line(canvas: Canvas, component: Component, marked: np.ndarray) -> None:
    assert component.lower is not None and component.upper is not None
    names = component.axes[0].levels
    canvas.heading(component.quantity.label)
    top = canvas.height + 8
    bottom = top + _HEIGHT
    y = value_scale([component], bottom, top, gap=21)
    left = y.gutter
    borders = np.linspace(left, WIDTH - 4, len(names) + 1)
    middles = middles_of(borders)
    canvas.boxes(
        "mark", ((borders[i], top, borders[i + 1], bottom) for i in np.flatnonzero(marked))
    )
    canvas.rules(y.ticks, y(0.0), left, borders[-1])
    known = np.flatnonzero(np.isfinite(component.value[:-1]))
    x, value = middles[known], y(component.value[known])
    ends = np.append(y(component.upper[known]), y(component.lower[known])[::-1])
    canvas.path("band", through(np.append(x, x[::-1]), ends) + "z")
    canvas.path("line", through(x, value))
    canvas.lines("axis", [(left, bottom, borders[-1], bottom)])
    changes = (np.flatnonzero(np.diff(marked)) + 1).tolist()
    canvas.lines("null", ((borders[i], top, borders[i], bottom) for i in changes))
    _ticks(canvas, names, middles, bottom, changes[:1])
    canvas.height = bottom + 24
    canvas.heading(component.title, "middle")


def _ticks(
    canvas: Canvas, names: Sequence[str], middles: Floats, bottom: float, first: Sequence[int]
) -> None:
    """As many names as there is room for, starting with those given `first`."""
    taken: list[tuple[float, float]] = []
    for index in (*first, 0, len(names) - 1, *range(len(names))):
        half = width_of(names[index]) / 2
        at = float(np.clip(middles[index], half, WIDTH - half))
        if all(abs(at - other) >= half + room + 12 for other, room in taken):
            taken.append((at, half))
            canvas.lines("axis", [(middles[index], bottom, middles[index], bottom + 4)])
            canvas.text(names[index], at, bottom + 13, "middle", "name" * (index in first))
