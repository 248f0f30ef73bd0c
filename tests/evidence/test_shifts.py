import numpy as np
import pandas as pd
import pytest
from interpret.glassbox import ExplainableBoostingClassifier
from scipy.special import expit

from gam_audit import Audit, audit
from gam_audit.data import demo
from gam_audit.report import summary
from tests.evidence.hospital import ROWS, alarms, audited, fitted, patients, score


@pytest.fixture(scope="module")
def x():
    return patients()


def test_a_change_of_unit_is_named_and_accounts_for_all_that_follows(x):
    seen = x.assign(creatinine=x.creatinine * np.where(x.site == "C", 88.4, 1))
    record, _ = audited(x, seen=seen)
    [found] = record.findings
    assert (found.kind, found.title) == (
        "shift",
        "creatinine: its values seem to be multiplied by 88.4 where site is C",
    )
    assert (found.features, found.at, found.severity) == (("creatinine", "site"), "C", "high")
    assert "does not fit" in repr(Audit(record))


@pytest.mark.parametrize(("one", "other"), [("age", "pulse"), ("creatinine", "sodium")])
def test_two_inputs_that_changed_places_are_named_as_such(x, one, other):
    swapped = {a: x[a].mask(x.site == "C", x[b]) for a, b in ((one, other), (other, one))}
    found = alarms(audited(x, seen=x.assign(**swapped))[0])
    assert found[0].severity == "high"
    assert all("swapped with those of" in f.title and "site is C" in f.title for f in found)
    assert f"{one}: its values seem to be swapped with those of {other}" in str(found)


def test_blanks_that_became_zero_are_named_with_their_month(x):
    seen = x.assign(albumin=x.albumin.mask(x.albumin.isna() & (x.admitted >= "2024-03"), 0))
    [found] = alarms(audited(x, seen=seen)[0])
    assert found.title == "albumin: blanks seem to have become 0 where admitted is from 2024-03 on"


@pytest.mark.parametrize(
    ("name", "change", "told"),
    [
        ("pulse", lambda v: v * 2.2046, "its values seem to be multiplied by 2.205"),
        ("pulse", lambda v: v * 1.8 + 32, "its values seem to be in °F, not °C"),
        ("age", lambda v: 0 * v + 60, "always 60"),
        ("albumin", lambda v: v * np.nan, "always missing"),
    ],
)
def test_the_site_that_changed_is_the_one_named(x, name, change, told):
    seen = x.assign(**{name: x[name].mask(x.site == "C", change(x[name]))})
    [found] = alarms(audited(x, seen=seen, across="site")[0])
    assert found.title == f"{name}: {told} where site is C"


def test_a_value_that_a_group_truly_always_has_is_no_fault_of_recording(x):
    x = x.assign(age=np.where(x.age < 70, 50, 85))
    seen = x.assign(age=x.age.mask(x.site == "C", 85))
    for truth, severity in ((seen, "low"), (x, "high")):
        [found] = alarms(audited(truth, seen=seen, across="site")[0])
        assert (found.title, found.severity) == ("age: always “85” where site is C", severity)


def test_a_shift_with_no_name_is_grave_if_the_outcomes_have_not_moved_with_it(x):
    seen = x.assign(age=x.age + 20 * (x.site == "C"))
    [found] = alarms(audited(x, seen=seen, across="site")[0])
    assert (found.features, found.severity) == (("age", "site"), "high")


def test_codes_that_moved_up_by_one_are_laid_at_their_own_site(x):
    x = x.assign(creatinine=1 + (x.creatinine > 1.8) * 1.0)
    seen = x.assign(creatinine=x.creatinine + (x.site == "C"))
    [found] = alarms(audited(x, seen=seen, across="site")[0])
    assert found.title == "creatinine: the value 3 is new where site is C"


