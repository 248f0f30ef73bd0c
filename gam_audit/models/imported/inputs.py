"""Which of a table's columns a model takes, and in what form."""

from __future__ import annotations

from collections.abc import Collection

import pandas as pd

from gam_audit.data import cells, followup
from gam_audit.data.columns import Columns
from gam_audit.data.names import letters, listed
from gam_audit.errors import InputError
from gam_audit.models.imported.predictors import Predictor
from gam_audit.models.settings import ModelSettings


def of_predictor(
    model: Predictor, columns: Columns, settings: ModelSettings
) -> tuple[list[str], tuple[str, ...]]:
    """The columns to give a model, and a warning if their order is a guess."""
    target = columns.find(settings.target)
    if model.names:
        # LightGBM writes a name's spaces as underscores.
        spelt = {letters(name): name for name in columns.entries}
        given = [n if n in columns.entries else spelt.get(letters(n), "") for n in model.names]
        if absent := [name for name, own in zip(model.names, given, strict=True) if not own]:
            raise InputError(f"The table lacks the model's {listed(absent)}.")
        if target in given:
            raise InputError(f"The target {target!r} is one of the model's own features.")
        return given, ()
    if model.width is None:
        return _offered(columns, settings), ()
    given, warning = by_position(model.width, columns, settings)
    return given, (warning,)


def parsed(name: str, columns: Columns) -> pd.Series:
    """A file's column as pandas would read it, with any codes for missing left in."""
    stored = columns.stored(name).reset_index(drop=True)
    if stored.dtype.kind not in "OU" or stored.dtype == "category":
        return stored
    values = cells.blank_missing(columns.values(name), columns.entries[name].kept)
    if cells.is_numeric(values):
        return values
    if set(values.cat.categories.str.lower()) <= {"true", "false"} and not values.hasnans:
        return values.astype(str).str.lower() == "true"
    numbers = columns.clean(name).values
    return numbers if cells.is_numeric(numbers) else values.astype("str")


def _offered(columns: Columns, settings: ModelSettings) -> list[str]:
    """In the table's order, all that could be a model's features."""
    keys = columns.find(settings.target), columns.find(settings.weights)
    taken = {*keys, *followup.names(settings, list(columns.entries))}
    return [name for name in columns.entries if columns.is_offered(name) and name not in taken]


def by_position(
    width: int, columns: Columns, settings: ModelSettings, but: Collection[str] = ()
) -> tuple[list[str], str]:
    """The columns for a model that knows only their number, and a warning that this is a guess."""
    given = [name for name in _offered(columns, settings) if name not in but]
    for others in ((settings.group, settings.time), settings.across):
        if len(given) > width:
            spare = {columns.find(name) for name in others}
            given = [name for name in given if name not in spare]
    if len(given) != width:
        raise InputError(
            f"The model has {width} features with no names, and the table has "
            f"{len(given)}. Leave just the model's, in its order, with the help of --exclude."
        )
    return given, f"The model names no features, so it was given {listed(given)}, in that order."
