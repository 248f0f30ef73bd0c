from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gam_audit import pipeline
from gam_audit.components.axis import Axis
from gam_audit.components.model import Fit
from gam_audit.data.column import Column
from gam_audit.evidence.examine import examine
from gam_audit.settings import Settings
from tests.analyst.audits import ASTHMA, MODEL, UREA, curve

X = UREA.centres
BELL = np.ceil(400 * np.exp(-(((X - 55) / 14) ** 2) / 2))


def found(*components):
    return examine([Fit(replace(MODEL, imported=True), components, None)], seed=0).findings


def kinds(*components):
    return [(finding.kind, finding.at) for finding in found(*components)]


def expecting(direction, axis):
    return replace(axis, column=replace(axis.column, expected=direction))


@pytest.mark.parametrize("rows", [100, BELL], ids=["even", "bell"])
@pytest.mark.parametrize(
    "shape",
    [
        X * 0,
        X / 20,
        np.exp(X / 25) / 10,
        np.tanh((X - 50) / 10),
        ((X - 45) / 30) ** 2,
        np.maximum(X - 70, 0) / 10,
        np.floor(X / 8) * 0.15,
        X / 50 + np.random.default_rng(0).normal(0, 0.1, 100),
    ],
    ids=["flat", "line", "convex", "saturating", "U", "hinge", "small stairs", "noisy"],
)
def test_an_ordinary_curve_gives_no_finding(shape, rows):
    assert not found(curve(shape, rows=rows))


def test_a_step_is_one_unverified_jump_with_its_size():
    (jump,) = found(curve(X / 50 - 0.8 * (X > 60)))
    assert (jump.kind, jump.at, jump.status, jump.p) == ("jump", 60, "unverified", None)
    assert jump.size.value == pytest.approx(-0.8, abs=0.1)
    assert jump.title.endswith("steps down at 60 mg/dL, in the model's curve")
    assert (jump.patients, jump.round_number) == (4000, True)


def test_a_step_among_few_rows_is_noise():
    assert not found(curve(0.5 * (X > 60), rows=5))


@pytest.mark.parametrize("flip", [1, -1])
def test_a_fall_towards_either_end_is_a_reversal(flip):
    (finding,) = found(curve(np.minimum(X / 50, 1.5 - (X - 75) / 20)[::flip]))
    assert finding.kind == "reversal"
    assert finding.at == pytest.approx(50 + 25 * flip, abs=2)


@pytest.mark.parametrize(
    ("cell", "at", "cause"),
    [(0, 0, "missing-value code"), (60, 60, "imputation"), (99, 100, "cap")],
)
def test_a_pile_is_one_spike_and_not_also_two_jumps(cell, at, cause):
    piled = np.arange(100) == cell
    (spike,) = found(curve(X / 100 + piled, rows=BELL + 3000 * piled))
    assert (spike.kind, spike.at, spike.cause) == ("spike", at, cause)


def test_a_true_zero_and_rounded_readings_are_no_spikes():
    zero_inflated = np.ceil(500 * np.exp(-X / 15)) + 6000 * (X < 1)
    rounded = BELL * np.where(np.arange(100) % 10, 1, 8)
    assert not found(curve(X / 100, rows=zero_inflated))
    assert not found(curve(X / 100, rows=rounded))
    score = replace(UREA, edges=(0, 4.5, 17.5, 31.5, 39, 42.5, 49.5, 58, 75, 91.5, 97, 100))
    rows = [6400, 800, 550, 220, 30, 420, 100, 150, 80, 70, 260]
    assert not found(curve(score.centres / 50, score, rows))


def test_being_missing_is_a_finding_only_with_enough_rows():
    assert kinds(curve(X * 0, missing=(-0.8, 900))) == [("missingness", None)]
    assert not found(curve(X * 0, missing=(-0.8, 8)))


def test_a_paradox_needs_a_declared_direction():
    protects = [0.05, -0.4]
    assert kinds(curve(protects, expecting("up", ASTHMA), [9000, 900])) == [("paradox", "yes")]
    assert not found(curve(protects, expecting("down", ASTHMA), [9000, 900]))
    assert not found(curve(protects, ASTHMA, [9000, 900]))
    assert kinds(curve(X / 100, expecting("down", UREA))) == [("paradox", None)]


def test_a_jump_the_wrong_way_is_not_also_a_paradox():
    assert kinds(curve(-0.8 * (X > 50), expecting("up", UREA))) == [("jump", 50)]


def test_without_counts_the_intervals_tell_a_step_from_noise():
    step = replace(curve(0.8 * (X > 60)), count=None, value=np.append(0.8 * (X > 60), np.nan))
    (jump,) = found(replace(step, lower=step.value - 0.2, upper=step.value + 0.2))
    assert (jump.at, jump.patients) == (60, None)
    assert not found(replace(step, lower=step.value - 1, upper=step.value + 1))


def bare(value, missing=0.0):
    return replace(curve(value, missing=(missing, 1)), count=None, lower=None, upper=None)


def test_with_neither_counts_nor_intervals_a_stair_in_the_tail_is_taken_for_noise():
    assert kinds(bare(0.8 * (X > 60))) == [("jump", 60)]
    assert not found(bare(0.8 * (X > 85)))


def test_without_counts_being_missing_matters_only_if_it_balances_the_curve():
    assert kinds(bare(0.3 + X / 1000, missing=-0.5)) == [("missingness", None)]
    assert not found(bare(X / 25 - 1, missing=-2))
    assert not found(bare(1.5 + X / 1000))


@pytest.mark.filterwarnings("error")
@given(
    value=arrays(float, 101, elements=st.floats(-5, 5) | st.just(np.nan)),
    count=arrays(float, 101, elements=st.sampled_from([0, 1, 3, 40, 5000])),
)
def test_no_curve_breaks_it(value, count):
    part = replace(curve(X, expecting("up", UREA)), value=value, count=count)
    findings = found(part)
    assert all(np.isfinite(f.harm) for f in findings)
    assert len({f.id for f in findings}) == len(findings)


def test_the_known_artifacts_of_the_pneumonia_model_lead(real_data, tmp_path):
    comorbidities = ("asthma", "chronic_lung_disease", "diabetes_mellitus", "renal_failure")
    dictionary = tmp_path / "dictionary.csv"
    dictionary.write_text("column,expected\n" + "".join(f"{c},up\n" for c in comorbidities))
    settings = Settings(model=real_data / "pneumonia-model.json", dictionary=dictionary)
    first = {(f.features[0], f.kind): f.at for f in pipeline.examine(settings).findings[:10]}
    assert first["creatinine_level", "reversal"] == pytest.approx(5.2, abs=0.2)
    assert first["BUN_level", "jump"] == pytest.approx(35, abs=1.5)
    assert first["heart_rate", "spike"] == 0
    assert ("asthma", "paradox") in first


def test_the_gravest_class_that_looks_safest_is_a_paradox():
    grade = Axis(Column("grade", expected="up", ordered=True), levels=("I", "II", "III", "IV"))
    rows = [8000, 1500, 200, 100]
    assert kinds(curve([-0.2, 0.7, 1.5, -3], grade, rows)) == [("paradox", "IV")]
    assert not found(curve([-0.2, 0.7, 1.5, 1.3], grade, rows))
