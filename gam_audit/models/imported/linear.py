"""scikit-learn's linear models, alone or at the end of a pipeline."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats
from gam_audit.data.cells import text_of
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox, Link, Term, categories, smooth, span
from gam_audit.models.imported.transformers import Flow, flows_of, is_skipped

_LINKS: dict[str, Link] = {
    **dict.fromkeys(("LogisticRegression", "LogisticRegressionCV", "SGDClassifier"), "logit"),
    **dict.fromkeys(("PoissonRegressor", "GammaRegressor", "TweedieRegressor"), "log"),
    **dict.fromkeys(("LinearRegression", "Ridge", "RidgeCV", "Lasso", "LassoCV"), "identity"),
    **dict.fromkeys(("ElasticNet", "ElasticNetCV", "Lars", "LassoLars"), "identity"),
    **dict.fromkeys(("BayesianRidge", "ARDRegression", "HuberRegressor"), "identity"),
    "SGDRegressor": "identity",
}


def read(model: Any) -> GlassBox:
    """One term per column of the user's table, however many inputs were made from it."""
    *before, estimator = steps(model)
    link = _link(estimator)
    coefficients = np.atleast_2d(np.asarray(estimator.coef_, float)).T
    classes = tuple(map(text_of, vars(estimator).get("classes_", ())))
    if coefficients.shape[1] > 1 and not classes:
        raise InputError("It predicts several outcomes at once. Save one model for each.")
    # A multinomial model of two classes scores them as -z and z.
    factor = 2 if len(classes) == 2 and vars(estimator).get("multi_class") == "multinomial" else 1
    terms, positions = terms_of(before, estimator, factor * coefficients)
    return GlassBox(
        "linear",
        "Logistic regression" if classes else "Linear model",
        link,
        factor * np.broadcast_to(estimator.intercept_, coefficients.shape[1:]),
        terms,
        classes,
        positions=positions,
        centred=False,
    )


def terms_of(
    before: list[Any], estimator: Any, coefficients: Floats
) -> tuple[tuple[Term, ...], tuple[str, ...]]:
    """The terms that (inputs, scores) coefficients give after some steps, and any made-up names."""
    flows, positions = flows_of(before, [*before, estimator][0])
    parts: dict[str, list[tuple[Flow, Floats]]] = defaultdict(list)
    for flow, weights in zip(flows, coefficients, strict=True):
        parts[flow.input.name].append((flow, weights))
    return tuple(_term(name, own) for name, own in parts.items()), positions


def steps(model: Any) -> list[Any]:
    """The fitted steps in order, from inside any search over settings and nested pipelines."""
    model = vars(model).get("best_estimator_", model)
    if type(model).__name__ != "Pipeline":
        return [model]
    return [part for _, step in model.steps if not is_skipped(step) for part in steps(step)]


def _link(estimator: Any) -> Link:
    kind, settings = type(estimator).__name__, vars(estimator)
    if kind not in _LINKS or (kind == "SGDClassifier" and settings["loss"] != "log_loss"):
        raise InputError(
            f"A {kind} is not supported. Of scikit-learn's models, linear and logistic "
            "regressions are."
        )
    if "coef_" not in settings:
        raise InputError("The model has not been fitted.")
    if kind == "TweedieRegressor":
        plain = settings["link"] == "identity" or (
            settings["link"] == "auto" and settings["power"] <= 0
        )
        return "identity" if plain else "log"
    if len(settings.get("classes_", ())) > 2:
        separate = settings.get("multi_class") == "ovr" or settings.get("solver") == "liblinear"
        return "one-vs-rest" if separate or kind == "SGDClassifier" else "softmax"
    return _LINKS[kind]


def _term(name: str, parts: list[tuple[Flow, Floats]]) -> Term:
    def formula(columns: Sequence[pd.Series]) -> Floats:
        return np.column_stack([flow.numbers(columns[0]) for flow, _ in parts]) @ weights

    weights = np.array([own for _, own in parts])
    inputs = [flow.input for flow, _ in parts]
    codes = {name: tuple(code for flow, _ in parts for code in flow.codes)}
    if encoded := next((one for one in inputs if one.levels), None):
        axis = categories(name, encoded.levels, ordered=encoded.ordered)
        return replace(smooth([axis], formula), codes=codes)
    low, high = next((one.limits for one in inputs if one.limits), (0, 1))
    return replace(smooth([span(name, low, high)], formula), ranged=False, codes=codes)
