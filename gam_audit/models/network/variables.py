"""A table as a network sees it: the outcome among the columns, and each in a few states."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.data.column import Column
from gam_audit.data.names import POOLED, listed
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.errors import InputError
from gam_audit.models.network.scores import Codes
from gam_audit.stats.contingency import states_on

MOST_VARIABLES = 200
MOST_ROWS = 200_000
MOST_LEVELS = 12
FEWEST_BANDS = 3
FEWEST_PATIENTS = 30

# The share of rows by which a cut may move to land on a round number.
_SLACK = 0.02
_SHORT_SCALE = 20
_NUMBER = r"-?\d+(?:\.\d+)?"


@dataclass(frozen=True, eq=False)
class Variables:
    """The rows that a network is fitted on, with an axis for each of its nodes."""

    table: Table
    axes: tuple[Axis, ...]
    notes: tuple[str, ...] = ()

    @property
    def sizes(self) -> list[int]:
        return [axis.size - 1 for axis in self.axes]

    @property
    def continuous(self) -> bool:
        """Whether every column is a number with enough values to pass for Gaussian."""
        numeric = all(axis.numeric for axis in self.axes)
        return numeric and all(values.nunique() >= 10 for _, values in self.table.features.items())

    @property
    def outcome(self) -> int | None:
        """The outcome's place among the axes, if it has one."""
        name = self.table.outcome and self.table.outcome.column.name
        return next((i for i, axis in enumerate(self.axes) if axis.feature == name), None)

    @property
    def rules(self) -> Disclosure:
        return Disclosure.of(self.table)

    @cached_property
    def codes(self) -> Codes:
        return np.array(
            [states_on(axis, self.table.features) for axis in self.axes], dtype=np.int32
        )


def _check_width(variables: int) -> None:
    if variables < 2:
        raise InputError("A network needs at least two usable columns.")
    if variables > MOST_VARIABLES:
        raise InputError(
            f"A network holds at most {MOST_VARIABLES} variables, and this table has {variables}. "
            "Keep the outcome, the features that the EBM ranks highest and their likely causes; "
            "leave the rest out with --exclude, or with the role 'exclude' in the dictionary."
        )


def columns_of(table: Table) -> list[Column]:
    """The features and the outcome, if a network can be learned from so many of them."""
    columns = [*table.columns.values(), *([table.outcome.column] if table.outcome else [])]
    _check_width(len(columns))
    patients = len(table) if table.groups is None else len(np.unique(table.groups))
    if patients < FEWEST_PATIENTS:
        raise InputError(f"A network needs {FEWEST_PATIENTS} patients, and there are {patients}.")
    return columns


def one_row_each(table: Table, seed: int) -> tuple[Table, list[str]]:
    """One row per patient, and notes on what was left out.

    Scores and tests count each row as new evidence, which a patient's repeated rows are not.
    """
    rows, notes = np.random.default_rng(seed).permutation(len(table)), []
    if table.groups is not None:
        rows = rows[~pd.Series(table.groups[rows]).duplicated().to_numpy()]
        notes.append("The network uses one row of each patient, chosen at random.")
    if len(rows) > MOST_ROWS:
        notes.append(f"The network uses a random {MOST_ROWS:,} of the {len(rows):,} rows.")
    return replace(table.take(np.sort(rows[:MOST_ROWS])), groups=None), notes


def variables_of(table: Table, seed: int) -> Variables:
    """Cut numbers into bands and pool rare levels, so that each state has `min_cell` people."""
    columns = {column.name: column for column in columns_of(table)}
    (table, notes), min_cell = one_row_each(table, seed), table.min_cell
    features = table.features.copy(deep=False)
    if table.outcome is not None and table.y is not None:
        name, classes = table.outcome.column.name, pd.Index(table.outcome.classes)
        coded = len(classes) > 0
        features[name] = (
            pd.Categorical.from_codes(table.y.astype(int), classes) if coded else table.y
        )
    bands = FEWEST_BANDS + (len(table) >= 2_000) + (len(table) >= 20_000)
    for name in features.select_dtypes("category").columns:
        features[name] = _pool(features[name], min_cell)
        if POOLED in features[name].cat.categories:
            columns[name] = replace(columns[name], ordered=False)
    axes = [axis_of(columns[name], features[name], bands, min_cell) for name in features.columns]
    if flat := [axis.feature for axis in axes if axis.size < 3]:
        notes.append(f"Left out of the network, as nearly constant: {listed(flat)}.")
    kept = tuple(axis for axis in axes if axis.feature not in flat)
    _check_width(len(kept))
    table = replace(table, features=features.drop(columns=flat), columns=columns)
    return Variables(table, kept, tuple(notes))


