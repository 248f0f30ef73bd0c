"""Each planted anomaly gives one finding of its kind, and its innocent twin gives none."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from tests.evidence.examining import found, summary, with_outcome

ROWS = 10_000


@pytest.fixture
def rng():
    return np.random.default_rng(7)


@pytest.fixture
def z(rng):
    return rng.normal(size=ROWS)


def test_a_step_is_placed_at_its_round_threshold(rng, z):
    urea = np.round(np.exp(3.3 + 0.5 * z))
    (jump,) = found(with_outcome(rng, 0.5 * z - 0.9 * (urea >= 35), urea=urea))
    assert (jump.kind, jump.at, jump.round_number, jump.status) == ("jump", 35, True, "supported")
    assert jump.size.lower < -0.9 < jump.size.upper
    assert jump.patients == (urea >= 35).sum()


@pytest.mark.parametrize(
    "effect",
    [np.tanh, np.abs, lambda z: 0.3 * z**2, lambda z: (z - 0.5).clip(0), lambda z: 0 * z],
    ids=["saturating", "V", "U", "kinked", "none"],
)
def test_a_smooth_effect_is_no_finding(rng, z, effect):
    assert not found(with_outcome(rng, effect(z), lab=np.round(np.exp(z), 2)))


def test_a_large_table_does_not_report_a_ripple(rng):
    z = rng.normal(size=150_000)
    assert not found(with_outcome(rng, 0.4 * z + 0.18 * (z > 0.2), lab=z))


def test_a_near_copy_does_not_inherit_a_step(rng, z):
    copy = z + 0.25 * rng.normal(size=ROWS)
    frame = with_outcome(rng, 1.2 * (z > 0.3), first=copy, second=z)
    assert summary(found(frame)) == [("jump", "second")]


def test_risk_that_peaks_and_falls_is_a_reversal(rng, z):
    (reversal,) = found(with_outcome(rng, np.where(z < 0.7, 0.6 * z, 1.05 - 0.9 * z), lab=z))
    assert reversal.kind == "reversal"
    assert reversal.at == pytest.approx(0.7, abs=0.3)
    assert reversal.regions[0].high is None


def test_a_code_for_missing_is_one_spike_and_no_jump(rng, z):
    coded = rng.random(ROWS) < 0.1
    frame = with_outcome(rng, np.where(coded, 1, 0.6 * z), lab=np.where(coded, -9, 50 + 8 * z))
    (spike,) = found(frame)
    assert (spike.kind, spike.at, spike.cause) == ("spike", -9, "missing-value code")


def test_a_second_unit_is_one_spike_over_a_region(rng, z):
    celsius = np.round(37.5 + 0.8 * z, 1)
    recorded = np.where(rng.random(ROWS) < 0.05, np.round(celsius * 1.8 + 32, 1), celsius)
    (spike,) = found(with_outcome(rng, 0.3 * z**2, temperature=recorded))
    assert spike.cause == "unit or entry error"
    assert 42 < spike.regions[0].low < 90
    assert spike.patients == (recorded > 50).sum()


@pytest.mark.parametrize(("shift", "expected"), [(0.8, [("missingness", "lab")]), (0, [])])
def test_being_missing_is_a_finding_only_if_it_predicts(rng, z, shift, expected):
    gone = rng.random(ROWS) < 0.3
    frame = with_outcome(rng, 0.8 * z + shift * gone, lab=np.where(gone, np.nan, z))
    assert summary(found(frame)) == expected


def test_a_leak_comes_first_and_hides_nothing_else(rng, z):
    frame = with_outcome(rng, 1.0 * (z > 0.5), lab=z)
    frame["afterwards"] = np.round(frame["y"] + 0.15 * rng.normal(size=ROWS), 2)
    assert [(f.kind, *f.features) for f in found(frame)] == [
        ("leakage", "afterwards"),
        ("jump", "lab"),
    ]


def test_rows_that_a_leak_settles_do_not_dilute_other_effects(rng, z):
    settled = rng.random(ROWS) < 0.15
    ward = np.where(settled, "mortuary", rng.choice(["home", "ward"], ROWS))
    leak, jump = found(with_outcome(rng, 1.2 * (z > 0) + 20 * settled, lab=z, went=ward))
    assert (leak.kind, leak.at) == ("leakage", "mortuary")
    assert jump.size.lower < 1.2 < jump.size.upper


def test_a_sign_that_flips_on_adjustment_names_what_flips_it(rng, z):
    treated = (rng.random(ROWS) < expit(2 * z)).astype(int)
    frame = with_outcome(rng, 1.3 * z - 0.7 * treated, illness=z, treated=treated)
    (paradox,) = found(frame.assign(noise=rng.normal(size=ROWS)))
    assert (paradox.kind, paradox.features) == ("paradox", ("treated",))
    assert paradox.turned_by == ("illness",)


def test_a_trend_that_only_the_rows_without_a_value_bring_about_is_not_the_rows_own(rng, z):
    blank, urea = rng.random(ROWS) < 0.5, 0.8 * z + 0.6 * rng.normal(size=ROWS)
    score = np.where(blank, 2.0, 0.3) * z
    frame = with_outcome(rng, score, creatinine=z, urea=np.where(blank, np.nan, urea))
    assert "paradox" not in {f.kind for f in found(frame)}


def test_an_interaction_is_not_repeated_for_a_correlated_feature(rng, z):
    treated = rng.integers(0, 2, ROWS)
    near = 0.75 * z + 0.66 * rng.normal(size=ROWS)
    frame = with_outcome(rng, z * (treated - 0.5), lab=z, near=near, treated=treated)
    assert summary(found(frame)) == [("interaction", "lab", "treated")]


def test_a_curve_in_correlated_features_is_no_interaction(rng, z):
    near = 0.8 * z + 0.6 * rng.normal(size=ROWS)
    assert not found(with_outcome(rng, 0.4 * z**2, lab=z, near=near))


def test_copies_of_a_row_are_no_new_evidence(rng):
    z = rng.normal(size=(400, 5))
    once = with_outcome(rng, 0.4 * z[:, 0], **dict(zip("abcde", z.T, strict=True)))
    copied = pd.concat([once.assign(who=np.arange(400))] * 25, ignore_index=True)
    assert not found(copied, group="who")


def test_findings_do_not_depend_on_the_unit_of_a_continuous_outcome(rng, z):
    frame = pd.DataFrame({"lab": z, "y": 0.3 * z + 0.5 * (z > 0.4) + rng.normal(size=ROWS)})
    (small,), (large,) = found(frame), found(frame.assign(y=1000 * frame["y"]))
    assert (small.kind, small.at, small.severity) == ("jump", large.at, large.severity)
    assert large.size.value == pytest.approx(1000 * small.size.value)


def test_a_step_in_one_of_three_classes_is_one_finding(rng, z):
    logits = np.column_stack([0 * z + 0.7, 1.2 * (z > 0) - 1, 0 * z - 0.5])
    y = np.array(["home", "died", "moved"])[(logits + rng.gumbel(size=logits.shape)).argmax(1)]
    (jump,) = found(pd.DataFrame({"lab": z, "y": y}))
    assert jump.kind == "jump"
    assert "died" in jump.title


def test_two_thresholds_that_act_together_are_one_interaction(rng):
    age, urea = np.round(rng.normal(64, 14, (2, 40_000)))
    frame = with_outcome(rng, 1.0 * ((age >= 70) & (urea >= 70)), age=age, urea=urea)
    (finding,) = found(frame)
    assert finding.kind == "interaction"
    assert "risk is 49% if age is 70 or more, against 27% if it is under 70" in finding.statement


def test_an_effect_that_is_u_shaped_for_one_group_is_an_interaction(rng, z):
    others = {name: rng.normal(size=ROWS) for name in "abcdef"}
    treated = rng.integers(0, 2, ROWS)
    frame = with_outcome(rng, 0.45 * treated * z**2, lab=z, treated=treated, **others)
    assert summary(found(frame)) == [("interaction", "lab", "treated")]


def test_a_flag_that_leaks_is_named_by_its_rarer_level(rng, z):
    frame = with_outcome(rng, 0.5 * z - 0.5, lab=z)
    frame["flag"] = np.where(rng.random(ROWS) < np.where(frame["y"], 0.6, 0.01), "yes", "no")
    assert [(f.kind, f.at) for f in found(frame)] == [("leakage", "yes")]


def test_a_skewed_outcome_neither_hides_a_leak_nor_makes_one(rng, z):
    stay = np.round(np.exp(1.5 + 0.9 * z + 0.8 * rng.normal(size=ROWS)), 1)
    bill = np.round(900 * stay * np.exp(0.1 * rng.normal(size=ROWS)))
    frame = pd.DataFrame({"lab": np.round(np.exp(1.5 * z - 3), 3), "bill": bill, "y": stay})
    assert [f.features for f in found(frame) if f.kind == "leakage"] == [("bill",)]


@pytest.mark.parametrize("blur", [0, 0.03])
def test_a_threshold_inside_a_bin_or_blurred_is_one_jump(rng, blur):
    z = rng.normal(size=200_000)
    y = 0.3 * z + 2.0 * (z + blur * rng.normal(size=len(z)) > 0.503) + rng.normal(size=len(z))
    (jump,) = found(pd.DataFrame({"lab": z, "y": y}))
    assert jump.at == pytest.approx(0.5, abs=0.02)
    assert jump.size.value == pytest.approx(2, rel=0.1)


def test_a_multiclass_finding_counts_everyone_and_keeps_two_jumps_apart(rng):
    lab = np.round(rng.uniform(0, 100, 30_000))
    steps = 1.2 * (lab >= 30) + 1.2 * (lab >= 75)
    logits = np.column_stack([0 * lab + 1.5, steps - 1, 0 * lab + 0.5])
    y = np.array(["home", "died", "moved"])[(logits + rng.gumbel(size=logits.shape)).argmax(1)]
    jumps = sorted(found(pd.DataFrame({"lab": lab, "y": y})), key=lambda f: f.at)
    assert [(f.at, f.patients) for f in jumps] == [(30, (lab < 30).sum()), (75, (lab >= 75).sum())]


def test_a_multiclass_interaction_names_its_class(rng, z):
    treated = rng.integers(0, 2, ROWS)
    logits = np.column_stack([0 * z + 0.7, 1.5 * z * (treated - 0.5), 0 * z - 0.5])
    y = np.array(["home", "moved", "died"])[(logits + rng.gumbel(size=logits.shape)).argmax(1)]
    (finding,) = found(pd.DataFrame({"lab": z, "treated": treated, "y": y}))
    assert finding.kind == "interaction" and "“moved”" in finding.title


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("gap", [0, 273])
def test_a_column_that_copies_another_is_no_leak_and_no_crash(rng, z, gap):
    lab = np.round(50 + 10 * z)
    assert not found(with_outcome(rng, 0.5 * z, lab=lab, copy=lab + gap))


def test_a_title_names_a_class_that_is_no_harm(rng, z):
    frame = with_outcome(rng, 1.2 * (z > 0), lab=z)
    frame["y"] = np.where(frame["y"], "survived", "died")
    (alive,), (dead,) = (found(frame, positive=level) for level in ("survived", "died"))
    assert "the chance of “survived” steps up" in alive.title and "risk steps down" in dead.title
