"""From a file or a DataFrame to the typed table."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import (
    across,
    cells,
    changes,
    dates,
    features,
    followup,
    headings,
    identifiers,
    limits,
    outcome,
    patients,
    scores,
    weights,
)
from gam_audit.data.changes import Feature
from gam_audit.data.column import SetAside
from gam_audit.data.columns import Columns, Data
from gam_audit.data.entry import Role
from gam_audit.data.names import find_column, listed
from gam_audit.data.settings import TableSettings
from gam_audit.data.table import Table
from gam_audit.errors import InputError

_EXCLUDED = "excluded on request"
_ROLE_REASONS: dict[Role, str] = {
    **dict.fromkeys(("id", "group", "record", "identifying"), identifiers.IDENTIFIER),
    "time": dates.DATE,
    "exclude": "excluded by the dictionary",
    "outcome": "another outcome",
    "system": "REDCap's own bookkeeping",
    "unknown": "its role in the dictionary is not known",
}
_UNKNOWN_ROLE = (
    "The dictionary gives {} a role that is not known, which could mean private, so no model saw "
    "it. Write 'feature' to use a column, or 'exclude'."
)


def prepare(
    data: Data,
    settings: TableSettings,
    *,
    like: Mapping[str, Sequence[str] | None] | None = None,
) -> Table:
    """Read, type and check a table.

    `like` asks for exactly the features of a fitted model, under the model's names: each numeric
    (None), or categorical with the model's levels first. None is set aside or pooled,
    and the other usable columns are handed on as `unused`.
    """
    columns = Columns.of(data, settings)
    target = columns.find(settings.target)
    group, time = columns.find(settings.group, "group"), columns.find(settings.time, "time")
    score = columns.find(settings.score)
    if score is not None and score == target:
        raise InputError(f"The score {score!r} is the outcome itself, and predicts nothing.")
    ends, weight = followup.names(settings, list(columns.entries)), columns.find(settings.weights)
    time = None if settings.time is None and time in ends else time
    special = [name for name in (target, group, time, score, weight, *ends) if name is not None]
    if len(set(special)) < len(special):
        raise InputError(
            "The target, score, group, time, follow-up and weights must be different columns."
        )
    set_aside = _left_out(columns, special, settings) if like is None else []
    wanted = _wanted(columns, {*special, *(one.name for one in set_aside)}, target, like)

    every = copy.copy(columns)
    required, lacking = _required(columns, target, time, score, ends, weight, settings)
    compared = across.named(columns, settings, [target, score, group])
    people = patients.identify(columns, settings, spared=[*special, *compared])
    values = {name: cells.take(one.values, columns.rows) for name, one in required.items()}
    groups, spell = people.groups, ",".join(ends)
    _check_size(len(columns.rows), groups, settings.min_cell)
    result, y, wild = None, None, []
    if target is not None:
        result, y = outcome.encode(values[target], columns.entries[target], groups, settings)
        wild = outcome.warnings(result, values[target], y)
    if score is not None:
        scores.check(values[score], y)
    deserted = across.deserted(every, compared, required, people.key, settings)
    if score is not None and target is not None:
        deserted += scores.unlike_the_rest(required[score].values, required[target].values)
    by_group = across.grouped(columns, compared, groups, settings, deserted)

    typed = [_typed(columns, *names, people, settings, like) for names in wanted.items()]
    kept = {one.column.name: one for one in typed if isinstance(one, Feature)}
    set_aside += [one for one in typed if isinstance(one, SetAside)]
    if not kept:
        reasons = "".join(f" {one.name!r}: {one.reason}." for one in set_aside[:5])
        raise InputError(f"No column is left to use as a feature.{reasons}")
    changed = {name: one.changes for name, one in (required | kept).items()}
    unknown = sorted(one.name for one in set_aside if one.reason == _ROLE_REASONS["unknown"])
    table = Table(
        features=pd.DataFrame({name: one.values for name, one in kept.items()}, copy=False),
        columns={name: one.column for name, one in kept.items()},
        outcome=result,
        y=y,
        groups=groups,
        time=None if time is None else values[time].to_numpy(),
        source_rows=columns.rows,
        set_aside=tuple(sorted(set_aside, key=lambda one: one.name)),
        notes=(*people.notes, *lacking, *columns.notes, *changes.summarise(changed)),
        warnings=(
            *people.warnings,
            *wild,
            *deserted,
            *[_UNKNOWN_ROLE.format(listed(unknown))] * bool(unknown),
        ),
        min_cell=settings.min_cell,
        score=None
        if score is None
        else Table(values[score].to_frame(score), {score: required[score].column}),
        across=by_group,
        unused=None
        if like is None
        else _unused(columns, {*special, *wanted.values()}, people, settings),
        followup=values[spell].to_numpy() if ends else None,
        weights=None if weight is None else values[weight].to_numpy(),
    )
    if ends:
        table = followup.followed(table, required[spell].column, settings)
    if table.weights is not None:
        table = weights.weighted(table, str(weight), settings.group)
    return table.take(_canonical_order(table))


def _left_out(columns: Columns, special: Sequence[str], settings: TableSettings) -> list[SetAside]:
    """The columns that the user or the dictionary rules out, before any is typed."""
    reasons = {
        name: _ROLE_REASONS[entry.role]
        for name, entry in columns.entries.items()
        # With no target, as for a network, outcomes are variables like the rest.
        if entry.role != "feature" and (entry.role != "outcome" or settings.target is not None)
    }
    reasons |= {find_column(name, columns.entries): _EXCLUDED for name in settings.exclude}
    return [SetAside(name, reason) for name, reason in reasons.items() if name not in special]


def _wanted(
    columns: Columns, taken: set[str], target: str | None, like: Mapping[str, object] | None
) -> dict[str, str]:
    """Each candidate feature, in order of name, with the column that it is read from."""
    names = sorted(columns.entries.keys() - taken if like is None else like)
    if len(names) > limits.MAX_FEATURES:
        raise InputError(
            f"The table has {len(names):,} feature columns; the limit is {limits.MAX_FEATURES}. "
            "Keep those that matter, or give the rest the role 'exclude' in a dictionary."
        )
    wanted = {name: find_column(name, columns.entries) for name in names}
    if target in wanted.values():
        raise InputError(f"The target {target!r} is one of the model's own features.")
    return wanted


def _required(
    columns: Columns,
    target: str | None,
    time: str | None,
    score: str | None,
    ends: Sequence[str],
    weight: str | None,
    settings: TableSettings,
) -> tuple[dict[str, Feature], list[str]]:
    """What every row must have, by column. Rows that lack any of it are left out from now on."""
    required, notes = {}, []
    if target is not None:
        required[target] = outcome.known(columns.clean(target), columns.entries[target], settings)
    if time is not None:
        moments = columns.clean(time)
        required[time] = replace(moments, values=dates.moments(moments.values, settings.date_order))
    if score is not None:
        required[score] = scores.known(columns.clean(score), columns.entries[score])
    if target is not None and ends:
        required[",".join(ends)] = followup.times(columns, ends, required[target].values, settings)
    keep = np.ones(len(columns.rows), dtype=bool)
    for name, feature in required.items():
        held = feature.values.notna().to_numpy()
        if len(held) and not held.any():
            raise InputError(f"{name!r} is missing in every row.")
        if lost := int((keep & ~held).sum()):
            notes.append(changes.left_out(lost, name))
        keep &= held
    if weight is not None:
        required[weight] = weights.read(columns, weight, keep)
        if lost := int((keep & (required[weight].values == 0)).sum()):
            notes.append(f"{changes.rows(lost)} left out for having a weight of 0.")
        keep &= required[weight].values.to_numpy() > 0
    columns.keep(np.flatnonzero(keep))
    return required, notes


def _check_size(rows: int, groups: NDArray[np.intp] | None, min_cell: int) -> None:
    if rows < limits.MIN_ROWS:
        raise InputError(f"Too few rows: {rows} can be used, and an audit needs {limits.MIN_ROWS}.")
    patients = rows if groups is None else int(groups.max()) + 1
    if patients < (needed := max(limits.MIN_PATIENTS, min_cell)):
        raise InputError(f"Too few patients: there are {patients}, and an audit needs {needed}.")


def _typed(
    columns: Columns,
    name: str,
    source: str,
    people: patients.People,
    settings: TableSettings,
    like: Mapping[str, Sequence[str] | None] | None,
) -> Feature | SetAside:
    entry = columns.entries[source]
    if like is not None:
        entry = replace(entry, column=replace(entry.column, name=name))
        values = columns.values(source)
        return features.conform(values, entry, like[name], columns.mark, told=columns.told)
    if name == people.key or _identifies(name, columns, people):
        return SetAside(name, identifiers.IDENTIFIER)
    feature = columns.clean(source)
    if not feature.values.count() and columns.is_ever_filled(source):
        return SetAside(name, "recorded only in rows that were left out")
    columns.free(source)
    return features.infer(feature, entry, people.groups, settings.min_cell)


def _unused(
    columns: Columns, taken: set[str], people: patients.People, settings: TableSettings
) -> Table | None:
    """The columns that a fitted model does not use, and that could have been features."""
    kept = {}
    names = (name for name in sorted(columns.entries.keys() - taken) if columns.is_offered(name))
    for name in islice(names, limits.MAX_FEATURES):
        # Nobody asked for this column, so its faults are no reason to stop.
        with suppress(InputError):
            if isinstance(one := _typed(columns, name, name, people, settings, None), Feature):
                kept[name] = one
    if not kept:
        return None
    values = pd.DataFrame({name: one.values for name, one in kept.items()}, copy=False)
    return Table(values, {n: one.column for n, one in kept.items()}, min_cell=settings.min_cell)


def _identifies(name: str, columns: Columns, people: patients.People) -> bool:
    if columns.entries[name].vouched or name in people.shared:
        return False
    kind = headings.kind_of(name)
    return kind in headings.IDENTIFYING and identifiers.fit_heading(columns.texts(name), kind)


def _canonical_order(table: Table) -> NDArray[np.intp]:
    """By patient and time, then by a hash of the row: one sort, whatever the number of columns."""
    digest = np.zeros(len(table), dtype=np.uint64)
    parts = [v if cells.is_numeric(v) else v.cat.codes for _, v in table.features.items()]
    parts += [] if table.score is None else [table.score.features.iloc[:, 0]]
    parts += [pd.Series(v) for v in (table.y, table.followup, table.weights) if v is not None]
    for part in parts:
        # NaN has many bit patterns, and infinity is never a value.
        bits = np.nan_to_num(part.to_numpy(np.float64), nan=np.inf).view(np.uint64)
        digest = pd.util.hash_array(digest ^ bits)
    return np.lexsort([key for key in (digest, table.time, table.groups) if key is not None])
