import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from scipy.stats import truncnorm
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from gam_audit import Audit, audit
from gam_audit.data.across import SMALL
from gam_audit.data.prepare import prepare
from gam_audit.errors import InputError
from gam_audit.inference.groups import Groups
from gam_audit.models.load import load
from gam_audit.report import html, markdown
from gam_audit.settings import Settings
from gam_audit.stats.search import least_mean
from tests.evidence.hospital import ROWS, alarms, audited, patients, score


@pytest.fixture(scope="module")
def x():
    return patients()


def test_each_groups_figures_are_those_of_its_rows_and_a_sound_model_passes(x, tmp_path):
    record, frame = audited(x, threshold=0.3, min_cell=1)
    assert not alarms(record)
    _, sites, months, _ = record.models[0].comparisons
    assert [group.name for group in months.groups] == [f"2024-{m:02}" for m in range(1, 13)]
    for group in sites.groups:
        rows = frame[frame.site == group.name]
        alert, near = rows.risk >= 0.3, lambda value: pytest.approx(value, abs=0.006)
        assert group.patients == len(rows)
        assert group.gap.value == near(rows.died.mean() / rows.risk.mean())
        assert group.discrimination.value == near(roc_auc_score(rows.died, rows.risk))
        assert group.alerts.rate == near(alert.mean())
        assert group.alerts.sensitivity == near(recall_score(rows.died, alert))
        assert group.alerts.ppv == near(precision_score(rows.died, alert))
        benefit = (alert * np.where(rows.died, 1, -0.3 / 0.7)).mean()
        assert group.alerts.net_benefit == near(benefit)
    Audit(record).save(tmp_path / "run")
    assert Audit.load(tmp_path / "run").record.models[0].comparisons[1] == sites
    assert "| Net benefit |" in markdown.render(record)


@pytest.mark.parametrize(
    ("error", "features", "words"),
    [
        (lambda x: 0.7 * (x.site == "C"), ("site",), "underestimates risk when site is C"),
        (lambda x: -0.7 * (x.admitted >= "2024-09"), ("admitted",), "from 2024-09 on"),
        (
            lambda x: (x.sex == "male") * -0.7 * (score(x) + 1.1),
            ("sex",),
            "less well when sex is male",
        ),
        (lambda x: (x.site == "B") * (62 - x.age) / 14, ("age", "site"), "differs when site is B"),
    ],
    ids=["site", "period", "ranking", "effect"],
)
def test_a_group_that_is_served_worse_gets_one_finding(x, error, features, words):
    [found] = alarms(audited(x, error(x))[0])
    assert found.features == features
    assert words in found.title


def test_scores_that_are_joined_to_the_wrong_patients_from_one_month_on_are_one_fault(x):
    frame = audited(x, across=())[1]
    late = frame.admitted >= "2024-09"
    frame.loc[late, "risk"] = frame.risk[late].to_numpy()[::-1]
    [found] = alarms(audit(frame, "died", score="risk", across="admitted").record)
    assert (
        found.title == "The model tells patients apart less well when admitted is from 2024-09 on"
    )


def test_scores_that_were_misjoined_for_some_months_are_placed_in_them(x):
    frame = audited(x, across=())[1]
    spell = frame.admitted.between("2024-04-01", "2024-07-31")
    frame.loc[spell, "risk"] = frame.risk[spell].to_numpy()[::-1]
    [found] = alarms(audit(frame, "died", score="risk", across="admitted").record)
    assert found.title.endswith("from 2024-04 to 2024-07")


@pytest.mark.parametrize("fault", ["squeezed", "noisy"])
def test_a_fault_of_the_whole_score_blames_no_feature_and_gives_the_usual_slope(x, fault):
    frame, noise = audited(x, across=())[1], np.random.default_rng(2).normal(0, 1.5, ROWS)
    frame["risk"] = expit(frame.risk if fault == "squeezed" else score(x) + noise)
    [found] = alarms(audit(frame, "died", score="risk").record)
    slope = sm.Logit(frame.died, sm.add_constant(logit(frame.risk))).fit(disp=0).params.iloc[1]
    assert found.kind == "calibration" and f"slope is {slope:.2g} " in found.statement


def test_one_site_whose_predictions_are_in_another_unit_is_named(x):
    stay = 8 + 2 * score(x)
    frame = x.assign(days=stay + np.random.default_rng(5).normal(0, 3, ROWS))
    frame["told"] = stay * np.where(x.site == "C", 24, 1)
    found = audit(frame, "days", score="told", score_scale="prediction", across="site")
    assert [f.features for f in alarms(found.record)] == [("site",)]
    frame["told"] = expit(score(x)) * np.where(x.site == "C", 100, 1)
    with pytest.raises(InputError, match="of the rows, where 'site' is 'C'"):
        audit(frame.assign(days=frame.days > 8), "days", score="told", across="site")


def test_a_site_whose_risks_were_all_cut_is_named(x):
    frame = audited(x, across=())[1]
    frame["risk"] *= np.where(frame.site == "C", 0.35, 1)
    first = alarms(audit(frame, "died", score="risk", across="site").record)[0]
    assert first.title.startswith("The model underestimates risk when site is") and first.at == "C"


@pytest.mark.parametrize("fallback", [lambda x: 0.1, lambda x: expit(-1 + (x.age - 62) / 22)])
def test_a_fallback_score_is_laid_at_its_period_and_at_no_feature(x, fallback):
    frame = audited(x, across=())[1]
    frame["risk"] = frame.risk.mask(frame.admitted >= "2024-09", fallback(x))
    record = audit(frame, "died", score="risk", across="admitted").record
    [found] = alarms(record)
    assert found.features == ("admitted",) and "2024-09" <= found.at <= "2024-10"
    assert found.title in markdown.render(record)


