"""A quantity over two or more axes, as coloured cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component, Quantity
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import counted, number
from gam_audit.report.drawing.canvas import LINE, WIDTH, Canvas
from gam_audit.report.drawing.labels import fitted, width_of
from gam_audit.report.drawing.names import feature_name, quantity_name
from gam_audit.report.drawing.rows import ChartRows, choose, marked, middles_of, stack
from gam_audit.report.drawing.scales import is_ratio, shown, visible

_SHADES = 5
_WIDEST_LABEL = 124
_SMALL_TEXT = 11 / 12
_SLANT = 0.5**0.5
_MOST_BINS = 66
_MOST_COLUMNS = 12
_MOST_NAMED = 8
# Beyond a small table, digits hide the pattern that the colours show.
_MOST_NUMBERS = 20
# Full colour never stands for less than a ratio of 1.5, so that a flat surface looks flat.
_LEAST_LOG_RATIO = 0.405


def reach(versions: Sequence[Component]) -> float:
    """The value that gets full colour. Cells that nobody falls in do not set it."""
    largest = max(float(np.abs(c.value[_filled(c)]).max(initial=0)) for c in versions)
    return max(largest, _LEAST_LOG_RATIO) if is_ratio(versions[0].quantity) else largest or 1.0


def draw(
    canvas: Canvas, component: Component, regions: Sequence[Region], most: int, limit: float
) -> None:
    order = _arranged(component)
    *down, across = (component.axes[d] for d in order)
    value = component.value.transpose(order).reshape(-1, across.size)
    filled = _filled(component).transpose(order).reshape(value.shape)
    marks = marked([*down, across], regions).reshape(value.shape)
    weight = np.where(filled, np.abs(value), 0)
    if component.count is not None:
        weight *= np.nan_to_num(component.count.transpose(order).reshape(value.shape)) ** 0.5
    rows = _pick(down, filled, weight, marks, most)
    columns = _pick([across], filled.T, weight.T, marks.T, _MOST_COLUMNS)
    if len(rows.axes) == 1 and rows.axes[0].numeric:
        rows = replace(rows, index=rows.index[::-1])
    drawn = np.ix_(rows.index, columns.index)

    canvas.heading(" · ".join(feature_name(axis.column) for axis in down))
    top = canvas.height + 10
    left, ys = (
        _ruler(canvas, rows, top) if _is_ruler(rows) else stack(canvas, rows, top, _WIDEST_LABEL)
    )
    xs = np.linspace(left, WIDTH - 14, len(columns) + 1)
    canvas.plot = (left, top, xs[-1], ys[-1])
    _paint(canvas, np.where(filled, value, np.nan)[drawn], component.quantity, limit, xs, ys)
    for kind in ("outline", "outline inner"):
        canvas.lines(kind, _border(marks[drawn], xs, ys))

    canvas.tracks = rows.tracks("y", ys) + columns.tracks("x", xs)
    canvas.height = ys[-1] + 5
    _column_labels(canvas, columns, xs)
    canvas.heading(feature_name(across.column), "middle")
    _key(canvas, component, limit)
    if left_out := rows.left_out + columns.left_out:
        lesser = counted(left_out, "lesser row or column", "lesser rows or columns")
        canvas.heading(f"Not drawn: {lesser}.", "middle", "")


def _paint(
    canvas: Canvas, value: Floats, quantity: Quantity, limit: float, xs: Floats, ys: Floats
) -> None:
    """Colour the known cells, and write the numbers of a few, or else the two extremes."""
    known = np.isfinite(value)
    if not known.any():
        return
    wide, tall = xs[1] - xs[0], np.diff(ys).min()
    roomy = min(wide, tall) >= LINE
    shade = (np.nan_to_num(value) / limit * _SHADES).round().astype(int)
    for level in np.unique(shade[known]):
        canvas.boxes(_shade(level), _cells(known & (shade == level), xs, ys, 0.5 * roomy))
    written = known & roomy
    if written.sum() > _MOST_NUMBERS:
        written[:] = False
        written.flat[[np.nanargmin(value), np.nanargmax(value)]] = True
    cells = np.argwhere(written).tolist()
    numbers = [shown(value[i, j], quantity) for i, j in cells]
    if max(map(width_of, numbers), default=0) * _SMALL_TEXT <= wide:
        for (i, j), words in zip(cells, numbers, strict=True):
            ink = "on-dark" if abs(shade[i, j]) >= _SHADES - 1 else "on-light"
            canvas.text(words, xs[j] + wide / 2, (ys[i] + ys[i + 1]) / 2, "middle", ink)


def _filled(component: Component) -> Mask:
    return visible(component) & (True if component.count is None else component.count != 0)


def _arranged(component: Component) -> list[int]:
    """The order of the axes, with the one that runs across last. Long labels read best in rows."""
    order = list(range(len(component.axes)))
    if component.quantity.kind == "probability":
        return order
    room = [0 if a.numeric else sum(map(len, a.levels)) for a in component.axes]
    across = room.index(min(room))
    return [*order[:across], *order[across + 1 :], across]


def _pick(axes: Sequence[Axis], filled: Mask, weight: Floats, marks: Mask, most: int) -> ChartRows:
    known = filled.sum(axis=1) > 0
    if len(axes) == 1 and axes[0].numeric:
        known[:-1], most = True, max(most, _MOST_BINS)
    partly = marks.sum(axis=1) > marks.sum(axis=1).min()
    return choose(axes, known, weight.sum(axis=1), partly, most)


def _is_ruler(rows: ChartRows) -> bool:
    """Whether these are all the bins of one numeric axis, to be labelled at their edges.

    A few bins of whole numbers read better by their values: nobody has 1.5 comorbidities.
    """
    axis = rows.axes[0]
    named = axis.column.whole and len(rows) <= _MOST_NAMED
    return len(rows.axes) == 1 and axis.numeric and not rows.left_out and not named


def _edge_labels(axis: Axis) -> list[str]:
    """The inner edges, with just enough digits to tell them apart."""
    inner = axis.edges[1:-1]
    digits = next((d for d in (3, 4, 5) if len({number(e, d) for e in inner}) == len(inner)), 6)
    return [number(edge, digits).replace("-", "−") for edge in inner]


def _ruler(canvas: Canvas, rows: ChartRows, top: float) -> tuple[float, Floats]:
    """Label numeric rows at their edges. Return where the labels end, and the rows' borders."""
    ys = top + min(30, 200 / len(rows)) * np.arange(len(rows) + 1.0)
    edges = _edge_labels(rows.axes[0])
    labels = list(zip(ys[-2::-1], edges, strict=False))
    has_missing = rows.index[0] == rows.axes[0].size - 1
    left = max(map(width_of, edges + ["missing"] * int(has_missing)), default=0) + 8
    free = -np.inf
    if has_missing:
        free = (ys[0] + ys[1]) / 2
        canvas.text("missing", left - 6, free, "end")
    for y, label in reversed(labels):
        if y - free >= LINE:
            canvas.text(label, left - 6, y, "end")
            canvas.lines("axis", [(left - 4, y, left, y)])
            free = y
    return left, ys