def axis_of(column: Column, values: pd.Series, bands: int, min_cell: int) -> Axis:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return Axis(column, levels=tuple(values.cat.categories))
    return Axis(column, edges=_edges(values.dropna().to_numpy(), bands, min_cell))


def states_of(axis: Axis) -> tuple[str, ...]:
    """Names for the states. Those of bands are valid in BIF, and `cuts_of` reads them back."""
    if not axis.numeric:
        return axis.levels
    cuts = [np.format_float_positional(cut + 0.0, trim="-") for cut in axis.edges[1:-1]]
    middle = (f"from_{low}_to_{high}" for low, high in pairwise(cuts))
    return (f"below_{cuts[0]}", *middle, f"from_{cuts[-1]}")


def cuts_of(states: Sequence[str]) -> tuple[float, ...]:
    """The cuts between states that are bands of a number; empty for any other states."""
    starts = [re.fullmatch(rf"from_({_NUMBER})(_to_{_NUMBER})?", state) for state in states[1:]]
    cuts = [float(start[1]) for start in starts if start]
    banded = len(cuts) == len(starts) and re.fullmatch(f"below_{_NUMBER}", states[0])
    return tuple(cuts) if banded and cuts == sorted(set(cuts)) else ()


def _pool(values: pd.Series, min_cell: int) -> pd.Series:
    """Keep the commonest levels. The rest become one, or missing if even that is too rare."""
    counts = values.value_counts(sort=False)
    if len(counts) <= MOST_LEVELS and (counts >= min_cell).all():
        return values
    common = counts[(counts >= min_cell) & (counts.index != POOLED)].nlargest(MOST_LEVELS - 1)
    kept = [level for level in counts.index if level in common.index]
    if counts.sum() - common.sum() < min_cell:
        return values.cat.set_categories(kept)
    pooled = values.cat.set_categories([*kept, POOLED])
    return pooled.fillna(POOLED).where(values.notna())


def _edges(values: Floats, bands: int, min_cell: int) -> tuple[float, ...]:
    """Round cuts near the quantiles. The outer edges stop short of the most extreme patients."""
    ranked = np.sort(values)
    if len(ranked) < 2 * min_cell:
        return ()
    gaps = np.flatnonzero(np.diff(ranked)) + 1
    wanted = gaps if len(gaps) < bands else np.arange(1, bands) * len(ranked) / bands
    cuts, start = [], 0
    for rank in wanted:
        usable = gaps[(gaps >= start + min_cell) & (gaps <= len(ranked) - min_cell)]
        if usable.size:
            nearest = usable[np.abs(usable - rank).argmin()]
            near = usable[np.abs(usable - nearest) <= _SLACK * len(ranked)]
            low, high = ranked[near[0] - 1], ranked[near[-1]]
            # On a short scale, a cut at one of its steps would leave the reader unsure of the side.
            if len(gaps) < _SHORT_SCALE:
                low, high = ranked[nearest - 1], np.nextafter(ranked[nearest], -np.inf)
            cuts.append(_roundest(low, high))
            start = int(np.searchsorted(ranked, cuts[-1]))
    if not cuts:
        return ()
    low, high = float(ranked[min_cell - 1]), float(ranked[-min_cell])
    return (low, *cuts, high)


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits that lies above `low` and not above `high`."""
    nearby = (float(f"{x:.{digits}e}") for digits in range(17) for x in ((low + high) / 2, high))
    return next((x for x in nearby if low < x <= high), float(np.nextafter(low, np.inf)))
