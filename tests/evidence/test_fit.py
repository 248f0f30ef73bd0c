"""A broken model fails with one finding that names its fault, and a sound one passes."""

import copy
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from interpret.glassbox import ExplainableBoostingClassifier
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression

from gam_audit import audit
from gam_audit.batch.diff.compare import compare
from gam_audit.cli.main import main
from gam_audit.components.finding import at_least
from gam_audit.models import holdout

ROWS = 5000
FEATURES = ["age", "pulse", "urea", "treated"]
AGE, PULSE, UREA, TREATED, PAIR = range(5)


def patients(seed):
    rng = np.random.default_rng(seed)
    z = rng.normal(size=(3, ROWS))
    frame = pd.DataFrame(
        {
            "age": np.round(64 + 15 * z[0]),
            "pulse": np.round(88 + 16 * z[1]),
            "urea": np.round(30 + 8 * (0.6 * z[0] + 0.8 * z[2])),
            "treated": rng.integers(0, 2, ROWS),
        }
    )
    score = 0.6 * z[0] + 0.5 * z[1] + 0.05 * (frame.urea - 30) + 0.3 * frame.treated - 1.6
    return frame.assign(died=(rng.random(ROWS) < expit(score)).astype(int))


@pytest.fixture(scope="module")
def cohort():
    return patients(0)


@pytest.fixture(scope="module")
def fitted():
    """Both kinds of model, from other patients than those of the audit."""
    rows = patients(1)
    quick = {"outer_bags": 4, "learning_rate": 0.05, "smoothing_rounds": 100, "max_rounds": 300}
    ebm = ExplainableBoostingClassifier(
        interactions=[(AGE, TREATED)], max_bins=32, max_interaction_bins=16, n_jobs=1, **quick
    )
    with warnings.catch_warnings(action="ignore"):
        ebm.fit(rows[FEATURES], rows.died)
    return ebm, LogisticRegression(max_iter=1000).fit(rows[FEATURES], rows.died)


@pytest.fixture
def ebm(fitted):
    return copy.deepcopy(fitted[0])


@pytest.fixture
def logistic(fitted):
    return copy.deepcopy(fitted[1])


@pytest.fixture
def rising(tmp_path):
    (tmp_path / "dictionary.csv").write_text("column,expected\nage,up\n")
    return tmp_path / "dictionary.csv"


def above(ebm, feature, value, pair=False):
    """The slots of the bins from this value up."""
    return slice(np.searchsorted(ebm.bins_[feature][-pair], value) + 2, -1)


def only(rows, model, **options):
    """The one finding of an audit, which must be grave enough to fail any gate."""
    result = audit(rows, "died" if rows is not None else None, model=model, **options)
    (finding,) = result.record.findings
    assert finding.severity == "high"
    assert rows is None or "does not fit these patients" in repr(result)
    return finding


@pytest.mark.parametrize("seed", [0, 1], ids=["other rows", "its own rows"])
@pytest.mark.parametrize("kind", [0, 1], ids=["ebm", "logistic"])
def test_a_sound_model_passes_and_the_first_lines_say_so(fitted, kind, seed):
    result = audit(patients(seed), "died", model=fitted[kind])
    assert not result.record.findings
    assert "It fits these patients" in repr(result)
    low, high = result.record.models[0].intervals["auroc"]
    assert low < result.record.models[0].metrics["auroc"] < high < low + 0.04


def test_a_negated_coefficient_is_one_finding_though_it_also_moves_the_level(cohort, logistic):
    logistic.coef_[0, AGE] *= -1
    finding = only(cohort, logistic)
    assert (finding.kind, finding.features, finding.seen_in) == ("misfit", ("age",), ("model",))
    assert finding.title == "age: the model has its effect the wrong way round"


def test_rows_only_strengthen_a_paradox_of_the_model(cohort, logistic, rising):
    logistic.coef_[0, AGE] *= -1
    finding = only(cohort, logistic, dictionary=rising)
    assert (finding.kind, finding.status, finding.seen_in) == ("paradox", "supported", ("model",))


