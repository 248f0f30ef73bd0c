"""Two versions of one component on a common grid, and how far apart they are for their noise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.grid import Floats
from gam_audit.data.levels import POOLED, match
from gam_audit.evidence.curve import Curve, Mask, weights

# Where windows may start and end, as shares of the rows.
_STOPS = (0.02, 0.05, *np.arange(1, 10) / 10, 0.95, 0.98)
_COARSE_STOPS = (0.25, 0.5, 0.75)


@dataclass(frozen=True, slots=True)
class Gap:
    """The later version less the earlier, and the standard error that resampling would give it."""

    size: float
    error: float
    regions: tuple[Region, ...] = ()

    @property
    def z(self) -> float:
        return abs(self.size) / max(self.error, 1e-12)


@dataclass(frozen=True, slots=True, eq=False)
class Version:
    """One component on the common grid. `noise` is the standard error of a single row's effect."""

    value: Floats
    rows: Floats
    counted: bool
    error: Floats | None
    noise: float


@dataclass(frozen=True, slots=True, eq=False)
class Overlay:
    """`weight` is the share of rows that both versions have in a cell.

    An additive term is `relative`: a constant can pass between it and the intercept, so each part
    of it is read against the rest.
    """

    axes: tuple[Axis, ...]
    before: Version
    after: Version
    weight: Floats
    relative: bool

    @classmethod
    def of(cls, before: Component, after: Component, noise: Sequence[float]) -> Overlay:
        earlier = {axis.feature.casefold(): axis for axis in before.axes}
        axes = tuple(_common(earlier[axis.feature.casefold()], axis) for axis in after.axes)
        old, new = _version(before, axes, noise[0]), _version(after, axes, noise[1])
        weight = np.minimum(*(v.rows / (v.rows.sum() or 1) for v in (old, new)))
        return cls(axes, old, new, weight, after.quantity.kind == "effect")

    def widest(self, floor: float) -> Gap:
        """Of the windows that differ by at least `floor`, the one that noise explains least.

        Null hypothesis: both versions estimate one curve, from independent samples of rows.
        """
        stops = _STOPS if len(self.axes) == 1 else _COARSE_STOPS
        margins = [self._margin(along) for along in range(len(self.axes))]
        windows = [_windows(axis, m, stops) for axis, m in zip(self.axes, margins, strict=True)]

        def total(grid: Floats) -> Floats:
            for members in windows:
                grid = np.tensordot(grid, members, axes=(0, 1))
            return grid

        inside = [total(grid) for grid in self._grids()]
        rest = [grid.sum() - part for grid, part in zip(self._grids(), inside, strict=True)]
        size, error = self._gaps(inside, rest if self.relative else None)
        z = np.where(np.abs(size) >= floor, np.abs(size) / np.maximum(error, 1e-12), 0)
        # A window and the rest say the same thing; the smaller is the place to mark.
        best = np.unravel_index(np.lexsort((inside[0].ravel(), -z.round(6).ravel()))[0], z.shape)
        if not z[best]:
            return Gap(0.0, 0.0)
        regions = tuple(
            Curve(axis, margin, margin, 1.0).region(members[index])
            for axis, margin, members, index in zip(self.axes, margins, windows, best, strict=True)
            if not members[index].all()
        )
        return Gap(float(size[best]), float(error[best]), regions)

    def between(self, inside: Mask, beside: Mask) -> Gap:
        """How the contrast of some cells with others has moved."""
        here, there = ([grid[cells].sum() for grid in self._grids()] for cells in (inside, beside))
        size, error = self._gaps(here, there)
        return Gap(float(size), float(error))

    def _margin(self, along: int) -> Floats:
        return np.moveaxis(self.weight, along, 0).reshape(self.axes[along].size, -1).sum(axis=1)

    def _grids(self) -> list[Floats]:
        """What is summed over a window: weight, change, then each version's rows and errors."""
        grids = [self.weight, self.weight * (self.after.value - self.before.value)]
        for version in (self.before, self.after):
            error = 0.0 if version.error is None else version.error
            grids += [version.rows * (self.weight > 0), self.weight * error]
        return grids

    def _gaps(self, inside: list[Floats], beside: list[Floats] | None) -> tuple[Floats, Floats]:
        size, variance = np.zeros_like(inside[0]), np.zeros_like(inside[0])
        usable = np.ones_like(inside[0], dtype=bool)
        for sign, sums in ((1, inside), (-1, beside)):
            if sums is None:
                continue
            usable &= sums[0] > 1e-9
            weight = np.maximum(sums[0], 1e-9)
            size = size + sign * sums[1] / weight
            versions = (self.before, self.after)
            for version, rows, error in zip(versions, sums[2::2], sums[3::2], strict=True):
                if self.relative and version.counted:
                    variance = variance + version.noise**2 / np.maximum(rows, 1e-9)
                elif version.noise:
                    # Neighbouring cells err together, so a window is no surer than its cells.
                    variance = variance + (error / weight) ** 2
        return np.where(usable, size, 0.0), np.sqrt(variance)


def _common(before: Axis, after: Axis) -> Axis:
    if after.numeric:
        cuts = np.union1d(before.edges[1:-1], after.edges[1:-1])
        ends = (*before.edges, *after.edges)
        return Axis(after.column, edges=(min(ends), *cuts.tolist(), max(ends)))
    return after


def _version(component: Component, axes: Sequence[Axis], noise: float) -> Version:
    """A bin's rows are shared among the cells that it is cut into, by their widths."""
    own = [axis.feature.casefold() for axis in component.axes]
    order = [own.index(axis.feature.casefold()) for axis in axes]
    cells = [_cells(component.axes[i], axis) for i, axis in zip(order, axes, strict=True)]

    def moved(grid: Floats) -> Floats:
        return np.pad(np.nan_to_num(grid).transpose(order), (0, 1))[np.ix_(*cells)]

    rows = moved(weights(component))
    for along, (axis, source) in enumerate(zip(axes, cells, strict=True)):
        width = np.append(np.diff(axis.edges), 1) + 1e-12 if axis.numeric else np.ones(axis.size)
        share = width / np.bincount(source, width)[source]
        rows = np.moveaxis(np.moveaxis(rows, along, -1) * share, -1, along)
    error = None
    if component.lower is not None and component.upper is not None:
        error = moved(component.upper - component.lower) / (2 * 1.96)
    return Version(moved(component.value), rows, component.count is not None, error, noise)


def _cells(own: Axis, common: Axis) -> np.ndarray:
    """The cell of `own` that holds each common cell, or one past its last where none does."""
    if own.numeric:
        return own.locate(pd.Series([-np.inf, *common.edges[1:-1], np.nan]))
    # The pool holds different levels each time.
    found = match(common.levels, [(level, level) for level in own.levels if level != POOLED])
    return np.array([*(own.levels.index(f) if f else own.size for f in found), own.size - 1])


def _windows(axis: Axis, weight: Floats, stops: Sequence[float]) -> Mask:
    """Rows of a mask each: everything, the missing cell, and each level or run of bins."""
    cells = np.arange(axis.size)
    runs = [(cell, cell + 1) for cell in range(axis.size)]
    if axis.numeric:
        below = np.cumsum(weight[:-1])
        inner = np.searchsorted(below, np.multiply(stops, below[-1])) + 1
        cuts: list[int] = sorted({0, axis.size - 1, *inner.tolist()})
        runs = [*combinations(cuts, 2), runs[-1]]
    runs.append((0, axis.size))
    return np.array([(cells >= start) & (cells < stop) for start, stop in runs])
