"""Which outcome a model's scores speak of, and on what scale."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.data import cells, read
from gam_audit.data.column import Column, Followup, Outcome
from gam_audit.data.columns import Columns
from gam_audit.data.dictionary import entries_for, read_dictionary
from gam_audit.data.entry import Entry
from gam_audit.data.names import find_column
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.imported import classes, cox, scale
from gam_audit.models.imported.source import GlassBox
from gam_audit.models.settings import ModelSettings

# As log-odds, an intercept beyond this is a risk of 1 in 10¹³.
_MOST_LOG_ODDS = 30
_AMOUNTS = ("amount", "identity", "log")


def linked(source: GlassBox, settings: ModelSettings) -> GlassBox:
    """The model with the link that the user gives, which its file must not contradict."""
    if settings.link is None:
        return source
    if source.link not in (None, settings.link, "amount" if settings.link != "logit" else None):
        raise InputError(f"The model's own file rules out --link {settings.link}.")
    return replace(source, link=settings.link)


def without_rows(source: GlassBox, settings: ModelSettings) -> tuple[GlassBox, Outcome]:
    """The outcome as the file and the options name it, and the model pointing at its event."""
    entry = _entry(settings.target or "outcome", settings)
    if source.link == "points":
        return source, Outcome(Column("points"), "continuous")
    if source.link == "hazard" or (settings.followup and source.link in ("log", "amount", None)):
        followup = Followup(Column(settings.followup or "time"), None)
        outcome = Outcome(entry.column, "binary", ("no", settings.positive or "yes"), followup)
        return replace(source, link="hazard", intercept=None), outcome
    if settings.followup or settings.horizon or settings.weights:
        raise InputError("For this model, --followup, --horizon and --weights need a table.")
    if source.link is None:
        large = source.intercept is not None and abs(source.intercept[0]) > _MOST_LOG_ODDS
        source = replace(source, link="amount" if large else "logit")
        if not large:
            source = source.noted("The file names no link, so its effects were read as log-odds.")
    if source.link == "amount":
        note = "The file names no link, so effects are on its own scale. Give one with --link."
        return source.warned(note), Outcome(replace(entry.column, unit=""), "continuous")
    if source.link in ("identity", "log"):
        return source, Outcome(entry.column, "continuous")
    return classes.without_rows(source, entry, settings.positive)


def with_rows(source: GlassBox, table: Table, settings: ModelSettings) -> tuple[GlassBox, Table]:
    """The model and the table, agreeing on the outcome's scale, or its classes and their order."""
    assert table.outcome is not None
    kind, name = table.outcome.kind, table.outcome.column.name
    if source.link == "points" and kind != "multiclass":
        source = scale.worth_of_points(source, table)
    if source.link == "hazard" or table.followup is not None:
        return cox.with_rows(source, table), table
    if source.link in (None, "points"):
        source = replace(source, link="amount" if kind == "continuous" else "logit")
    if source.link in _AMOUNTS:
        table = _as_amounts(table)
        source = scale.link_of_amounts(source, table) if source.link == "amount" else source
    else:
        source = classes.with_rows(source, table, _entry(name, settings))
    return scale.with_intercept(source, table), table


def typed(
    rows: read.RawTable, columns: Columns, source: GlassBox, settings: ModelSettings
) -> read.RawTable:
    """A count with few values looks like classes, until its model says otherwise."""
    name = find_column(str(settings.target), columns.entries)
    amounts = source.link in _AMOUNTS and not settings.followup
    if not amounts or not cells.is_numeric(columns.clean(name).values):
        return rows
    entry = replace(columns.entries[name], type="numeric")
    return replace(rows, entries={**rows.entries, name: entry})


def declared(settings: ModelSettings) -> dict[str, Entry]:
    return read_dictionary(settings.dictionary, settings.encoding) if settings.dictionary else {}


def _entry(name: str, settings: ModelSettings) -> Entry:
    return entries_for([name], declared(settings)).get(name, Entry(Column(name)))


def _as_amounts(table: Table) -> Table:
    """An outcome of two values is read as classes, whatever its type."""
    assert table.outcome is not None and table.y is not None
    if table.outcome.kind == "continuous":
        return table
    labels = pd.Series(table.outcome.classes).replace({"no": "0", "yes": "1"})
    amounts = pd.to_numeric(labels, errors="coerce").to_numpy(float)
    if np.isnan(amounts).any():
        name = table.outcome.column.name
        raise InputError(f"The model predicts an amount, but {name!r} holds classes.")
    outcome = Outcome(table.outcome.column, "continuous")
    return replace(table, outcome=outcome, y=amounts[table.y.astype(int)])
