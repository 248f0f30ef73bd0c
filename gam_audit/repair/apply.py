"""Applying edits: refit if any asks for it, then change terms by hand in the order given."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit import inputs
from gam_audit.components.grid import Mask
from gam_audit.components.model import Fit
from gam_audit.components.record import Record
from gam_audit.data import numerals
from gam_audit.data.cells import text_of
from gam_audit.data.names import find_column, fold, listed
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models import ebm, ebm_edit, holdout
from gam_audit.repair import unseen
from gam_audit.repair.edits import Edit, Edits, text
from gam_audit.repair.original import Original, reopen
from gam_audit.repair.reach import changed
from gam_audit.repair.reshape import reshape
from gam_audit.repair.spellings import RawColumns
from gam_audit.settings import Settings

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class Repair:
    """A model before and after its edits, and the estimator that stands for the latter.

    With rows, each fit's `predicted` is what interpret gives on the table as pandas reads it.
    `edits` are those that changed something. `missing` holds the codes, as the file spells them,
    that now mean missing. `by` is the column on which a batch split the table, if it did.
    Accuracy compares `after` with `control`, on the `held` rows that neither was fitted on, if any
    are known. The control is `before`, unless only the new model is known not to have seen them.
    """

    edits: tuple[Edit, ...]
    before: Fit
    after: Fit
    control: Fit
    held: Mask | None
    estimator: object
    missing: Mapping[str, Sequence[str]]
    notes: tuple[str, ...]
    by: str | None


def apply(record: Record, edits: Edits, settings: Settings) -> Repair:
    rows = inputs.rows_of(record, settings)
    original = reopen(record, edits.model, rows, settings)
    before, raw = original.fit, RawColumns.of(original.named, rows, settings)
    steps = tuple(_spelled(edit, raw.order) for edit in edits.edit)
    earlier = _still_holding(original.earlier, raw.order)
    after, missing, notes = before, dict[str, list[str]](), list[str]()
    refitted = any(edit.refits for edit in steps)
    held = original.held
    if refitted:
        if held is None and before.table is not None:
            held = holdout.held_out(before.table, settings.seed)
        after, missing, notes = _refitted(original, earlier, steps, raw, settings, held)
    applied = []
    for edit in steps:
        edited, remarks = (None, []) if edit.refits else _reshaped(after, edit, refitted=refitted)
        applied += [edit] * bool(edit.refits or edited)
        after, notes = edited or after, notes + remarks
    if not applied:
        raise InputError(f"No edit changes the model. {' '.join(notes)}")
    notes += [
        f"The new model reads that range of {edit.feature} as missing, but the table still holds "
        "it, and audits will list it until it is corrected there."
        for edit in applied
        if edit.action == "missing" and edit.value is None
    ]

    classes = raw.labels(after)

    def saved(fit: Fit, history: Sequence[Edit], codes: Mapping[str, Sequence[str]]) -> Any:
        named = original.unmasked(fit)
        model = ebm_edit.estimator(named, raw.spellings(named, codes, history), classes)
        model.applied_edits_ = text(Edits(edit=tuple(history)))
        return model

    estimator = saved(after, (*earlier, *applied), missing)
    if held is not None and after.table is not None:
        estimator.unseen_rows_ = unseen.remember(held, record, after.table, estimator.intercept_)
    control = before
    if raw.parsed is not None:
        table = raw.parsed.rename(columns=raw.headers)

        def as_read(fit: Fit, model: Any) -> Fit:
            predicted = ebm_edit.predictions(fit, model, table, classes, original.offset)
            return replace(fit, predicted=predicted)

        control = before = as_read(before, saved(before, earlier, {}))
        after = as_read(after, estimator)
        if refitted and original.held is None:
            control, codes, _ = _refitted(original, earlier, (), raw, settings, held)
            control = as_read(control, saved(control, earlier, codes))
        ours = ebm_edit.predictions(after, estimator, table, classes)
        notes += raw.disagreement(after, ours, earlier)
    by = None
    if subset := inputs.subset_of(record):
        by, label = subset
        notes.append(f"As in the audit, only the rows whose {by!r} is {label!r} were used.")
    said = tuple(dict.fromkeys(notes))
    return Repair(tuple(applied), before, after, control, held, estimator, missing, said, by)


def _still_holding(edits: Sequence[Edit], features: Sequence[str]) -> list[Edit]:
    """Earlier edits to the features that are left, under this table's names."""
    left = {None, *map(fold, features)}
    return [
        _spelled(edit, features)
        for edit in edits
        if {fold(edit.feature), edit.pair and fold(edit.pair)} <= left
    ]