def test_a_model_with_every_curve_negated_ranks_backwards(cohort, ebm, rising):
    ebm.term_scores_ = [-scores for scores in ebm.term_scores_]
    finding = only(cohort, ebm, dictionary=rising)
    assert finding.kind == "calibration" and "wrong way round" in finding.title


def test_a_model_with_every_curve_zeroed_tells_nobody_apart(cohort, ebm):
    ebm.term_scores_ = [0 * scores for scores in ebm.term_scores_]
    finding = only(cohort, ebm)
    assert finding.kind == "calibration" and "no better than chance" in finding.title


def test_a_wrong_intercept_is_one_finding_with_both_rates(cohort, logistic):
    logistic.intercept_ += 1.3
    finding, predicted = only(cohort, logistic), logistic.predict_proba(cohort[FEATURES])[:, 1]
    assert (finding.kind, finding.features) == ("calibration", ())
    assert (
        f"predicts {predicted.mean():.0%}, against a true {cohort.died.mean():.0%}" in finding.title
    )
    assert finding.size.lower < -1.3 < finding.size.upper


@pytest.mark.parametrize(("by", "word"), [(2, "exaggerates"), (0.5, "understates")])
def test_a_wrong_slope_is_blamed_on_no_feature(cohort, ebm, by, word):
    ebm.term_scores_ = [by * scores for scores in ebm.term_scores_]
    finding = only(cohort, ebm)
    assert finding.kind == "calibration" and word in finding.title


def test_our_own_fit_is_not_called_timid_for_the_luck_of_its_held_out_rows(monkeypatch):
    def folds(x):
        return np.round(1000 * np.asarray(x)).astype(int) % holdout.FOLDS

    monkeypatch.setattr(holdout, "folds", lambda table, seed: folds(table.features.x))
    rng = np.random.default_rng(0)
    x = rng.normal(size=10_000)
    died = rng.random(len(x)) < expit(np.where(folds(x) == 0, 0.9, 0.5) * x)
    found = audit(pd.DataFrame({"x": x, "died": died}), target="died").findings
    assert "calibration" not in set(found.kind)


def test_a_wrong_slope_is_grave_even_where_the_mean_is_right(cohort, logistic):
    logistic.coef_ *= 2
    score = cohort[FEATURES] @ logistic.coef_[0]
    logistic.intercept_[0] = brentq(lambda a: expit(a + score).mean() - cohort.died.mean(), -50, 0)
    assert "exaggerates" in only(cohort, logistic).title


def test_a_pair_that_the_rows_lack_is_blamed_and_not_the_slope(cohort, ebm):
    slope = np.linspace(-0.6, 0.6, len(ebm.term_scores_[PAIR]) - 2)
    ebm.term_scores_[PAIR][1:-1, 1:3] += np.outer(slope, [2, -2])
    finding = only(cohort, ebm)
    assert (finding.kind, finding.features) == ("misfit", ("age", "treated"))


@pytest.mark.parametrize(
    ("by", "words", "seen_in"), [(0, "almost no effect", "rows"), (2.2, "matters less", "model")]
)
def test_a_dropped_or_doubled_curve_is_blamed_and_not_its_neighbour(
    cohort, ebm, by, words, seen_in
):
    ebm.term_scores_[UREA] *= by
    finding = only(cohort, ebm)
    assert (finding.features, finding.seen_in) == (("urea",), (seen_in,))
    assert words in finding.title
    assert finding.patients == finding.regions[0].holds(cohort.urea).sum()


@pytest.mark.parametrize("feature", ["treated", "urea"])
def test_a_wrong_intercept_beside_a_broken_feature_is_a_second_finding(cohort, ebm, feature):
    ebm.term_scores_[TREATED][2] += 0.8 * (feature == "treated")
    ebm.term_scores_[UREA] *= -1 if feature == "urea" else 1
    ebm.intercept_ += 1.5
    found = audit(cohort, "died", model=ebm).record.findings
    assert [(f.kind, f.features) for f in found] == [("calibration", ()), ("misfit", (feature,))]


