"""Pool or blank the cells of a component that describe too few people."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.components.axis import UNSEEN, Axis
from gam_audit.components.component import Component, Strata
from gam_audit.components.grid import Floats
from gam_audit.data.levels import POOLED
from gam_audit.data.table import Table

# A finer surface holds mostly cells of a few patients, and neither people nor LLMs can read it.
SURFACE_BINS = 8

Cells = NDArray[np.intp]


def withhold(component: Component, min_cell: int, table: Table | None = None) -> Component:
    """The component as it may be shown.

    Thin numeric bins join their neighbours and rare levels are pooled, with values averaged by
    row count. A cell that is still too small is blanked, its count too. Where `table` says that
    patients repeat, it is patients who are counted.
    """
    if component.count is None:
        return component
    visits = _visits(component.axes, table)
    for dimension in range(len(component.axes)):
        component, cells = _pool_axis(component, dimension, min_cell, visits)
        if visits is not None:
            visits[dimension] = cells[visits[dimension]]
    assert component.count is not None
    thin = _thin(component.count, min_cell, visits)
    return replace(
        _map_grids(component, lambda grid: np.where(thin, np.nan, grid)),
        count=np.where(thin, np.nan, component.count),
        strata=component.strata and _blank_strata(component.strata, min_cell, table),
    )


def _visits(axes: Sequence[Axis], table: Table | None) -> Cells | None:
    """(axes + 1, rows): each row's cell on every axis, then its patient. None if none repeat."""
    if table is None or table.groups is None:
        return None
    visits = np.array([*(axis.locate(table.features[axis.feature]) for axis in axes), table.groups])
    return visits[:, (visits != UNSEEN).all(axis=0)]


def _thin(count: Floats, min_cell: int, visits: Cells | None) -> NDArray[np.bool_]:
    people = count
    if visits is not None:
        cells = np.ravel_multi_index(tuple(visits[:-1]), count.shape)
        distinct = np.unique(visits[-1] * count.size + cells) % count.size
        people = np.minimum(count, np.bincount(distinct, minlength=count.size).reshape(count.shape))
    return (count > 0) & (people < min_cell)


def _map_grids(component: Component, change: Callable[[Floats], Floats]) -> Component:
    lower, upper = (None if g is None else change(g) for g in (component.lower, component.upper))
    return replace(component, value=change(component.value), lower=lower, upper=upper)


def _pool_axis(
    component: Component, dimension: int, min_cell: int, visits: Cells | None
) -> tuple[Component, Cells]:
    """The component with one axis pooled, and the new place of each of that axis's cells."""
    assert component.count is not None
    axis, count = component.axes[dimension], np.nan_to_num(component.count)
    margin = np.moveaxis(count, dimension, 0).reshape(axis.size, -1).sum(axis=1)
    along = None if visits is None else visits[[dimension, -1]]
    if axis.numeric:
        crowded = len(component.axes) > 1 and axis.size - 1 > SURFACE_BINS
        least = max(min_cell, margin[:-1].sum() / (SURFACE_BINS + 1)) if crowded else min_cell
        pooled, cells = _merge_bins(axis, margin[:-1], least, min_cell, along)
    else:
        pooled, cells = _pool_levels(axis, _thin(margin, min_cell, along)[:-1])
    axes = (*component.axes[:dimension], pooled, *component.axes[dimension + 1 :])
    cells = np.append(cells, pooled.size - 1)
    if np.array_equal(cells, np.arange(axis.size)):
        return replace(component, axes=axes), cells

    members = (cells[:, None] == np.arange(pooled.size)).astype(float)

    def total(grid: Floats) -> Floats:
        return np.moveaxis(np.tensordot(grid, members, axes=(dimension, 0)), -1, dimension)

    def mean(grid: Floats) -> Floats:
        # Empty cells count only among themselves.
        weight = np.where(np.isnan(grid), 0, count + 1e-9)
        with np.errstate(invalid="ignore"):
            return total(np.nan_to_num(grid) * weight) / total(weight)

    # Chances of the response's own levels add up, where every other quantity averages.
    adds = component.quantity.kind == "probability" and dimension == len(axes) - 1
    merged = _map_grids(component, total if adds else mean)
    return replace(merged, axes=axes, count=total(count)), cells


def _merge_bins(
    axis: Axis, margin: Floats, least: float, min_cell: int, visits: Cells | None
) -> tuple[Axis, Cells]:
    """Close a bin once it holds `least` rows and `min_cell` patients; the rest joins the last."""
    cells = np.empty(len(margin), dtype=np.intp)
    cell, held, patients = 0, 0.0, set[int]()
    by_bin = {} if visits is None else pd.Series(visits[1]).groupby(visits[0]).unique().to_dict()
    for index, rows in enumerate(margin.tolist()):
        cells[index], held = cell, held + rows
        patients.update(by_bin.get(index, ())[:min_cell])
        if held >= least and (visits is None or len(patients) >= min_cell):
            cell, held, patients = cell + 1, 0.0, set()
    cells = np.minimum(cells, max(cell - 1, 0))
    cuts = [axis.edges[index + 1] for index in np.flatnonzero(np.diff(cells))]
    return _with_cuts(axis, cuts), cells


def _with_cuts(axis: Axis, cuts: Sequence[float]) -> Axis:
    """An outer edge is one person's value, so it is rounded outward to two digits of the range."""
    low, high = axis.edges[0], axis.edges[-1]
    if 0 < high - low < np.inf:
        decimals = 1 - int(np.floor(np.log10(high - low)))
        scale = 10.0**decimals
        low, high = (
            round(float(edge) / scale, decimals)
            for edge in (np.floor(low * scale), np.ceil(high * scale))
        )
    return replace(axis, edges=(low, *cuts, high))


def _pool_levels(axis: Axis, rare: NDArray[np.bool_]) -> tuple[Axis, Cells]:
    if not rare.any():
        return axis, np.arange(len(rare))
    rare = rare | np.array([level == POOLED for level in axis.levels])
    kept = tuple(level for level, gone in zip(axis.levels, rare, strict=True) if not gone)
    cells = np.where(rare, len(kept), np.cumsum(~rare) - 1)
    return replace(axis, levels=(*kept, POOLED)), cells


def _blank_strata(strata: Strata, min_cell: int, table: Table | None) -> Strata:
    axis = strata.axis
    thin = _thin(strata.count, min_cell, _visits([axis], table))
    if axis.numeric:
        axis = _with_cuts(axis, axis.edges[1:-1])
    keep = np.ones(axis.size, dtype=bool)
    if not axis.numeric:  # a rare level's very name describes its few patients
        keep[:-1] = ~thin[:-1]
        axis = replace(axis, levels=tuple(compress(axis.levels, keep)))
    blank = np.where(thin, np.nan, 0.0)
    return Strata(
        axis,
        count=(strata.count + blank)[keep],
        crude=(strata.crude + blank)[keep],
        adjusted=(strata.adjusted + blank)[keep],
        covariance=(strata.covariance + blank + blank[:, None])[np.ix_(keep, keep)],
    )