def test_real_groups_of_patients_show_no_change_of_recording():
    frame = pd.read_csv(demo.DATA)
    frame = frame[["hospdead", "age", "race", "dzgroup", "ca", "bili", "adlp", "adls", "edu"]]
    numbers = frame[["adlp", "adls", "edu"]].fillna(8).sum(axis=1) / 8 + frame.age / 60
    risk = expit(numbers + np.log(frame.bili.fillna(1)) / 4 + (frame.ca == "metastatic") / 2 - 4.7)
    died = (np.random.default_rng(0).random(len(frame)) < risk) * 1
    rows = frame.assign(risk=risk, hospdead=died)
    found = audit(rows, "hospdead", score="risk", across="race,age,dzgroup").record.findings
    assert [f.title for f in found if f.kind == "shift" and f.cause_status == "tested"] == []


def test_a_value_that_defines_a_kind_of_patient_is_no_fill_even_with_no_outcome(x):
    def shift(x):
        x = x.assign(age=np.where((x.age < 70) & (x.site != "C"), 50, 85))
        found = audit(x.assign(risk=expit(score(x))), score="risk", across="site").record.findings
        return next(f for f in found if f.features == ("age", "site"))

    sicker = x.site == "C"
    assert shift(x).cause == "imputation"
    other = x.assign(pulse=x.pulse + 20 * sicker, albumin=x.albumin - 0.5 * sicker)
    assert (shift(other).cause, shift(other).severity) == ("selection", "low")


def test_a_shift_that_moves_no_prediction_is_no_finding(x):
    seen = x.assign(sodium=x.sodium * np.where(x.site == "C", 10, 1))
    assert not alarms(audited(x, seen=seen)[0])


def test_other_patients_at_one_site_are_a_shift_of_low_severity(x):
    [found] = alarms(audited(x.assign(age=x.age + 15 * (x.site == "A")))[0])
    assert (found.features, found.severity) == (("age", "site"), "low")


def test_an_input_is_held_against_the_training_counts_in_a_models_file(x):
    frame = audited(x, across=())[1][["age", "creatinine", "died"]]
    model = ExplainableBoostingClassifier(
        outer_bags=1, interactions=0, max_rounds=200, learning_rate=0.1, n_jobs=1
    )
    model.fit(frame[:3000].drop(columns="died"), frame.died[:3000])
    later = frame[3000:]
    assert "shift" not in set(audit(later, "died", model=model).findings.kind)
    [found] = alarms(
        audit(later.assign(creatinine=later.creatinine * 88.4), "died", model=model).record
    )
    assert found.title.endswith("multiplied by 88.4 compared with the model's training data")


@pytest.mark.parametrize("kept", [0.0, 0.15])
def test_a_site_that_lost_its_outcomes_is_no_leak_and_no_sound_fit(x, kept):
    rng = np.random.default_rng(1)
    died = (rng.random(ROWS) < expit(score(x))) & ((x.site != "C") | (rng.random(ROWS) < kept))
    [found] = fitted(x, died)
    assert (found.form, found.at, found.severity) == ("shifted outcome", "C", "high")


def test_sites_whose_outcomes_differ_as_hospitals_do_are_not_shifted(x):
    error = x.site.map({"A": -0.35, "B": 0.0, "C": 0.1, "D": 0.35})
    assert not fitted(x, np.random.default_rng(1).random(ROWS) < expit(score(x) + error))


def test_an_input_that_one_site_never_sends_is_found_though_the_model_knows_the_site(x):
    died = np.random.default_rng(1).random(ROWS) < expit(score(x))
    found = fitted(x.assign(pulse=x.pulse.mask(x.site == "C")), died)
    assert [f.title for f in found] == ["pulse: always missing where site is C"]


def test_a_childrens_hospital_has_no_other_unit(x):
    child, years = x.site == "C", np.random.default_rng(2).integers(1, 18, ROWS)
    x = x.assign(
        age=x.age.mask(child, years),
        creatinine=x.creatinine.mask(child, (x.creatinine / 3.4).round(2)),
    )
    assert [f.title for f in alarms(audited(x, across="site")[0]) if f.account.tested] == []


