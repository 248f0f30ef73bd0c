from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from gam_audit.checks.slopes import terms
from gam_audit.checks.slopes.screen import moments
from gam_audit.components.finding import ranked
from gam_audit.components.model import Fit, Model
from gam_audit.components.step import steps_of
from gam_audit.data.column import Column, Outcome
from gam_audit.data.table import Table
from gam_audit.evidence import slopes
from gam_audit.evidence.examine import examine
from gam_audit.inference.likelihood import BINOMIAL
from gam_audit.inference.sample import Sample
from gam_audit.models.contextual.slopes import context_axis, slope_component, slope_quantity
from gam_audit.stats.support import Support

pytestmark = pytest.mark.filterwarnings("error")

N = 4000


@pytest.fixture
def random():
    return np.random.default_rng(0)


def fit_of(y, contexts, groups=None, **features):
    """Flat components for every slope: the evidence must come from the rows alone."""
    frame = pd.DataFrame(features).sort_index(axis=1)
    frame = frame.astype({n: float if frame[n].dtype.kind in "fi" else "category" for n in frame})
    binary = y.dtype == bool
    outcome = Outcome(Column("y"), *(("binary", ("no", "yes")) if binary else ("continuous",)))
    table = Table(frame, {n: Column(n) for n in frame}, outcome, y.astype(float), groups)
    components = [
        slope_component(
            "m",
            Support(table, [axis]),
            slope_quantity(outcome, Column(name), step),
            np.zeros(axis.size),
        )
        for axis in (context_axis(table, name) for name in contexts)
        for name in frame.columns.difference(contexts)
        for step in steps_of(frame[name])
    ]
    return Fit(Model("m", "any", "", ""), tuple(filter(None, components)), table)


def test_terms_screened_together_have_the_moments_of_their_columns():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"age": rng.normal(size=N), "x": rng.lognormal(size=N)})
    frame["ward"] = pd.Categorical(rng.choice(list("abc"), N))
    table = Table(frame, {name: Column(name) for name in frame})
    contexts = {n: terms.Context.of(context_axis(table, n), frame[n]) for n in ("age", "ward")}
    mains = terms.MainEffects.of(frame, {"ward": "a"}, contexts, N / 2)
    tested = [(1, "age"), (1, "ward")]
    every = [
        *terms.slope_terms(mains, contexts, tested),
        *terms.nuisance_terms(mains, contexts, tested),
    ]
    model = mains.fit(Sample.of(1.0 * (rng.random(N) < expit(frame.age.to_numpy())), BINOMIAL))
    screened = list(moments(every, model))
    assert {term for term, _, _ in screened} == set(every)
    for term, score, information in screened:
        columns = term.columns()
        assert score == pytest.approx(model.residual @ columns, abs=1e-6)
        assert information == pytest.approx((columns.T * model.weight) @ columns, abs=1e-6)


def examined_fit(fit):
    found = examine([fit], 0)
    interactions = [finding for finding in found.findings if finding.kind == "interaction"]
    return SimpleNamespace(components=found.fits[0].components, findings=interactions)


def examined(*arguments, **features):
    return examined_fit(fit_of(*arguments, **features))


def pairs(examination):
    return {finding.features for finding in examination.findings}


@pytest.mark.parametrize(
    "shape",
    [
        lambda c: c / 3,
        lambda c: c**2 - 1 / 3,
        lambda c: 0.8 * (c > 0.8),
        lambda c: np.sin(7 * c) / 3,
    ],
    ids=["trend", "u", "step", "wave"],
)
@pytest.mark.parametrize("binary", [False, True])
def test_any_shape_of_change_is_found(random, shape, binary):
    c, x, other = random.uniform(-1, 1, N), random.normal(size=N), random.normal(size=N)
    mean = x * shape(c) * (2 if binary else 1) + other
    y = random.random(N) < expit(mean) if binary else mean + random.normal(size=N)
    assert pairs(examined(y, ["c"], c=c, x=x, other=other)) == {("x", "c")}


@pytest.mark.parametrize(
    "effect",
    [
        np.square,
        lambda x: 3.0 * (x > 0.6),
        np.abs,
        lambda x: np.exp(x / 1.5),
        lambda x: np.sin(3 * x),
    ],
    ids=["square", "threshold", "v", "exponential", "wave"],
)
@pytest.mark.parametrize("skewed", [False, True])
def test_a_curved_effect_of_a_predictor_that_follows_the_context_is_no_interaction(
    random, effect, skewed
):
    c = random.normal(size=N)
    x = 0.8 * c + 0.6 * random.normal(size=N)
    y = effect(x) + 2.0 * (c > 0.37) + random.normal(0, 0.5, N)
    assert not pairs(examined(y, ["c"], c=c, x=np.exp(x) if skewed else x))


