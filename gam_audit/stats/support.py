"""Where in a grid a slope can be seen at all."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.components.step import Step
from gam_audit.data.table import Table


def compared(values: pd.Series, step: Step) -> NDArray[np.bool_]:
    """The rows that a slope speaks of: those with a value, or with one of its two levels."""
    kept = values.notna() if step.level is None else values.isin([step.level, step.reference])
    return kept.to_numpy()


def slope_support(
    table: Table, predictor: str, step: Step, axes: Sequence[Axis]
) -> tuple[Floats, NDArray[np.bool_]]:
    """Per cell, the rows that a slope compares, and whether it has one.

    It does only if at least `min_cell` patients differ from the cell's usual value.
    """
    frame, groups = table.features, table.groups
    values, shape = frame[predictor], [axis.size for axis in axes]
    rows, size = np.flatnonzero(compared(values, step)), int(np.prod(shape))
    cells = np.ravel_multi_index([axis.locate(frame[axis.feature])[rows] for axis in axes], shape)
    taken, people = step.taken(values)[rows], rows if groups is None else groups[rows]
    known = np.zeros(size, dtype=bool)
    for cell in np.flatnonzero(np.bincount(cells)):
        here = np.flatnonzero(cells == cell)
        unusual = people[here[taken[here] != np.median(taken[here])]]
        known[cell] = np.count_nonzero(np.bincount(unusual)) >= table.min_cell
    return np.bincount(cells, minlength=size).reshape(shape).astype(float), known.reshape(shape)
