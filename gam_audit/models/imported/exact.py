"""From a model whose curves are read exactly, and perhaps some rows, to components."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gam_audit.components.grid import Floats
from gam_audit.components.model import Fit
from gam_audit.data.column import Column, Outcome
from gam_audit.data.columns import Columns
from gam_audit.data.dictionary import declared
from gam_audit.data.entry import Entry
from gam_audit.data.names import find_column, fold, listed
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models import additive, holdout
from gam_audit.models.glassbox import GlassBox, predictions, renamed, scores
from gam_audit.models.imported import codes, inputs, levels, outcome, scale, terms, uncounted
from gam_audit.models.settings import ModelSettings


def split(
    model: GlassBox, columns: Columns | None, settings: ModelSettings, *, to_edit: bool = False
) -> Fit:
    """Terms that are there `to_edit` have no mean of several codes' scores in a missing cell."""
    if settings.score_scale:
        raise InputError("This model's curves are read exactly, so --score-scale has no use.")
    model = outcome.linked(model, settings)
    if columns is None:
        target = settings.target or "outcome"
        entries = declared([*_features(model), target], settings)
        model = terms.centred(renamed(model, {n: e.column for n, e in entries.items()}), None)
        return _fit(
            *outcome.without_rows(model, entries[target], settings), None, entries, settings
        )
    if settings.target is None:
        raise InputError("To test a model against rows, name their outcome with --target.")
    entries, target = columns.entries, find_column(settings.target, columns.entries)
    offset = scale.Offset.of(settings.offset, list(entries))
    model = _named(model, columns, offset, settings)
    like = _features(model) | ({offset.column: None} if offset else {})
    table = prepare(outcome.typed(columns, target, model, settings), settings, like=like)
    shown = table.features
    model, table = codes.restored(renamed(model, dict(table.columns)), table, columns)
    model = terms.centred(model, table)
    if offset:
        model = scale.with_offset(model, offset, table)
    model, table = outcome.with_rows(model, table, entries[target])
    assert table.outcome is not None
    if settings.offset is None:
        spare = [name for name in entries if name not in (*like, target)]
        model = scale.without_offset(model, table, columns, spare)
    model = terms.checked(model, table)
    predicted = predictions(model.link, scores(model, table.features))
    if table.outcome and table.outcome.kind == "continuous":
        model, predicted = terms.drawn_in(model, predicted, table)
    model = codes.blanked(model, table.features, shown, exact=to_edit)
    return _fit(model, table.outcome, replace(table, features=shown), entries, settings, predicted)


def _named(
    model: GlassBox, columns: Columns, offset: scale.Offset | None, settings: ModelSettings
) -> GlassBox:
    """The model under the table's own column names."""
    used, present = list(_features(model)), set(map(fold, columns.entries))
    absent = [name for name in used if fold(name) not in present]
    excluded = {columns.find(name): name for name in settings.exclude}
    if absent and model.positions:
        but = [offset.column] if offset else []
        given, warning = inputs.by_position(len(model.positions), columns, settings, but)
        places = zip(model.positions, map(Column, given), strict=True)
        return renamed(model, dict(places)).warned(warning)
    if absent:
        spare = [name for name in columns.entries if fold(name) not in set(map(fold, used))]
        raise InputError(
            f"The table lacks the model's {listed(absent)}. "
            f"Its other columns are {listed(spare) or 'none'}."
        )
    names = {name: find_column(name, columns.entries) for name in used}
    if twins := [name for name in used if [*names.values()].count(names[name]) > 1]:
        raise InputError(f"The model has both {listed(twins)}, and the table only one of them.")
    for own, name in excluded.items():
        if own in names.values():
            raise InputError(f"The model uses {name!r}, so it cannot be excluded.")
    return renamed(model, {name: Column(own) for name, own in names.items()})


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
    counted = table is not None and terms.counts_patients(model)
    model, table = levels.labelled(terms.drawn(model, table), table, entries)
    if table is None:
        model = uncounted.masked(model, entries, settings.min_cell)
    described = terms.described(model, result, "Fitted elsewhere, and audited as it is.")
    components = additive.split(model.terms, model.link, described.id, result, table)
    own = additive.split(model.terms, model.link, described.id, result, None) if counted else ()
    trained = tuple(term for term in own if len(term.axes) == 1 and term.count is not None)
    # Which rows it was fitted on is unknown, so all of them count as held out.
    return holdout.scored(Fit(described, components, table, predicted, predicted, trained))
