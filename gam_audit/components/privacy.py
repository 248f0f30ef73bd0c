"""Pool or blank the cells of a component that describe too few people."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Strata
from gam_audit.components.grid import Floats
from gam_audit.data.levels import POOLED

# A finer surface holds mostly cells of a few patients, and neither people nor LLMs can read it.
SURFACE_BINS = 8

Cells = NDArray[np.intp]


def withhold(component: Component, min_cell: int) -> Component:
    """The component as it may be shown.

    Thin numeric bins join their neighbours and rare levels are pooled, with values averaged by
    row count. A cell that is still too small is blanked, its count too.
    """
    if component.count is None:
        return component
    for dimension in range(len(component.axes)):
        component = _pool_axis(component, dimension, min_cell)
    assert component.count is not None
    thin = _thin(component.count, min_cell)
    return replace(
        _map_grids(component, lambda grid: np.where(thin, np.nan, grid)),
        count=np.where(thin, np.nan, component.count),
        strata=component.strata and _blank_strata(component.strata, min_cell),
    )


def _thin(count: Floats, min_cell: int) -> NDArray[np.bool_]:
    return (count > 0) & (count < min_cell)


def _map_grids(component: Component, change: Callable[[Floats], Floats]) -> Component:
    lower, upper = (None if g is None else change(g) for g in (component.lower, component.upper))
    return replace(component, value=change(component.value), lower=lower, upper=upper)


def _pool_axis(component: Component, dimension: int, min_cell: int) -> Component:
    assert component.count is not None
    axis, count = component.axes[dimension], np.nan_to_num(component.count)
    margin = np.moveaxis(count, dimension, 0).reshape(axis.size, -1).sum(axis=1)[:-1]
    if axis.numeric:
        crowded = len(component.axes) > 1 and len(margin) > SURFACE_BINS
        least = max(min_cell, margin.sum() / (SURFACE_BINS + 1)) if crowded else min_cell
        pooled, cells = _merge_bins(axis, margin, least)
    else:
        pooled, cells = _pool_levels(axis, _thin(margin, min_cell), margin, min_cell)
    axes = (*component.axes[:dimension], pooled, *component.axes[dimension + 1 :])
    if pooled.size == axis.size:
        return replace(component, axes=axes)

    members = (np.append(cells, pooled.size - 1)[:, None] == np.arange(pooled.size)).astype(float)

    def total(grid: Floats) -> Floats:
        return np.moveaxis(np.tensordot(grid, members, axes=(dimension, 0)), -1, dimension)

    def mean(grid: Floats) -> Floats:
        weight = np.where(
            np.isnan(grid), 0, count + 1e-9
        )  # empty cells count only among themselves
        with np.errstate(invalid="ignore"):
            return total(np.nan_to_num(grid) * weight) / total(weight)

    # Chances of the response's own levels add up, where every other quantity averages.
    adds = component.quantity.kind == "probability" and dimension == len(axes) - 1
    return replace(_map_grids(component, total if adds else mean), axes=axes, count=total(count))


def _merge_bins(axis: Axis, margin: Floats, least: float) -> tuple[Axis, Cells]:
    """Close a bin as soon as it holds `least` rows; what is left over joins the last one."""
    cells = np.empty(len(margin), dtype=np.intp)
    cell, held = 0, 0.0
    for index, rows in enumerate(margin.tolist()):
        cells[index], held = cell, held + rows
        if held >= least:
            cell, held = cell + 1, 0.0
    cells = np.minimum(cells, max(cell - 1, 0))
    cuts = [axis.edges[index + 1] for index in np.flatnonzero(np.diff(cells))]
    return replace(axis, edges=(*_outer(axis, cuts, 0), *cuts, *_outer(axis, cuts, -1))), cells


def _outer(axis: Axis, cuts: list[float], end: int) -> tuple[float]:
    """An outer edge is one person's value, so it is rounded outward to a tenth of the range."""
    edge, span = axis.edges[end], axis.edges[-1] - axis.edges[0]
    if not cuts or span <= 0 or not np.isfinite(span):
        return (edge,)
    decimals = 1 - int(np.floor(np.log10(span)))
    outward = np.ceil if end else np.floor
    return (round(float(outward(edge * 10.0**decimals)) / 10.0**decimals, decimals),)


def _pool_levels(
    axis: Axis, rare: NDArray[np.bool_], margin: Floats, min_cell: int
) -> tuple[Axis, Cells]:
    if not rare.any():
        return axis, np.arange(len(margin))
    rare = rare | np.array([level == POOLED for level in axis.levels])
    kept = tuple(level for level, gone in zip(axis.levels, rare, strict=True) if not gone)
    cells = np.where(rare, len(kept), np.cumsum(~rare) - 1)
    return replace(axis, levels=(*kept, POOLED)), cells


def _blank_strata(strata: Strata, min_cell: int) -> Strata:
    thin = _thin(strata.count, min_cell)
    return replace(
        strata,
        count=np.where(thin, np.nan, strata.count),
        crude=np.where(thin, np.nan, strata.crude),
        adjusted=np.where(thin, np.nan, strata.adjusted),
        covariance=np.where(thin[:, None] | thin, np.nan, strata.covariance),
    )