@pytest.mark.parametrize("size", [2, -2])
def test_a_cliff_that_the_rows_lack_is_a_jump_in_the_model_alone(cohort, ebm, size):
    ebm.term_scores_[PULSE][above(ebm, PULSE, 100)] += size
    finding = only(cohort, ebm)
    assert (finding.kind, finding.status, finding.seen_in) == ("jump", "supported", ("model",))
    assert finding.at == pytest.approx(100, abs=3)
    assert finding.size.value == pytest.approx(size, abs=0.2)


@pytest.mark.parametrize("with_rows", [True, False])
def test_a_step_that_sits_in_a_pair_is_the_same_step(cohort, ebm, with_rows):
    ebm.term_scores_[PAIR][above(ebm, AGE, 70, pair=True)] += 1.5
    finding = only(cohort if with_rows else None, ebm)
    assert (finding.kind, finding.features) == ("jump", ("age",))
    assert finding.at == pytest.approx(70, abs=4)


def test_a_step_that_a_pair_cancels_is_no_step(ebm):
    cut = ebm.bins_[AGE][-1][9]
    ebm.bins_[AGE][0][np.abs(ebm.bins_[AGE][0] - cut).argmin()] = cut
    ebm.term_scores_[AGE][above(ebm, AGE, cut)] += 1.5
    assert [f.kind for f in audit(model=ebm).record.findings] == ["jump"]
    ebm.term_scores_[PAIR][above(ebm, AGE, cut, pair=True)] -= 1.5
    assert not audit(model=ebm).record.findings


@pytest.mark.parametrize("with_rows", [True, False])
def test_a_pair_that_turns_a_declared_direction_for_one_group_is_a_paradox(
    cohort, ebm, rising, with_rows
):
    slope = np.linspace(-0.9, 0.9, len(ebm.term_scores_[PAIR]) - 2)
    ebm.term_scores_[PAIR][1:-1, 1:3] += np.outer(slope, [2, -2])
    rows, target = (cohort, "died") if with_rows else (None, None)
    (finding,) = audit(rows, target, model=ebm, dictionary=rising).record.findings
    assert (finding.kind, finding.features) == ("paradox", ("age", "treated"))
    assert finding.severity == "high" and finding.seen_in == ("model",)


def test_a_step_that_the_model_lacks_is_a_misfit_in_the_rows(cohort, logistic):
    risk = expit(logistic.decision_function(cohort[FEATURES]) + 1.5 * (cohort.pulse >= 100))
    rows = cohort.assign(died=(np.random.default_rng(2).random(ROWS) < risk).astype(int))
    finding = only(rows, logistic)
    assert (finding.kind, finding.seen_in) == ("misfit", ("rows",))
    assert finding.title == "pulse: risk steps up at 100, and the model misses it"


def test_a_column_that_the_model_leaves_out_is_never_high_and_a_leak_is_not_missed(cohort):
    model = LogisticRegression(max_iter=1000).fit(cohort[["age", "urea", "treated"]], cohort.died)
    rows = cohort.assign(discharged=np.where(cohort.died, "dead", "home"))
    record = audit(rows, "died", model=model).record
    finding, leak = record.findings
    assert (leak.kind, leak.features, leak.severity) == ("leakage", ("discharged",), "low")
    assert (finding.features, finding.severity) == (("pulse",), "medium")
    assert record.component(finding.component).quantity.kind == "fit"


def test_a_model_of_an_amount_is_judged_in_its_own_unit(cohort):
    noise = np.random.default_rng(3).normal(size=ROWS)
    rows = cohort.assign(died=1000 * (cohort.age / 20 + cohort.pulse / 30 + noise))
    model = LinearRegression().fit(rows[FEATURES], rows.died)
    assert not audit(rows, "died", model=model).record.findings
    model.intercept_ += 800
    assert only(rows, model).size.value == pytest.approx(-800, abs=1)


def test_the_gate_and_the_page_say_that_it_does_not_fit(cohort, logistic, tmp_path, browser):
    logistic.intercept_ += 1.3
    result = audit(cohort, "died", model=logistic)
    assert at_least(result.record.findings, "high")
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(result.save(tmp_path / "run").as_uri())
    verdict = page.locator(".verdict")
    assert "does not fit" in verdict.inner_text() and verdict.bounding_box()["y"] < 700
    assert page.locator(".headline svg").count() == 1
    page.close()


