"""From a file or a DataFrame to the typed table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, features, identifiers, limits, outcome
from gam_audit.data.column import Column, SetAside
from gam_audit.data.dictionary import entries_for
from gam_audit.data.entry import Entry, Role
from gam_audit.data.features import Feature
from gam_audit.data.names import find_column, fold
from gam_audit.data.read import Source, from_frame, read_source
from gam_audit.data.settings import TableSettings
from gam_audit.data.table import Table
from gam_audit.errors import InputError

_EXCLUDED = "excluded on request"
_ROLE_REASONS: dict[Role, str] = {
    "id": identifiers.IDENTIFIER,
    "group": identifiers.IDENTIFIER,
    "time": "a date or time",
    "exclude": "excluded by the dictionary",
    "outcome": "another outcome",
}


class _Columns:
    """A source's columns, each handed out once so that its text can be freed."""

    def __init__(self, source: Source, settings: TableSettings) -> None:
        self.rows = np.arange(len(source.frame))
        self.mark = settings.decimal or source.decimal
        self.unread = {str(name): column for name, column in source.frame.items()}
        declared = entries_for(self.unread, settings.dictionary)
        self.entries = {name: source.entries.get(name, Entry(Column(name))) for name in self.unread}
        for name, entry in declared.items():
            self.entries[name] = entry.over(self.entries[name])

    def find(self, name: str | None, role: Role | None = None) -> str | None:
        """The column named, or else the only one that the dictionary gives this role."""
        if name is not None:
            return find_column(name, self.entries)
        holders = [name for name, entry in self.entries.items() if entry.role == role]
        return holders[0] if len(holders) == 1 else None

    def pop(self, name: str) -> pd.Series:
        """The plain values of the rows that are kept."""
        if name not in self.unread:
            raise InputError(f"{name!r} can be only one of outcome, group, time and feature.")
        column = self.unread.pop(name)
        values = cells.plain(column, self.mark)
        return values if len(self.rows) == len(values) else cells.take(values, self.rows)

    def clean(self, name: str) -> Feature:
        return features.clean(self.pop(name), self.entries[name], self.mark)


def prepare(
    source: Path | pd.DataFrame,
    settings: TableSettings,
    *,
    like: Mapping[str, Sequence[str] | None] | None = None,
) -> Table:
    """Read, type and check a table.

    `like` asks for exactly the features of a fitted model, under the model's names: each numeric
    (None), or categorical with the model's levels first. None is set aside or pooled.
    """
    columns = _Columns(_open(source, settings), settings)
    target = columns.find(settings.target)
    group, time = columns.find(settings.group, "group"), columns.find(settings.time, "time")
    excluded = {find_column(name, columns.entries) for name in settings.exclude}
    set_aside = _left_out(columns, excluded, target, like, keys={target, group, time})

    keys, notes = _keys(columns, target, time, settings)
    groups = None if group is None else _patients(columns.pop(group), columns.entries[group])
    _check_size(len(columns.rows), groups, settings.min_cell)
    result, y = None, None
    if target is not None:
        result, y = outcome.encode(keys[target], columns.entries[target], groups, settings)

    typed = _features(columns, set_aside, groups, settings, like)
    kept = {name: one for name, one in typed.items() if isinstance(one, Feature)}
    set_aside += [one for one in typed.values() if isinstance(one, SetAside)]
    if not kept:
        reasons = "; ".join(f"{one.name!r} is {one.reason}" for one in set_aside[:5])
        raise InputError(f"No column is left to use as a feature{reasons and ': '}{reasons}.")
    table = Table(
        pd.DataFrame({name: one.values for name, one in kept.items()}, copy=False),
        {name: one.column for name, one in kept.items()},
        result,
        y,
        groups,
        None if time is None else keys[time].to_numpy(),
        tuple(sorted(set_aside, key=lambda one: one.name)),
        (*notes, *(note for one in kept.values() for note in one.notes)),
    )
    return table.take(_canonical_order(table))


def _open(source: Path | pd.DataFrame, settings: TableSettings) -> Source:
    if isinstance(source, pd.DataFrame):
        return from_frame(source)
    expect = [name for name in (settings.target, settings.group, settings.time) if name]
    return read_source(source, expect=expect, sheet=settings.sheet, encoding=settings.encoding)


