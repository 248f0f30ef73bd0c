"""A feature reduced to a few hundred cells, so that no test has to read the rows twice."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline, PchipInterpolator
from scipy.special import ndtri

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.data.column import Column
from gam_audit.evidence.effects.piles import Pile, as_numbers

Mask = NDArray[np.bool_]

BINS = 256
_MOST_LEVELS = 30


@dataclass(frozen=True, slots=True, eq=False)
class Cells:
    """First the `body` (bins or levels, in order), then one cell per pile, then the missing cell.

    `code` is the cell of each row, and `rows` the count per cell. For each cell of the body, `z` is
    its normal score, and `low` and `high` are its least and greatest value, or `levels` its name.
    """

    column: Column
    code: NDArray[np.int32]
    rows: Floats
    piles: tuple[Pile, ...]
    z: Floats
    low: Floats
    high: Floats
    levels: tuple[str, ...] = ()

    @classmethod
    def of(cls, column: Column, values: pd.Series, piles: tuple[Pile, ...] = ()) -> Cells:
        piled = [pile.holds(as_numbers(values)) for pile in piles]
        ordinary = values.mask(np.any(piled, axis=0)) if piles else values
        if isinstance(values.dtype, pd.CategoricalDtype):
            ordinary = ordinary.cat.remove_unused_categories()
        axis = Axis.of(column, ordinary, BINS) if ordinary.notna().any() else Axis(column)
        body = axis.size - 1
        code = axis.locate(ordinary).astype(np.int32) if body else np.zeros(len(values), np.int32)
        code[code == body] += len(piles)
        for offset, mask in reversed(list(enumerate(piled))):  # a code may lie beyond an island
            code[mask] = body + offset
        rows = np.bincount(code, minlength=body + len(piles) + 1).astype(float)
        low = high = np.arange(body, dtype=float)
        if axis.numeric:
            ordered, ends = (
                np.sort(ordinary.dropna().to_numpy()),
                np.cumsum(rows[:body]).astype(int),
            )
            low, high = ordered[np.append(0, ends[:-1])], ordered[ends - 1]
        z = _normal_scores((low + high) / 2, rows[:body])
        return cls(column, code, rows, piles, z, low, high, axis.levels)

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def body(self) -> int:
        return len(self.z)

    @property
    def numeric(self) -> bool:
        return not self.levels

    @property
    def has_direction(self) -> bool:
        """Whether "higher" means something: numbers, ordered levels, or a choice of two."""
        return self.body > 1 and (self.numeric or self.column.ordered or self.body == 2)

    @property
    def rank(self) -> Floats:
        """The share of the body's rows below the middle of each of its cells."""
        return _ranks(self.rows[: self.body])

    def padded(self, over_body: NDArray[Any]) -> NDArray[Any]:
        """An array over the body, with zeros added along its first axis for the other cells."""
        rest = np.zeros((len(self.rows) - self.body, *over_body.shape[1:]), over_body.dtype)
        return np.concatenate([over_body, rest])

    def only(self, cell: int) -> Mask:
        return np.arange(len(self.rows)) == cell % len(self.rows)

    def total(self, per_row: Floats) -> Floats:
        return np.bincount(self.code, per_row, len(self.rows)).astype(float)

    def smooth(self, knots: int) -> Floats:
        """(cells, k): a constant and the curves that count as smooth over the body; 0 elsewhere.

        A natural spline in the normal score copes with skew, and the value itself with gaps.
        Levels, and numbers with few values, get one indicator each.
        """
        rows = self.rows[: self.body]
        if not self.numeric or self.body <= knots + 3:
            own = np.argsort(-rows, kind="stable")[1:_MOST_LEVELS]
            indicators = np.arange(self.body)[:, None] == own
            return self.padded(np.column_stack([np.ones(self.body), indicators]))
        first, last = np.interp([0.02, 0.98], _ranks(_capped(rows)), self.z)
        places = np.linspace(first, last, knots + 2)
        places[[0, -1]] = self.z[[0, -1]]
        spline = CubicSpline(places, np.eye(knots + 2), bc_type="natural")(self.z)[:, 1:]
        middle = (self.low + self.high) / 2
        value = np.clip(middle, *np.interp([0.005, 0.995], _ranks(_capped(rows)), middle))
        # Having none of something is a state of its own.
        none = [np.arange(self.body) == 0] if rows[0] > 0.25 * rows.sum() else []
        scaled = (value - value.mean()) / np.ptp(value)
        return self.padded(np.column_stack([np.ones(self.body), spline, scaled, *none]))

    def special(self) -> Floats:
        """(cells, k): an indicator for each pile, and for missing if any row is."""
        cells = self.body + np.flatnonzero(self.rows[self.body :])
        return (np.arange(len(self.rows))[:, None] == cells).astype(float)


def _ranks(rows: Floats) -> Floats:
    return (np.cumsum(rows) - rows / 2) / rows.sum()


def _capped(rows: Floats) -> Floats:
    """Counts in which no one value is allowed to crowd the others into a corner."""
    return np.minimum(rows, 4 * np.sort(rows)[-2:].min())


def _normal_scores(values: Floats, rows: Floats) -> Floats:
    """Normal scores as a smooth function of the value, so that heaping leaves no ripples."""
    if len(rows) < 2:
        return np.zeros(len(rows))
    rough = ndtri(_ranks(_capped(rows)))
    nearest = np.abs(rough[:, None] - np.linspace(rough[0], rough[-1], 9)).argmin(axis=0)
    anchors = np.unique(nearest)
    return PchipInterpolator(values[anchors], rough[anchors])(values)
