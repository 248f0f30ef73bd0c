"""What all additive models share: a term as a component, and prediction from components."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from gam_audit.components.component import (
    Component,
    Quantity,
    Scale,
    count_rows,
    scale_of,
    stable_id,
)
from gam_audit.components.grid import Floats
from gam_audit.components.model import Model
from gam_audit.components.words import VAGUE
from gam_audit.data.column import Outcome
from gam_audit.data.outcome import plain_event
from gam_audit.data.table import Table
from gam_audit.models.glassbox import LINKS, Link, Term, predictions

_Z = 1.96
_LONGEST_LABEL = 30


def split(
    terms: Sequence[Term], link: Link | None, model: str, outcome: Outcome, table: Table | None
) -> tuple[Component, ...]:
    """One component per term, or per term and class: main effects first, by importance."""
    found = (component for term in terms for component in _split(term, link, model, outcome, table))
    return tuple(sorted(found, key=lambda c: (len(c.axes), -c.importance)))


def _split(
    term: Term, link: Link | None, model: str, outcome: Outcome, table: Table | None
) -> Iterator[Component]:
    """Under a softmax each class is set against the commonest.

    Only differences between its scores mean anything, and a difference is a log odds ratio.
    """
    scores, against = term.scores, None
    if link == "softmax":
        y = None if table is None else table.y
        base = 0 if y is None else int(np.bincount(y.astype(int)).argmax())
        scores, against = scores - scores[..., [base]], outcome.classes[base]
    scale = "log" if link == "log" else scale_of(outcome)
    count = term.weights if table is None else count_rows(term.axes, table.features)
    weights = count if count is not None and count.any() else None
    title = " × ".join(axis.column.label for axis in term.axes)
    for k, level in enumerate(outcome.classes if link in ("softmax", "one-vs-rest") else [None]):
        if level is not None and level == against:
            continue
        value, margin = scores[..., k], None if term.errors is None else _Z * term.errors[..., k]
        versus = f" against {against}" if against else ""
        yield Component(
            id=stable_id(model, *term.features, *([] if level is None else [level])),
            model=model,
            features=term.features,
            title=title if level is None else f"{title} ({outcome.column.label}: {level}{versus})",
            quantity=quantity(outcome, scale, level, against),
            axes=term.axes,
            value=value,
            count=count,
            lower=None if margin is None else value - margin,
            upper=None if margin is None else value + margin,
            importance=float(np.average(np.abs(np.nan_to_num(value)), weights=weights)),
            notes=term.notes,
        )


def quantity(
    outcome: Outcome, scale: Scale, level: str | None = None, against: str | None = None
) -> Quantity:
    """Words for a term in the prediction of `outcome`, or of one class `against` another."""
    column = outcome.column
    if outcome.kind == "binary":
        level = outcome.classes[1]
    if level is not None:
        label = f"Effect on {_event(outcome, level)} ({scale})"
        subject = f"the {scale} that {column.label} is {level}"
        subject += f" and not {against}" if against else ""
    elif scale == "log":
        label, subject = "Effect on the mean", f"the logarithm of the mean of {column.label}"
    else:
        label = f"Effect ({column.unit})" if column.unit else "Effect on the outcome"
        subject = f"the predicted {column.label}"
    meaning = f"What this term adds to {subject}, other features held equal; 0 is the average."
    return Quantity("effect", scale, label, meaning, column, level, against=against)


def _event(outcome: Outcome, level: str) -> str:
    """A class, short enough for an axis. A column of yes and no is itself named for its event."""
    column = outcome.column
    name = column.label if len(column.label) <= _LONGEST_LABEL else column.name
    named = outcome.kind == "binary" and plain_event(outcome.classes) == 1
    return name if named and name.lower() not in VAGUE else f"{name} = {level}"


def link_of(outcome: Outcome) -> Link:
    """The link under which effects add, unless a model says otherwise."""
    return "softmax" if outcome.kind == "multiclass" else LINKS[scale_of(outcome)]


def predict(model: Model, components: Sequence[Component], features: pd.DataFrame) -> Floats:
    """Intercept plus components, through the link: a mean, a risk, or (rows, classes) risks."""
    assert model.outcome is not None
    outcome = model.outcome
    scores = np.tile(model.intercept, (len(features), 1)).astype(float)
    for component in components:
        level = component.quantity.level
        slot = outcome.classes.index(str(level)) if outcome.kind == "multiclass" else 0
        scores[:, slot] += component.at(features)
    logged = any(component.quantity.scale == "log" for component in components)
    return predictions("log" if logged else link_of(outcome), scores)
