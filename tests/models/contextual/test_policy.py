from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.contextual.policy import correlation, insulin, simulate
from gam_audit import pipeline
from gam_audit.data.prepare import prepare
from gam_audit.errors import InputError
from gam_audit.models.contextual import recurrent
from gam_audit.models.contextual.history import Past
from gam_audit.models.contextual.policy import recover
from gam_audit.report import html
from gam_audit.settings import Settings

OPTIONS = {"models": "policy", "target": "action", "group": "patient", "time": "time"}


@pytest.fixture
def brief_training(monkeypatch):
    monkeypatch.setattr(recurrent, "_FEWEST_STEPS", 400)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 6)), min_size=1, max_size=30))
def test_a_rows_past_is_the_patients_earlier_rows_and_no_other(rows):
    patient, time = np.array(rows).T
    past, values = Past.of(patient, time.astype(float)), np.arange(len(rows), dtype=float)
    for row in range(len(rows)):
        earlier = np.flatnonzero((patient == patient[row]) & (time < time[row]))
        earlier = earlier[np.argsort(time[earlier], kind="stable")].tolist()
        assert past.window(4)[row].tolist() == ([-1] * 4 + earlier)[-4:]
        assert past.mean(values[:, None])[row, 0] == pytest.approx(
            sum(earlier) / (len(earlier) + 1)
        )


def test_the_published_policy_is_recovered_from_200_patients():
    assert correlation("published", 200, seed=0) > 0.7


def test_no_decision_sees_its_own_action_or_anything_later(brief_training):
    table = prepare(simulate("published", 100, 0)[0], Settings.of(OPTIONS))
    training = table.groups < 80
    changed = ~training & (table.time >= 9)
    later = changed & (table.time > 9)
    other = replace(
        table,
        y=np.where(changed, 1 - table.y, table.y),
        features=table.features.mask(pd.Series(later), -table.features, axis=0),
    )
    first, second = (recover(t, training, 0).chance for t in (table, other))
    np.testing.assert_allclose(first[~later], second[~later], atol=1e-6)
    assert np.abs(first - second)[later].max() > 0.1


def test_an_audit_of_ragged_shuffled_histories_shows_what_the_weight_follows(brief_training):
    frame = (
        simulate("swing", 500, 0)[0].query("time < 3 + patient % 20").sample(frac=1, random_state=0)
    )
    record = pipeline.examine(Settings.of(OPTIONS), frame)
    assert {c.features for c in record.components} >= {("x", "time"), ("x", "action"), ("x",)}
    assert ("x",) in {finding.features for finding in record.findings}
    metrics = record.models[0].metrics
    assert metrics["auroc"] > metrics["auroc_without_history"] + 0.03
    assert "x at the previous decision" in html.render(record)


def test_history_helps_to_predict_insulin_doses(real_data, brief_training):
    metrics = pipeline.examine(Settings.of(OPTIONS), insulin(real_data)).models[0].metrics
    assert metrics["auroc"] > metrics["auroc_without_history"] + 0.1


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"time": None}, "--time TIME"),
        ({"action": lambda frame: frame.x * 2}, {}, "yes/no action"),
        ({"time": lambda frame: frame.patient}, {}, "no history"),
    ],
)
def test_a_table_without_decisions_in_time_is_refused(change, options, message):
    with pytest.raises(InputError, match=message):
        pipeline.examine(
            Settings.of(OPTIONS | options), simulate("alarm", 30, 0)[0].assign(**change)
        )
