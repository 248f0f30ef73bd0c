import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from gam_audit import pipeline
from gam_audit.data.extremes import drawn_in
from gam_audit.errors import InputError
from gam_audit.settings import Settings


@pytest.fixture
def rows():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"age": rng.integers(20, 90, 1500), "lab": rng.lognormal(3, 0.5, 1500).round(1)}
    )
    return frame.assign(y=(frame.age / 10 + 2 * (frame.lab > 25) + rng.normal(size=1500)).round(2))


def audit(rows, column, wild, model=None, **options):
    table = rows.assign(**{column: rows[column].mask(rows.index == 7, wild)})
    return pipeline.examine(Settings.of({"target": "y", **options}), table, model)


def test_a_wild_outcome_is_found_but_neither_shows_in_a_mean_nor_hides_a_step(rows):
    one, other = (audit(rows, "y", wild) for wild in (1e5, 1e7))
    assert (one.cohort.mean, one.models) == (other.cohort.mean, other.models)
    assert one.cohort.mean == pytest.approx(rows.y.mean(), abs=0.05)
    assert {(f.kind, f.features) for f in one.findings} == {("jump", ("lab",)), ("outlier", ("y",))}
    assert "the outcome 'y' lies over ten times" in one.cohort.warnings[0]


@pytest.mark.parametrize("as_function", [False, True])
def test_a_wild_prediction_does_not_show_in_a_mean(rows, as_function):
    linear = LinearRegression().fit(rows[["age", "lab"]], rows.y)
    model = (lambda frame: linear.predict(frame[["age", "lab"]])) if as_function else linear
    one, other = (audit(rows, "lab", wild, model) for wild in (1e5, 1e7))
    for name in ("predicted", "rmse"):
        assert one.models[0].metrics[name] == other.models[0].metrics[name]
    assert "the model's prediction lies" in one.models[0].notes[0]


def test_a_wild_predictor_does_not_show_in_the_importance_of_its_slope(rows):
    record = audit(rows, "lab", 1e7, models="contextual", context="age")
    assert max(component.importance for component in record.components) < 5


@pytest.mark.parametrize("options", [{"target": "flat"}, {"score": "flat"}])
def test_amounts_that_only_a_few_patients_depart_from_are_refused(rows, options):
    table = rows.assign(flat=[1.5, 2.5, 7.25] + [0.0] * (len(rows) - 3))
    with pytest.raises(InputError, match="all but a few patients"):
        pipeline.examine(Settings.of(options), table, None)


def test_one_patients_many_visits_are_still_a_few_patients():
    values, groups = np.append(np.arange(-50.0, 51), [1e6] * 8), np.minimum(np.arange(109), 101)
    assert drawn_in(values, groups, 5).max() == 4 + 10 * 50
    assert drawn_in(values, None, 5).max() == 1e6


@given(st.lists(st.floats(-1e9, 1e9), min_size=10, max_size=60), st.integers(1, 5))
def test_fewer_than_min_cell_values_move_at_each_end(values, min_cell):
    moved = drawn_in(np.array(values), None, min_cell) - values
    assert max((moved < -1e-6).sum(), (moved > 1e-6).sum()) < min_cell
