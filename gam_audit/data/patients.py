"""Who the rows are: which are copies, and which belong to the same patient."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, changes, copies, dates, headings, identifiers, keys, limits
from gam_audit.data.columns import Columns
from gam_audit.data.settings import TableSettings
from gam_audit.errors import InputError

_KEYS = ("id", "record", "group")
_TELLING = ("outcome", "time", "identifying", "system")
_COPIES = (
    "{} left out for being copies of other rows, far more than chance would give. "
    "If they are different people, pass --rows-are-people."
)
_GROUPED = "Patients seem to repeat, so rows that share a value of {} were taken for one patient."
_SHORT_LIST = (
    "{!r} is headed like an id, but has fewer than {} values. If it names patients, they are too "
    "few for an audit, and what follows may describe one person. If not, pass --rows-are-people, "
    "or give it the role 'feature' in a dictionary, and it will be audited."
)
_OR_ELSE = "name the right column with --group or, if each row is a person, pass --rows-are-people."


@dataclass(frozen=True, slots=True, eq=False)
class People:
    """`groups` numbers the patient of each row in use, by the column `key`, if patients repeat.

    The columns `shared` are headed like ids, but many people share each of their few values.
    """

    key: str | None = None
    groups: NDArray[np.intp] | None = None
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()


def identify(columns: Columns, settings: TableSettings, spared: Collection[str] = ()) -> People:
    """Leave out the copies and the rows of no known patient, and say whose the others are.

    Values alone make no patient's key of the columns `spared`.
    """
    group = columns.find(settings.group, "group")
    taken = [n for n in (columns.find(settings.target), columns.find(settings.time, "time")) if n]
    search = keys.KeySearch(columns, taken)
    if settings.rows_are_people:
        if settings.group is not None:
            raise InputError("Pass --group or --rows-are-people, not both.")
        return People(shared=tuple(search.short_lists()))
    rows = len(columns.rows)
    columns.keep(copies.originals(_compared(columns, [*taken, group or ""]), rows))
    lost = rows - len(columns.rows)
    warnings = [_COPIES.format(changes.rows(lost))] if lost else []
    if not len(columns.rows):
        return People()
    key = keys.of(group, columns) if group else search.key(spared)
    lists = search.short_lists()
    shared = tuple(name for name, strangers in lists.items() if strangers)
    if key is None:
        doubtful = (name for name in lists if name not in (*shared, *spared))
        warnings += [_SHORT_LIST.format(name, limits.MIN_PATIENTS) for name in doubtful]
    if key is None or not (group or key.repeats or key.blank > keys.MOST_BLANK):
        return People(key.name if key else None, warnings=tuple(warnings), shared=shared)
    notes = _without_blanks(key, columns)
    if group is None:
        if key.distinct < limits.MIN_PATIENTS:
            raise InputError(
                f"Too few patients: {key.name!r} names {key.distinct}, and an audit needs "
                f"{limits.MIN_PATIENTS}. If it does not name patients, {_OR_ELSE}"
            )
        grouped = _GROUPED.format(" and of ".join(repr(n) for n in (key.name, key.within) if n))
        if key.sure:
            notes.insert(0, grouped)
        else:
            warnings.append(f"{grouped} That is the cautious reading. If it is wrong, {_OR_ELSE}")
    return People(key.name, key.codes[key.codes >= 0], tuple(notes), tuple(warnings), shared)


def _without_blanks(key: keys.Key, columns: Columns) -> list[str]:
    """A row of no known patient could be anyone's, so it may not count as one more person."""
    blank = int((key.codes < 0).sum())
    if key.blank > keys.MOST_BLANK:
        raise InputError(
            f"{key.name!r} names no patient in {blank:,} of the rows. "
            f"Fill it in, remove those rows, {_OR_ELSE}"
        )
    columns.keep(np.flatnonzero(key.codes >= 0))
    return [changes.left_out(blank, key.name)] if blank else []


def _compared(columns: Columns, taken: Collection[str]) -> Iterator[tuple[pd.Series, bool]]:
    """The columns that could tell two rows apart, and whether each only numbers the rows.

    That is slow to tell, and seldom needed: so those in which no value repeats come last.
    """
    unique = []
    for name, entry in sorted(columns.entries.items()):
        is_id = entry.role in _KEYS or headings.kind_of(name) in ("person", "key")
        if not (name in taken or is_id or columns.is_offered(name) or entry.role in _TELLING):
            continue
        try:
            values = columns.clean(name).values
        except InputError:
            values = columns.values(name)
        if (is_id or name not in taken) and _never_repeat(values):
            unique.append((values, is_id))
        else:
            yield values, False
    for values, is_id in unique:
        dated = not (is_id or cells.is_numeric(values)) and dates.are_dates(values)
        yield values, is_id or (not dated and identifiers.are_issued(values))


def _never_repeat(values: pd.Series) -> bool:
    return values.iloc[: cells.HEAD].is_unique and values.is_unique and not values.hasnans
