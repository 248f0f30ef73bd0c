"""The contextual model of an audit: every other feature's slope, over each `--context`."""

from __future__ import annotations

import numpy as np
from scipy.special import expit

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.components.model import Fit, Model, Profile
from gam_audit.data.names import find_column, fold
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models import holdout
from gam_audit.models.contextual.profiles import profiles
from gam_audit.models.contextual.slopes import (
    cell_means,
    context_axis,
    partial_dependence,
    slope_component,
    slope_quantity,
)
from gam_audit.models.contextual.varying import fit_varying, load_encoder, refuse_constant
from gam_audit.models.settings import ModelSettings
from gam_audit.stats.coding import coded

ID = "contextual"
MOST_PREDICTORS = 120
MOST_CONTEXTS_SHOWN = 8

_FORMS = {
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
    check(table, settings)
    contexts = contexts_of(table, settings)
    training, held = holdout.split(table, settings.seed)
    assert table.outcome is not None and training.y is not None
    binary = table.outcome.kind == "binary"
    varying = fit_varying(
        training.features,
        training.y,
        contexts,
        binary=binary,
        encoder=settings.encoder,
        seed=settings.seed,
        curved=True,
    )
    measures = varying.design.varying
    quantities = [
        slope_quantity(table.outcome, table.columns[m.name], m.step) for m in measures if m.step
    ]
    frame = table.features[contexts]
    slopes = varying.slopes(frame)
    weights = np.array([measure.spread for measure in measures]) / varying.scale
    axes = _most_telling([context_axis(table, name) for name in contexts], table, slopes * weights)
    components = [
        slope_component(ID, table, quantity, axis, value, settings.min_cell)
        for axis in axes
        for quantity, value in zip(
            quantities,
            partial_dependence(axis, frame, varying.slopes, settings.seed).T,
            strict=True,
        )
    ]
    kinds: tuple[Profile, ...] = ()
    if mixture := getattr(varying.encoder, "mixture", None):
        shares = mixture(coded(varying.context, frame))
        kinds = profiles(table, contexts, shares, slopes, quantities, weights, settings.min_cell)
    predicted = varying.predict(held.features)
    predicted = expit(predicted) if binary else predicted
    shown = (
        f"Slopes are shown over the {len(axes)} of {len(contexts)} contexts that move them most."
    )
    model = Model(
        id=ID,
        family=ID,
        title="Effects that depend on the patient",
        method=(
            f"A varying-coefficient regression in which each slope is {_FORMS[settings.encoder]}, "
            "beside a curve per predictor that all patients share."
        ),
        outcome=table.outcome,
        metrics=holdout.metrics(held, predicted),
        calibration=holdout.calibration(held, predicted, settings.min_cell),
        profiles=kinds,
        notes=(shown,) if len(axes) < len(contexts) else (),
    )
    return Fit(model, tuple(filter(None, components)), table)


def _most_telling(axes: list[Axis], table: Table, slopes: Floats) -> list[Axis]:
    """The few contexts along which the slopes change most: an embedding has too many to read."""
    if len(axes) <= MOST_CONTEXTS_SHOWN:
        return axes
    change = [np.nanvar(cell_means(axis, table.features, slopes), axis=0).sum() for axis in axes]
    return [axes[k] for k in np.sort(np.argsort(change)[-MOST_CONTEXTS_SHOWN:])]
