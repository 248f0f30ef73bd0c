"""A component's grids as they may be shown: no cell of few people, and nobody's extreme."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.components.axis import UNSEEN, Axis
from gam_audit.components.component import Component, count_rows
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.data.names import POOLED
from gam_audit.disclosure.ledger import GroupLedger
from gam_audit.disclosure.strata import shown_strata

# A finer surface holds mostly cells of a few patients, and neither people nor LLMs can read it.
SURFACE_BINS = 8


def withhold(component: Component, ledger: GroupLedger) -> Component:
    """The component as it may be shown beside all that the ledger holds.

    Thin numeric bins join their neighbours and rare levels are pooled, with values averaged by
    row count. A cell that is still too small is blanked, and the other counts keep no trace of it.
    """
    if component.count is None:
        return replace(component, strata=None)
    rows = ledger.rows_on(component.axes)
    whole = (
        rows is not None
        and component.quantity.kind in ("effect", "slope")
        and np.array_equal(component.count, count_rows(component.axes, rows))
    )
    for dimension in range(len(component.axes)):
        component = _pool_axis(component, dimension, ledger, recut=whole)
    if whole and rows is not None:
        component = replace(component, count=_recounted(component.axes, rows, ledger))
    if _is_blurred(component):
        return _blank_groups(component, ledger)
    assert component.count is not None
    thin = _thin(component.count, ledger.rules.min_cell, _visits(component.axes, ledger))
    count = _counts(component.count, thin, ledger, exact=whole or rows is None)
    shown = replace(component.mapped(lambda grid: np.where(thin, np.nan, grid)), count=count)
    if thin.any() and component.quantity.kind == "effect":
        shown = _relevelled(shown)
    if component.quantity.kind == "fit":
        shown = _with_noisy_band(shown, ledger)
    return replace(shown, strata=shown_strata(shown, ledger))


def _recounted(axes: Sequence[Axis], rows: pd.DataFrame, ledger: GroupLedger) -> Floats:
    """Rows per cell. A few whose level the model does not know are counted in the fullest."""
    count = count_rows(axes, rows)
    if count.sum() == len(rows):
        return count
    unseen = np.any([axis.locate(rows[axis.feature]) == UNSEEN for axis in axes], axis=0)
    if ledger.rules.few(unseen):
        count.flat[count.argmax()] += unseen.sum()
    return count


def _counts(count: Floats, thin: Mask, ledger: GroupLedger, *, exact: bool) -> Floats:
    """Counts from which no subtraction gives a thin cell's.

    On one axis its rows are counted in the fullest cell. A grid has more totals to keep, and is
    blurred instead; so are counts of only some rows, which could be set against those of all.
    """
    shown = np.where(thin, np.nan, count)
    if ledger.part or not exact or (thin.any() and count.ndim > 1):
        return np.where(
            shown > 0, np.maximum(ledger.rules.blur(count), ledger.rules.min_cell), shown
        )
    if thin.any() and np.any(shown > 0):
        shown[np.nanargmax(shown)] += count[thin].sum()
    return shown


def _relevelled(component: Component) -> Component:
    """A band has the model's average, from which its height in a blanked cell would follow."""
    if component.lower is None or component.upper is None or component.count is None:
        return component
    gap = component.value - (component.lower + component.upper) / 2
    weight = np.nan_to_num(component.count) * np.isfinite(gap)
    shift = np.nansum(gap * weight) / max(weight.sum(), 1)
    return replace(component, lower=component.lower + shift, upper=component.upper + shift)


def _with_noisy_band(component: Component, ledger: GroupLedger) -> Component:
    """The middle of this band is the plain mean outcome of a cell, so it is a sum like any other.

    One patient moves it by its variance on a log scale, and otherwise by its error over √n.
    """
    lower, upper, error = component.lower, component.upper, component.error
    if lower is None or upper is None or error is None or component.count is None:
        return component
    linear = component.quantity.scale == "linear"
    patient = (
        error / np.sqrt(np.maximum(component.count / ledger.visits, 1)) if linear else error**2
    )
    shift = ledger.rules.noise(lower) * patient
    return replace(component, lower=lower + shift, upper=upper + shift)


def _is_blurred(component: Component) -> bool:
    """A network is published whole, so its tables and edges were made from blurred counts."""
    kind = component.quantity.kind
    return kind == "probability" or (kind == "association" and len(component.axes) > 1)


