"""What was done to a column's cells, and how the reader is told."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from gam_audit.data.column import Column


@dataclass(frozen=True, slots=True, eq=False)
class Feature:
    """A column's values, what is known of it, and how many cells each change touched.

    A change is worded without any cell's text, which could be one patient's.
    """

    values: pd.Series
    column: Column
    changes: Mapping[str, int] = field(default_factory=dict)

    def changed(self, values: pd.Series, change: str, count: int) -> "Feature":
        """The feature with new values, of which `count` differ."""
        total = self.changes.get(change, 0) + int(count)
        changes = {**self.changes, change: total} if total else self.changes
        return replace(self, values=values, changes=changes)

    def blanked(self, values: pd.Series, what: str) -> "Feature":
        """The feature with new values, in which `what` has become missing."""
        lost = 0 if values is self.values else self.values.count() - values.count()
        return self.changed(values, f"{what} were read as missing", lost)


def rows(count: int) -> str:
    return "1 row was" if count == 1 else f"{count:,} rows were"


def left_out(count: int, name: str) -> str:
    return f"{rows(count)} left out for having no value of {name!r}."


def totals(count: int) -> str:
    return f"{rows(count)} left out for holding totals or averages."


def summarise(changes: Mapping[str, Mapping[str, int]]) -> list[str]:
    """One note for each kind of change, with every column that it touched and the count."""
    places: dict[str, list[str]] = {}
    for name, counts in changes.items():
        for change, count in counts.items():
            places.setdefault(change, []).append(f"{name!r} ({count:,} cell{'s' * (count > 1)})")
    return [f"{change} in {', '.join(columns)}." for change, columns in places.items()]
