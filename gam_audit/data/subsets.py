"""One table as many: its rows by site, by year, or by any other column."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from gam_audit.data import cells, dates, levels, limits, patients
from gam_audit.data.columns import Columns
from gam_audit.data.names import find_column
from gam_audit.data.read import RawTable, open_source
from gam_audit.errors import InputError

if TYPE_CHECKING:
    from gam_audit.settings import Settings

MAX_SUBSETS = 1000
REST = "(blank or rare)"


@dataclass(frozen=True, slots=True, eq=False)
class Split:
    """A table and each row's subset, which is missing for a row that is in none."""

    source: RawTable
    labels: pd.Series

    def rows(self, label: str) -> RawTable:
        frame = self.source.frame[(self.labels == label).to_numpy()]
        return replace(self.source, frame=frame.reset_index(drop=True))

    def digests(self) -> dict[str, str]:
        """One per subset, from its own rows: adding a year leaves the other years unchanged."""
        frame = self.source.frame
        shared = repr((list(frame), self.source.entries, self.source.decimal)).encode()
        rows = pd.util.hash_pandas_object(frame, index=False).to_numpy()
        codes = self.labels.cat.codes.to_numpy()
        return {
            label: hashlib.sha256(shared + np.sort(rows[codes == code]).tobytes()).hexdigest()
            for code, label in enumerate(self.labels.cat.categories)
        }


def split(settings: Settings, by: str) -> Split:
    """Split by a column's values, or by year if they are dates.

    A value that too few people hold names no subset, since the name would be published. Its rows
    and those with no value make one more, if they are enough for an audit.
    """
    if settings.data is None:
        raise InputError(f"To audit by {by!r}, name a table with data.")
    source = open_source(settings.data, settings)
    columns = Columns(source, settings)
    name = find_column(by, columns.entries)
    cleaned = columns.clean(name).values
    values = cells.as_text(cleaned)
    dated = dates.are_dates(values)
    if not (dated or cells.is_numeric(cleaned) or "NA" in columns.entries[name].missing):
        # Among names, NA may be North America, and a gate must not pass over a site.
        values = cells.as_text(values.astype(object).mask(columns.values(name) == "NA", "NA"))
    if dated:
        # Day first or month first, the year is the same.
        days = dates.days(values, settings.date_order or "dmy")
        days = days.fillna(dates.days(values, "mdy"))
        values = cells.as_text(pd.to_datetime(days, unit="D").dt.year.astype(float))
    values, _ = levels.name_levels(values, columns.entries[name])

    groups = patients.identify(columns, settings, spared={name}).groups
    enough = levels.people(values.iloc[columns.rows], groups) >= settings.min_cell
    if not enough.any():
        raise InputError(f"No value of {name!r} is shared by {settings.min_cell} people.")
    if enough.sum() > MAX_SUBSETS:
        raise InputError(f"{name!r} has {enough.sum():,} values; the limit is {MAX_SUBSETS:,}.")
    labels = values.cat.set_categories(values.cat.categories[enough])
    if labels.isna().sum() >= limits.MIN_ROWS:
        labels = labels.cat.set_categories(labels.cat.categories.union([REST], sort=False)).fillna(
            REST
        )
    return Split(source, labels)


def rows_of(settings: Settings, by: str, label: str, plan: str) -> RawTable:
    """One subset. A worker keeps the last table that it read for this `plan`, for the next one."""
    return _kept(settings, by, plan).rows(label)


@lru_cache(maxsize=1)
def _kept(settings: Settings, by: str, _plan: str) -> Split:
    return split(settings, by)
