"""Where in a grid a slope can be seen at all."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.step import Step
from gam_audit.data.table import Table


def compared(values: pd.Series, step: Step) -> Mask:
    """The rows that a slope speaks of: those with a value, or with one of its two levels."""
    if step.level is None:
        return values.notna().to_numpy()
    return np.asarray((values.array == step.level) | (values.array == step.reference))


def cells_on(axes: Sequence[Axis], features: pd.DataFrame) -> Indices:
    """Each row's place in the flattened grid."""
    located = [axis.locate(features[axis.feature]) for axis in axes]
    return np.ravel_multi_index(located, [axis.size for axis in axes], "clip")


class Support:
    """The rows of a table, by the cells of a grid."""

    def __init__(self, table: Table, axes: Sequence[Axis]) -> None:
        self.table, self.axes = table, tuple(axes)
        self._shape, cells = [axis.size for axis in axes], cells_on(axes, table.features)
        self._members = [np.flatnonzero(cells == cell) for cell in range(prod(self._shape))]

    def of(self, predictor: str, step: Step) -> tuple[Floats, Mask]:
        """Per cell, the rows that a slope compares, and whether it has one.

        It does only if at least `min_cell` patients differ from the cell's usual value.
        """
        values, groups = self.table.features[predictor], self.table.groups
        used, taken = compared(values, step), step.taken(values)
        count, differing = np.zeros(self._shape), np.zeros(self._shape)
        for cell, members in enumerate(self._members):
            if len(rows := members.compress(used[members])):
                unusual = rows.compress((own := taken[rows]) != np.median(own))
                count.flat[cell] = len(rows)
                differing.flat[cell] = len(
                    unusual if groups is None else pd.unique(groups[unusual])
                )
        return count, (differing >= self.table.min_cell) & (count > 0)
