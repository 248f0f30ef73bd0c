"""Steps, reversals and interactions: their causes, and what only looks like one."""

import numpy as np
import pandas as pd
import pytest

import gam_audit
from gam_audit.components.finding import at_least, headlines
from tests.evidence.examining import ROWS, examined, found, summary, with_outcome


def test_a_change_in_strength_is_counted_but_does_not_lead(rng, z, kin):
    male = rng.random(ROWS) < 0.5
    weight = np.where(rng.random(ROWS) < 0.01, 999, kin)
    findings = found(with_outcome(rng, (0.3 + male) * z, lab=z, male=male, weight=weight))
    assert [(f.kind, f.leads) for f in findings] == [("spike", True), ("interaction", False)]
    assert headlines(findings) == [findings[0]]
    assert at_least(findings, "low") == findings


def test_an_arch_is_ordinary_and_a_safe_tail_is_not(rng, z):
    (arch,) = found(with_outcome(rng, 1 - 0.5 * z**2, lab=z))
    (tail,) = found(with_outcome(rng, z - 2.5 * (z - 0.9).clip(0), lab=z))
    assert [(f.kind, f.leads) for f in (arch, tail)] == [("reversal", False), ("reversal", True)]


def test_the_numbers_of_villages_make_no_step(rng):
    village = rng.integers(1, 120, ROWS)
    distance = rng.normal(2, 1, 120)[village] + 0.5 * rng.normal(size=ROWS)
    frame = with_outcome(rng, 1.2 * (village >= 40), village=village, distance=distance)
    assert not found(frame)
    assert summary(found(frame.drop(columns="distance"))) == [("jump", "village")]


def test_a_column_does_not_interact_with_its_own_bands(rng):
    age = rng.integers(18, 85, ROWS)
    y = 0.05 * age + (age > 65) * (2 + 0.2 * (age - 65)) + rng.normal(size=ROWS)
    frame = pd.DataFrame({"age": age, "old": age >= 65, "y": y})
    assert "interaction" not in {finding.kind for finding in found(frame)}


def test_the_stairs_of_our_own_fit_to_the_breast_cancer_table_are_no_findings():
    from sklearn.datasets import load_breast_cancer

    record = gam_audit.audit(load_breast_cancer(as_frame=True).frame, target="target").record
    assert not [f.title for f in record.findings if f.status == "unverified"]


def test_the_start_of_a_plateau_is_no_spike(rng):
    years = rng.choice(range(21), 10 * ROWS, p=np.array([1] * 12 + [14, 3, 3, 2] + [1] * 5) / 39)
    score = 0.9 * (years >= 13) + 0.4 * (years == 12) + 0.7 * (years >= 16)
    assert "point" not in {f.form for f in found(with_outcome(rng, score, years=years))}


def test_a_broad_top_is_named_by_its_middle(rng):
    z = rng.normal(size=10 * ROWS)
    (arch,) = found(with_outcome(rng, 1 + 1.5 * (z + 1).clip(max=0) - (z - 1).clip(0), lab=z))
    assert arch.kind == "reversal" and abs(arch.at) < 0.3


def test_a_time_of_day_does_not_interact_with_its_own_minute(rng):
    hour, minute = rng.integers(5, 23, 3 * ROWS), rng.integers(0, 60, 3 * ROWS)
    y = (hour < 9) * (minute > 30) + rng.normal(size=len(hour))
    frame = pd.DataFrame({"time": hour, "minute": minute, "y": y})
    assert ("interaction", "minute", "time") in summary(found(frame))
    assert "interaction" not in {f.kind for f in found(frame.assign(time=100 * hour + minute))}


def test_a_cut_in_the_numbers_of_villages_makes_no_interaction(rng, z):
    village = rng.integers(1, 60, ROWS)
    distance = rng.normal(2, 1, 60)[village] + 0.5 * rng.normal(size=ROWS)
    frame = with_outcome(rng, 1.2 * z * (village < 20), lab=z, village=village, distance=distance)
    assert not [f for f in found(frame) if "village" in f.features]
    assert summary(found(frame.drop(columns="distance"))) == [("interaction", "lab", "village")]


def test_the_numbers_of_hospitals_make_no_step(rng):
    numbers = np.round(np.sort(rng.choice(95, 17, replace=False)) / 10, 1)
    which = rng.integers(0, 17, ROWS)
    stay = rng.normal(0, 2, 17)[which] + 4 * rng.normal(size=ROWS)
    assert not found(pd.DataFrame({"hospital": numbers[which], "y": stay}))


def test_a_step_at_the_fourth_call_is_a_jump(rng):
    calls = rng.poisson(1.6, 5000)
    (jump,) = found(with_outcome(rng, -1.1 + 1.85 * (calls >= 4), calls=calls))
    assert jump.kind == "jump"
    assert 3 < jump.at <= 4


def test_a_treatment_that_steps_at_the_same_value_tests_the_threshold(rng, z):
    treated = rng.random(ROWS) < np.where(z > 0.5, 0.8, 0.1)
    findings = found(with_outcome(rng, 0.4 * z - 1.6 * (z > 0.5), lab=z, treated=treated))
    (jump,) = (f for f in findings if f.kind == "jump")
    assert (jump.cause, jump.cause_status) == ("treatment threshold", "tested")


def test_a_step_in_the_number_of_patients_is_selection(rng):
    z = rng.normal(size=16_000)
    z = z[(z < 0.3) | (rng.random(len(z)) < 0.35)]
    (jump,) = found(with_outcome(rng, 1.3 * (z > 0.3), lab=np.round(z, 2)))
    assert (jump.cause, jump.cause_status) == ("selection", "tested")


def test_a_larger_table_could_show_a_smaller_step(rng, z):
    frame = with_outcome(rng, 0.3 * z, lab=z)
    assert examined(frame[:1000]).step == pytest.approx(2 * examined(frame).step, rel=0.25)


@pytest.mark.parametrize("step", [0, 2])
def test_a_report_says_what_step_it_could_have_shown(rng, z, step, tmp_path):
    frame = with_outcome(rng, step * (z > 0), lab=z)
    gam_audit.audit(frame, target="y").save(tmp_path / "out")
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "a step is typically found only from this size up: odds ratio" in page
