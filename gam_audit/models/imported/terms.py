"""Preparing a model's terms for an audit: centring, checking against rows, and drawing."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.components.model import Model
from gam_audit.components.words import percent
from gam_audit.data import extremes
from gam_audit.data.cells import as_text
from gam_audit.data.column import Outcome
from gam_audit.data.entry import Entry
from gam_audit.data.names import listed
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox, Term, bins, on_grid, single

log = logging.getLogger(__name__)

_PRIVATE = ("identifying", "id", "record", "group")
_USES_PRIVATE = (
    "The model uses {}, which the dictionary marks as identifying or private. "
    "Its file may hold such values, and the audit shows those that many patients share."
)


def centred(model: GlassBox, table: Table | None) -> GlassBox:
    """Move each term's mean, over the rows or else over its grid, into the intercept."""
    if model.centred:
        return model
    assert model.intercept is not None
    shifted, intercept = [], model.intercept
    features = None if table is None else _tamed(table)
    for term in model.terms:
        values = term.scores.reshape(-1, len(intercept)) if features is None else term.at(features)
        known = values[np.isfinite(values).all(axis=1)]
        mean = known.mean(axis=0) if len(known) else np.zeros_like(intercept)
        shifted.append(term.changed(partial(np.add, -mean)))
        intercept = intercept + mean
    return replace(model, terms=tuple(shifted), intercept=intercept, centred=True)


def private(names: Iterable[str], entries: Mapping[str, Entry]) -> tuple[str, ...]:
    """A warning, if the dictionary says that any of a model's features identifies people."""
    used = [name for name in names if name in entries and entries[name].role in _PRIVATE]
    return (_USES_PRIVATE.format(listed(used)),) if used else ()


def checked(model: GlassBox, table: Table) -> GlassBox:
    """Note each feature whose rows the model has no answer for, and warn if that is most."""
    notes: dict[str, tuple[str, ...]] = {}
    warnings, features, rules = [], table.features, Disclosure.of(table)
    for name, (term, axis) in single(model).items():
        for rows, problem in _strangers(term, axis, features):
            if rules.people(features.index.isin(rows.index[rows])) < rules.min_cell:
                continue
            share = rows.sum() / len(rows)
            note = f"In {name!r}, {percent(share)} of the rows {problem}."
            notes[name] = (*notes.get(name, ()), note)
            warnings += [note] * bool(share > 0.5)
    terms = tuple(
        replace(term, notes=(*term.notes, *(n for f in term.features for n in notes.get(f, ()))))
        for term in model.terms
    )
    mild = (note for own in notes.values() for note in own if note not in warnings)
    return replace(
        model, terms=terms, notes=(*model.notes, *mild), warnings=(*model.warnings, *warnings)
    )


def drawn_in(model: GlassBox, amounts: Floats, table: Table) -> tuple[GlassBox, Floats]:
    """The amounts that a model predicts, fit to be averaged, with a warning if any was wild."""
    drawn = extremes.drawn_in(amounts.ravel(), table.groups, table.min_cell).reshape(amounts.shape)
    if np.array_equal(drawn, amounts):
        return model, amounts
    if not np.ptp(drawn):
        raise InputError("The model gives all but a few patients the same prediction.")
    return model.warned(extremes.DRAWN_IN.format("the model's prediction")), drawn


def _strangers(term: Term, axis: Axis, features: pd.DataFrame) -> list[tuple[pd.Series, str]]:
    values = features[axis.feature]
    if codes := term.codes.get(axis.feature):
        values = values[~as_text(values).isin(codes).to_numpy()]
    found = []
    if not axis.numeric:
        unseen = ~values.dropna().isin(axis.levels)
        found.append((unseen, "with a value hold one that is unseen in the model's training"))
    elif term.ranged:
        beyond = ~values.dropna().between(axis.edges[0], axis.edges[-1])
        if beyond.mean() > 0.5:
            found.append((beyond, "with a value lie beyond the model's range; check the unit"))
    if np.isnan(term.scores.take(-1, term.axes.index(axis))).all():
        found.append((values.isna(), "are missing, which the model cannot score; they add 0"))
    return found


def drawn(model: GlassBox, table: Table | None) -> GlassBox:
    """With rows, put smooth terms on bins of those rows. Without, say what the counts are."""
    if table is not None:
        features = _tamed(table) if any(term.formula for term in model.terms) else table.features
        return replace(model, terms=tuple(_on_rows(term, features) for term in model.terms))
    if any(not term.ranged and term.axes[0].numeric for term in model.terms):
        note = "The file does not record every feature's range, so the ends of a chart are a guess."
        model = model.noted(note)
    if all(term.weights is None for term in model.terms):
        return model
    if counts_patients(model):
        note = "Counts come from the model's file. They are patients, unless the fit was weighted."
        return model.noted(note)
    note = "The model's file holds sample weights and not numbers of patients, so none are shown."
    terms = tuple(replace(term, weights=None) for term in model.terms)
    return replace(model, terms=terms).noted(note)


def counts_patients(model: GlassBox) -> bool:
    """Whether the model's file says how many training rows fell in each cell."""
    weights = [term.weights.ravel() for term in model.terms if term.weights is not None]
    return bool(weights) and _are_head_counts(np.concatenate(weights))


def _are_head_counts(weights: Floats) -> bool:
    """Whole numbers, and not all multiples of one where that could hardly be chance."""
    if (weights % 1).any() or not (weights >= 0).all():
        return False
    distinct = np.unique(weights[weights > 0]).astype(int)
    return len(distinct) < 20 or np.gcd.reduce(distinct) == 1


def _tamed(table: Table) -> pd.DataFrame:
    """The features with their few most extreme values drawn in, or a curve would give them away."""
    rules, numbers = Disclosure.of(table), table.features.select_dtypes(float)
    return table.features.assign(
        **{str(n): v.clip(*rules.span(v.to_numpy())) for n, v in numbers.items()}
    )


def _on_rows(term: Term, features: pd.DataFrame) -> Term:
    if term.formula is None:
        return replace(term, scores=np.nan_to_num(term.scores), errors=None)
    axes = [
        Axis.of(axis.column, features[axis.feature], bins(len(term.axes)))
        if features[axis.feature].count()
        else axis
        for axis in term.axes
    ]
    means = [_means(axis, features[axis.feature]) if axis.numeric else None for axis in axes]
    scores = np.nan_to_num(on_grid(term.formula, axes, means))
    return Term(tuple(axes), scores, formula=term.formula, notes=term.notes)


def _means(axis: Axis, values: pd.Series) -> Floats:
    means = values.groupby(axis.locate(values)).mean().reindex(range(axis.size - 1))
    return np.where(means.isna(), axis.centres, means)


def described(model: GlassBox, outcome: Outcome, method: str) -> Model:
    """What is kept of the model beside its components. Its warnings are given now."""
    for warning in model.warnings:
        log.warning("Warning: %s", warning)
    return Model(
        id="imported",
        family=model.family,
        title=model.title,
        method=method,
        outcome=outcome,
        imported=True,
        recalibrated=model.recalibrated,
        metrics={} if model.fidelity is None else {"fidelity": model.fidelity},
        intercept=() if model.intercept is None else tuple(model.intercept.tolist()),
        notes=(*model.warnings, *model.notes),
    )
