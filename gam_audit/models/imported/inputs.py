"""Which of a table's columns a model takes."""

from __future__ import annotations

from collections.abc import Collection

from gam_audit.data import followup
from gam_audit.data.columns import Columns
from gam_audit.data.names import listed
from gam_audit.errors import InputError
from gam_audit.models.settings import ModelSettings


def offered(columns: Columns, settings: ModelSettings) -> list[str]:
    """In the table's order, all that could be a model's features."""
    keys = columns.find(settings.target), columns.find(settings.weights)
    taken = {*keys, *followup.names(settings, list(columns.entries))}
    return [name for name in columns.entries if columns.is_offered(name) and name not in taken]


def by_position(
    width: int, columns: Columns, settings: ModelSettings, but: Collection[str] = ()
) -> tuple[list[str], str]:
    """The columns for a model that knows only their number, and a warning that this is a guess."""
    given = [name for name in offered(columns, settings) if name not in but]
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
