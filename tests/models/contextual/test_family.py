import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from benchmarks.contextual.tables import simulate
from gam_audit import pipeline
from gam_audit.components.step import Step, steps_of
from gam_audit.data import demo
from gam_audit.errors import InputError
from gam_audit.models import families
from gam_audit.report import html
from gam_audit.settings import Settings


@pytest.fixture(scope="module")
def cohort():
    random, n = np.random.default_rng(0), 4000
    frame = pd.DataFrame(
        {
            "age": random.integers(20, 95, n),
            "unit": random.choice(["icu", "medical", "surgical"], n),
            "pressure": random.normal(120, 20, n).round(),
            "drug": random.choice(["no", "yes"], n),
            "lactate": np.where(random.random(n) < 0.2, np.nan, random.lognormal(size=n)),
        }
    )
    log_odds = (frame.pressure - 120) / 20 * np.where(frame.age >= 65, -0.8, 0.8)
    log_odds -= 1.5 * ((frame.drug == "yes") & (frame.unit == "icu"))
    return frame.assign(died=np.where(random.random(n) < expit(log_odds), "yes", "no"))


def audit(frame, **options):
    options = {"target": "died", "models": "contextual", "context": "Age,unit", **options}
    return pipeline.examine(Settings.of(options), frame)


@pytest.mark.parametrize("encoder", ["linear", "spline", "tree", "neural"])
def test_the_report_says_for_whom_an_effect_differs(cohort, encoder):
    record = audit(cohort, encoder=encoder)
    assert [(f.features, f.kind, f.status) for f in record.findings] == [
        (("pressure", "age"), "interaction", "supported"),
        (("drug", "unit"), "interaction", "supported"),
    ]
    slope = next(c for c in record.components if c.features == ("pressure", "age"))
    assert slope.quantity.step == Step(20)
    assert slope.value[0] > 0.5 and slope.value[-2] < -0.5
    assert "The effect of pressure on risk is reversed when age is 6" in html.render(record)


def test_a_context_adds_the_contextual_model_unless_a_named_family_uses_it():
    for named, added in [("policy", ("contextual",)), ("contextual-markov", ())]:
        settings = Settings.of({"models": named, "context": "age"})
        assert families.chosen(settings, imported=False) == (named, *added)


def test_archetypes_become_profiles_with_sizes(cohort):
    (model,) = audit(cohort, encoder="neural").models
    assert 0.9 * len(cohort) < sum(profile.patients for profile in model.profiles) <= len(cohort)
    assert any(trait.startswith("age: ") for p in model.profiles for trait in p.traits)
    assert any("per 20 units" in effect for p in model.profiles for effect in p.effects)


def test_the_order_of_rows_and_columns_changes_nothing(cohort):
    first, second = audit(cohort), audit(cohort.iloc[::-1, ::-1], context="unit,age")
    assert first.findings == second.findings


def test_the_model_draws_no_slope_for_a_curve():
    table = simulate("none", 0, predictors=4, contexts=2, tangled=True)
    record = audit(table.frame.assign(died=table.y), context="c0,c1")
    assert max(np.ptp(component.value[:-1]) for component in record.components) < 0.2


def test_of_many_contexts_those_that_matter_are_shown_and_all_are_counted():
    table = simulate("linear", 0, rows=2000, predictors=4, contexts=30)
    record = audit(table.frame.assign(died=table.y), context=tuple(table.context))
    assert {finding.features for finding in record.findings} == table.interactions
    assert len(record.components) == 4 * 8 and record.control.tests >= 4 * 30


def test_a_cell_in_which_few_patients_took_the_drug_shows_nothing(cohort):
    rare = (cohort.unit == "surgical") & (cohort.index > 12)
    record = audit(cohort.assign(drug=cohort.drug.mask(rare, "no")))
    slope = next(c for c in record.components if c.features == ("drug", "unit"))
    assert np.isnan(slope.value[:3]).tolist() == np.isnan(slope.lower[:3]).tolist() == [0, 0, 1]


def test_support2_predicts_about_as_well_as_an_additive_model():
    options = {**demo.OPTIONS, "models": "contextual", "context": "age,dzgroup"}
    record = pipeline.examine(Settings.of(options))
    assert record.models[0].metrics["auroc"] > 0.82
    assert all(component.lower is not None for component in record.components)
    age = next(c for c in record.components if c.features == ("age", "dzgroup"))
    assert age.notes[0].startswith("Suggested, not confirmed")


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"age": 70}, {}, "'Age' cannot be a context"),
        ({}, {"context": "aeg"}, "age"),
        ({}, {"context": "died"}, "it is the target"),
        ({}, {"exclude": "age"}, "exclude"),
        ({}, {"context": ""}, "--context"),
        ({}, {"context": "age,unit,pressure,drug,lactate"}, "Every feature is a context"),
        ({}, {"target": "unit", "context": "age"}, "3 classes.*--positive"),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(cohort, change, options, message):
    with pytest.raises(InputError, match=message):
        audit(cohort.assign(**change), **options)


@pytest.mark.parametrize(
    ("values", "size"),
    [
        (np.linspace(7.3, 7.5, 99), 0.05),
        (np.linspace(1e5, 4e5, 99), 1e5),
        ([0] * 90 + [1, 2] * 5, 1),
        ([*np.linspace(100, 160, 99), -9999], 20),
    ],
)
def test_a_step_is_a_round_amount_near_the_spread(values, size):
    assert steps_of(pd.Series(values, dtype=float)) == (Step(size),)
