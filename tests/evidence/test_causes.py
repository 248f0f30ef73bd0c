"""A cause is named only when the rows favour it. The tables imitate real ones that misled."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from gam_audit.checks.causes.place import Place
from gam_audit.checks.causes.probes import PROBES
from tests.evidence.examining import examined, found, summary, with_outcome

ROWS = 4000


@pytest.fixture
def rng():
    return np.random.default_rng(13)


@pytest.fixture
def z(rng):
    return rng.normal(size=ROWS)


@pytest.fixture
def kin(rng, z):
    """A column that is related to z."""
    return np.round(50 + 8 * z + 6 * rng.normal(size=ROWS), 1)


def innocent(frame, name):
    evidence = examined(frame)
    return not evidence.findings and any(f"in {name!r}" in note for note in evidence.notes)


def declaring(tmp_path, text):
    (tmp_path / "dictionary.csv").write_text(text)
    return {"dictionary": tmp_path / "dictionary.csv"}


def test_a_zero_whose_patients_are_like_anyone_is_a_tested_code(rng, z, kin):
    weight = np.where(rng.random(ROWS) < 0.1, 0, np.round(80 + 12 * z))
    (code,) = found(with_outcome(rng, 0.3 * z, weight=weight, waist=kin))
    assert (code.cause, code.cause_status) == ("missing-value code", "tested")
    assert "code for missing" in code.title
    assert code.facts[0].startswith("Evidence against a true value: by waist")


def test_a_zero_that_cannot_be_told_is_low_and_its_title_names_no_cause(rng, z):
    dose = np.where(rng.random(ROWS) < 0.4, 0, np.round(80 + 12 * z))
    (pile,) = found(with_outcome(rng, 0 * z, dose=dose))
    assert (pile.cause_status, pile.severity) == ("suggested", "low")
    assert pile.title == "dose: 0 lies apart from the other values"


def test_no_messages_without_a_plan_is_a_true_zero(rng, z):
    plan = rng.random(ROWS) < 0.3
    messages = np.where(plan, np.round(30 + 7 * z), 0)
    assert innocent(with_outcome(rng, 0 * z, plan=plan, messages=messages), "messages")


def test_no_payment_is_a_true_zero_where_related_columns_lead_to_it(rng, z, kin):
    paid = np.where(z < -0.7, 0, np.round(6 + 0.5 * z, 2))
    assert innocent(with_outcome(rng, 0 * z, paid=paid, income=kin), "paid")


def test_the_log_of_a_family_of_one_is_no_code(rng, z):
    assert not found(with_outcome(rng, 0 * z, family=np.log(1 + rng.poisson(2.5, ROWS))))


def test_half_a_pack_is_rounding(rng, z):
    smoked = np.ceil(rng.gamma(2, 6, ROWS))
    rounded = np.where(rng.random(ROWS) < 0.7, np.ceil(smoked / 10) * 10, smoked)
    assert innocent(with_outcome(rng, 0 * z, cigarettes=rounded), "cigarettes")


def test_the_top_of_a_coma_score_is_no_cap(rng, z):
    score = np.where(z > -0.3, 15, rng.integers(3, 15, ROWS))
    assert innocent(with_outcome(rng, 0 * z, coma=score), "coma")


def test_a_cap_that_does_not_move_the_outcome_is_low(rng, z, kin):
    (cap,) = found(with_outcome(rng, 0 * z, age=np.minimum(np.round(66 + 14 * z), 85), kin=kin))
    assert (cap.cause, cap.cause_status, cap.severity) == ("cap", "tested", "low")


def test_two_codes_far_past_the_range_are_both_codes(rng, z):
    coded = rng.choice([0, 888, 999], ROWS, p=[0.9, 0.04, 0.06])
    codes = found(with_outcome(rng, 0 * z, lab=np.where(coded, coded, np.round(60 + 9 * z))))
    assert {(f.at, f.cause) for f in codes} == {(at, "missing-value code") for at in (888, 999)}


def test_one_code_in_a_panel_is_one_finding(rng, z):
    gone = rng.random(ROWS) < 0.2
    labs = {name: np.where(gone, -9, np.round(rng.normal(50, 8, ROWS), 1)) for name in "abc"}
    (panel,) = found(with_outcome(rng, 0 * z, **labs))
    assert (panel.features, panel.panel) == (("a", "b", "c"), ("b", "c"))


def test_scattered_wild_values_are_outliers(rng, z):
    rate = np.append([8800, 12010, 77078, 95095, 130120, 9e6], np.round(88 + 16 * z[6:]))
    (outlier,) = found(with_outcome(rng, 0 * z, rate=rate))
    assert outlier.kind == "outlier"
    assert (outlier.regions[0].holds(pd.Series(rate)) == (rate > 500)).all()


def test_the_wild_values_of_a_few_patients_are_a_note_without_a_number(rng, z):
    rate = np.append([880, 1210], np.round(88 + 16 * z[2:]))
    evidence = examined(with_outcome(rng, 0 * z, rate=rate))
    assert not evidence.findings
    assert evidence.notes == (
        "'rate' has a few values far above all the others. Sort it to find them.",
    )


def test_a_lethal_method_is_no_leak(rng):
    risks = {"hanging": 0.98, "drowning": 0.97, "jumping": 0.9, "poison": 0.25, "other": 0.2}
    method = rng.choice(list(risks), ROWS, p=[0.2, 0.02, 0.02, 0.6, 0.16])
    died = rng.random(ROWS) < pd.Series(method).map(risks)
    evidence = examined(pd.DataFrame({"method": method, "y": died.astype(int)}))
    assert not evidence.findings
    assert "looks honest" in evidence.notes[0]


def test_the_low_end_of_a_smooth_age_curve_is_no_leak(rng):
    age = rng.integers(0, 95, ROWS)
    assert not found(with_outcome(rng, 0.09 * (age - 50), age=age, other=rng.normal(size=ROWS)))


def test_the_breast_cancer_table_has_no_leak():
    from sklearn.datasets import load_breast_cancer

    findings = found(load_breast_cancer(as_frame=True).frame, "target")
    assert not [f.title for f in findings if f.kind == "leakage"]


def test_histories_that_are_not_known_together_are_one_leak(rng, z):
    unasked = rng.random(ROWS) < 0.15
    histories = {
        name: np.where(unasked | (rng.random(ROWS) < more), "nk", rng.choice(["y", "n"], ROWS))
        for name, more in {"a": 0, "b": 0.005, "c": 0.01, "d": 0.04}.items()
    }
    (leak,) = found(with_outcome(rng, 0.3 * z + 5 * unasked, age=z, **histories))
    assert (leak.kind, sorted(leak.features), leak.cause_status) == ("leakage", [*"abcd"], "tested")


def test_a_small_level_without_one_event_is_found(rng):
    went = rng.choice(["home", "ward", "care", "died"], 15_000, p=[0.6, 0.2, 0.18, 0.02])
    back = (rng.random(len(went)) < 0.11) & (went != "died")
    (leak,) = found(pd.DataFrame({"went": went, "y": back.astype(int)}))
    assert (leak.kind, leak.at) == ("leakage", "died")


def test_a_leak_can_have_a_second_fault(rng, z):
    frame = with_outcome(rng, z, lab=z)
    after = np.round(5 + 3 * frame["y"] + 0.3 * rng.normal(size=ROWS), 1)
    frame["after"] = after.mask(rng.random(ROWS) < 0.03, 999)
    assert summary(found(frame)) == [("leakage", "after"), ("spike", "after")]


def test_a_time_of_follow_up_is_known_by_its_shape(rng, z):
    event, censored = rng.exponential(2000 * np.exp(-0.5 * z)), rng.uniform(500, 3000, ROWS)
    days = np.ceil(np.minimum(event, censored))
    (leak,) = found(pd.DataFrame({"lab": z, "days": days, "y": (event < censored).astype(int)}))
    assert (leak.kind, leak.features) == ("leakage", ("days",))
    assert "--followup" in " ".join(leak.facts)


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


def test_the_dictionary_s_range_finds_and_excuses(rng, z, kin, tmp_path):
    rate = np.round(88 + 16 * z)
    rate[:6] = [151, 155, 160, 163, 170, 171]
    frame = with_outcome(rng, 0 * z, rate=rate, mark=np.minimum(np.round(kin), 60))
    (outlier,) = found(frame, **declaring(tmp_path, "column,min,max\nrate,0,150\nmark,0,60"))
    assert (outlier.kind, outlier.cause_status) == ("outlier", "tested")
    assert outlier.patients == (rate > 150).sum()


def test_the_dictionary_s_moment_finds_and_excuses(rng, z, kin, tmp_path):
    frame = with_outcome(rng, z, late=kin)
    frame["test"] = np.round(frame["y"] + 0.15 * rng.normal(size=ROWS), 2)
    (leak,) = found(frame, **declaring(tmp_path, "column,known\nlate,after\ntest,before"))
    assert (leak.kind, leak.features, leak.cause_status) == ("leakage", ("late",), "tested")


def test_a_larger_table_could_show_a_smaller_step(rng, z):
    frame = with_outcome(rng, 0.3 * z, lab=z)
    assert examined(frame[:1000]).step == pytest.approx(2 * examined(frame).step, rel=0.25)


def test_probes_are_called_by_name_on_a_finding(rng, z):
    site = rng.choice(list("ABC"), ROWS)
    gone = (site == "A") & (rng.random(ROWS) < expit(2 * z))
    frame = with_outcome(rng, 1.5 * z, lab=np.where(gone, -9, rng.normal(50, 8, ROWS)))
    evidence = examined(frame.assign(site=site, ill=z))
    (code,) = evidence.findings
    place = Place.of(evidence.fits[0].table, code)
    assert PROBES["site"](place, "site").holds
    assert PROBES["confounding"](place, "ill").holds
    assert PROBES["confounding"](place, "site").holds is False
    answers = [probe(place, other) for probe in PROBES.values() for other in (None, "ill", "none")]
    assert all(answer.sentence.endswith(".") for answer in answers if answer)
