"""The edits that change one term by hand. As a rule, other cells keep their scores."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.grid import Floats, Mask
from gam_audit.data.names import find_column
from gam_audit.errors import InputError
from gam_audit.repair.edits import Edit

# The share of all rows from which a region takes its score, unless it holds fewer itself.
_NEIGHBOURS = 0.05
# Lets an empty cell follow its neighbours without pulling on them.
_LEAST_WEIGHT = 1e-9


def reshape(component: Component, edit: Edit) -> Component:
    along = component.features.index(edit.feature)
    axis = component.axes[along]
    value = np.moveaxis(component.value, along, 0).copy()
    weight = np.moveaxis(weights(component), along, 0)
    inside = _cells(axis, edit)
    if edit.action == "flatten":
        mean = np.average(value, weights=weight)
        value[inside] = _level(axis, edit, value, weight, inside) if edit.to is None else edit.to
        if edit.missing and edit.to is None:
            # Those with no value are not like those with one: taking that score would misjudge
            # them all. Both groups move to the average, so the model no longer tells them apart.
            value += mean - np.average(value, weights=weight)
    elif edit.action == "bridge":
        value[inside] = _line(axis, edit, value, inside)
    else:
        if not (axis.numeric or axis.column.ordered):
            raise InputError(f"The levels of {axis.feature!r} have no order to be monotone in.")
        from scipy.optimize import isotonic_regression  # Slow to load, and few edits need it.

        inside[-1] = False
        rises = edit.direction == "up"
        value[inside] = isotonic_regression(
            value[inside], weights=weight[inside], increasing=rises
        ).x
    return replace(component, value=np.moveaxis(value, 0, along))


def weights(component: Component) -> Floats:
    count = np.ones_like(component.value) if component.count is None else component.count
    return np.nan_to_num(count) + _LEAST_WEIGHT


def _cells(axis: Axis, edit: Edit) -> Mask:
    region = edit.region
    if region == Region(edit.feature):
        return np.ones(axis.size, dtype=bool)
    if axis.numeric and region.levels:
        raise InputError(f"{axis.feature!r} is a number, so it takes low and high, not levels.")
    if not axis.numeric and (region.low, region.high) != (None, None):
        raise InputError(f"{axis.feature!r} has levels, so it takes no low or high.")
    beyond_top = region.low is not None and region.low > axis.edges[-1]
    if beyond_top or (region.high is not None and region.high < axis.edges[0]):
        raise InputError(f"The model has seen no value of {axis.feature!r} in that range.")
    levels = tuple(find_column(level, axis.levels, what="level") for level in region.levels)
    return axis.cells(replace(region, levels=levels))


def _level(axis: Axis, edit: Edit, value: Floats, weight: Floats, inside: Mask) -> Floats:
    """A tail holds the score at which it starts; any other region takes that of its neighbours."""
    if inside.all():
        return np.asarray(np.average(value, weights=weight))
    cells = np.flatnonzero(inside[:-1])
    beside = np.flatnonzero(~inside[:-1])
    if axis.numeric and cells.size:
        if edit.low is None or edit.high is None:
            return value[cells[0] if edit.high is None else cells[-1]]
        rows = weight.reshape(axis.size, -1).sum(axis=1)
        enough = min(rows[cells].sum(), _NEIGHBOURS * rows.sum()) / 2
        sides = (beside[beside < cells[0]][::-1], beside[beside > cells[-1]])
        beside = np.concatenate([s[np.cumsum(rows[s]) - rows[s] < enough] for s in sides])
    beside = beside if beside.size else cells
    return np.average(value[beside], weights=weight[beside], axis=0)


def _line(axis: Axis, edit: Edit, value: Floats, inside: Mask) -> Floats:
    cells = np.flatnonzero(inside)
    if len(cells) < 3:
        raise InputError(f"{edit.words}: there is no bin in between. Widen the range.")
    assert edit.low is not None and edit.high is not None
    x = np.clip(axis.centres[cells], edit.low, edit.high)
    return np.interp(x, x[[0, -1]], value[cells[[0, -1]]])