def test_a_misfit_along_one_measurement_is_told_at_round_cuts(x):
    x = x.assign(age=x.age + np.random.default_rng(3).random(ROWS))
    [found] = alarms(audited(x, 0.9 * (x.age >= 70), across=())[0])
    assert found.regions[0].low == 70 and found.patients == (x.age >= 70).sum()


def test_unscored_rows_and_a_fallback_score_are_warned_of(x):
    frame = audited(x, across=())[1]
    options = Settings(target="died", score="risk")
    assert not prepare(frame.assign(risk=frame.risk.mask(x.site == "A")), options).warnings
    [warning] = prepare(frame.assign(risk=frame.risk.mask(x.age > 80)), options).warnings
    assert "have other outcomes than the rest" in warning
    fallback = frame.assign(risk=frame.risk.mask(x.albumin.isna(), 0.1))
    assert "same rows as lack 'albumin'" in load(None, fallback, options).model.notes[0]


def test_a_run_of_bands_is_told_by_its_two_ends(x):
    [bands] = Groups.of(prepare(x, Settings(across=("age",))))
    runs = [np.isin(np.arange(5), run) for run in ([0, 1], [1, 2], [3, 4])]
    assert list(map(bands.place, runs)) == ["under 60", "from 50 to under 65", "from 65 on"]


def test_a_site_that_has_no_scores_is_named(x):
    frame = audited(x, across=())[1]
    frame = frame.assign(risk=frame.risk.mask((frame.site == "D") | (frame.index % 9 == 0)))
    [warning] = prepare(frame, Settings(score="risk", across=("site", "sex"))).warnings
    assert warning.startswith("Where 'site' is 'D', most or all rows have no value of 'risk'")
    two = frame[frame.site.isin([*"CD"])].drop(frame.index[frame.site == "D"][::2])
    with pytest.raises(InputError, match=r"nothing to compare.*'site' is 'D'"):
        prepare(two, Settings(score="risk", across=("site",)))


@pytest.mark.parametrize("mean", [2.5, 4, 7])
def test_the_bound_on_what_passed_a_line_lies_below_its_mean(mean):
    seen = truncnorm.ppf(np.linspace(0.001, 0.999, 500), 4 - mean, np.inf, loc=mean)
    assert 0.97 <= np.mean([least_mean(z, 4) <= mean for z in seen]) <= 0.985


def test_small_sites_are_pooled_and_never_named_or_failed(x):
    site = x.site.copy()
    site[:3], site[3:23], site[23:40] = "Tiny", "Little", "Slight"
    record, _ = audited(x.assign(site=site), 3.0 * (site == "Little"), across="site")
    groups = record.models[0].comparisons[1].groups
    assert [group.name for group in groups] == [*"ABCD", SMALL]
    assert b"Tiny" not in record.to_json()
    assert not any("Little" in f.title for f in record.findings)


def test_a_few_in_no_group_cannot_be_counted_by_subtraction(x):
    frame = x.assign(site=x.site.mask(x.index < 3, "Tiny"), admitted=x.admitted.mask(x.index < 2))
    across = prepare(frame, Settings(across=("site", "admitted"))).across.features
    assert across.notna().all(axis=None)
    assert list(across.site.cat.categories) == [*"ABCD"]


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%Y-%m-%d %H:%M", "%d %b %Y"])
def test_dates_and_numbers_become_groups_in_order(x, spelling):
    frame = x.assign(admitted=x.admitted.dt.strftime(spelling))
    across = prepare(frame, Settings(across=("ADMITTED", "age"))).across.features
    assert list(across.admitted.cat.categories[[0, -1]]) == ["2024-01", "2024-12"]
    assert list(across.age.cat.categories[[0, -1]]) == ["under 50", "75 or more"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"across": "died"}, "no group"),
        ({"across": "sight"}, "Did you mean 'site'"),
        ({"threshold": 20}, "score's own scale"),
    ],
)
def test_what_cannot_be_compared_is_refused(x, options, words):
    with pytest.raises(InputError, match=words):
        audited(x, **options)


def test_a_model_that_is_fitted_here_is_compared_too_and_keeps_its_features(x):
    frame = audited(x, across=())[1][["age", "sex", "died"]][:1500]
    record = audit(frame, "died", across="sex,age").record
    assert {("sex",), ("age",)} <= {c.features for c in record.components}
    assert [len(one.groups) for one in record.models[0].comparisons[:2]] == [1, 2]


def test_the_page_fits_a_phone_and_keeps_names_as_text(x, browser):
    record, _ = audited(x.assign(site=x.site.replace("A", "<b>A")), threshold=0.2)
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.set_content(html.render(record))
    assert page.locator("#across svg").count() == 3
    assert page.locator("#across tbody th", has_text="<b>A").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize(
    "spelled",
    [
        lambda days: days.dt.strftime("%b-%y"),
        lambda days: days.dt.strftime("%Y%m%d").astype(int),
        lambda days: days.dt.strftime("%Y%m").astype(int),
        lambda days: days.dt.strftime("%Y-%m-%d").where(days.index % 50 > 0, "1900-01-01"),
        lambda days: days.dt.strftime("%Y-%m-%d").where(days.index % 50 > 0, "9999-12-31"),
    ],
    ids=["Jan-24", "20240131", "202401", "some are 1900", "some are 9999"],
)
def test_dates_give_their_months_however_they_are_written(x, spelled):
    frame = x.assign(admitted=spelled(x.admitted))
    table = prepare(frame, Settings(target="age", across="admitted"))
    real, months = table.source_rows % 50 > 0, x.admitted.dt.strftime("%Y-%m")[table.source_rows]
    assert table.across.features.admitted[real].tolist() == months[real].tolist()
