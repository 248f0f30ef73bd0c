"""Whole audits of a time to an event, and of a weighted sample."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit

from gam_audit import pipeline
from gam_audit.batch.diff.compare import compare
from gam_audit.cli.main import main
from gam_audit.components.record import Record
from gam_audit.disclosure.rules import WITHHELD, Disclosure
from gam_audit.errors import InputError
from gam_audit.settings import Settings

TIMED = {"target": "died", "followup": "days", "horizon": 500}


def audit(frame, model=None, **options):
    return pipeline.examine(Settings.of(options), frame, model)


def kinds(record):
    return {(f.kind, *f.features) for f in record.findings if f.status == "supported"}


def cohort(rows=4000, step=0.0, fade=1.0):
    """Recent patients are followed for months, and early ones for years."""
    rng = np.random.default_rng(0)
    age, year = rng.normal(60, 10, rows).round(), rng.integers(2015, 2025, rows)
    smoker, stage = rng.integers(0, 2, rows), rng.choice(list("abc"), rows)
    rate = np.exp(0.05 * (age - 60) + 0.7 * (stage == "c") + step * (age >= 65)) / 2500
    clock, turn = rng.exponential(1 / rate), 400
    faster = np.where(clock < fade * turn, clock / fade, clock - (fade - 1) * turn)
    event, lost = np.where(smoker, faster, clock), (2025 - year - rng.random(rows)) * 365
    frame = pd.DataFrame({"age": age, "year": year, "smoker": smoker, "stage": stage})
    frame = frame.assign(days=np.ceil(np.minimum(event, lost)), died=(event <= lost) * 1)
    return frame, 1 - np.exp(-500 * rate)


def test_shorter_follow_up_for_recent_patients_is_no_finding():
    frame, risk = cohort()
    record = audit(frame, **TIMED)
    assert not kinds(record)
    assert record.cohort.mean == pytest.approx(risk.mean(), abs=0.015)
    stage = next(c for c in record.components if c.features == ("stage",))
    assert stage.value[2] - stage.value[0] == pytest.approx(0.7, abs=0.12)
    for group in record.models[0].calibration:
        assert group.observed == pytest.approx(group.predicted, abs=0.15)


def test_a_step_and_an_effect_that_fades_are_found_as_hazard_ratios():
    record = audit(cohort(step=-0.9, fade=3)[0], **TIMED)
    assert kinds(record) == {("jump", "age"), ("interaction", "smoker", "days")}
    assert all("hazard ratio" in finding.statement for finding in record.findings)
    assert any("fades over time" in finding.title for finding in record.findings)


def test_a_copy_of_the_time_gives_the_outcome_away():
    frame, _ = cohort(1500)
    record = audit(frame.assign(stay=(frame["days"] / 7).round()), **TIMED)
    assert ("leakage", "stay") in kinds(record)


def test_a_level_that_only_the_dead_have_gives_the_outcome_away():
    frame, _ = cohort(1500)
    ward = np.where((frame["died"] == 1) & (frame.index % 3 == 0), "palliative", "general")
    assert ("leakage", "ward") in kinds(audit(frame.assign(ward=ward), **TIMED))


def test_a_time_left_among_the_features_is_named_even_in_matched_sets():
    frame, _ = cohort()
    record = audit(frame.assign(matched=frame.index // 5), target="died", group="matched")
    (finding,) = (f for f in record.findings if f.features == ("days",))
    assert finding.kind == "leakage" and "--followup" in " ".join(finding.facts)


def test_a_contextual_model_gives_slopes_of_the_log_hazard():
    record = audit(cohort()[0], **TIMED, models="contextual", context="smoker", encoder="linear")
    slope = next(c for c in record.components if c.features == ("age", "smoker"))
    assert slope.quantity.scale == "log-hazard"
    assert slope.value[:2] / slope.quantity.step.size == pytest.approx(0.05, abs=0.008)
    metrics = record.models[0].metrics
    assert metrics["predicted"] == pytest.approx(metrics["observed"], abs=0.03)


def test_a_score_is_tested_as_the_risk_by_the_horizon():
    frame, risk = cohort()
    assert not kinds(audit(frame.assign(risk=risk), **TIMED, score="risk"))
    doubled = frame.assign(risk=1 - (1 - risk) ** 2)
    assert {kind for kind, *_ in kinds(audit(doubled, **TIMED, score="risk"))} == {"calibration"}
    # With no horizon, nobody has said what it is the risk of.
    untimed = TIMED | {"horizon": None, "score": "risk"}
    with pytest.raises(InputError, match="give that time as --horizon"):
        audit(doubled, **untimed)
    assert not kinds(audit(doubled, **untimed, score_scale="points"))


def test_alerts_and_groups_are_judged_by_the_horizon_however_long_each_was_followed():
    frame, risk = cohort()
    frame = frame.assign(risk=risk, era=np.where(frame["year"] < 2021, "early", "late"))
    record = audit(frame, **TIMED, score="risk", threshold=0.25, across="era")
    assert not kinds(record)
    for served in (one for each in record.models[0].comparisons for one in each.groups):
        assert served.observed == pytest.approx(risk.mean(), abs=0.025)
        assert served.alerts.ppv == pytest.approx(risk[risk >= 0.25].mean(), abs=0.05)


def test_a_cox_model_comes_with_its_own_curves_and_baseline():
    frame, risk = cohort()
    cox = smf.phreg("days ~ age + C(stage)", frame, status=frame["died"], ties="efron").fit()
    record = audit(frame, cox, **TIMED)
    stage = next(c for c in record.components if c.features == ("stage",))
    value = dict(zip(stage.axes[0].levels, stage.value, strict=False))
    assert value["c"] - value["a"] == pytest.approx(cox.params[1], abs=1e-3)
    assert record.models[0].metrics["predicted"] == pytest.approx(risk.mean(), abs=0.015)
    assert not kinds(record)
    assert ("misfit", "age") in kinds(audit(frame.assign(age=120 - frame["age"]), cox, **TIMED))
    assert audit(None, cox).components[0].quantity.scale == "log-hazard"
    with pytest.raises(InputError, match="--followup"):
        audit(frame, cox, target="died")
    with pytest.raises(InputError, match="in its own unit"):
        audit(frame.assign(days=frame["days"] * 24), cox, **TIMED | {"horizon": 12_000})
    curved = smf.phreg("days ~ np.log(age)", frame, status=frame["died"]).fit()
    with pytest.raises(InputError, match="--score"):
        audit(frame, curved, **TIMED)


def test_a_model_of_hazards_is_repaired_audited_again_and_compared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame, _ = cohort(step=-0.9)
    frame.to_csv("t.csv", index=False)
    options = ["t.csv", "--target", "died", "--followup", "days", "--horizon", "500"]
    assert main(["run", *options, "--out", "a"]) == 0
    assert "azard ratio" in (page := (tmp_path / "a/report.html").read_text("utf-8"))
    assert "odds" not in page.lower()
    assert main(["repair", "a", "--findings", "1"]) == 0
    assert main(["repair", "a", "--apply", "--out", "r"]) == 0
    hazard = pickle.loads((tmp_path / "r/model.pkl").read_bytes()).predict(frame.iloc[:, :4])
    mean = Record.load(tmp_path / "a").cohort.mean
    assert (1 - np.exp(-hazard)).mean() == pytest.approx(mean, abs=0.02)
    assert main(["run", *options, "--model", "r/model.pkl", "--out", "b"]) == 0
    assert main(["diff", "a", "b", "--out", "d"]) == 0
    later = audit(frame, tmp_path / "r/model.pkl", **TIMED | {"horizon": 1500})
    shift, *_ = compare(Record.load(tmp_path / "b"), later).shifts
    assert (
        "by follow-up time 500 and the other by follow-up time 1500" in shift.title
        and not shift.worse
    )


@pytest.fixture(scope="module")
def survey():
    """The old who are ill are drawn five times as often, which bends the curve of the sample."""
    rng = np.random.default_rng(0)
    age = rng.normal(60, 10, 30_000).round()
    ill = rng.random(len(age)) < expit(0.05 * (age - 60) - 2)
    weight = np.where(ill & (age >= 65), 1, 5)
    frame = pd.DataFrame({"age": age, "bmi": rng.normal(27, 4, len(age)), "ill": ill, "w": weight})
    return frame[rng.random(len(age)) < 1 / weight]


def test_weights_undo_the_sampling_and_counts_stay_people(survey):
    assert ("jump", "age") in kinds(audit(survey, target="ill", exclude="w"))
    record = audit(survey, target="ill", weights="w", context="bmi")
    mean = np.average(survey["ill"], weights=survey["w"])
    assert not kinds(record)
    assert record.cohort.mean == pytest.approx(mean, rel=1e-3)
    for model in record.models:
        assert model.metrics["predicted"] == pytest.approx(mean, abs=0.01)
    age = next(c for c in record.components if c.features == ("age",))
    assert np.nansum(age.count) == pytest.approx(len(survey), rel=0.02)
    assert np.nanmax(age.strata.crude) < 0.35


def test_the_people_in_a_surveys_clusters_are_each_counted(survey):
    survey = survey.assign(district=np.arange(len(survey)) % 40, w=1.0)
    record = audit(survey, target="ill", weights="w", group="district")
    assert record.cohort.patients is None and record.findings[0].patients > 1000
    assert any("40 clusters" in note for note in record.cohort.notes)


def test_a_share_that_is_mostly_one_persons_is_withheld():
    event, among = np.arange(40) % 2 == 0, np.arange(40) < 20
    assert Disclosure(5, weights=np.append(100.0, np.ones(39))).share(event, among) == WITHHELD
    assert Disclosure(5, weights=np.where(event, 3.0, 1)).share(event, among) == "about 75%"


@pytest.mark.parametrize("option", [{"followup": "days"}, {"weights": "days"}])
@pytest.mark.parametrize(
    "family",
    [{"models": "network"}, {"models": "markov"}, {"context": "age", "encoder": "tree"}],
)
def test_a_family_that_cannot_honour_them_stops(option, family):
    with pytest.raises(InputError, match=f"cannot honour --{next(iter(option))}"):
        audit(cohort(200)[0], target="died", **option, **family)


def test_time_where_nothing_uses_it_points_to_followup():
    with pytest.raises(InputError, match="--followup days"):
        audit(cohort(200)[0], target="died", time="days")
