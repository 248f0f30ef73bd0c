"""From scores to predictions: the link, the intercept and any offset, where a file lacks them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import expit, logit, logsumexp

from gam_audit.components.component import scale_of
from gam_audit.components.grid import Floats
from gam_audit.components.words import number
from gam_audit.data import cells
from gam_audit.data.cells import as_numbers
from gam_audit.data.columns import Columns
from gam_audit.data.names import find_column, fold
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.inference.glm import coefficient
from gam_audit.inference.sample import Sample
from gam_audit.models.glassbox import (
    LINKS,
    GlassBox,
    Link,
    predictions,
    scores,
    smooth,
    span,
    transformed,
)

NO_OFFSET = "none"

_FORMS: dict[str, Callable[[Floats], Floats]] = {"": np.asarray, "log": np.log, "logit": logit}
# How far from 1 a calibration ratio or slope may lie by overfitting and drift alone.
_SLACK = 0.15
# Rates differ between hospitals by a few times. Beyond this, two different things are compared.
_OTHER_QUANTITY = 10


def link_of_amounts(model: GlassBox, table: Table) -> GlassBox:
    """Identity or log: the one under which the model predicts the rows, or else has their shape."""
    assert table.y is not None
    y, total = table.y, scores(model, table.features)[:, 0]
    if y.min() < 0:
        return replace(model, link="identity")
    # Squared errors under the identity link and then the log link.
    saved = (y - np.array([total, np.exp(np.minimum(total, 100))])) ** 2
    shifted = [total + _shift("identity", y, total), np.exp(total + _shift("log", y, total))]
    gain = np.subtract(*(y - np.array(shifted)) ** 2)
    if model.intercept is not None and saved.mean(axis=1).min() <= (1 + _SLACK) * y.var():
        logged = saved[1].mean() < saved[0].mean()
    elif abs(gain.mean()) > 2 * gain.std() / np.sqrt(len(y)):
        logged = gain.mean() > 0
    elif model.intercept is None:
        logged = False
    else:
        raise InputError(
            "The model's file names no link, and it fits these rows under neither. Pass "
            "--link log for a Poisson, gamma or Tweedie model, or else --link identity."
        )
    if not logged:
        return replace(model, link="identity")
    note = "The file names no link. Going by the rows it is log; --link says otherwise."
    return replace(model, link="log").warned(note)


def worth_of_points(model: GlassBox, table: Table) -> GlassBox:
    """Find what one point of a score is worth, which also turns it towards the event."""
    assert table.outcome is not None and table.y is not None
    points, scale = scores(model, table.features)[:, 0], scale_of(table.outcome)
    slope = float(coefficient(Sample.outcome(table), 0 * points, points).value[0])
    model = replace(
        transformed(model, lambda values: values * slope),
        link=LINKS[scale],
        intercept=None,
        classes=table.outcome.classes,
    )
    unit = "" if scale == "linear" else f" {scale}"
    note = f"Fitted to these rows, one point is worth {slope:.3g}{unit}."
    if slope < 0:
        return model.warned(f"{note} So more points mean less of the outcome.")
    return model.noted(note)


def with_intercept(model: GlassBox, table: Table) -> GlassBox:
    """Where the file has none, the intercept that gets the mean outcome right."""
    assert table.y is not None
    if model.intercept is not None:
        return model
    intercept = _shift(model.link, table.y, scores(model, table.features)[:, 0], table.weights)
    model = replace(model, intercept=np.array([intercept]))
    return model.noted("The intercept was fitted to these rows.")


@dataclass(frozen=True, slots=True)
class Offset:
    """A column that is added to the score as it is, or as its log or its logit."""

    column: str
    form: str = ""

    @classmethod
    def of(cls, text: str | None, names: Sequence[str]) -> Offset | None:
        if text is None or fold(text) == NO_OFFSET:
            return None
        call = None if text in names else re.fullmatch(r"(log|logit)\((.+)\)", text.strip())
        return cls(find_column(call[2] if call else text, names), call[1] if call else "")

    def __str__(self) -> str:
        return f"{self.form}({self.column})" if self.form else self.column

    def at(self, values: pd.Series) -> Floats:
        """NaN where it is undefined, as for no time at risk."""
        with np.errstate(all="ignore"):
            added = _FORMS[self.form](as_numbers(values))
        return np.where(np.isfinite(added), added, np.nan)


def with_offset(model: GlassBox, offset: Offset, table: Table) -> GlassBox:
    """An offset is one more term, whose curve was fixed in advance."""
    if any(offset.column in term.features for term in model.terms):
        raise InputError(f"{offset.column!r} is a feature. Give a copy of it as --offset.")
    if model.link in ("softmax", "one-vs-rest", "points"):
        raise InputError("A score of points, or a model of several classes, takes no --offset.")
    added = offset.at(table.features[offset.column])
    if lacking := int(np.isnan(added).sum()):
        raise InputError(f"The offset {offset} has no value in {lacking:,} of the rows.")
    mean, values = added.mean(), table.features[offset.column]
    axis = replace(
        span(offset.column, values.min(), values.max()), column=table.columns[offset.column]
    )
    term = smooth([axis], lambda columns: (offset.at(columns[0]) - mean)[:, None])
    term = replace(term, notes=(f"This is the offset {offset}, which was given and not learned.",))
    intercept = None if model.intercept is None else model.intercept + mean
    return replace(model, terms=(*model.terms, term), intercept=intercept)


def without_offset(model: GlassBox, table: Table, columns: Columns, spare: list[str]) -> GlassBox:
    """No file records an offset, but its model is off in level until the right column is added.

    A model that no column puts right is only miscalibrated, and is audited.
    """
    assert table.outcome is not None and table.y is not None
    if model.link not in ("identity", "log", "logit"):
        return model
    total, name = scores(model, table.features)[:, 0], table.outcome.column.name
    level = _shift(model.link, table.y, total, table.weights)
    if abs(level) <= _slack(model.link, table.y):
        return model
    for offset, added in _candidates(model.link, table, columns, spare):
        if _puts_right(model.link, table.y, total, level, offset, added):
            raise InputError(
                f"The model seems to have been fitted with an offset (init_score): it predicts "
                f'{name!r} only once {offset} is added to its score. Pass --offset "{offset}", or '
                f"--offset {NO_OFFSET} if it had none."
            )
    if model.link != "log":
        return model
    doubt = (
        f"{name!r} is {number(np.exp(level), 2)} times what the model predicts. If it was fitted "
        'with an exposure (init_score), give that column as --offset "log(COLUMN)".'
    )
    if abs(level) > np.log(_OTHER_QUANTITY):
        raise InputError(f"{doubt} If not, check the unit, or pass --offset {NO_OFFSET}.")
    return model.warned(doubt)


def _puts_right(
    link: Link, y: Floats, total: Floats, level: float, offset: Offset, added: Floats
) -> bool:
    """Whether the level comes right, and the column's coefficient is known to be about 1.

    An exposure need only put the level right: follow-up is shortest in those who have the event.
    """
    if offset.form == "log":
        _, (error,) = _correction(link, y, total + level, np.ones((len(y), 1)))
        return bool(abs(_shift(link, y, total + added)) <= 2 * error < abs(level) / 2)
    if _error(link, y, total + added) >= _error(link, y, total + level):
        return False
    design = np.column_stack([np.ones_like(added), added - added.mean()])
    steps, errors = _correction(link, y, total + added, design)
    allowed = np.maximum([_slack(link, y), _SLACK], 3 * errors)
    return bool((np.abs(steps) <= allowed).all() and errors[1] <= _SLACK)


def _slack(link: Link, y: Floats) -> float:
    return _SLACK * float(y.std()) if link == "identity" else _SLACK


def _candidates(
    link: Link, table: Table, columns: Columns, spare: list[str]
) -> Iterator[tuple[Offset, Floats]]:
    assert table.source_rows is not None
    for name in spare:
        with suppress(InputError):  # A column that the audit does not use must not stop it.
            values = columns.clean(name).values
            if cells.is_numeric(values) and values.nunique() > 2:
                for offset in (Offset(name, form) for form in _FORMS if form in ("", link)):
                    added = offset.at(values.iloc[table.source_rows])
                    if not np.isnan(added).any() and np.ptp(added):
                        yield offset, added


def _shift(link: Link | None, y: Floats, total: Floats, weights: Floats | None = None) -> float:
    """What must be added to every score for the mean prediction to be the mean outcome."""
    share = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
    if link == "identity":
        return float(share @ (y - total))
    if link == "log":
        return float(np.log(share @ y) - logsumexp(total, b=share))
    from scipy.optimize import brentq

    reach = np.abs(total).max() + 50
    return float(brentq(lambda shift: share @ (expit(total + shift) - y), -reach, reach))


def _error(link: Link, y: Floats, total: Floats) -> float:
    with np.errstate(over="ignore"):
        return float(np.mean((y - predictions(link, total[:, None])) ** 2))


def _correction(link: Link, y: Floats, total: Floats, design: Floats) -> tuple[Floats, Floats]:
    """One Newton step for coefficients added to a model's score, and their sandwich errors."""
    mean = predictions(link, total[:, None])
    weight = {"logit": mean * (1 - mean), "log": mean}.get(link, np.ones_like(mean))
    influence = (design * (y - mean)[:, None]) @ np.linalg.pinv((design.T * weight) @ design)
    return influence.sum(axis=0), influence.std(axis=0) * np.sqrt(len(y))
