"""Reading the time to an event or to censoring, and choosing the horizon for risks.

A time of 0 is kept. A negative one is an error, as is a pile far beyond all others, such as 9999. A
row with no time is left out, unless that depends on the outcome, as with a date of death alone:
leaving those out would bias every hazard, so it is an error too.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, changes, dates, durations, limits
from gam_audit.data.column import Column, Followup
from gam_audit.data.columns import Columns
from gam_audit.data.names import find_column, fold
from gam_audit.data.settings import TableSettings
from gam_audit.data.table import Table
from gam_audit.errors import InputError

# Where this share of one outcome's rows has no time, they cannot be missing by accident.
_MOST_MISSING = 0.25
_PACKED_DATES = 1900_01_01, 2099_12_31
# Times with this many values have no true gap as long as all the rest of follow-up.
_MANY_TIMES = 20


def names(settings: TableSettings, known: Sequence[str]) -> list[str]:
    """The column of durations, or those of the start and the end."""
    if (text := settings.followup) is None:
        if settings.horizon is not None:
            raise InputError("--horizon needs --followup, the column of times that it is one of.")
        return []
    if settings.target is None:
        raise InputError("--followup needs --target, the column that says whether the event came.")
    parts = [text] if fold(text) in map(fold, known) else text.split(",")
    if len(parts) > 2:
        raise InputError("--followup takes one column of times, or two of dates: START,END.")
    return [find_column(part.strip(), known) for part in parts]


def times(
    columns: Columns, ends: Sequence[str], outcome: pd.Series, settings: TableSettings
) -> changes.Feature:
    """Each row's time. Zero is a time like any other; NaN is for the caller to leave out."""
    read = [_spelt_out(columns.clean(name)) for name in ends]
    dated = [not cells.is_numeric(one.values) and dates.are_dates(one.values) for one in read]
    if dated == [True]:
        raise InputError(
            f"{ends[0]!r} holds dates. Name the date on which follow-up began too, as in "
            f"--followup START,{ends[0]}."
        )
    if len(set(dated)) > 1:
        raise InputError(f"{ends[0]!r} and {ends[1]!r} must both hold dates, or both numbers.")
    *start, end = (dates.moments(one.values, settings.date_order) for one in read)
    time = replace(read[-1], values=end)
    if start:
        unit = "days" if dated[0] else read[1].column.unit
        time = changes.Feature(end - start[0], Column(",".join(ends), "Follow-up time", unit))
    if negative := int((time.values < 0).sum()):
        fault = f"{ends[1]!r} is before {ends[0]!r}" if start else f"{ends[0]!r} is negative"
        raise InputError(
            f"{fault} in {negative:,} of the rows, first in record "
            f"{columns.rows[int((time.values < 0).to_numpy().argmax())] + 1:,}. Follow-up cannot "
            "end before it begins. Correct those times, or blank them to leave the rows out."
        )
    lacking = time.values.isna().groupby(outcome, observed=True).agg(["mean", "sum"])
    uneven = lacking["mean"] > lacking["mean"].min() + _MOST_MISSING
    if (lacking["sum"][uneven] >= limits.MIN_PER_CLASS).any():
        raise InputError(
            f"Whether {time.column.name!r} is missing depends on the outcome, so leaving those "
            "rows out would distort every risk. Give each patient without the event the time at "
            "which they were last seen."
        )
    return time


def _spelt_out(column: changes.Feature) -> changes.Feature:
    """Numbers such as 20150131 are dates, and their difference would be no number of days."""
    values = column.values
    if not cells.is_numeric(values) or not values.dropna().between(*_PACKED_DATES).all():
        return column
    texts = cells.as_text(values)
    spelt = texts.cat.categories.astype(str).str.replace(r"^(\d{4})(\d\d)", r"\1-\2-", regex=True)
    return replace(column, values=texts.cat.rename_categories(spelt.tolist()))


def followed(table: Table, column: Column, settings: TableSettings) -> Table:
    """The table, which has its times, with an outcome and notes that say so."""
    outcome, time = table.outcome, table.followup
    assert outcome is not None and table.y is not None and time is not None
    name = outcome.column.name
    if outcome.kind != "binary":
        raise InputError(
            f"With --followup, --target says whether the event came, but {name!r} has more than "
            "two values. Name the event with --positive; all other values then end follow-up."
        )
    if not np.ptp(time):
        raise InputError(f"{column.name!r} is the same in every row. Leave out --followup.")
    _refuse_a_code(time, table, column)
    horizon = _asked(settings.horizon, column) if settings.horizon else _horizon(time, table.y)
    needed = max(limits.MIN_PER_CLASS, table.min_cell)
    sides = {"were followed that long": time >= horizon}
    if settings.horizon:
        sides["had the event by then"] = (time <= horizon) & (table.y > 0)
    for did, rows in sides.items():
        if table.people(np.flatnonzero(rows)) < needed:
            raise InputError(
                f"No risk can be given at a horizon of {f'{horizon:g} {column.unit}'.strip()}: "
                f"fewer than {needed} patients {did}. Give another --horizon, in the unit of "
                f"{column.name!r}."
            )
    notes = []
    if outcome.classes[0] == f"not {outcome.classes[1]}":
        notes.append(
            f"Every other value of {name!r} ends follow-up without the event, so the hazards are "
            "cause-specific. Risks are those if nothing else could happen first, and overstate "
            "the share of patients who have the event."
        )
    if table.people(np.arange(len(table))) < len(table) and not settings.weights:
        notes.append("Each of a patient's rows is taken for a spell of its own, from time 0.")
    outcome = replace(outcome, followup=Followup(column, horizon))
    return replace(table, outcome=outcome, notes=(*table.notes, *notes))


def _refuse_a_code(time: NDArray[np.float64], table: Table, column: Column) -> None:
    """A pile far beyond every other time is no end of study if it is all nines or holds events."""
    assert table.y is not None
    distinct, pile = np.unique(time), np.flatnonzero(time == time.max())
    apart = len(distinct) > _MANY_TIMES and distinct[-1] > 2 * distinct[-2]
    coded = set(f"{distinct[-1]:g}") == {"9"} or table.y[pile].sum() > 1
    if apart and coded and table.people(pile) >= table.min_cell:
        raise InputError(
            f"In {column.name!r}, {distinct[-1]:g} looks like a code for an unknown time: it lies "
            "far beyond every other. Blank it, or list it under 'missing' in a dictionary."
        )


def _asked(horizon: float | str, column: Column) -> float:
    """The user's horizon in the unit of the times."""
    number, unit = durations.parse(horizon)
    if unit is None:
        return number
    if own := durations.unit_of(column.unit):
        return durations.convert(number, unit, own)
    days, months, years = (
        durations.convert(number, unit, to) for to in ("days", "months", "years")
    )
    raise InputError(
        f"The unit of {column.name!r} is not known. Pass --horizon {days:g} if it holds days, "
        f"{months:g} if months or {years:g} if years, or give its unit in a dictionary."
    )


def _horizon(time: NDArray[np.float64], event: NDArray[np.float64]) -> float:
    """The median follow-up cut to two digits, or later if few of the events have come by then."""
    ordered = np.sort(time)
    early = np.quantile(time[event > 0], 0.25, method="higher")
    middle = max(float(np.median(time)), float(early)) or float(ordered[ordered > 0][0])
    if np.count_nonzero(time == middle) >= len(time) / 10:
        return middle  # the study's own end, or one of a few visits
    step = 10.0 ** (np.floor(np.log10(middle)) - 1)
    return float(f"{middle // step * step:.2g}")
