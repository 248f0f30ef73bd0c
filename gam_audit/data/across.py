"""Sites, periods and patient groups: any column as a few named groups, none of them small."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, features, headings, keys, levels
from gam_audit.data.changes import Feature
from gam_audit.data.columns import Columns
from gam_audit.data.entry import Entry
from gam_audit.data.names import find_column, listed
from gam_audit.data.settings import TableSettings
from gam_audit.data.table import Table, people_in
from gam_audit.errors import InputError

SMALL = "Smaller groups together"
BLANK = "Not recorded"
# A group of fewer people is pooled: its figures would be noise.
FEWEST = 30
_MOST_STEPS, _BANDS, _YEARS = 36, 5, (1950, 2100)
# How many days from 1970 a real date can lie.
_LAST_DAY = 100_000


def named(columns: Columns, settings: TableSettings, taken: Collection[str | None]) -> list[str]:
    """The columns to compare across. They remain features, unless they are excluded."""
    names = list(dict.fromkeys(find_column(name, columns.entries) for name in settings.across))
    for name in names:
        if name in taken:
            raise InputError(f"{name!r} is the outcome, the score or the patient, and so no group.")
    return names


def deserted(
    every: Columns,
    names: list[str],
    required: Mapping[str, Feature],
    key: str | None,
    settings: TableSettings,
) -> list[str]:
    """Warnings of the groups in `every` row that mostly lack a score or an outcome."""
    blanks = {name: one.values.isna() for name, one in required.items() if one.values.hasnans}
    if not (blanks and names):
        return []
    patients, warnings = keys.of(key, every).codes + 1 if key else None, []
    for name in names:
        groups = _groups(every, name, patients, max(FEWEST, settings.min_cell), settings).values
        for lacked, blank in blanks.items():
            shares = blank.groupby(groups.array, observed=True).mean().drop(SMALL, errors="ignore")
            if lost := listed(shares.index[shares > max(0.5, 2 * shares.min())]):
                warnings.append(
                    f"Where {name!r} is {lost}, most or all rows have no value of {lacked!r}. They "
                    "were left out, so this audit does not speak for those patients."
                )
    return warnings


def grouped(
    columns: Columns,
    names: list[str],
    patients: NDArray[np.intp] | None,
    settings: TableSettings,
    warnings: Sequence[str] = (),
) -> Table | None:
    """A categorical for each name. Periods and bands of a number are `ordered`."""
    least = max(FEWEST, settings.min_cell)
    found = {name: _groups(columns, name, patients, least, settings) for name in names}
    for name, one in found.items():
        if len(one.values.cat.categories.drop(SMALL, errors="ignore")) < 2:
            raise InputError(
                f"There is nothing to compare across {name!r}: it does not have two groups of "
                f"{least} or more people.{''.join(f' {warning}' for warning in warnings)}"
            )
    values = pd.DataFrame({name: one.values for name, one in found.items()})
    return Table(values, {name: one.column for name, one in found.items()}) if found else None


def _groups(
    columns: Columns,
    name: str,
    patients: NDArray[np.intp] | None,
    least: int,
    settings: TableSettings,
) -> Feature:
    entry, feature = columns.entries[name], columns.clean(name)
    values, column = feature.values, replace(feature.column, ordered=True, expected=None)
    if not values.count():
        raise InputError(f"{name!r} is missing in every row.")
    numeric = cells.is_numeric(values)
    days = dates.days_of_numbers(values) if numeric else None
    if not numeric and dates.are_dates(values):
        days = dates.days(values, settings.date_order)
    if days is not None:
        values = _joined(_periods(days), patients, least)
    elif numeric and _are_amounts(values, entry):
        values = _joined(_bands(values), patients, least)
    else:
        values, _ = levels.name_levels(cells.as_text(values), entry)
        column = replace(column, ordered=False)
        values = _pooled(values, patients, least)
    # By subtraction, a few who were in no group would be a group of their own.
    rest = values.isna() | (values == SMALL)
    if 0 < people_in(rest, patients) < settings.min_cell and not rest.all():
        values = values.mask(rest, values.mode()[0]).cat.remove_unused_categories()
    return Feature(values, column)


def _are_amounts(values: pd.Series, entry: Entry) -> bool:
    """Whether numbers have an order, as years do even if there are but two, and wards do not."""
    years = values.dropna().between(*_YEARS).all() and entry.type != "categorical"
    codes = features.are_codes(values, entry) or headings.kind_of(entry.column.name) == "place"
    return bool(years or not codes)


def _pooled(values: pd.Series, patients: NDArray[np.intp] | None, least: int) -> pd.Series:
    """Blanks are a group too. The pool comes last."""
    values = values.cat.set_categories(values.cat.categories.union([BLANK], sort=False))
    values = values.fillna(BLANK)
    kept = values.cat.categories[levels.people(values, patients) >= least]
    values = values.cat.set_categories(kept.union([SMALL], sort=False)).fillna(SMALL)
    return values.cat.remove_unused_categories()


def _periods(days: pd.Series) -> pd.Series:
    """Months; or weeks, quarters or years, where months would be too few or too many."""
    days = np.floor(days.where(days.abs() < _LAST_DAY))
    # A stand-in for an unknown date, such as 1900-01-01, must not turn the months into years.
    distance = (days - days.median()).abs()
    usual = days[distance <= max(20 * distance.median(), 3650)]
    span = usual.quantile(0.99) - usual.quantile(0.01)
    unit = "D" if span < 14 else "W" if span < 100 else "M" if span < 1120 else "Q"
    code, distinct = pd.factorize(days, sort=True)
    periods = pd.DatetimeIndex(np.asarray(distinct, np.int64).astype("datetime64[D]")).to_period(
        "Y" if span > 3300 else unit
    )
    # A week goes by its first day.
    labels = [str(period).partition("/")[0].replace("Q", " Q") for period in periods]
    return cells.relabel(pd.Series(pd.Categorical.from_codes(code, distinct)), labels)


def _bands(values: pd.Series) -> pd.Series:
    """Each of a few values, or else bands of similar size that start at round numbers."""
    if values.nunique() <= _MOST_STEPS:
        return values.astype("category").cat.rename_categories(cells.text_of)
    inner = values.quantile(np.arange(1, _BANDS) / _BANDS).to_numpy()
    width = (inner[-1] - inner[0]) / (_BANDS - 2) or float(values.std())
    power = 10.0 ** np.floor(np.log10(width))
    step = power if width < 5 * power else 5 * power
    cuts = np.unique((np.round(inner / step) * step).round(12))
    ends = list(map(cells.text_of, cuts))
    middle = (f"{low} to under {high}" for low, high in pairwise(ends))
    labels = [f"under {ends[0]}", *middle, f"{ends[-1]} or more"]
    return pd.cut(values, [-np.inf, *cuts, np.inf], right=False, labels=labels, ordered=False)


def _joined(values: pd.Series, patients: NDArray[np.intp] | None, least: int) -> pd.Series:
    """Join neighbours until each run is large enough.

    A run at either end is named for its inner step, since the outer one may be a single person's.
    """
    names, people = list(values.cat.categories), levels.people(values, patients)
    code = values.cat.codes
    starts, start = [], 0
    for step in range(len(names)):
        if people[step] >= least or (
            people[start : step + 1].sum() >= least
            and people_in(code.between(start, step), patients) >= least
        ):
            starts.append(start)
            start = step + 1
    labels: list[str] = []
    for first, stop in pairwise([*starts, len(names)]):
        low, high = names[first].split(" to ")[0], names[stop - 1].split(" to ")[-1]
        label = f"{low} to {high}" if stop < len(names) else f"{low} and beyond"
        label = label if first else f"up to {high}"
        labels += [names[first] if stop == first + 1 else label] * (stop - first)
    return cells.relabel(values, labels or [None] * len(names))
