"""What came before each decision, and nothing that came after."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats, Indices


@dataclass(frozen=True, slots=True, eq=False)
class Past:
    """Each row's past, whatever order the rows are in.

    `order` sorts the rows by patient and time. A row's past is the `earlier` entries of `order`
    from `first` on, so rows of one patient at the same time do not see one another.
    """

    order: Indices
    first: Indices
    earlier: Indices

    @classmethod
    def of(cls, patient: Indices, time: Floats) -> Past:
        order = np.lexsort((time, patient))
        position = np.arange(len(order))
        new_patient = np.append(True, np.diff(patient[order]) != 0)
        new_time = new_patient | np.append(True, np.diff(time[order]) != 0)
        first, now = (np.maximum.accumulate(position * new) for new in (new_patient, new_time))
        place = np.argsort(order)
        return cls(order, first[place], (now - first)[place])

    def window(self, length: int) -> Indices:
        """(rows, length): the latest earlier rows, oldest first, and −1 before the first."""
        back = self.earlier[:, None] - np.arange(length, 0, -1)
        return np.where(back < 0, -1, self.order[self.first[:, None] + np.maximum(back, 0)])

    def previous(self, values: pd.Series) -> pd.Series:
        """Each row's latest earlier value; missing at a patient's first."""
        return pd.Series(values.array.take(self.window(1)[:, 0], allow_fill=True))

    def mean(self, values: Floats) -> Floats:
        """The mean of each column over all earlier rows, pulled to zero while they are few."""
        totals = np.vstack([np.zeros(values.shape[1]), values[self.order].cumsum(axis=0)])
        return (totals[self.first + self.earlier] - totals[self.first]) / (
            self.earlier[:, None] + 1
        )