@pytest.mark.parametrize("change", [lambda c: c, lambda c: 3.0 * (c > 0.4)], ids=["trend", "step"])
def test_bystanders_do_not_inherit_a_finding(random, change):
    c, x = random.normal(size=(2, N))
    near_c, near_x = 0.9 * np.array([c, x]) + 0.44 * random.normal(size=(2, N))
    y = x * change(c) + random.normal(0, 0.5, N)
    found = examined(y, ["c", "near_c"], c=c, near_c=near_c, x=x, near_x=near_x)
    assert pairs(found) == {("x", "c")}


def test_products_of_two_predictors_or_two_contexts_are_not_blamed_on_a_slope(random):
    a, b, x = random.normal(size=(3, N))
    near_a = a + 0.7 * random.normal(size=N)
    y = x * near_a + a * b + random.normal(size=N)
    assert not pairs(examined(y, ["a", "b"], a=a, b=b, x=x, near_a=near_a))


def test_a_missing_predictor_for_which_the_context_stands_in_is_no_interaction(random):
    c = random.normal(size=N)
    x = c + 0.6 * random.normal(size=N)
    y = 2 * x + random.normal(size=N)
    assert not pairs(examined(y, ["c"], c=c, x=np.where(random.random(N) < 0.3, np.nan, x)))


def test_a_sure_but_trivial_difference_is_no_finding(random):
    c, x = random.uniform(-1, 1, N), random.normal(size=N)
    y = x * (1 + 0.02 * c) + random.normal(0, 0.01, N)
    assert not pairs(examined(y, ["c"], c=c, x=x))


def test_a_flip_outranks_a_larger_change_of_size_and_says_for_whom(random):
    age, (a, b) = random.integers(20, 100, N), random.normal(size=(2, N))
    y = (
        a * np.where(age >= 76, -0.4, 0.4)
        + b * np.where(age >= 76, 0.2, 1.4)
        + random.normal(size=N)
    )
    flip, fade = ranked(examined(y, ["age"], age=age, a=a, b=b).findings)
    assert flip.title.startswith("The effect of a on average y is reversed when age is 7")
    assert fade.title.startswith("Average y is higher when b is ")
    assert "this effect is weaker when age is 7" in fade.title
    (region,) = flip.regions
    assert region.low == pytest.approx(76, abs=2) and region.high is None
    assert flip.size.lower < -0.8 < flip.size.upper
    assert flip.patients == (age >= region.low).sum()


def test_levels_and_missing_contexts_are_named(random):
    ward, drug = random.choice(list("ABCD"), N), random.choice(["no", "yes"], N)
    albumin, x = np.where(random.random(N) < 0.2, np.nan, random.random(N)), random.normal(size=N)
    y = (drug == "yes") * (ward == "C") + x * np.isnan(albumin) + random.normal(size=N)
    found = examined(y, ["ward", "albumin"], ward=ward, albumin=albumin, drug=drug, x=x)
    assert {finding.title for finding in found.findings} == {
        "Average y is higher when drug is “yes”, and this effect is stronger when ward is “C”",
        "Average y is higher when x is 0 or more, and this effect is stronger when albumin is "
        "missing",
    }


def test_a_slope_that_needs_two_contexts_gets_a_grid(random):
    a, b, x = random.uniform(-1, 1, (3, N))
    found = examined(3 * x * a * b + random.normal(size=N), ["a", "b"], a=a, b=b, x=x)
    (grid,) = (component for component in found.components if len(component.axes) == 2)
    assert pairs(found) == {("x", "a"), ("x", "b")}
    assert {finding.component for finding in found.findings} == {grid.id}
    assert np.sign(grid.value[:3:2, :3:2]).tolist() == [[1, -1], [-1, 1]]


@pytest.mark.parametrize("patients", [15, 200])
def test_patients_own_slopes_are_not_credited_to_their_context(patients):
    alarms, naive = 0, 0
    for random in map(np.random.default_rng, range(10)):
        patient, x = np.arange(2000) % patients, random.normal(size=2000)
        age, own = random.normal(size=(2, patients))[:, patient]
        y = own * x + random.normal(size=2000)
        alarms += bool(pairs(examined(y, ["age"], patient, age=age, x=x)))
        naive += bool(pairs(examined(y, ["age"], age=age, x=x)))
    assert alarms <= 1 and naive >= 4


def test_a_rare_outcome_raises_few_false_alarms():
    alarms = 0
    for random in map(np.random.default_rng, range(15)):
        c, x = random.normal(size=2000), random.lognormal(size=2000)
        flag = np.where(random.random(2000) < 0.05, "yes", "no")
        alarms += bool(pairs(examined(random.random(2000) < 0.015, ["c"], c=c, x=x, flag=flag)))
    assert alarms <= 1


