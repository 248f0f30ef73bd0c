import warnings

import numpy as np
import pandas as pd
import pytest
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor
from scipy.special import expit

from gam_audit.models.glassbox import predictions, scores
from gam_audit.models.imported import formats
from gam_audit.models.load import load
from gam_audit.models.settings import ModelSettings


@pytest.fixture(scope="package")
def cohort():
    """Features first, then a binary, a labelled, a three-class and two numeric outcomes."""
    rng, n = np.random.default_rng(0), 600
    frame = pd.DataFrame(
        {
            "age": rng.integers(20, 95, n).astype(float),
            "urea": np.where(rng.random(n) < 0.15, np.nan, rng.gamma(4, 2, n).round(1)),
            "ward": rng.choice(["icu", "medical", "surgical"], n),
            "grade": rng.choice(["mild", "moderate", "severe"], n),
            "smoker": rng.integers(0, 2, n),
        }
    )
    score = (frame.age - 60) / 15 + (frame.ward == "icu") + frame.urea.isna() + frame.smoker - 1
    frame["died"] = (rng.random(n) < expit(score)).astype(int)
    frame["status"] = np.where(frame.died, "died", "survived")
    frame["home"] = np.array(["own", "care", "none"])[
        np.digitize(score + rng.normal(size=n), [-1, 1])
    ]
    frame["cost"] = score + rng.normal(size=n)
    frame["days"] = rng.poisson(np.exp(1.5 + score / 4))
    return frame


@pytest.fixture(scope="package")
def features(cohort):
    return cohort.iloc[:, :5]


@pytest.fixture(scope="package")
def fit_ebm(cohort, features):
    def fit(target="died", rows=features, weights=None, **options):
        regression = target in ("cost", "days")
        kind = ExplainableBoostingRegressor if regression else ExplainableBoostingClassifier
        quick = {"outer_bags": 2, "max_rounds": 30, "smoothing_rounds": 0, "learning_rate": 0.1}
        quick |= {"interactions": 0 if target == "home" else 2, "interaction_smoothing_rounds": 0}
        quick |= {"feature_types": [None] * 4 + ["nominal"]}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return kind(n_jobs=1, **{"max_bins": 64} | quick | options).fit(
                rows, cohort[target], weights
            )

    return fit


@pytest.fixture(scope="package")
def ebm(fit_ebm):
    return fit_ebm()


@pytest.fixture
def opened():
    return lambda model, data=None, **options: load(model, data, ModelSettings(**options))


@pytest.fixture
def predicted():
    """What a model as we read it predicts for raw rows, before any table is involved."""

    def predict(model, rows):
        source = formats.read(model)
        rows = pd.DataFrame(rows).copy()
        rows.columns = source.positions or rows.columns
        for axis in (axis for term in source.terms for axis in term.axes if not axis.numeric):
            texts = rows[axis.feature].map(lambda v: str(v).removesuffix(".0"), na_action="ignore")
            rows[axis.feature] = texts.astype("category")
        return predictions(source.link, scores(source, rows))

    return predict
