"""The contextual model of an audit: every other feature's slope, over each `--context`."""

from __future__ import annotations

from itertools import product

import numpy as np
import pandas as pd

from gam_audit.components.component import Component
from gam_audit.components.grid import Floats
from gam_audit.components.model import Fit, Model
from gam_audit.components.step import steps_of
from gam_audit.data.names import find_column, fold
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.inference.sample import Sample
from gam_audit.models import holdout
from gam_audit.models.contextual.profiles import profiles
from gam_audit.models.contextual.slopes import (
    MOST_CONTEXTS_SHOWN,
    context_axis,
    partial_dependence,
    slope_component,
    slope_quantity,
    split,
)
from gam_audit.models.contextual.varying import Varying, fit_varying, load_encoder, refuse_constant
from gam_audit.models.settings import ModelSettings
from gam_audit.stats.support import Support

ID = "contextual"
MOST_PREDICTORS = 120

FORMS = {
    "linear": "a straight line in each context",
    "spline": "a smooth curve in each context, as wavy as the data support",
    "tree": "constant within subgroups that decision trees find in the contexts",
    "neural": "a mixture of archetypes, weighted by a neural network that reads the contexts",
}


def check(table: Table, settings: ModelSettings) -> None:
    """Refuse what cannot be fitted, before any long work."""
    if table.outcome is None:
        raise InputError("The contextual model needs an outcome. Name it with --target.")
    if table.outcome.kind == "multiclass":
        raise InputError(
            f"The contextual model needs a yes/no or numeric outcome, and "
            f"{table.outcome.column.name!r} has {len(table.outcome.classes)} classes. "
            "Choose one class with --positive, or leave out --context."
        )
    predictors = table.features.shape[1] - len(contexts_of(table, settings))
    if not predictors:
        raise InputError("Every feature is a context, which leaves no effect to vary. Name fewer.")
    if predictors > MOST_PREDICTORS:
        raise InputError(
            f"The contextual model takes up to {MOST_PREDICTORS} predictors, and this table has "
            f"{predictors}. Leave some out with --exclude."
        )
    if settings.encoder not in ("linear", "spline"):
        table.refuse("followup", "weights", by=f"The {settings.encoder} encoder")
    load_encoder(settings.encoder)


def contexts_of(table: Table, settings: ModelSettings) -> list[str]:
    """The features that `--context` names, in the table's order."""
    if not settings.context:
        raise InputError("Name the columns that effects may depend on, as in --context age,sex.")
    unusable = {aside.name: f"it was set aside ({aside.reason})" for aside in table.set_aside}
    unusable |= dict.fromkeys(settings.exclude, "--exclude leaves it out")
    if table.outcome is not None:
        unusable[table.outcome.column.name] = "it is the target"
    reasons = {fold(name): reason for name, reason in unusable.items()}
    found = set()
    for name in settings.context:
        if name not in table.features and fold(name) in reasons:
            raise InputError(f"{name!r} cannot be a context: {reasons[fold(name)]}.")
        found.add(find_column(name, list(table.features.columns)))
    names = [name for name in table.features.columns if name in found]
    refuse_constant(table.features[names])
    return names


def fit(table: Table, settings: ModelSettings) -> Fit:
    """Fit on four patients in five, and score on the rest."""
    contexts = contexts_of(table, settings)
    training, _ = holdout.split(table, settings.seed)
    assert table.outcome is not None
    likelihood = Sample.outcome(table).likelihood
    crossed = _crossed(table.features[contexts])

    def fitted(rows: Table) -> Varying:
        return fit_varying(
            rows.features,
            Sample.outcome(rows),
            contexts,
            encoder=settings.encoder,
            seed=settings.seed,
            curved=True,
            crossed=crossed,
        )

    def predict(varying: Varying, rows: Table) -> Floats:
        return likelihood.mean(varying.predict(rows.features))

    varying = fitted(training)
    quantities = [
        slope_quantity(table.outcome, table.columns[measure.name], measure.step)
        for measure in varying.design.varying
        if measure.step
    ]
    components, notes = split(ID, table, contexts, quantities, varying.slopes, settings)
    own = (_own_slope(table, varying, number, group, settings) for number, group in crossed)
    predicted = predict(varying, table)
    held_out = holdout.cross_fitted(
        table, settings.seed, predicted, lambda rows, held: predict(fitted(rows), held)
    )
    model = Model(
        id=ID,
        family=ID,
        title="Effects that depend on the patient",
        method=(
            f"A varying-coefficient regression in which each slope is {FORMS[settings.encoder]}, "
            "beside a curve per predictor that all patients share."
        ),
        outcome=table.outcome,
        profiles=profiles(
            table, contexts, varying.mixture(table.features), varying.slopes, quantities
        ),
        notes=notes,
    )
    fit = Fit(model, (*components, *filter(None, own)), table, predicted, held_out)
    return holdout.scored(fit)


def _crossed(contexts: pd.DataFrame) -> list[tuple[str, str]]:
    """Each numeric context with each categorical one: age may matter more in some diagnoses."""
    if contexts.shape[1] > MOST_CONTEXTS_SHOWN:
        return []
    return list(product(contexts.select_dtypes(float), contexts.select_dtypes("category")))  # type: ignore[arg-type]


def _own_slope(
    table: Table, varying: Varying, number: str, group: str, settings: ModelSettings
) -> Component | None:
    """The slope of one context over another: what one step of it does to the prediction."""
    assert table.outcome is not None
    (step,), axis = steps_of(table.features[number]), context_axis(table, group)

    def slope(frame: pd.DataFrame) -> Floats:
        low, high = (frame.assign(**{number: frame[number] + by * step.size}) for by in (-0.5, 0.5))
        return np.where(frame[number].isna(), np.nan, varying.predict(high) - varying.predict(low))

    value = partial_dependence(axis, table.features, slope, settings.seed).ravel()
    quantity = slope_quantity(table.outcome, table.columns[number], step)
    return slope_component(ID, Support(table, [axis]), quantity, value)
