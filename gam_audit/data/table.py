"""The typed table that models and tests read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gam_audit.data import averages
from gam_audit.data.column import Column, Outcome, SetAside
from gam_audit.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """Features, outcome and grouping of a cohort.

    Each column of `features` is float64 or a categorical of strings, with NaN for missing.
    Columns are sorted by name and rows by their content, so the order of the file changes nothing.
    `y` holds the outcome: an index into `outcome.classes`, or the value itself when continuous.
    `groups` numbers the patients from 0 when their rows repeat, and `time` orders those rows.
    `followup` is each row's time to the event or to censoring, and `weights` its sampling weight.
    `clustered` says that the groups are a survey's clusters, and each row a person. The disclosure
    rules still count a whole group as one.
    `source_rows` is the position of each row in the file.
    `notes` tell the reader what was done to the file, such as rows left out, and `warnings` what
    could make the audit wrong.
    `min_cell` is the fewest patients that anything published may describe.
    `unused` holds, row for row, the usable columns that are no features of a fitted model.
    `score` holds the one column of a model's output, and `across` the groups to compare.
    """

    features: pd.DataFrame
    columns: Mapping[str, Column]
    outcome: Outcome | None = None
    y: NDArray[np.float64] | None = None
    groups: NDArray[np.intp] | None = None
    time: NDArray[np.float64] | None = None
    source_rows: NDArray[np.intp] | None = None
    set_aside: tuple[SetAside, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    min_cell: int = 5
    unused: Table | None = None
    followup: NDArray[np.float64] | None = None
    weights: NDArray[np.float64] | None = None
    clustered: bool = False
    score: Table | None = None
    across: Table | None = None

    def __len__(self) -> int:
        return len(self.features)

    @property
    def horizon(self) -> float:
        assert self.outcome is not None and self.outcome.followup is not None
        assert self.outcome.followup.horizon is not None
        return self.outcome.followup.horizon

    def observed(
        self, y: NDArray[np.float64], code: NDArray[np.intp], size: int
    ) -> NDArray[np.float64]:
        """In each of `size` cells, the weighted mean of `y`, or its risk by the horizon."""
        if self.followup is None:
            return averages.means(code, size, y, self.weights)
        return averages.risks(code, size, y, self.weights, self.followup, self.horizon)

    @property
    def mean(self) -> float:
        """The same for the outcome in all the rows."""
        assert self.y is not None
        return float(self.observed(self.y, np.zeros(len(self), np.intp), 1)[0])

    def refuse(self, *options: Literal["followup", "weights"], by: str) -> None:
        """Stop if the table has something that a method cannot honour."""
        for option in options:
            if getattr(self, option) is not None:
                raise InputError(
                    f"{by} cannot honour --{option}, and would be wrong without it. "
                    "Leave out one of the two."
                )

    def people(self, rows: NDArray[np.intp]) -> int:
        """How many patients the rows at these positions belong to."""
        return len(rows if self.groups is None else np.unique(self.groups[rows]))

    def take(self, rows: NDArray[np.intp]) -> Table:
        """The table of the rows at these positions."""
        return replace(
            self,
            features=self.features.iloc[rows].reset_index(drop=True),
            y=None if self.y is None else self.y[rows],
            groups=None if self.groups is None else self.groups[rows],
            time=None if self.time is None else self.time[rows],
            source_rows=None if self.source_rows is None else self.source_rows[rows],
            unused=None if self.unused is None else self.unused.take(rows),
            followup=None if self.followup is None else self.followup[rows],
            weights=None if self.weights is None else self.weights[rows],
            score=None if self.score is None else self.score.take(rows),
            across=None if self.across is None else self.across.take(rows),
        )


def people_in(rows: ArrayLike, groups: NDArray[np.intp] | None) -> int:
    """How many different patients the rows of a mask belong to."""
    rows = np.asarray(rows, bool)
    return int(np.count_nonzero(rows if groups is None else np.bincount(groups[rows])))