def _left_out(
    columns: _Columns,
    excluded: set[str],
    target: str | None,
    like: Mapping[str, object] | None,
    keys: set[str | None],
) -> list[SetAside]:
    """The columns that the user or the dictionary rules out, before any is typed."""
    if like is not None:
        return []
    left_out = []
    for name, entry in columns.entries.items():
        # With no target, as for a network, outcomes are variables like the rest.
        ruled_out = entry.role != "feature" and (entry.role != "outcome" or target is not None)
        if name not in keys and (name in excluded or ruled_out):
            left_out.append(
                SetAside(name, _EXCLUDED if name in excluded else _ROLE_REASONS[entry.role])
            )
    count = len(columns.entries.keys() - keys) - len(left_out)
    if count > limits.MAX_FEATURES:
        raise InputError(
            f"The table has {count:,} feature columns; the limit is {limits.MAX_FEATURES}. "
            "Keep those that matter, or give the rest the role 'exclude' in a dictionary."
        )
    return left_out


def _keys(
    columns: _Columns, target: str | None, time: str | None, settings: TableSettings
) -> tuple[dict[str, pd.Series], list[str]]:
    """The outcome and the time. Rows that lack either are left out, here and from now on."""
    keys, notes = {}, []
    if target is not None:
        feature = columns.clean(target)
        keys[target] = feature.values
        notes += feature.notes
    if time is not None:
        keys[time] = _moments(columns.clean(time).values, settings)
    keep = np.ones(len(columns.rows), dtype=bool)
    for name, values in keys.items():
        if len(values) and not values.count():
            raise InputError(f"{name!r} is missing in every row.")
        if lost := int((keep & values.isna().to_numpy()).sum()):
            rows = "1 row was" if lost == 1 else f"{lost:,} rows were"
            notes.append(f"{rows} left out for having no value of {name!r}.")
        keep &= values.notna().to_numpy()
    columns.rows = np.flatnonzero(keep)
    return {name: cells.take(values, columns.rows) for name, values in keys.items()}, notes


def _moments(values: pd.Series, settings: TableSettings) -> pd.Series:
    if cells.is_numeric(values):
        return values
    moments = dates.days(values, settings.date_order)
    unread = np.flatnonzero(moments.isna() & values.notna())
    if len(unread):
        raise InputError(
            f"{values.name!r} must hold numbers or dates, but record {unread[0] + 1:,} holds "
            "neither. Write dates as 2024-01-31."
        )
    return moments


def _patients(values: pd.Series, entry: Entry) -> NDArray[np.intp]:
    """Number the patients in the order of their identifiers."""
    values = cells.blank_missing(values)
    if values.hasnans:
        # Counting such rows as one patient, or as one each, could both be wrong.
        raise InputError(
            f"{entry.column.name!r} names no patient in {values.isna().sum():,} of the rows. "
            "Fill it in, or remove those rows."
        )
    if not cells.is_numeric(values):
        # Padded, so that 9 comes before 10 as it does among numbers.
        keys = np.array([fold(text).zfill(24) for text in values.cat.categories], dtype=object)
        return pd.factorize(keys, sort=True)[0][values.cat.codes]
    return pd.factorize(values, sort=True)[0]


def _check_size(rows: int, groups: NDArray[np.intp] | None, min_cell: int) -> None:
    if rows < limits.MIN_ROWS:
        raise InputError(f"Too few rows: {rows} can be used, and an audit needs {limits.MIN_ROWS}.")
    patients = rows if groups is None else int(groups.max()) + 1
    if patients < (needed := max(limits.MIN_PATIENTS, min_cell)):
        raise InputError(f"Too few patients: there are {patients}, and an audit needs {needed}.")


def _features(
    columns: _Columns,
    set_aside: list[SetAside],
    groups: NDArray[np.intp] | None,
    settings: TableSettings,
    like: Mapping[str, Sequence[str] | None] | None,
) -> dict[str, Feature | SetAside]:
    """Type each remaining column, in order of name."""
    typed: dict[str, Feature | SetAside] = {}
    for name in sorted(
        columns.unread.keys() - {one.name for one in set_aside} if like is None else like
    ):
        found = find_column(name, columns.entries)
        entry, values = columns.entries[found], columns.pop(found)
        if like is None:
            typed[name] = features.infer(values, entry, columns.mark, groups, settings.min_cell)
        else:
            entry = replace(entry, column=replace(entry.column, name=name))
            typed[name] = features.conform(values, entry, columns.mark, like[name])
    return typed


def _canonical_order(table: Table) -> NDArray[np.intp]:
    """By patient and time, then by a hash of the row: one sort, whatever the number of columns."""
    digest = np.zeros(len(table), dtype=np.uint64)
    parts = [v if cells.is_numeric(v) else v.cat.codes for _, v in table.features.items()]
    for part in parts if table.y is None else [*parts, pd.Series(table.y)]:
        # NaN has many bit patterns, and infinity is never a value.
        bits = np.nan_to_num(part.to_numpy(np.float64), nan=np.inf).view(np.uint64)
        digest = pd.util.hash_array(digest ^ bits)
    return np.lexsort([key for key in (digest, table.time, table.groups) if key is not None])
