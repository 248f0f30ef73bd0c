"""Choosing and naming the rows of a chart: cells of one axis, or combinations of several."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Floats, Mask
from gam_audit.report.drawing.canvas import LINE, WIDTH, Canvas, Cell, Track
from gam_audit.report.drawing.labels import fitted, width_of


@dataclass(frozen=True, slots=True, eq=False)
class ChartRows:
    """The chosen cells of the grid that `axes` span, by flat index, and how many were left out."""

    axes: tuple[Axis, ...]
    index: NDArray[np.intp]
    left_out: int

    def __len__(self) -> int:
        return len(self.index)

    @property
    def cells(self) -> tuple[NDArray[np.intp], ...]:
        """For each axis, the cell of each row."""
        return np.unravel_index(self.index, [axis.size for axis in self.axes])

    @property
    def labels(self) -> list[str]:
        columns = (
            np.array(a.labels)[cells] for a, cells in zip(self.axes, self.cells, strict=True)
        )
        return [" · ".join(parts) for parts in zip(*columns, strict=True)]

    def tracks(self, along: Literal["x", "y"], borders: Floats) -> list[Track]:
        """Where each row lies, given the borders between them."""
        spans = list(pairwise(borders.round(2).tolist()))
        return [
            {
                "feature": axis.feature,
                "along": along,
                "stops": [],
                "cells": [_cell(axis, c, *span) for c, span in zip(cells, spans, strict=True)],
            }
            for axis, cells in zip(self.axes, self.cells, strict=True)
        ]


def choose(axes: Sequence[Axis], known: Mask, weight: Floats, marks: Mask, most: int) -> ChartRows:
    """The known cells in their own order: all, or else the marked ones and then the weightiest."""
    index = np.flatnonzero(known)
    order = np.lexsort((-np.nan_to_num(weight.ravel()[index]), ~marks.ravel()[index]))
    return ChartRows(tuple(axes), np.sort(index[order[:most]]), max(0, len(index) - most))


def stack(canvas: Canvas, rows: ChartRows, top: float, widest: float) -> tuple[float, Floats]:
    """Write the rows' labels down the left. Return where they end, and the borders between rows."""
    labels = fitted(rows.labels, widest, 3)
    least = 28 if len(rows) <= 5 else 21
    heights = [max(least, 6 + (LINE - 1) * len(label.lines)) for label in labels]
    borders = top + np.cumsum([0.0, *heights])
    left = min(max(map(width_of, rows.labels), default=0), widest)
    for label, middle in zip(labels, middles_of(borders), strict=True):
        canvas.label(label, left, middle)
    return left + 8, borders


def middles_of(borders: Floats) -> Floats:
    return (borders[:-1] + borders[1:]) / 2


def highlight(canvas: Canvas, borders: Floats, chosen: Mask) -> None:
    canvas.boxes("mark", ((0, borders[i], WIDTH, borders[i + 1]) for i in np.flatnonzero(chosen)))


def marked(axes: Sequence[Axis], regions: Sequence[Region]) -> Mask:
    """The cells in a region of every feature that has one."""
    shape = [axis.size for axis in axes]
    inside, named = np.ones(shape, dtype=bool), False
    for dimension, axis in enumerate(axes):
        if own := [axis.cells(region) for region in regions if region.feature == axis.feature]:
            along = [-1 if d == dimension else 1 for d in range(len(shape))]
            inside &= np.any(own, axis=0).reshape(along)
            named = True
    return inside & named


def _cell(axis: Axis, index: int, start: float, end: float) -> Cell:
    cell: Cell = {"start": start, "end": end}
    if index == axis.size - 1:
        cell["missing"] = True
    elif axis.numeric:
        cell["low"], cell["high"] = axis.edges[index : index + 2]
    else:
        cell["level"] = axis.levels[index]
    return cell
