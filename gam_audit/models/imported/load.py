"""From a model fitted elsewhere, and perhaps some rows, to components."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from gam_audit.components.grid import Floats
from gam_audit.components.model import Fit, Model
from gam_audit.data import followup, read
from gam_audit.data.column import Column, Outcome
from gam_audit.data.columns import Columns
from gam_audit.data.dictionary import describe, entries_for
from gam_audit.data.entry import Entry
from gam_audit.data.names import find_column, fold, listed
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models import holdout
from gam_audit.models.imported import (
    blackbox,
    codes,
    formats,
    levels,
    outcome,
    predictors,
    scale,
    terms,
    uncounted,
)
from gam_audit.models.imported.source import GlassBox, renamed, scores
from gam_audit.models.network import files as networks
from gam_audit.models.settings import ModelSettings

SUFFIXES = (*formats.SUFFIXES, *predictors.SUFFIXES, *networks.SUFFIXES)

Data = Path | pd.DataFrame | read.RawTable

log = logging.getLogger(__name__)


def load(
    source: Path | object, data: Data | None, settings: ModelSettings, *, exact: bool = False
) -> Fit:
    """Split a model file or a fitted object, and score it on the rows if there are any.

    Terms that a new model is built from must be `exact`, with no mean of codes in a missing cell.
    """
    if settings.score is not None:
        if source is not None:
            raise InputError("Pass --score or --model, not both.")
        return blackbox.of_score(_rows_to_score(data, settings), settings)
    source = Path(source) if isinstance(source, str) else source
    if isinstance(source, Path) and source.name.lower().endswith(tuple(networks.SUFFIXES)):
        return networks.load(source, data, settings)
    opened = _opened(source, with_rows=data is not None)
    if isinstance(opened, predictors.Predictor):
        rows, typed = _rows_to_score(data, settings), isinstance(data, pd.DataFrame)
        return blackbox.of_predictor(opened, rows, settings, typed=typed)
    if settings.score_scale:
        raise InputError("This model's curves are read exactly, so --score-scale has no use.")
    return _glass_box(outcome.linked(opened, settings), data, settings, exact=exact)


def _opened(source: Path | object, *, with_rows: bool) -> GlassBox | predictors.Predictor:
    """The model's exact curves where they can be read, and otherwise a way to its predictions."""
    if isinstance(source, Path):
        return predictors.of_file(source) or formats.read(source)
    try:
        return formats.read(source)
    except InputError as error:
        # What statsmodels' Cox model predicts takes no table.
        predictor = predictors.of_object(source)
        if predictor is None or type(source).__name__ == "PHRegResults":
            raise
        if not with_rows:
            raise InputError(
                f"{error} With a table, a fitted model of any kind can be audited."
            ) from None
        return predictor


def _rows_to_score(data: Data | None, settings: ModelSettings) -> read.RawTable:
    if data is None:
        raise InputError("This model is known only by its scores, so it needs a table of patients.")
    if settings.link or settings.offset:
        raise InputError("This model is known by its scores, so --link and --offset have no use.")
    return read.open_source(data, settings)


def _glass_box(model: GlassBox, data: Data | None, settings: ModelSettings, *, exact: bool) -> Fit:
    if data is None:
        entries = entries_for(_features(model), outcome.declared(settings))
        columns = describe(_features(model), settings.dictionary, settings.encoding)
        model = terms.centred(renamed(model, columns), None)
        return _fit(*outcome.without_rows(model, settings), None, entries, settings)
    if settings.target is None:
        raise InputError("To test a model against rows, name their outcome with --target.")
    rows = read.open_source(data, settings)
    cells = Columns(rows, settings)
    entries = cells.entries
    offset = scale.Offset.of(settings.offset, list(entries))
    model = _named(model, entries, offset, settings)
    like = _features(model) | ({offset.column: None} if offset else {})
    table = prepare(outcome.typed(rows, cells, model, settings), settings, like=like)
    shown = table.features
    model, table = codes.restored(renamed(model, dict(table.columns)), table, cells)
    model = terms.centred(model, table)
    if offset:
        model = scale.with_offset(model, offset, table)
    model, table = outcome.with_rows(model, table, settings)
    assert table.outcome is not None
    if settings.offset is None:
        spare = [name for name in entries if name not in (*like, table.outcome.column.name)]
        model = scale.without_offset(model, table, cells, spare)
    model = terms.checked(model, table)
    predicted = scale.predictions(model.link, scores(model, table.features))
    model = codes.blanked(model, table.features, shown, exact=exact)
    return _fit(model, table.outcome, replace(table, features=shown), entries, settings, predicted)