def _blank_groups(component: Component, ledger: GroupLedger) -> Component:
    """No count below `min_cell`, and no chances for a group of parents that few people are in."""
    assert component.count is not None
    min_cell, parents = ledger.rules.min_cell, component.axes[:-1]
    count = np.where((component.count > 0) & (component.count < min_cell), np.nan, component.count)
    rows = ledger.rows_on(component.axes)
    if component.quantity.kind != "probability" or rows is None or not parents:
        return replace(component, count=count)
    people = count_rows(parents, rows[rows[component.axes[-1].feature].notna()])
    thin = ((people > 0) & (people < min_cell))[..., None]
    blanked = component.mapped(lambda grid: np.where(thin, np.nan, grid))
    return replace(blanked, count=np.where(thin & (component.count > 0), np.nan, count))


def _visits(axes: Sequence[Axis], ledger: GroupLedger) -> Indices | None:
    """(axes + 1, rows): each row's cell on every axis, then its patient. None if none repeat."""
    rows, groups = ledger.rows_on(axes), ledger.rules.groups
    if rows is None or groups is None:
        return None
    visits = np.array([*(axis.locate(rows[axis.feature]) for axis in axes), groups])
    return visits[:, (visits != UNSEEN).all(axis=0)]


def _thin(count: Floats, min_cell: int, visits: Indices | None) -> Mask:
    people = count
    if visits is not None:
        cells = np.ravel_multi_index(tuple(visits[:-1]), count.shape)
        distinct = np.unique(visits[-1] * count.size + cells) % count.size
        people = np.minimum(count, np.bincount(distinct, minlength=count.size).reshape(count.shape))
    return (count > 0) & (people < min_cell)


def _pool_axis(
    component: Component, dimension: int, ledger: GroupLedger, *, recut: bool
) -> Component:
    """The component with one axis pooled and, with `recut`, its cuts settled with the ledger."""
    assert component.count is not None
    axis, count = component.axes[dimension], np.nan_to_num(component.count)
    margin = np.moveaxis(count, dimension, 0).reshape(axis.size, -1).sum(axis=1)
    min_cell, visits = ledger.rules.min_cell, _visits([axis], ledger)
    if axis.numeric:
        crowded = len(component.axes) > 1 and axis.size - 1 > SURFACE_BINS
        least = max(min_cell, margin[:-1].sum() / (SURFACE_BINS + 1)) if crowded else min_cell
        cells = _merge_bins(margin[:-1], least, min_cell, visits)
        cuts = [axis.edges[index + 1] for index in np.flatnonzero(np.diff(cells))]
        if recut:
            cuts, bins = ledger.settle_cuts(axis.feature, cuts)
            cells = bins[cells]
        pooled = ledger.with_cuts(axis, cuts, margin[:-1])
    else:
        # A level that these rows lack may be one patient's, among those the model was fitted on.
        absent = (margin == 0) & (min_cell > 1) & (component.quantity.kind == "effect")
        pooled, cells = _pool_levels(axis, (_thin(margin, min_cell, visits) | absent)[:-1])
    axes = (*component.axes[:dimension], pooled, *component.axes[dimension + 1 :])
    cells = np.append(cells, pooled.size - 1)
    if np.array_equal(cells, np.arange(axis.size)):
        return replace(component, axes=axes)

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
    merged = component.mapped(total if adds else mean)
    return replace(merged, axes=axes, count=total(count))


def _merge_bins(margin: Floats, least: float, min_cell: int, visits: Indices | None) -> Indices:
    """Close a bin once it holds `least` rows and `min_cell` patients; the rest joins the last."""
    cells = np.empty(len(margin), dtype=np.intp)
    cell, held, patients = 0, 0.0, set[int]()
    by_bin = {} if visits is None else pd.Series(visits[1]).groupby(visits[0]).unique().to_dict()
    for index, rows in enumerate(margin.tolist()):
        cells[index], held = cell, held + rows
        patients.update(by_bin.get(index, ())[:min_cell])
        if held >= least and (visits is None or len(patients) >= min_cell):
            cell, held, patients = cell + 1, 0.0, set()
    return np.minimum(cells, max(cell - 1, 0))


def _pool_levels(axis: Axis, rare: Mask) -> tuple[Axis, Indices]:
    if not rare.any():
        return axis, np.arange(len(rare))
    rare = rare | np.array([level == POOLED for level in axis.levels])
    kept = tuple(level for level, gone in zip(axis.levels, rare, strict=True) if not gone)
    cells = np.where(rare, len(kept), np.cumsum(~rare) - 1)
    return replace(axis, levels=(*kept, POOLED)), cells
