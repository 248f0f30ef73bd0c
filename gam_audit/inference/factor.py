"""A feature reduced to a few hundred cells, so that no check has to read the rows twice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline, PchipInterpolator
from scipy.special import ndtri

from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Floats, Indices
from gam_audit.data.column import Column
from gam_audit.inference.cells import Cells, ranks

if TYPE_CHECKING:
    import pandas as pd

BINS = 256
# Rarer levels share the reference level's effect.
MOST_LEVELS = 30


@dataclass(frozen=True, slots=True, eq=False)
class Factor:
    """Some cells, and the cell of each row."""

    cells: Cells
    code: NDArray[np.int32]

    @classmethod
    def of(cls, column: Column, values: pd.Series, apart: Sequence[Region] = ()) -> Factor:
        """Bins that hold similar numbers of rows, once the regions `apart` are taken out."""
        held = [region.holds(values) for region in apart]
        ordinary = values.mask(np.any(held, axis=0)) if apart else values
        if values.dtype == "category":
            ordinary = ordinary.cat.remove_unused_categories()
        axis = Axis.of(column, ordinary, BINS) if ordinary.notna().any() else Axis(column)
        body = axis.size - 1
        code = axis.locate(ordinary).astype(np.int32) if body else np.zeros(len(values), np.int32)
        code[code == body] += len(apart)
        for offset, mask in reversed(list(enumerate(held))):  # a value may lie within a range
            code[mask] = body + offset
        rows = np.bincount(code, minlength=body + len(apart) + 1).astype(float)
        low = high = np.arange(body, dtype=float)
        if axis.numeric:
            ordered = np.sort(ordinary.dropna().to_numpy())
            ends = np.cumsum(rows[:body]).astype(int)
            low, high = ordered[np.append(0, ends[:-1])], ordered[ends - 1]
        z = _normal_scores((low + high) / 2, rows[:body])
        return cls(Cells(column, rows, z, low, high, axis.levels, tuple(apart)), code)

    @property
    def name(self) -> str:
        return self.cells.name

    def take(self, rows: Indices) -> Factor:
        """The same cells, for some of the rows."""
        return self if len(rows) == len(self.code) else replace(self, code=self.code[rows])

    def total(self, per_row: Floats) -> Floats:
        return np.bincount(self.code, per_row, len(self.cells)).astype(float)

    def mean(self, per_row: Floats) -> Floats:
        """0 in an empty cell."""
        return self.total(per_row) / np.maximum(self.total(np.ones(len(per_row))), 1)


def spline(cells: Cells, knots: int) -> Floats:
    """(cells, k): a constant and the curves that count as smooth over the body; 0 elsewhere.

    A natural spline in the normal score copes with skew, and the value itself with gaps.
    Levels, and numbers with few values, get one indicator each.
    """
    rows, ones = cells.rows[: cells.body], np.ones(cells.body)
    if not cells.numeric or cells.body <= knots + 3:
        own = np.argsort(-rows, kind="stable")[1:MOST_LEVELS]
        return cells.padded(np.column_stack([ones, np.arange(cells.body)[:, None] == own]))
    first, last = np.interp([0.02, 0.98], ranks(_capped(rows)), cells.z)
    places = np.linspace(first, last, knots + 2)
    places[[0, -1]] = cells.z[[0, -1]]
    curves = CubicSpline(places, np.eye(knots + 2), bc_type="natural")(cells.z)[:, 1:]
    # Having none of something is a state of its own.
    none = [np.arange(cells.body) == 0] if rows[0] > 0.25 * rows.sum() else []
    return cells.padded(np.column_stack([ones, curves, line(cells)[: cells.body], *none]))


def line(cells: Cells) -> Floats:
    """The value itself over a range of 1, its wildest half percent on each side drawn in."""
    middle = (cells.low + cells.high) / 2
    ends = np.interp([0.005, 0.995], ranks(_capped(cells.rows[: cells.body])), middle)
    value = np.clip(middle, *ends)
    return cells.padded((value - value.mean()) / (np.ptp(value) or 1))


def outside(cells: Cells) -> Floats:
    """(cells, k): an indicator for each cell beyond the body that holds any row."""
    held = cells.body + np.flatnonzero(cells.rows[cells.body :])
    return (np.arange(len(cells))[:, None] == held).astype(float)


def _capped(rows: Floats) -> Floats:
    """Counts in which no one value is allowed to crowd the others into a corner."""
    return np.minimum(rows, 4 * np.sort(rows)[-2:].min())


def _normal_scores(values: Floats, rows: Floats) -> Floats:
    """Normal scores as a smooth function of the value, so that heaping leaves no ripples."""
    if len(rows) < 2:
        return np.zeros(len(rows))
    rough = ndtri(ranks(_capped(rows)))
    nearest = np.abs(rough[:, None] - np.linspace(rough[0], rough[-1], 9)).argmin(axis=0)
    anchors = np.unique(nearest)
    return PchipInterpolator(values[anchors], rough[anchors])(values)