def _column_labels(canvas: Canvas, columns: ChartRows, xs: Floats) -> None:
    y = canvas.height + LINE / 2
    if not len(columns):
        return
    wide = xs[1] - xs[0]
    if _is_ruler(columns):
        labels = list(zip(xs[1:], _edge_labels(columns.axes[0]), strict=False))
        if columns.index[-1] == columns.axes[0].size - 1:
            labels.append((min(xs[-1] - wide / 2, WIDTH - 24), "missing"))
        free = np.inf
        for x, label in reversed(labels):
            if x + width_of(label) / 2 + 4 <= free:
                canvas.text(label, x, y, "middle")
                canvas.lines("axis", [(x, y - 12, x, y - 7)] * (label != "missing"))
                free = x - width_of(label) / 2
        canvas.height += LINE + 4
        return
    middles, upright = middles_of(xs), fitted(columns.labels, wide - 2, 3)
    if all(" ".join(label.lines) == label.name for label in upright):
        for x, label in zip(middles, upright, strict=True):
            canvas.label(label, x, y + (len(label.lines) - 1) * LINE / 2, "middle")
        canvas.height += LINE * max(len(label.lines) for label in upright) + 4
    else:
        room = min(_WIDEST_LABEL, middles[0] / _SLANT)
        for x, label in zip(middles, fitted(columns.labels, room, 1), strict=True):
            canvas.slanted(label, x, y - 3)
        canvas.height += _SLANT * min(room, max(map(width_of, columns.labels))) + 10


def _cells(
    chosen: Mask, xs: Floats, ys: Floats, seam: float
) -> Iterator[tuple[float, float, float, float]]:
    """The box of each cell. With no seam between them, neighbours in a row share a box."""
    if seam:
        for i, j in np.argwhere(chosen).tolist():
            yield xs[j] + seam, ys[i] + seam, xs[j + 1] - seam, ys[i + 1] - seam
    else:
        turns = np.argwhere(np.diff(chosen, axis=1, prepend=False, append=False))
        for i, start, _, stop in turns.reshape(-1, 4).tolist():
            yield xs[start], ys[i], xs[stop], ys[i + 1]


def _border(marks: Mask, xs: Floats, ys: Floats) -> Iterator[tuple[float, float, float, float]]:
    for i, j in np.argwhere(np.diff(marks, axis=1, prepend=False, append=False)).tolist():
        yield xs[j], ys[i], xs[j], ys[i + 1]
    for i, j in np.argwhere(np.diff(marks, axis=0, prepend=False, append=False)).tolist():
        yield xs[j], ys[i], xs[j + 1], ys[i]


def _shade(level: int) -> str:
    return f"down{-level}" if level < 0 else f"up{level}"


def _key(canvas: Canvas, component: Component, limit: float) -> None:
    lowest = 0 if component.quantity.kind == "probability" else -_SHADES
    top, wide = canvas.height + 8, 16
    start = (WIDTH - wide * (_SHADES - lowest + 1)) / 2
    for i, level in enumerate(range(lowest, _SHADES + 1)):
        canvas.boxes(_shade(level), [(start + i * wide, top, start + (i + 1) * wide, top + 10)])
    canvas.text(shown(limit * lowest / _SHADES, component.quantity), start - 6, top + 5, "end")
    canvas.text(shown(limit, component.quantity), WIDTH - start + 6, top + 5)
    canvas.height = top + 14
    canvas.heading(quantity_name(component.quantity), "middle", "")
