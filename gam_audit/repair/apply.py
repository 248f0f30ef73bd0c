"""Applying edits: refit if any asks for it, then change terms by hand in the order given."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gam_audit.components.model import Fit
from gam_audit.components.record import Record
from gam_audit.data import numerals
from gam_audit.data.cells import text_of
from gam_audit.data.names import find_column, listed
from gam_audit.data.prepare import prepare
from gam_audit.data.read import Source
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models import additive, ebm, ebm_edit
from gam_audit.models.imported.load import load
from gam_audit.repair import inputs
from gam_audit.repair.edits import Edit, Edits
from gam_audit.repair.propose import editable
from gam_audit.repair.reshape import reshape
from gam_audit.repair.spellings import Raw
from gam_audit.settings import Settings

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class Repair:
    """A model before and after its edits, and the estimator that stands for the latter.

    `missing` holds the codes, as the file spells them, that now mean missing. `by` is the column
    on which a batch split the table, if it did.
    """

    edits: tuple[Edit, ...]
    before: Fit
    after: Fit
    estimator: object
    missing: Mapping[str, Sequence[str]]
    notes: tuple[str, ...]
    by: str | None


def apply(record: Record, edits: Edits, settings: Settings) -> Repair:
    rows = inputs.rows_of(record, settings)
    before = _original(record, edits, rows, settings)
    raw = Raw.of(before, rows, settings)
    steps = tuple(_spelled(edit, raw.order) for edit in edits.edit)
    after, missing, notes = before, dict[str, list[str]](), []
    if any(edit.refits for edit in steps):
        if before.table is None:
            raise InputError("Dropping a feature or a value takes a refit. Audit with rows first.")
        table, missing = _cleaned(before.table, steps, raw)
        log.info("Fitting again on %d features", len(table.columns))
        after = ebm.fit(table, settings)
        if before.model.imported:
            notes.append(
                "The new model is a fresh fit to these rows with gam-audit's settings. It keeps "
                "the imported model's features, and none of its curves."
            )
    for edit in (edit for edit in steps if not edit.refits):
        after, remarks = _reshaped(after, edit, refitted=any(edit.refits for edit in steps))
        notes += remarks
    classes = raw.labels(after)
    ranges = [edit for edit in steps if edit.action == "missing" and edit.value is None]
    notes += [
        f"The new model reads that range of {edit.feature} as missing, but the table still holds "
        "it, and audits will list it until it is corrected there."
        for edit in ranges
    ]
    estimator = ebm_edit.estimator(after, raw.spellings(after, missing, ranges), classes)
    if after.table is not None and raw.parsed is not None:
        theirs = ebm_edit.predictions(estimator, raw.parsed, classes)
        notes += _disagreement(after, after.table, theirs, raw.parsed)
    by = None
    if subset := inputs.subset_of(record):
        by, label = subset
        notes.append(f"As in the audit, only the rows whose {by!r} is {label!r} were used.")
    return Repair(steps, before, after, estimator, missing, tuple(dict.fromkeys(notes)), by)


def _original(record: Record, edits: Edits, rows: Source | None, settings: Settings) -> Fit:
    """The audited model in full: audit.json holds it only with its small cells pooled."""
    models = [model for model in editable(record) if edits.model in (None, model.id)]
    if len(models) != 1:
        ids = listed((model.id for model in editable(record)), "or")
        raise InputError(
            f"The edits must name their model: {ids}." if ids else "The audit holds no EBM to edit."
        )
    if models[0].imported:
        return load(settings.model, rows, settings)
    assert rows is not None
    log.info("Repeating the audit's fit")
    fit = ebm.fit(prepare(rows, settings), settings)
    if not np.allclose(fit.model.intercept, models[0].intercept):
        raise InputError("The audit's fit cannot be repeated with these versions. Audit again.")
    return fit


def _spelled(edit: Edit, features: Sequence[str]) -> Edit:
    names = {
        key: find_column(name, features, what="feature")
        for key, name in (("feature", edit.feature), ("pair", edit.pair))
        if name is not None
    }
    return edit.model_copy(update=names)


def _cleaned(table: Table, edits: Sequence[Edit], raw: Raw) -> tuple[Table, dict[str, list[str]]]:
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


def _reshaped(fit: Fit, edit: Edit, *, refitted: bool) -> tuple[Fit, list[str]]:
    """A multiclass term has a component for each class, and the edit goes to all of them."""
    wanted = {edit.feature, edit.pair} - {None}
    if not any(set(c.features) == wanted for c in fit.components):
        if refitted and edit.pair:
            return fit, [f"{edit.words}: the refitted model has no such pair."]
        raise InputError(f"{edit.words}: the model has no such term, or another edit drops it.")
    if edit.action == "monotone" and fit.model.outcome and len(fit.model.outcome.classes) > 2:
        raise InputError(f"{edit.words}: with several classes, not all can move one way.")
    components = tuple(reshape(c, edit) if set(c.features) == wanted else c for c in fit.components)
    pairs = [c.title for c in fit.components if wanted < set(c.features) and np.ptp(c.value)]
    note = f"{edit.feature} also acts through {listed(pairs)}, which this edit leaves as it was."
    return replace(fit, components=components), [note] if pairs else []


def _disagreement(fit: Fit, table: Table, theirs: np.ndarray, parsed: pd.DataFrame) -> list[str]:
    """Interpret on the raw columns against the audit on the prepared ones, row by row."""
    ours = additive.predict(fit.model, fit.components, table.features)
    wrong = ~np.isclose(theirs, ours).reshape(len(ours), -1).all(axis=1)
    if fit.model.imported:
        coded = table.features.isna() & parsed[table.features.columns].notna()
        wrong &= ~coded.any(axis=1).to_numpy()
    if not wrong.any():
        return []
    causes = [
        name
        for name, values in table.features.items()
        if (values.notna() & _unread(parsed[name], values))[wrong].any()
    ]
    return [
        f"For some rows, interpret cannot read {listed(map(str, causes)) or 'the columns'} as "
        "gam-audit does, so its predictions differ. Before predicting, write numbers such as <5 "
        "plainly, and read the file so that a level such as None is not taken for an empty cell."
    ]


def _unread(raw: pd.Series, values: pd.Series) -> pd.Series:
    numeric = not isinstance(values.dtype, pd.CategoricalDtype)
    return (pd.to_numeric(raw, errors="coerce") if numeric else raw).isna()