def _named(
    model: GlassBox,
    columns: Mapping[str, Entry],
    offset: scale.Offset | None,
    settings: ModelSettings,
) -> GlassBox:
    """The model under the table's own column names."""
    used = list(_features(model))
    present = set(map(fold, columns))
    absent = [name for name in used if fold(name) not in present]
    if absent and model.positions:
        return _by_position(model, columns, offset, settings)
    if absent:
        spare = [name for name in columns if fold(name) not in set(map(fold, used))]
        raise InputError(
            f"The table lacks the model's {listed(absent)}. "
            f"Its other columns are {listed(spare) or 'none'}."
        )
    names = {name: find_column(name, columns) for name in used}
    if twins := [name for name in used if [*names.values()].count(names[name]) > 1]:
        raise InputError(f"The model has both {listed(twins)}, and the table only one of them.")
    for name in settings.exclude:
        if find_column(name, columns) in names.values():
            raise InputError(f"The model uses {name!r}, so it cannot be excluded.")
    return renamed(model, {name: Column(own) for name, own in names.items()})


def _by_position(
    model: GlassBox,
    columns: Mapping[str, Entry],
    offset: scale.Offset | None,
    settings: ModelSettings,
) -> GlassBox:
    """A model fitted on an array takes the table's features in order, if their numbers agree."""
    others = (settings.target, settings.group, settings.time, settings.weights, *settings.exclude)
    left_out = {find_column(name, columns) for name in others if name}
    left_out |= set(followup.names(settings, list(columns)))
    left_out |= {name for name, entry in columns.items() if entry.role != "feature"}
    left_out |= {offset.column} if offset else set()
    names = [name for name in columns if name not in left_out]
    if len(names) != len(model.positions):
        raise InputError(
            f"The model has {len(model.positions)} features with no names, and the table has "
            f"{len(names)}. Leave just the model's, in its order, with the help of --exclude."
        )
    warning = f"The model names no features, so it was given {listed(names)}, in that order."
    model = renamed(model, dict(zip(model.positions, map(Column, names), strict=True)))
    return model.warned(warning)


def _features(model: GlassBox) -> dict[str, Sequence[str] | None]:
    axes = (axis for term in model.terms for axis in term.axes)
    return {axis.feature: None if axis.numeric else axis.levels for axis in axes}


def _fit(
    model: GlassBox,
    result: Outcome,
    table: Table | None,
    entries: Mapping[str, Entry],
    settings: ModelSettings,
    predicted: Floats | None = None,
) -> Fit:
    model = replace(model, warnings=(*model.warnings, *terms.private(_features(model), entries)))
    for warning in model.warnings:
        log.warning("Warning: %s", warning)
    counted = table is not None and terms.counts_patients(model)
    model = terms.drawn(model, table)
    described = Model(
        id="imported",
        family=model.family,
        title=model.title,
        method="Fitted elsewhere, and audited as it is.",
        outcome=result,
        imported=True,
        intercept=() if model.intercept is None else tuple(model.intercept.tolist()),
        notes=(*model.warnings, *model.notes),
    )
    model, table = levels.labelled(model, table, entries)
    if table is None:
        model = uncounted.masked(model, entries, settings.min_cell)
        described = replace(described, notes=(*model.warnings, *model.notes))
    components = terms.components(model, described, table)
    own = terms.components(model, described, None) if counted else ()
    trained = tuple(term for term in own if len(term.axes) == 1 and term.count is not None)
    # Which rows it was fitted on is unknown, so all of them count as held out.
    return holdout.scored(Fit(described, components, table, predicted, predicted, trained))
