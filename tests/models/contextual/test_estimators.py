import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import check_estimator

from benchmarks.contextual.tables import simulate
from gam_audit.errors import InputError
from gam_audit.models.contextual.estimators import ContextualClassifier, ContextualRegressor


@pytest.fixture(scope="module")
def ward():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "age": random.uniform(20, 90, 3000),
            "unit": random.choice(["icu", "medical", "surgical"], 3000),
            "platelets": random.normal(250_000, 80_000, 3000),
            "ph": random.normal(7.4, 0.05, 3000),
            "sex": random.choice(["female", "male"], 3000),
        }
    )
    truth = pd.DataFrame(
        {
            "platelets": np.where(frame.unit == "icu", -1e-5, 1e-5),
            "ph": (frame.age - 55) / 2,
            "sex": 1.0,
        }
    )
    centred = frame[["platelets", "ph"]] - [250_000, 7.4]
    y = (truth[["platelets", "ph"]] * centred).sum(axis=1) + (frame.sex == "male")
    return frame, y + random.normal(0, 0.3, 3000), truth


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("encoder", ["linear", "spline", "tree"])
@pytest.mark.parametrize("estimator", [ContextualRegressor, ContextualClassifier])
def test_passes_scikit_learns_checks(estimator, encoder):
    check_estimator(estimator(context=[0], encoder=encoder))


@pytest.mark.parametrize(
    ("encoder", "shape"),
    [
        ("linear", "linear"),
        ("spline", "smooth"),
        ("spline", "products"),
        ("tree", "stepped"),
        ("neural", "subtypes"),
        ("neural", "products"),
    ],
)
@pytest.mark.parametrize("binary", [False, True])
def test_each_encoder_recovers_the_shape_it_is_meant_for(encoder, shape, binary):
    table = simulate(shape, 3, binary=binary)
    model = (ContextualClassifier if binary else ContextualRegressor)(list(table.context), encoder)
    fitted = model.fit(table.frame, table.y).coefficients(table.context).to_numpy()
    constant_error = table.coefficients.var(axis=0).mean()
    assert np.mean((fitted - table.coefficients) ** 2) < (0.5 if binary else 0.12) * constant_error


@pytest.mark.parametrize("binary", [False, True])
def test_linear_encoder_agrees_with_a_regression_on_products(binary):
    table = simulate("linear", 0, rows=20_000, predictors=4, contexts=1, binary=binary)
    c, x = table.context.to_numpy(), table.predictors.to_numpy()
    family = sm.families.Binomial() if binary else sm.families.Gaussian()
    oracle = sm.GLM(table.y, sm.add_constant(np.hstack([x, x * c, c])), family).fit().params
    model = (ContextualClassifier if binary else ContextualRegressor)(["c0"], "linear")
    fitted = model.fit(table.frame, table.y).coefficients(table.frame)
    # Shrinkage costs a clear effect about 2 / z² of its size.
    np.testing.assert_allclose(fitted, oracle[1:5] + c * oracle[5:9], atol=0.02)


@pytest.mark.parametrize("encoder", ["linear", "spline", "tree", "neural"])
def test_any_scale_levels_and_gaps_give_coefficients_in_the_users_units(ward, encoder):
    frame, y, truth = ward
    gappy = frame.mask(np.random.default_rng(1).random(frame.shape) < 0.02)
    model = ContextualRegressor(["Age", "unit"], encoder).fit(gappy, y)
    fitted = pickle.loads(pickle.dumps(model)).coefficients(frame)
    assert list(fitted) == ["platelets", "ph", "sex"]
    assert ((fitted - truth).abs().mean() < 0.15 * truth.abs().mean()).all()
    assert model.score(frame.iloc[:, ::-1].assign(extra=1), y) > 0.85


def test_a_predictor_with_many_levels_has_a_column_for_each_but_the_commonest(ward):
    frame, y, _ = ward
    fitted = ContextualRegressor(["age"]).fit(frame, y).coefficients(frame.iloc[5:9])
    others = set(frame.unit) - {frame.unit.mode()[0]}
    assert set(fitted) == {"platelets", "ph", "sex", *(f"unit={level}" for level in others)}
    assert list(fitted.index) == [5, 6, 7, 8]


@pytest.mark.parametrize("encoder", ["spline", "neural"])
def test_an_embedding_can_be_the_context(encoder):
    random = np.random.default_rng(0)
    topics = random.normal(size=(3000, 6))
    notes = topics @ random.normal(size=(6, 384)) + random.normal(size=(3000, 384))
    x = random.normal(size=(3000, 5))
    y = topics[:, 0] * x[:, 0] + random.normal(size=3000)
    table = np.hstack([notes, x])
    fitted = ContextualRegressor(range(384), encoder).fit(table, y).coefficients(table)
    assert np.corrcoef(fitted[384], topics[:, 0])[0, 1] > 0.95


def test_a_rare_outcome_and_a_perfect_predictor_stay_finite():
    table = simulate("none", 0, rows=2000)
    events = table.predictors.x0 > 2.4
    model = ContextualClassifier(["c0"]).fit(table.frame, events)
    assert np.isfinite(model.coefficients(table.frame)).all(axis=None)
    assert model.score(table.frame, events) > 0.995


@settings(max_examples=10)
@given(st.floats(-6, 6), st.floats(-100, 100))
def test_changing_a_unit_rescales_only_that_coefficient(power, shift):
    table = simulate("smooth", 0, rows=400, predictors=4, contexts=2)
    unit = 10**power
    changed = table.frame.assign(x0=lambda f: (f.x0 + shift) * unit, c0=lambda f: f.c0 * unit)
    before, after = (
        ContextualRegressor(["c0", "c1"]).fit(frame, table.y).coefficients(frame)
        for frame in (table.frame, changed)
    )
    np.testing.assert_allclose(after * [unit, 1, 1, 1], before, atol=1e-4)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"age": 70}, {}, "'age' is constant"),
        ({}, {"context": ["aeg"]}, "age"),
        ({}, {"context": ["died"]}, "'died' is the target"),
        ({}, {"context": []}, "Name the columns"),
        ({}, {"encoder": "forest"}, "linear, spline, tree, neural"),
        ({"ph": np.inf}, {}, "'ph' holds an infinite value"),
        ({"seen": pd.Timestamp("2020-01-01")}, {}, "'seen' holds dates"),
    ],
)
def test_bad_input_is_named(ward, change, options, message):
    frame, y, _ = ward
    with pytest.raises(InputError, match=message):
        ContextualRegressor(**{"context": ["age"], **options}).fit(
            frame.assign(**change), y.rename("died")
        )


def test_without_jax_the_spline_works_and_the_neural_encoder_says_what_to_install():
    script = """
import sys; sys.modules["jax"] = None
import numpy as np
from gam_audit.models.contextual.estimators import ContextualRegressor
x = np.random.default_rng(0).random((50, 3))
for encoder in ("spline", "neural"):
    ContextualRegressor([0], encoder).fit(x, x[:, 1])
    print(encoder)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.split() == ["spline"]
    assert 'pip install ".[neural]"' in run.stderr
