"""The sites, periods or patient groups of one column, and the ways to set some against the rest."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.inference.factor import Factor

_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class Groups:
    """`values` name each row's group. On charts they go by the column `drawn`.

    That is the column itself, unless the table holds it in another form, such as age in years.
    """

    column: Column
    drawn: Column
    values: pd.Series

    @classmethod
    def of(cls, table: Table) -> list[Groups]:
        found = []
        for name, column in table.across.columns.items() if table.across else ():
            assert table.across is not None
            values = table.across.features[name].cat.remove_unused_categories()
            same = table.features.get(name, values).astype(object).equals(values.astype(object))
            drawn = (
                column
                if same
                else replace(column, name=f"{name} (groups)", description=column.label)
            )
            found.append(cls(column, drawn, values))
        return [groups for groups in found if len(groups.levels) > 1]

    @property
    def levels(self) -> tuple[str, ...]:
        return tuple(self.values.cat.categories)

    @cached_property
    def code(self) -> Indices:
        """Each row's group; one past the last for a row that has none."""
        return Axis(self.column, levels=self.levels).locate(self.values)

    @cached_property
    def sets(self) -> Mask:
        """A line for each group alone and, where they are in order, for each run of them."""
        each = np.eye(len(self.levels), dtype=bool)
        if len(each) == 2:
            return each[[1 if self.column.ordered else int(np.bincount(self.code)[:2].argmin())]]
        step = np.arange(len(each))
        # A run from the first group on is the rest of one that ends with the last.
        ends = combinations(step[1:] if self.column.ordered else (), 2)
        return np.vstack([each, *((step >= first) & (step <= last) for first, last in ends)])

    @cached_property
    def factor(self) -> Factor:
        """Groups that are in order are numbered, so that runs of them can be found."""
        numbered = pd.Series(self.code, dtype=float).where(self.values.notna())
        return Factor.of(self.column, numbered if self.column.ordered else self.values)

    def totals(self, per_row: Floats, rows: Indices | slice = slice(None)) -> Floats:
        """The sum in each group of a value for each of these rows."""
        return np.bincount(self.code[rows], per_row, len(self.levels) + 1)[:-1].astype(float)

    def members(self, levels: Mask) -> Mask:
        return np.append(levels, False)[self.code]

    def region(self, levels: Mask) -> Region:
        return Region(self.drawn.name, levels=tuple(self.values.cat.categories[levels]))

    def place(self, levels: Mask) -> str:
        """Words that follow "where the column is": “C”, from 2024-03 on."""
        names, at = self.region(levels).levels, np.flatnonzero(levels)
        if len(at) == 1 or not self.column.ordered or np.ptp(at) >= len(at):
            return " or ".join(names[:_MOST_NAMED]) + f" or {len(at) - _MOST_NAMED} more" * (
                len(at) > _MOST_NAMED
            )
        start, end = names[0].split(" to ")[0], names[-1].split(" to ")[-1]
        if levels[0]:
            return end if end.startswith("under ") else f"up to {end}"
        return f"from {start} on" if levels[-1] else f"from {start} to {end}"