def test_outcomes_that_are_not_yet_in_for_the_last_month_are_found_and_shown(x):
    frame = audited(x, across=())[1]
    frame.loc[frame.admitted >= "2024-12", "died"] = 0
    record = audit(frame, "died", score="risk", across="admitted").record
    [found] = record.findings
    assert (found.form, found.at, found.severity) == ("shifted outcome", "2024-12", "high")
    assert "Nearly all had one outcome" in summary.render(record)


def test_a_change_at_one_site_from_one_month_on_is_placed_in_both(x):
    changed = (x.site == "C") & (x.admitted >= "2024-09")
    seen = x.assign(creatinine=x.creatinine * np.where(changed, 88.4, 1))
    frame = audited(x, seen=seen, across=())[1]
    found = audit(frame, "died", score="risk", across="site,admitted")
    assert [f.title for f in found.record.findings] == [
        "creatinine: its values seem to be multiplied by 88.4 where site is C and admitted is "
        "from 2024-09 on"
    ]
    assert found.rows(1).index.equals(frame.index[changed])


def test_a_renal_unit_has_no_other_unit(x):
    renal = (x.creatinine > 2) & (x.index % 3 > 0)
    x = x.assign(site=x.site.mask(renal, "Renal"))
    assert [f.title for f in alarms(audited(x, across="site")[0]) if f.account.tested] == []


def test_a_factor_that_is_no_unit_is_named_only_if_the_outcomes_have_not_moved_with_it(x):
    seen = x.assign(pulse=x.pulse * np.where(x.site == "C", 1.4, 1))
    [found] = alarms(audited(x, seen=seen, across="site")[0])
    assert found.title == "pulse: its values seem to be multiplied by about 1.4 where site is C"
    assert not any(f.account.tested for f in alarms(audited(seen, across="site")[0]))


def test_a_clinic_for_one_sex_is_not_called_a_default(x):
    x = x.assign(site=x.site.mask((x.site == "C") & (x.sex == "male"), "A"))
    risk = expit(score(x) + 0.2 * (x.sex == "male"))
    frame = x.assign(risk=risk, died=(np.random.default_rng(1).random(ROWS) < risk) * 1)
    [found] = alarms(audit(frame, "died", score="risk", across="site").record)
    assert (found.title, found.severity) == ("sex: always “female” where site is C", "low")


@pytest.mark.parametrize("factor", [88.4, 1 / 88.4])
def test_the_size_of_a_shift_is_the_way_that_the_predictions_moved(x, factor):
    seen = x.assign(creatinine=x.creatinine * np.where(x.site == "C", factor, 1))
    found = audited(x, seen=seen, across="site")[0].findings[0]
    moved = (score(seen) - score(x))[x.site == "C"].mean()
    assert found.kind == "shift" and found.size.value == pytest.approx(moved, rel=0.25)


def test_lost_outcomes_are_no_evidence_for_a_change_at_one_site(x):
    seen = x.assign(pulse=x.pulse.mask((x.site == "C") & (x.admitted >= "2024-07"), 0))
    frame = audited(x, seen=seen, across=())[1]
    frame.loc[frame.admitted >= "2024-12", "died"] = 0
    found = audit(frame, "died", score="risk", across="site,admitted").findings
    [changed] = found[found.title.str.startswith("pulse: always 0")].itertuples()
    assert "site: “C”" in changed.region and "from 2024-12 on" not in changed.facts


def test_a_model_does_not_fit_where_a_code_throws_its_predictions_out(x):
    seen = x.assign(pulse=x.pulse.mask(x.index % 3 == 0, 0))
    record = audited(x, seen=seen, across=())[0]
    assert (record.findings[0].kind, record.findings[0].errs) == ("spike", True)
    assert "It does not fit these patients. pulse: 0" in summary.render(record)