@pytest.mark.parametrize("with_rows", [True, False])
@pytest.mark.parametrize("fault", ["intercept", "curve"])
def test_diff_fails_a_model_that_got_worse_and_passes_its_mending(
    cohort, ebm, tmp_path, capsys, fault, with_rows
):
    rows, target = (cohort, "died") if with_rows else (None, None)
    runs = [str(audit(rows, target, model=ebm).save(tmp_path / "sound").parent)]
    ebm.intercept_ += 2.8 * (fault == "intercept")
    ebm.term_scores_[PULSE] *= -1 if fault == "curve" else 1
    runs.append(str(audit(rows, target, model=ebm).save(tmp_path / "broken").parent))
    options = ["--fail-on", "high", "--out", str(tmp_path / "diff")]
    assert main(["diff", *runs, *options]) == 1
    level = "predicted risk went from" if with_rows else "moved as a whole: odds ratio 16"
    said = level if fault == "intercept" else "its effect has turned round"
    assert said in capsys.readouterr().out
    assert main(["diff", runs[0], runs[0], *options]) == 0
    # Without rows, nothing says which of the two was right.
    assert main(["diff", *runs[::-1], *options]) == (not with_rows)


def worse(before, after, severity="medium"):
    return compare(before.record, after.record).fails(severity)


def test_diff_passes_the_mending_of_a_model_that_ranked_backwards(cohort, fitted, ebm):
    ebm.term_scores_ = [-scores for scores in ebm.term_scores_]
    assert not worse(*(audit(cohort, "died", model=model) for model in (ebm, fitted[0])))


def test_diff_fails_a_model_whose_patients_have_changed_under_it(cohort, logistic):
    risk = expit(logistic.decision_function(cohort[FEATURES]) + 0.8 * (cohort.pulse < 75))
    rows = cohort.assign(died=(np.random.default_rng(2).random(ROWS) < risk).astype(int))
    before, after = (audit(one, "died", model=logistic).record for one in (cohort, rows))
    [error] = [f for f in after.findings if f.kind == "misfit"]
    assert compare(before, replace(after, findings=(replace(error, p=1e-3),))).fails("medium")


def test_diff_without_rows_passes_a_refit_that_has_no_counts(cohort, fitted):
    refit = LogisticRegression(max_iter=1000).fit(cohort[FEATURES], cohort.died)
    assert not worse(audit(model=fitted[1]), audit(model=refit))


@pytest.mark.parametrize("shift", [-1, 1.5])
def test_a_misfit_that_was_there_before_hides_no_wrong_intercept(cohort, logistic, shift):
    risk = expit(logistic.decision_function(cohort[FEATURES]) + 1.5 * (cohort.pulse < 65))
    rows = cohort.assign(died=(np.random.default_rng(2).random(ROWS) < risk).astype(int))
    before = audit(rows, "died", model=logistic)
    logistic.intercept_ += shift
    after = audit(rows, "died", model=logistic)
    predicted = logistic.predict_proba(rows[FEATURES])[:, 1].mean()
    assert worse(before, after, "high") and f"predicts {predicted:.0%}" in repr(after)


def test_an_input_in_another_unit_is_one_finding_on_that_input(cohort, logistic):
    assert only(cohort.assign(age=cohort.age * 12), logistic).features == ("age",)


def test_a_stair_that_the_rows_follow_is_no_finding(cohort, ebm):
    scores = ebm.term_scores_[PULSE]
    scores[1:-1] = np.where(
        ebm.bins_[PULSE][0].searchsorted(88) < np.arange(len(scores) - 2), 0.4, -0.4
    )
    assert [f.kind for f in audit(model=ebm).record.findings] == ["jump"]
    assert "unverified" not in repr(audit(cohort, "died", model=ebm))


def test_without_rows_a_flat_model_fails(ebm):
    ebm.term_scores_ = [0 * scores for scores in ebm.term_scores_]
    assert only(None, ebm).title == "The model gives every patient the same prediction"
