"""An additive model as its library or its file describes it, before it is split."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from gam_audit.components.axis import UNSEEN, Axis
from gam_audit.components.component import Scale
from gam_audit.components.grid import Floats
from gam_audit.data.column import Column
from gam_audit.data.outcome import plain_event
from gam_audit.errors import InputError
from gam_audit.inference.likelihood import HAZARDS

# "amount" is identity or log, in a file that does not say which.
Link = Literal["logit", "softmax", "one-vs-rest", "identity", "log", "hazard", "amount", "points"]
LINKS: dict[Scale, Link] = {
    "log-odds": "logit",
    "log-hazard": "hazard",
    "log": "log",
    "linear": "identity",
}
# One Series per axis in, (rows, scores) out; NaN where the model has no answer.
Formula = Callable[[Sequence[pd.Series]], Floats]

MAX_CELLS = 5_000_000
MAX_FEATURES = 100_000
_BLOCK = 50_000
_BINS = {1: 128, 2: 32}


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """Scores on a grid: one dimension per axis, then one entry per score of the model.

    `weights` are the training rows or weights per cell, and `errors` true standard errors. A
    smooth term also has its `formula`, which predicts and can be drawn again on any grid.
    `ranged` says that the axes cover the values seen in training, and are not just a guess. `codes`
    are, by feature, the values that the model itself takes for missing.
    """

    axes: tuple[Axis, ...]
    scores: Floats
    weights: Floats | None = None
    errors: Floats | None = None
    formula: Formula | None = None
    ranged: bool = True
    codes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        shape = tuple(axis.size for axis in self.axes)
        fits = self.scores.shape[:-1] == shape and getattr(self.weights, "shape", shape) == shape
        known = self.scores[tuple(slice(-1) for _ in shape)]
        ordered = all(
            np.isfinite(a.edges).all() and (np.diff(a.edges) >= 0).all() for a in self.axes
        )
        named = all(isinstance(text, str) for a in self.axes for text in (a.feature, *a.levels))
        distinct = all(len({*x}) == len(x) for x in (self.features, *(a.levels for a in self.axes)))
        if not (fits and ordered and named and distinct and np.isfinite(known).all()):
            raise InputError(f"Its term for {' and '.join(map(repr, self.features))} is damaged.")

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(axis.feature for axis in self.axes)

    def changed(self, change: Callable[[Floats], Floats]) -> Term:
        formula = self.formula
        then = None if formula is None else lambda columns: change(formula(columns))
        return replace(self, scores=change(self.scores), formula=then)

    def at(self, features: pd.DataFrame) -> Floats:
        """The scores of each row; NaN where the model has none, as for an unseen level."""
        if self.formula is None:
            cells = [axis.locate(features[axis.feature]) for axis in self.axes]
            unseen = np.min(cells, axis=0) == UNSEEN
            return np.where(unseen[:, None], np.nan, self.scores[tuple(cells)])
        # In blocks, since a spline basis can have hundreds of columns.
        blocks = (features.iloc[i : i + _BLOCK] for i in range(0, len(features), _BLOCK))
        return np.vstack([self.formula([rows[name] for name in self.features]) for rows in blocks])


@dataclass(frozen=True, slots=True, eq=False)
class GlassBox:
    """`intercept` has one entry per score, or is None where the file gives none.

    `classes` are in the model's order, in which a single score points at the last; they are empty
    where the file does not name them. `link` is None where the file does not say. `positions`
    lists the made-up feature names of a model that was fitted on an array. `warnings` are notes
    that the user should see at once. Terms that are `centred` are shown as the file gives them.
    A model is `typed` if a person chose its levels and ranges, so that none is a patient's own.
    `edits` are those of the repairs that made it, as TOML, and `unseen` is their note of the rows
    that it was not fitted on. A `baseline` is some times and the cumulative hazard at each, for a
    score of 0. A mimic has a `fidelity`, and the (rows, scores) that it mimics are the model's
    `own`.
    """

    family: str
    title: str
    link: Link | None
    intercept: Floats | None
    terms: tuple[Term, ...]
    classes: tuple[str, ...] = ()
    positions: tuple[str, ...] = ()
    centred: bool = True
    typed: bool = False
    edits: str = ""
    unseen: str = ""
    baseline: tuple[Floats, Floats] | None = None
    own: Floats | None = None
    fidelity: float | None = None
    recalibrated: bool = False
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def noted(self, note: str) -> GlassBox:
        return replace(self, notes=(*self.notes, note))

    def warned(self, warning: str) -> GlassBox:
        return replace(self, warnings=(*self.warnings, warning))


def single(model: GlassBox) -> dict[str, tuple[Term, Axis]]:
    """For each feature, the simplest term that has it, and its axis there."""
    found: dict[str, tuple[Term, Axis]] = {}
    for term in sorted(model.terms, key=lambda term: len(term.axes)):
        found |= {axis.feature: (term, axis) for axis in term.axes if axis.feature not in found}
    return found


def scores(model: GlassBox, features: pd.DataFrame) -> Floats:
    """The model's own (rows, scores), with 0 from any term that has no answer for a row."""
    if model.own is not None:
        return model.own
    total = sum(np.nan_to_num(term.at(features)) for term in model.terms)
    return np.asarray(total if model.intercept is None else total + model.intercept)


