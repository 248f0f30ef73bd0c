"""Cox models of scikit-survival, lifelines and statsmodels, and any model under follow-up."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.grid import Floats
from gam_audit.data.cells import as_numbers, text_of
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.inference.hazards import RiskSets
from gam_audit.inference.sample import Sample
from gam_audit.models import baseline
from gam_audit.models.glassbox import GlassBox, Term, categories, scores, smooth, span
from gam_audit.models.imported import linear, pickles

TITLE = "Cox model"
# A baseline ends at the last event, a little before the follow-up does.
_REACH = 1.1

# A column as a formula names it: age, Q('d.age'), stage[T.b] or C(stage, Treatment('a'))[T.b].
_QUOTED = re.compile(r"""Q\(['"](.+?)['"]\)|`(.+?)`""")
_LEVEL = re.compile(r"(?P<factor>C\((?P<wrapped>[^,]+?)(?:,.*)?\)|[^:]+?)\[T\.(?P<level>[^\]]*)\]")
_COMPUTED = re.compile(r"\w\(.*\)|:|\[.*\]$")
_BY_SCORE = "Save its risks or log hazards as a column, and name that with --score."


def from_sksurv(model: Any) -> GlassBox:
    """Alone or at the end of a pipeline. A path of penalties predicts by its last."""
    *before, estimator = linear.steps(model)
    kind, own = type(estimator).__name__, vars(estimator)
    if kind not in ("CoxPHSurvivalAnalysis", "CoxnetSurvivalAnalysis"):
        raise InputError(f"A {kind} is not a Cox model. {_BY_SCORE}")
    if "coef_" not in own:
        raise InputError("The model has not been fitted.")
    coefficients = np.asarray(own["coef_"], float).reshape(len(own["coef_"]), -1)[:, -1:]
    terms, positions = linear.terms_of(before, estimator, coefficients)
    fitted = own.get("_baseline_model") or (own.get("_baseline_models") or [None])[-1]
    curve = fitted and (fitted.cum_baseline_hazard_.x, fitted.cum_baseline_hazard_.y)
    source = _source(terms, -float(np.ravel(own.get("offset_", 0))[-1]), curve)
    return replace(source, positions=positions)


def from_lifelines(model: Any) -> GlassBox:
    own = vars(vars(model).get("_model", model))
    if type(model).__name__ != "CoxPHFitter" or own.get("strata") is not None:
        raise InputError(f"Of lifelines' models, a CoxPHFitter with no strata is read. {_BY_SCORE}")
    if "params_" not in own:
        raise InputError("The model has not been fitted.")
    if model.baseline_estimation_method != "breslow":
        raise InputError(f"Its baseline is a {model.baseline_estimation_method}. {_BY_SCORE}")
    names, coefficients = pickles.labelled(own["params_"])
    centre = float(pickles.labelled(own["_norm_mean"])[1] @ coefficients)

    def levels(factor: str, _: str) -> Iterable[object]:
        states = own["regressors"].mappings["beta_"].encoder_state
        return states[factor][1]["categories"]

    terms = _terms(names.tolist(), coefficients, levels)
    return _source(terms, -centre, pickles.labelled(own["baseline_cumulative_hazard_"]))


def from_statsmodels(results: Any) -> GlassBox:
    if type(results).__name__ != "PHRegResults":
        raise InputError(f"Of statsmodels' models, the result of PHReg.fit is read. {_BY_SCORE}")
    model, coefficients = results.model, np.asarray(results.params, float)
    if model.strata is not None or model.offset is not None:
        raise InputError(f"It has strata or an offset. {_BY_SCORE}")
    names, curve = list(model.exog_names), None
    if model.entry is None:
        sets = RiskSets(model.endog, model.status * 1.0, None, np.inf)
        fitted = sets.baseline(model.exog @ coefficients)
        curve = sets.times, fitted.cumulative[1:] * np.exp(-fitted.centre)
    terms = _terms(names, coefficients, lambda _, name: model.data.frame[name].dropna().unique())
    named = isinstance(model.data.orig_exog, pd.DataFrame)
    return replace(_source(terms, 0.0, curve), positions=() if named else tuple(names))


def _source(
    terms: Sequence[Term], intercept: float, curve: tuple[Floats, Floats] | None
) -> GlassBox:
    return GlassBox(
        "linear",
        TITLE,
        "hazard",
        np.array([intercept]),
        tuple(terms),
        centred=False,
        baseline=curve,
    )


def _terms(
    names: Sequence[str], coefficients: Floats, levels: Callable[[str, str], Iterable[object]]
) -> list[Term]:
    """A line for each number, and one term for all the indicators of a factor's `levels`."""
    terms, factors = [], defaultdict[tuple[str, str], dict[str, float]](dict)
    for written, coefficient in zip(names, coefficients.tolist(), strict=True):
        name = _QUOTED.sub(lambda quoted: quoted[1] or quoted[2], str(written))
        if match := _LEVEL.fullmatch(name):
            column = match["wrapped"] or match["factor"]
            factors[str(written).rpartition("[T.")[0], column][match["level"]] = coefficient
        elif _COMPUTED.search(name):
            raise InputError(f"Its term {written!r} is not a plain column. {_BY_SCORE}")
        else:
            terms.append(_line(name, coefficient))
    for (factor, column), own in factors.items():
        every = list(levels(factor, column))
        values = [own.pop(str(level), 0.0) for level in every]
        if own:
            raise InputError(f"The levels of its term {factor!r} cannot be read. {_BY_SCORE}")
        axis = categories(column, map(text_of, every))
        terms.append(Term((axis,), np.array([*values, np.nan])[:, None]))
    return terms


def _line(name: str, slope: float) -> Term:
    line = smooth([span(name, 0, 1)], lambda columns: slope * as_numbers(columns[0])[:, None])
    return replace(line, ranged=False)


def with_rows(source: GlassBox, table: Table) -> GlassBox:
    """The model with scores that are log cumulative hazards at the table's horizon.

    A model with a log link is taken for one of rates, as a repaired model of hazards is.
    """
    if table.followup is None:
        raise InputError(
            "A Cox model predicts a time to an event. Name its column with --followup."
        )
    if source.link not in ("hazard", "log", "amount", None):
        raise InputError(
            "With --followup a model must be one of hazards, and this one is not. To test the "
            "risks that it gives, save them as a column and pass --score and --horizon."
        )
    source = replace(source, link="hazard")
    if source.baseline is not None and source.intercept is not None:
        times, cumulative = source.baseline
        step = np.searchsorted(times, table.horizon, "right") - 1
        if step < 0 or not cumulative[step] > 0 or table.horizon > _REACH * times[-1]:
            raise InputError(
                f"The model gives no risk by a time of {table.horizon:g}, which lies outside those "
                "that it was fitted on. Give the times in its own unit, or another --horizon."
            )
        return replace(source, intercept=source.intercept + np.log(cumulative[step]))
    source = replace(source, intercept=None)
    level = baseline.level(Sample.outcome(table), scores(source, table.features)[:, 0])
    return replace(source, intercept=np.array([level])).warned(
        "The model holds no baseline hazard, so that was fitted to these rows, and "
        "the overall level of its risks is right by construction."
    )