def _refitted(
    original: Original,
    earlier: Sequence[Edit],
    steps: Sequence[Edit],
    raw: RawColumns,
    settings: Settings,
    held: Mask | None,
) -> tuple[Fit, dict[str, list[str]], list[str]]:
    """A fresh fit, to which the edits of earlier repairs are made again."""
    if original.fit.table is None:
        raise InputError("Dropping a feature or a value takes a refit. Audit with rows first.")
    if original.offset is not None:
        raise InputError("A model with an offset cannot be refitted here. Refit it at its source.")
    table, missing = _cleaned(original.fit.table, steps, raw)
    for edit in (edit for edit in earlier if edit.refits and edit.feature in table.columns):
        with suppress(InputError):  # The dictionary or the table has seen to it since.
            table, codes = _cleaned(table, [edit], raw)
            missing = {
                name: missing.get(name, []) + codes.get(name, []) for name in missing | codes
            }
    log.info("Fitting again on %d features", len(table.columns))
    fit, notes = ebm.fit(table, settings, held), []
    if original.fit.model.imported:
        notes.append(
            "The new model is a fresh fit to these rows with gam-audit's settings. It keeps "
            "the imported model's features, and none of its curves."
        )
    for edit in (edit for edit in earlier if not edit.refits and edit.feature in table.columns):
        try:
            fit = _reshaped(fit, edit, refitted=True)[0] or fit
            notes.append(f"An earlier repair's edit holds for the new fit too: {edit.words}.")
        except InputError as error:
            notes.append(f"An earlier repair's edit is lost in the new fit: {edit.words}. {error}")
    return fit, missing, notes


def _spelled(edit: Edit, features: Sequence[str]) -> Edit:
    names = {
        key: find_column(name, features, what="feature")
        for key, name in (("feature", edit.feature), ("pair", edit.pair))
        if name is not None
    }
    return edit.model_copy(update=names)


def _cleaned(
    table: Table, edits: Sequence[Edit], raw: RawColumns
) -> tuple[Table, dict[str, list[str]]]:
    """The same rows in the same order, so that the same ones are held out."""
    features, missing = table.features.copy(), dict[str, list[str]]()
    for edit in (edit for edit in edits if edit.action == "missing"):
        values, code = features[edit.feature], text_of(edit.value)
        categorical = isinstance(values.dtype, pd.CategoricalDtype)
        if edit.value is None and categorical:
            raise InputError(f"{edit.feature!r} has levels, so it takes no low or high.")
        if edit.value is None:
            blanked, codes = values.mask(values.between(*edit.span)), []
        elif categorical:
            level = find_column(code, values.cat.categories, what="level")
            blanked, codes = (
                values.cat.remove_categories(level),
                raw.texts_of(edit.feature, values == level),
            )
        else:
            blanked, codes = numerals.blank_codes(values, [code]), [code]
        if blanked.count() in (0, values.count()):
            holds = "every" if values.count() and not blanked.count() else "no"
            raise InputError(f"{edit.words}: {holds} row holds that value.")
        features[edit.feature] = blanked
        if codes:
            missing.setdefault(edit.feature, []).extend(codes)
    features = features.drop(columns=[edit.feature for edit in edits if edit.action == "drop"])
    if features.columns.empty:
        raise InputError("The edits drop every feature.")
    columns = {name: table.columns[name] for name in features.columns}
    return replace(table, features=features, columns=columns), missing


def _reshaped(fit: Fit, edit: Edit, *, refitted: bool) -> tuple[Fit | None, list[str]]:
    """None if nothing changes. The edit goes to each class's component of a multiclass term."""
    wanted = {edit.feature, edit.pair} - {None}
    if not any(set(c.features) == wanted for c in fit.components):
        if refitted and edit.pair:
            return None, [f"{edit.words}: the refitted model has no such pair."]
        raise InputError(f"{edit.words}: the model has no such term, or another edit drops it.")
    if edit.action == "monotone" and fit.model.outcome and len(fit.model.outcome.classes) > 2:
        raise InputError(f"{edit.words}: with several classes, not all can move one way.")
    components = tuple(reshape(c, edit) if set(c.features) == wanted else c for c in fit.components)
    if not any(changed(*both).any() for both in zip(fit.components, components, strict=True)):
        return None, [f"{edit.words}: the model is like that already, so this was not applied."]
    pairs = [c.title for c in fit.components if wanted < set(c.features) and np.ptp(c.value)]
    note = f"{edit.feature} also acts through {listed(pairs)}, which this edit leaves as it was."
    return replace(fit, components=components), [note] if pairs else []
