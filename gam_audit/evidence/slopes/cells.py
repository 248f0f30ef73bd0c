"""Slopes in the cells of a component, as the rows give them."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, Strata, count_rows, stable_id
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats
from gam_audit.components.step import Step
from gam_audit.data.column import Column
from gam_audit.evidence.slopes.search import Search
from gam_audit.evidence.slopes.terms import (
    Mains,
    indicators,
)
from gam_audit.stats.support import compared, slope_support

Mask = NDArray[np.bool_]

# The groups are chosen to differ, so a sign needs more than the usual 1.96 standard errors.
_SURE_SIGN = 2.5
_JOINT_BINS = 3
# An interval this wide, in the units of the floor, says only that the slope is not identified.
_WIDEST_ERROR = 2.0
UNKNOWN = (
    "The rows are too few, or too like those of other columns, to give this slope an interval."
)


@dataclass(frozen=True, slots=True, eq=False)
class SlopeRows:
    """The rows of one regression: `frame` has every column that it holds equal."""

    frame: pd.DataFrame
    y: Floats
    binary: bool
    groups: NDArray[np.intp] | None

    def take(self, rows: NDArray[np.intp]) -> SlopeRows:
        groups = None if self.groups is None else self.groups[rows]
        return SlopeRows(self.frame.iloc[rows], self.y[rows], self.binary, groups)


@dataclass(frozen=True, slots=True, eq=False)
class CellSlopes:
    """The slope in each cell of a component (flattened), as the rows give it; NaN where unknown.

    `margin` is the half-width of a 95% interval in standard errors. Times `reach`, a slope becomes
    log-odds, or standard deviations of the response, over a typical change in the predictor.
    """

    value: Floats
    covariance: Floats
    count: Floats
    margin: float
    reach: float

    @property
    def known(self) -> Mask:
        return np.isfinite(self.value)

    def mean(self, cells: Mask) -> Floats:
        """The weights of the most precise average over these cells."""
        weights = np.where(cells & self.known, 1 / np.diag(self.covariance), 0)
        return weights / weights.sum()

    def against_rest(self, cells: Mask) -> Floats:
        return self.mean(cells) - self.mean(~cells)

    def gap(self, cells: Mask) -> float:
        """How far these cells lie from the rest, on the scale of `reach`."""
        return abs(self.size(self.against_rest(cells)).value) * self.reach

    def z(self, weights: Floats) -> float:
        value, error = self._combined(weights)
        return value / error

    def size(self, weights: Floats) -> Size:
        value, error = self._combined(weights)
        return Size(value, value - self.margin * error, value + self.margin * error)

    def flips(self, *groups: Floats) -> bool:
        scores = [self.z(weights) for weights in groups]
        return min(scores) < -_SURE_SIGN and max(scores) > _SURE_SIGN

    def _combined(self, weights: Floats) -> tuple[float, float]:
        variance = float(weights @ np.nan_to_num(self.covariance) @ weights)
        return float(weights @ np.nan_to_num(self.value)), max(variance, 1e-300) ** 0.5


@dataclass(frozen=True, slots=True, eq=False)
class CellReader:
    """Reads slopes, cell by cell, from the final regression on the sampled `rows`."""

    every: SlopeRows
    rows: SlopeRows
    mains: Mains
    found: Search
    min_cell: int

    def cells(self, component: Component, slope: int) -> CellSlopes:
        frame, model, measure = self.rows.frame, self.found.model, self.mains.measures[slope]
        located = [axis.locate(frame[axis.feature]) for axis in component.axes]
        members, common = indicators(np.ravel_multi_index(located, component.value.shape, "clip"))
        replaced = self.found.columns_of(slope, [axis.feature for axis in component.axes])
        value, covariance = model.estimate(
            self.mains.lines[:, [slope]] * members, [slope, *replaced]
        )

        scale = 1.0 if self.rows.binary else float(self.rows.y.std())
        per_step = scale * step_of(component.quantity)[1].size / measure.spread
        usable = np.isfinite(component.value.ravel()[common])
        usable &= np.diag(covariance)[: len(common)] < _WIDEST_ERROR**2
        kept, size = np.flatnonzero(usable), component.value.size
        values, covariances = np.full(size, np.nan), np.full((size, size), np.nan)
        values[common[kept]] = value[kept] * per_step
        covariances[np.ix_(common[kept], common[kept])] = (
            covariance[np.ix_(kept, kept)] * per_step**2
        )
        count = component.count
        count = count_rows(component.axes, self.every.frame) if count is None else count
        return CellSlopes(values, covariances, count.ravel(), model.margin, 1 / per_step)

    def with_intervals(self, component: Component, cells: CellSlopes) -> Component:
        if not cells.known.any():
            return replace(component, notes=(*component.notes, UNKNOWN))
        margin, shape = cells.margin * np.sqrt(np.diag(cells.covariance)), component.value.shape
        notes, strata = component.notes, None
        if len(self.rows.y) < len(self.every.y):
            notes += (f"Intervals and tests use a random {len(self.rows.y):,} of the rows.",)
        if len(shape) == 1:
            (axis,) = component.axes
            predictor, step = step_of(component.quantity)
            rows = self.every.take(compared(self.every.frame[predictor.name], step))
            means = pd.Series(rows.y).groupby(axis.locate(rows.frame[axis.feature])).mean()
            crude = np.where(cells.known, means.reindex(range(axis.size)), np.nan)
            strata = Strata(axis, cells.count, crude, cells.value, cells.covariance)
        lower, upper = ((cells.value + sign * margin).reshape(shape) for sign in (-1, 1))
        return replace(component, lower=lower, upper=upper, strata=strata, notes=notes)

    def jointly(self, *pair: Component, slope: int) -> tuple[Component, CellSlopes]:
        """A slope over two contexts at once, as the rows give it."""
        frame, (first, second) = self.every.frame, pair
        axes = tuple(Axis.of(c.axes[0].column, frame[c.axes[0].feature], _JOINT_BINS) for c in pair)
        predictor, step = step_of(first.quantity)
        count, known = slope_support(
            frame, predictor.name, step, axes, self.every.groups, self.min_cell
        )
        joint = replace(
            first,
            id=stable_id(first.id, axes[1].feature),
            features=tuple(dict.fromkeys(first.features + second.features)),
            title=f"{first.title} and {axes[1].column.label}",
            axes=axes,
            value=np.where(known, 0.0, np.nan),
            count=count,
            notes=(
                "Estimated from the rows, because this slope depends on both contexts at once.",
            ),
        )
        cells = self.cells(joint, slope)
        return self.with_intervals(
            replace(joint, value=cells.value.reshape(count.shape)), cells
        ), cells


def step_of(quantity: Quantity) -> tuple[Column, Step]:
    assert quantity.predictor is not None
    return quantity.predictor, quantity.step or Step()
