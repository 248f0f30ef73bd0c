"""Fit an Explainable Boosting Machine (Lou et al., KDD 2013) with interpret."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

from gam_audit.components.component import Component
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.model import Fit, Model
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.inference.sample import Sample
from gam_audit.models import additive, baseline, boosting, ebm_read, holdout
from gam_audit.models.settings import ModelSettings

PAIRS = 10
_MOST_PAIRED = 50


def check(table: Table, settings: ModelSettings) -> None:
    if table.outcome is None:
        raise InputError("An EBM needs an outcome: name its column with --target.")


def fit(table: Table, settings: ModelSettings, unseen: Mask | None = None) -> Fit:
    """Fit on four patients in five, and score on the rest or, if they are few, by cross-fitting.

    A caller that names the rows to leave `unseen` does its own scoring.
    """
    assert table.outcome is not None
    left_out = holdout.held_out(table, settings.seed) if unseen is None else unseen
    training = table.take(np.flatnonzero(~left_out))
    ebm = train(training, settings.seed)
    terms = components(ebm, table)
    pairs = sum(len(term) == 2 for term in ebm.term_features_)
    hazards = " for proportional hazards," * bool(table.outcome.followup)
    model = Model(
        id="ebm",
        family="ebm",
        title="Additive model (EBM)",
        method=f"An Explainable Boosting Machine{hazards} with one curve per feature and "
        f"{pairs or 'no'} {'pair' if pairs == 1 else 'pairs'}, fitted on {len(training):,} rows.",
        outcome=table.outcome,
        intercept=tuple(np.atleast_1d(ebm.intercept_).tolist()),
    )

    def refit(training: Table, held: Table) -> Floats:
        other = train(training, settings.seed, most_bags=2)
        same = replace(model, intercept=tuple(np.atleast_1d(other.intercept_).tolist()))
        return additive.predict(same, components(other, table), held.features)

    predicted = additive.predict(model, terms, table.features)
    if unseen is not None:
        return Fit(model, terms, table, predicted)
    held_out = holdout.cross_fitted(table, settings.seed, predicted, refit)
    return holdout.scored(Fit(model, terms, table, predicted, held_out, estimator=ebm))


def train(table: Table, seed: int, most_bags: int = 8) -> Any:
    """interpret's own estimator, fitted on every row of `table`; classes are numbered from 0.

    Under follow-up it is a Poisson model that predicts the cumulative hazard at the horizon.
    """
    assert table.outcome is not None
    # Bags average away noise that a large table does not have, and each costs a whole fit.
    bags = min(most_bags, 8 if len(table) <= 20_000 else 4 if len(table) <= 100_000 else 2)
    # interpret has no multiclass pairs that can be read one class at a time.
    if table.outcome.kind == "multiclass":
        return _boosted(table, seed, bags, pairs=0)
    return _boosted(table, seed, bags, _pairs(table, seed))


def _pairs(table: Table, seed: int) -> int | list[tuple[str, ...]]:
    """How many pairs interpret may choose or, in a wide table, the pairs themselves.

    Its search grows with the square of the features, so only the weightiest are offered. The
    checks look among all pairs, whichever the model has.
    """
    if table.features.shape[1] <= _MOST_PAIRED:
        return PAIRS
    weight = _boosted(table, seed, bags=1, pairs=0).term_importances()
    offered = table.features.iloc[:, np.sort(np.argsort(weight)[-_MOST_PAIRED:])]
    pilot = _boosted(replace(table, features=offered), seed, bags=2, pairs=PAIRS)
    terms = (term for term in pilot.term_features_ if len(term) == 2)
    return [tuple(offered.columns[list(term)]) for term in terms][:PAIRS]


def _boosted(table: Table, seed: int, bags: int, pairs: int | list[tuple[str, ...]]) -> Any:
    assert table.outcome is not None and table.y is not None
    timed = table.followup is not None
    regression = timed or table.outcome.kind == "continuous"
    estimator = ExplainableBoostingRegressor if regression else ExplainableBoostingClassifier
    ebm = estimator(
        feature_types=[
            "nominal" if isinstance(kind, pd.CategoricalDtype) else "continuous"
            for kind in table.features.dtypes
        ],
        # A faster schedule than interpret's default, at the same held-out accuracy.
        outer_bags=bags,
        learning_rate=0.15,
        smoothing_rounds=8,
        interaction_smoothing_rounds=5,
        early_stopping_rounds=5,
        early_stopping_tolerance=1e-4,
        # Where a leak separates the classes the loss shrinks for ever, and no tolerance ends it.
        max_rounds=200,
        interactions=pairs,
        max_bins=256,
        max_interaction_bins=16,
        random_state=seed,
        n_jobs=-1,
        # An early event is so unexpected that a whole Newton step for it would overflow.
        **({"objective": "poisson_deviance", "max_delta_step": 3.0} if timed else {}),
    )
    terms = len(table.columns), ebm.interactions
    with boosting.threads(bags, terms, ebm.max_rounds), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # advice about interpret's own plots
        ebm.fit(
            table.features,
            table.y if regression else table.y.astype(int),
            sample_weight=None if table.weights is None else table.weights / table.weights.mean(),
            bags=_bags(table, bags, seed),
            init_score=baseline.log_exposure(table) if timed else None,
        )
    if timed:
        ebm.intercept_ += baseline.level(Sample.outcome(table), np.log(ebm.predict(table.features)))
    return ebm


def _bags(table: Table, bags: int, seed: int) -> np.ndarray | None:
    """Early stopping must not see a patient whose other rows it trains on."""
    if table.groups is None:
        return None
    stopping = [holdout.held_out(table, seed + 1 + bag) for bag in range(bags)]
    return np.where(np.column_stack(stopping), -1, 1).astype(np.int8)


def components(ebm: Any, table: Table) -> tuple[Component, ...]:
    assert table.outcome is not None
    terms, link = ebm_read.terms(ebm, table), additive.link_of(table.outcome)
    return additive.split(terms, link, "ebm", table.outcome, table)