def predictions(link: Link | None, total: Floats) -> Floats:
    """From (rows, scores): a mean or a risk per row, or a probability per row and class."""
    if link == "softmax":
        return softmax(total, axis=1)
    if link == "one-vs-rest":
        return expit(total) / expit(total).sum(axis=1, keepdims=True)
    if link == "hazard":
        return HAZARDS.mean(total[:, 0])
    return {"logit": expit, "log": np.exp}.get(link or "", np.asarray)(total[:, 0])


def transformed(model: GlassBox, change: Callable[[Floats], Floats]) -> GlassBox:
    """The model with its scores scaled, turned or put in another order."""
    terms = tuple(
        replace(t.changed(change), errors=None if t.errors is None else np.abs(change(t.errors)))
        for t in model.terms
    )
    intercept, own = (None if one is None else change(one) for one in (model.intercept, model.own))
    return replace(model, intercept=intercept, own=own, terms=terms)


def span(name: str, low: float, high: float, dimensions: int = 1) -> Axis:
    """Even bins on which to draw a smooth term."""
    edges = np.linspace(*rounded(low, high), bins(dimensions) + 1)
    return Axis(Column(name), edges=tuple(edges.tolist()))


def rounded(low: float, high: float) -> tuple[float, float]:
    """A range cut back to round ends, since the ends in a file are single patients' values."""
    if not 0 < high - low < np.inf:
        return low, high
    decimals = -int(np.floor(np.log10((high - low) / 3)))
    steps = np.round(np.array([low, high]) * 10.0**decimals, 6)
    ends = np.array([np.ceil(steps[0]), np.floor(steps[1])]) / 10.0**decimals
    return round(float(ends[0]), decimals), round(float(ends[1]), decimals)


def categories(name: str, keys: Iterable[str], *, ordered: bool = False) -> Axis:
    """Levels as people write them: older versions of interpret keyed the number 1 as "1.0"."""
    keys = tuple(keys)
    plain = tuple(re.sub(r"^(-?\d+)\.0$", r"\1", key) for key in keys)
    levels = plain if len(set(plain)) == len(keys) else keys
    return Axis(Column(name, ordered=ordered or plain_event(levels) == 1), levels=levels)


def bins(dimensions: int) -> int:
    return _BINS.get(dimensions, 8)


def smooth(axes: Sequence[Axis], formula: Formula) -> Term:
    """A term drawn at the middle of each cell."""
    return Term(tuple(axes), on_grid(formula, axes), formula=formula)


def on_grid(formula: Formula, axes: Sequence[Axis], at: Sequence[Floats | None] = ()) -> Floats:
    """A formula's value in every cell: at the middle of each bin, or else where `at` says."""
    shape = [axis.size for axis in axes]
    if np.prod(shape, dtype=float) > MAX_CELLS:
        raise InputError(f"A term has more than the limit of {MAX_CELLS:,} cells.")
    columns = []
    for axis, cells, points in zip(axes, np.indices(shape), at or [None] * len(axes), strict=True):
        if axis.numeric:
            ticks = pd.Series([*(axis.centres if points is None else points), np.nan])
        else:
            ticks = pd.Series([*axis.levels, None], dtype="category")
        columns.append(ticks.iloc[cells.ravel()].reset_index(drop=True))
    return formula(columns).reshape(*shape, -1)


def renamed(model: GlassBox, columns: dict[str, Column]) -> GlassBox:
    """The model with these columns, keyed by its present feature names, on its axes."""

    def rename(axis: Axis) -> Axis:
        # Only the model knows whether its own order of levels has a meaning.
        return replace(axis, column=replace(columns[axis.feature], ordered=axis.column.ordered))

    terms = tuple(replace(term, axes=tuple(map(rename, term.axes))) for term in model.terms)
    return replace(model, terms=terms)
