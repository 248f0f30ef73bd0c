"""Which outcome a model's scores speak of, and on what scale."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.data import cells
from gam_audit.data.column import Column, Followup, Outcome
from gam_audit.data.columns import Columns
from gam_audit.data.entry import Entry
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox
from gam_audit.models.imported import classes, cox, scale
from gam_audit.models.settings import ModelSettings

# As log-odds, an intercept beyond this is a risk of 1 in 10¹³.
_MOST_LOG_ODDS = 30
_AMOUNTS = ("amount", "identity", "log")


def linked(model: GlassBox, settings: ModelSettings) -> GlassBox:
    """The model with the link that the user gives, which its file must not contradict."""
    if settings.link is None:
        return model
    if model.link not in (None, settings.link, "amount" if settings.link != "logit" else None):
        raise InputError(f"The model's own file rules out --link {settings.link}.")
    return replace(model, link=settings.link)


def without_rows(
    model: GlassBox, entry: Entry, settings: ModelSettings
) -> tuple[GlassBox, Outcome]:
    """The outcome as the file and the options name it, and the model pointing at its event."""
    if model.link == "points":
        return model, Outcome(Column("points"), "continuous")
    if model.link == "hazard" or (settings.followup and model.link in ("log", "amount", None)):
        followup = Followup(Column(settings.followup or "time"), None)
        outcome = Outcome(entry.column, "binary", ("no", settings.positive or "yes"), followup)
        return replace(model, link="hazard", intercept=None), outcome
    if settings.followup or settings.horizon or settings.weights:
        raise InputError("For this model, --followup, --horizon and --weights need a table.")
    if model.link is None:
        large = model.intercept is not None and abs(model.intercept[0]) > _MOST_LOG_ODDS
        model = replace(model, link="amount" if large else "logit")
        if not large:
            model = model.noted("The file names no link, so its effects were read as log-odds.")
    if model.link == "amount":
        note = "The file names no link, so effects are on its own scale. Give one with --link."
        return model.warned(note), Outcome(replace(entry.column, unit=""), "continuous")
    if model.link in ("identity", "log"):
        return model, Outcome(entry.column, "continuous")
    return classes.without_rows(model, entry, settings.positive)


def with_rows(model: GlassBox, table: Table, entry: Entry) -> tuple[GlassBox, Table]:
    """The model and the table, agreeing on the outcome's scale, or its classes and their order."""
    assert table.outcome is not None
    kind = table.outcome.kind
    if model.link == "points" and kind != "multiclass":
        model = scale.worth_of_points(model, table)
    if model.link == "hazard" or table.followup is not None:
        return cox.with_rows(model, table), table
    if model.link in (None, "points"):
        model = replace(model, link="amount" if kind == "continuous" else "logit")
    if model.link in _AMOUNTS:
        table = _as_amounts(table)
        model = scale.link_of_amounts(model, table) if model.link == "amount" else model
    else:
        model = classes.with_rows(model, table, entry)
    return scale.with_intercept(model, table), table


def typed(columns: Columns, target: str, model: GlassBox, settings: ModelSettings) -> Columns:
    """A count with few values looks like classes, until its model says otherwise."""
    amounts = model.link in _AMOUNTS and not settings.followup and target not in columns.typed
    if amounts and cells.is_numeric(columns.clean(target).values):
        columns = Columns.of(columns, settings)
        columns.entries[target] = replace(columns.entries[target], type="numeric")
    return columns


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