def test_cells_agree_with_a_regression_in_each_level(random):
    ward, x = random.choice(list("AB"), N), random.choice([0.0, 10.0], N)
    y = random.random(N) < expit(x * np.where(ward == "A", 0.1, -0.05))
    (component,) = examined(y, ["ward"], ward=ward, x=x).components
    for cell, level in enumerate("AB"):
        oracle = sm.Logit(y[ward == level], sm.add_constant(x[ward == level] / 10)).fit(disp=0)
        interval = component.lower[cell], component.upper[cell]
        np.testing.assert_allclose(interval, oracle.conf_int()[1], atol=0.01)
        assert component.strata.crude[cell] == pytest.approx(y[ward == level].mean())


def test_the_crude_outcome_is_that_of_the_rows_counted(random):
    ward, x, y = random.choice(list("AB"), N), random.normal(size=N), random.normal(size=N)
    (component,) = examined(y, ["ward"], ward=ward, x=np.where(y > 0, x, np.nan)).components
    counted = y[(ward == "A") & (y > 0)]
    strata = component.strata
    assert (strata.count[0], strata.crude[0]) == pytest.approx((len(counted), counted.mean()))


def test_one_context_may_have_a_slope_over_another(random):
    age, ward = random.uniform(20, 90, N), random.choice(list("AB"), N)
    y = age * np.where(ward == "A", 0.02, -0.02) + random.normal(size=N)
    fit = fit_of(y, ["age", "ward"], age=age, ward=ward, x=random.normal(size=N))
    own = fit_of(y, ["ward"], age=age, ward=ward).components
    found = examined_fit(replace(fit, components=fit.components + own))
    assert pairs(found) == {("age", "ward")}
    slope = found.components[-1]
    assert (slope.lower[:2] > [0.3, -0.5]).all() and (slope.upper[:2] < [0.5, -0.3]).all()


def test_the_response_may_be_a_feature_and_only_given_columns_are_held_equal(random):
    c, a = random.uniform(-1, 1, N), random.normal(size=N)
    between = a * c + random.normal(0, 0.5, N)
    b = np.where(random.random(N) < 0.1, np.nan, between + random.normal(0, 0.5, N))
    fit = fit_of(c, ["c"], a=a, b=b, between=between, c=c)
    edge = next(component for component in fit.components if component.features == ("a", "c"))
    for held, expected in [((), {("a", "c")}), (None, set())]:
        quantity = replace(edge.quantity, response=Column("b"), given=held)
        alone = replace(fit, components=(replace(edge, quantity=quantity),))
        assert pairs(examined_fit(alone)) == expected


def test_a_slope_that_another_column_determines_gets_no_interval(random):
    c, x = random.normal(size=(2, N))
    found = examined(x + random.normal(size=N), ["c"], c=c, x=x, twin=2 * x)
    assert [component.lower for component in found.components] == [None, None]


def test_sampling_a_long_table_keeps_the_rare_class_and_the_slope(random, monkeypatch):
    monkeypatch.setattr(slopes, "MOST_ROWS", 2000)
    ward, x = random.choice(list("AB"), 30_000), random.normal(size=30_000)
    y = random.random(30_000) < expit(-4 + x * (ward == "A"))
    (component,) = examined(y, ["ward"], ward=ward, x=x).components
    assert component.strata.adjusted[:2] == pytest.approx([1, 0], abs=0.2)
    assert component.strata.count.sum() == 30_000


@settings(max_examples=25)
@given(
    st.integers(0, 999), st.integers(50, 400), st.floats(0, 0.8), st.integers(2, 40), st.booleans()
)
def test_small_awkward_tables_give_ordered_intervals(seed, rows, gaps, levels, binary):
    random = np.random.default_rng(seed)
    c, x, tied = random.normal(size=rows), random.lognormal(0, 3, rows), random.poisson(0.3, rows)
    c, x = np.where(random.random((2, rows)) < gaps, np.nan, [c, x])
    ward, y = random.integers(levels, size=rows).astype(str), tied * np.nan_to_num(c) * 3
    found = examined(y > 0 if binary else y, ["c", "ward"], c=c, ward=ward, x=x, tied=tied)
    for component in found.components:
        assert component.lower is None or not (component.lower >= component.upper).any()
    assert all(0 <= finding.p <= 1 and np.isfinite(finding.harm) for finding in found.findings)


def test_a_slope_finding_counts_patients_and_not_their_rows(random):
    patient, x = np.arange(N) // 8, random.normal(size=N)
    ward = np.where(patient < 99, "A", "B")
    (finding,) = examined(
        x * (ward == "A") + random.normal(size=N), ["ward"], patient, ward=ward, x=x
    ).findings
    assert (finding.patients, finding.seen_in) == (99, ("rows",))
