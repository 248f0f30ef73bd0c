import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from interpret.glassbox import ExplainableBoostingClassifier
from scipy.special import expit, logit
from scipy.stats import norm, truncnorm
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from gam_audit import Audit, audit
from gam_audit.checks.subgroups import Conditions
from gam_audit.components.finding import MEDIUM, Size
from gam_audit.data import demo
from gam_audit.data.across import SMALL
from gam_audit.data.column import Column
from gam_audit.data.prepare import prepare
from gam_audit.errors import InputError
from gam_audit.findings.ledger import Ledger
from gam_audit.inference.groups import Groups
from gam_audit.models.load import load
from gam_audit.report import html, markdown
from gam_audit.settings import Settings
from gam_audit.stats.search import least_mean
from tests.report import samples

ROWS = 6000


def score(x):
    albumin = x.albumin.fillna(3.4).clip(1.5)
    creatinine = np.log(x.creatinine.clip(upper=8))
    return -1.3 + (x.age - 62) / 22 + (x.pulse - 90) / 45 + 0.7 * creatinine - 0.6 * (albumin - 3.4)


@pytest.fixture(scope="module")
def x():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "age": rng.normal(62, 15, ROWS).round(),
            "pulse": rng.normal(95, 22, ROWS).round(),
            "creatinine": rng.lognormal(0.1, 0.5, ROWS).round(2),
            "albumin": np.where(
                rng.random(ROWS) < 0.3, np.nan, rng.normal(3.4, 0.6, ROWS).round(1)
            ),
            "sodium": rng.normal(140, 4, ROWS).round(1),
            "sex": rng.choice(["female", "male"], ROWS),
            "site": rng.choice([*"ABCD"], ROWS),
            "admitted": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(rng.integers(366, size=ROWS), "D"),
        }
    )


def audited(x, error=0.0, seen=None, **options):
    """Outcomes follow the true values and an `error`; the model scores the values `seen`."""
    died = (np.random.default_rng(1).random(len(x)) < expit(score(x) + error)) * 1
    seen = x if seen is None else seen
    frame = seen.assign(risk=expit(score(seen)), died=died)
    options = {"across": "site,admitted,sex", **options}
    return audit(frame, "died", score="risk", **options).record, frame


def alarms(record):
    return [f for f in record.findings if f.kind in ("misfit", "calibration", "shift")]


def test_a_subgroup_is_named_once_at_round_cuts(x):
    inside = (x.age >= 70) & (x.pulse >= 110)
    record, frame = audited(x, 1.2 * inside, across=())
    [found] = record.findings
    assert (
        found.title
        == "The model underestimates risk when age is 70 or more and pulse is 110 or more"
    )
    assert [(r.feature, r.low, r.high) for r in found.regions] == [
        ("age", 70, None),
        ("pulse", 110, None),
    ]
    assert found.patients == inside.sum()
    assert f"predicts {frame.risk[inside].mean():.0%}" in found.statement
    assert found.size.lower < 1.2 < found.size.upper


def test_a_subgroup_can_rest_on_a_column_that_the_model_leaves_out(x):
    record, _ = audited(x, -1.3 * ((x.sodium < 138) & (x.sex == "male")), across=())
    assert [f.features for f in alarms(record)] == [("sex", "sodium")]


def test_a_subgroup_is_found_among_many_columns(x):
    noise = pd.DataFrame(np.random.default_rng(4).integers(3, size=(ROWS, 80))).add_prefix("lab")
    record, _ = audited(x.join(noise), 1.2 * ((x.age >= 70) & (x.pulse >= 110)), across=())
    assert [f.features for f in alarms(record)] == [("age", "pulse")]


def test_one_condition_is_enough_where_one_will_do(x):
    record, _ = audited(x, 0.9 * (x.age >= 70), across=())
    assert [f.features for f in alarms(record)] == [("age",)]


@given(st.lists(st.integers(-300, 300) | st.none(), min_size=1, max_size=80), st.booleans())
def test_a_condition_holds_for_just_the_rows_of_its_region(values, whole):
    values = pd.Series(values, dtype=float) / (1 if whole else 7)
    stated = Conditions.of(Column("x", whole=whole), values)
    for holds, region in zip(stated.holds, stated.regions, strict=True):
        assert np.array_equal(holds[stated.code], region.holds(values))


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


def test_a_subgroup_whose_deaths_a_model_never_learned_is_named_once(x):
    x = x[["age", "pulse", "creatinine", "sex"]]
    x = x.assign(creatinine=(x.creatinine * np.exp((x.age - 62) / 40)).round(2))
    truth = expit(-1.5 + (x.age - 62) / 7 + 0.5 * np.log(x.creatinine))
    risk = truth * np.where((x.age >= 70) & (x.sex == "female"), 0.35, 1)
    died = (np.random.default_rng(1).random(ROWS) < truth) * 1
    [found] = alarms(audit(x.assign(risk=risk, died=died), "died", score="risk").record)
    assert found.features == ("age", "sex") and found.regions[1].levels == ("female",)


def test_two_faults_that_add_up_are_no_subgroup(x):
    record, _ = audited(x, 0.9 * (x.age >= 70) + 0.9 * (x.sex == "male"), across=())
    assert sorted(f.features for f in alarms(record)) == [("age",), ("sex",)]


def test_codes_that_moved_up_by_one_are_laid_at_their_own_site(x):
    x = x.assign(creatinine=1 + (x.creatinine > 1.8) * 1.0)
    seen = x.assign(creatinine=x.creatinine + (x.site == "C"))
    [found] = alarms(audited(x, seen=seen, across="site")[0])
    assert found.title == "creatinine: the value 3 is new where site is C"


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


def test_a_subgroup_that_barely_passes_the_line_is_of_lower_severity_than_its_interval_implies():
    def harm(z):
        size, p = Size(z / 8, (z - 1.96) / 8, (z + 1.96) / 8), 40_000 * 2 * norm.sf(z)
        ledger = Ledger()
        found = samples.finding(samples.creatinine(), "x", kind="misfit", size=size, p=p, harm=0.2)
        ledger.enter([found], "subgroups")
        return ledger.standing()[0].harm

    assert harm(4.9) < MEDIUM and harm(9) == pytest.approx(0.2, rel=0.01)


@pytest.mark.parametrize("mean", [2.5, 4, 7])
def test_the_bound_on_what_passed_a_line_lies_below_its_mean(mean):
    seen = truncnorm.ppf(np.linspace(0.001, 0.999, 500), 4 - mean, np.inf, loc=mean)
    assert 0.97 <= np.mean([least_mean(z, 4) <= mean for z in seen]) <= 0.985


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


def fitted(x, died=None, **options):
    """The findings of the audit's own model, which takes the site as an input."""
    died = np.random.default_rng(1).random(len(x)) < expit(score(x)) if died is None else died
    frame = x.drop(columns="admitted").assign(died=np.asarray(died) * 1)
    return audit(frame, "died", across="site", **options).record.findings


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
