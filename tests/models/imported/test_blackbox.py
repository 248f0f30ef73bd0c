import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, SplineTransformer
from sklearn.svm import LinearSVC

from gam_audit import audit
from gam_audit.errors import InputError
from gam_audit.models.load import load
from gam_audit.report.scores import verdict
from gam_audit.settings import Settings

ROWS = 3000
NUMBERS = ["age", "heart rate"]


def score_of(x):
    return -1.3 + (x["age"] - 60) / 20 + 0.9 * (x["heart rate"] >= 100) + 0.5 * (x["ward"] == "icu")


@pytest.fixture(scope="module")
def cohort():
    rng = np.random.default_rng(0)
    x = pd.DataFrame(
        {
            "age": rng.normal(60, 15, ROWS).round(),
            "heart rate": rng.normal(90, 20, ROWS).round(),
            "ward": rng.choice(["icu", "medical", "surgical"], ROWS),
            "sodium": rng.normal(140, 4, ROWS).round(1),
        }
    )
    return x.assign(died=(rng.random(ROWS) < expit(score_of(x))) * 1)


def scored(cohort, values, **options):
    settings = Settings.of({"target": "died", "score": "s", **options})
    return load(None, cohort.assign(s=values), settings)


def in_file_order(fit):
    return fit.predicted[np.argsort(fit.table.source_rows)]


def test_the_mimic_of_an_additive_score_has_its_curves_and_no_others(cohort):
    fit = scored(cohort, expit(score_of(cohort)))
    curves = {c.features: c for c in fit.components}
    assert curves.keys() == {("age",), ("heart rate",), ("ward",)}
    assert list(fit.table.unused.columns) == ["sodium"]
    assert fit.model.metrics["fidelity"] > 0.99
    step = curves["heart rate",].at(pd.DataFrame({"heart rate": [70.0, 99, 100, 130]}))
    assert step - step[0] == pytest.approx([0, 0, 0.9, 0.9], abs=0.02)
    assert in_file_order(fit) == pytest.approx(expit(score_of(cohort)))


def test_the_mimic_finds_a_pair(cohort):
    joint = score_of(cohort) + 1.5 * ((cohort.age >= 60) & (cohort.sodium >= 140))
    assert ("age", "sodium") in {c.features for c in scored(cohort, expit(joint)).components}


def test_a_score_that_uses_what_the_table_lacks_is_said_to_and_not_faulted(cohort):
    rng = np.random.default_rng(1)
    risk = expit(score_of(cohort) + rng.normal(0, 1.2, ROWS))
    frame = cohort.assign(s=risk, died=(rng.random(ROWS) < risk) * 1)
    record = audit(frame, "died", score="s").record
    assert "something that the table lacks" in record.models[0].notes[0]
    assert not [f for f in record.findings if f.cause == "model error" or f.p is None]


@pytest.mark.parametrize("by", [0, 0.7])
def test_a_percentage_is_audited_as_the_probability_is(cohort, by):
    risk = expit(score_of(cohort) + by)
    assert in_file_order(scored(cohort, 100 * risk)) == pytest.approx(risk)


@pytest.mark.parametrize(
    "points",
    [
        lambda s: (30 * s + 150).round(),
        lambda s: pd.qcut(s, 10, labels=False) + 1,
        lambda s: -s,
        lambda s: (s + 5).round().clip(0),
        lambda s: pd.qcut(s, 3, labels=["low", "medium", "high"]).astype(str),
    ],
    ids=["points", "deciles", "downwards", "few points", "grades"],
)
def test_a_score_that_is_no_probability_is_calibrated_and_says_so(cohort, points):
    fit = scored(cohort, points(score_of(cohort)))
    assert fit.model.recalibrated
    assert any("calibrated on these rows" in note for note in fit.model.notes)
    assert fit.predicted.mean() == pytest.approx(cohort.died.mean(), abs=0.005)
    assert np.corrcoef(logit(in_file_order(fit)), score_of(cohort))[0, 1] > 0.85


@pytest.mark.parametrize(
    "values",
    [
        lambda s: (100 * expit(s + 1)).round(),
        lambda s: (100 * expit(s + 1)).round(-1),
        lambda s: (100 * expit(0.4 * s + 1)).round(1),
        lambda s: (3 * s + 12).round().clip(0),
    ],
    ids=["whole", "in tens", "wrong slope", "points"],
)
def test_what_could_be_points_or_a_bad_percentage_must_be_named(cohort, values, tmp_path):
    values = values(score_of(cohort))
    with pytest.raises(InputError, match="--score-scale points or --score-scale percent"):
        scored(cohort, values)
    assert not scored(cohort, values, score_scale="percent").model.recalibrated
    (tmp_path / "d.csv").write_text("name,unit\ns,points\n")
    assert scored(cohort, values, dictionary=tmp_path / "d.csv").model.recalibrated


def test_an_amount_that_is_far_out_is_not_taken_for_points(cohort):
    with pytest.raises(InputError, match="--score-scale prediction"):
        scored(cohort, 3 * cohort.age + cohort.sodium, target="age")


def test_a_leak_voids_a_model_that_takes_the_column_and_is_told_of_one_that_does_not(cohort):
    leaky = cohort.assign(sodium=cohort.sodium.mask((cohort.died == 1) & (cohort.index % 5 == 0)))

    class Model:
        def predict(self, x):
            return expit(score_of(x))

    for more, severity, said in (
        (["sodium"], "high", "Its fit cannot be judged"),
        ([], "low", "A column that it seems not to use gives the outcome away"),
    ):
        Model.feature_names_in_ = [*NUMBERS, "ward", *more]
        record = audit(leaky, "died", model=Model()).record
        [leak] = (f for f in record.findings if f.kind == "leakage")
        assert (leak.features, leak.severity) == (("sodium",), severity)
        assert said in verdict(record, record.models[0])[1]


@given(st.floats(0.1, 50), st.floats(-1000, 1000))
def test_calibrating_points_changes_no_rank(cohort, scale, shift):
    part = cohort[["age", "died"]][:400]
    points = (score_of(cohort)[:400] * scale + shift).round(6)
    fit = scored(part, points, score_scale="points")
    assert fit.model.metrics["auroc"] == pytest.approx(roc_auc_score(part.died, points))


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (lambda c: c.ward, "holds text"),
        (lambda c: 0.3, "same in every row"),
        (lambda c: (c.age / 200).where(c.age > 75), "missing in most rows"),
        (lambda c: expit(score_of(c) + 1).mask(c.index < 5, -1), "goes outside that in"),
        (lambda c: (100 * expit(score_of(c))).mask(c.index < 5, 999), "goes outside that in"),
        (lambda c: expit(score_of(c)) * np.where(c.ward == "icu", 100, 1), "goes outside that in"),
        (lambda c: c.died, "the outcome itself"),
        (lambda c: 0.9 - 0.8 * c.died, "the outcome itself"),
    ],
)
def test_a_bad_score_gets_one_line(cohort, values, words):
    with pytest.raises(InputError, match=words) as refusal:
        scored(cohort, values(cohort))
    assert "\n" not in str(refusal.value)


def test_with_no_outcome_the_mimic_is_held_against_expectations(cohort, tmp_path):
    (tmp_path / "d.csv").write_text("name,expected\nage,down\n")
    frame = cohort.drop(columns="died").assign(s=expit(score_of(cohort)))
    findings = audit(frame, score="s", dictionary=tmp_path / "d.csv").record.findings
    assert {(f.kind, f.features, f.status) for f in findings} == {
        ("paradox", ("age",), "unverified"),
        ("jump", ("heart rate",), "unverified"),
    }


@pytest.mark.parametrize(
    "model",
    [
        HistGradientBoostingClassifier(max_iter=20),
        CalibratedClassifierCV(LinearSVC(), cv=2),
        make_pipeline(SplineTransformer(), LogisticRegression()),
    ],
    ids=["boosted", "calibrated", "splines"],
)
def test_any_classifier_keeps_its_own_predictions_and_points_at_the_event(cohort, model):
    frame = cohort.assign(died=np.where(cohort.died, "died", "survived"))
    model.fit(frame[NUMBERS], frame.died)
    fit = load(model, frame, Settings(target="died", positive="died"))
    assert in_file_order(fit) == pytest.approx(model.predict_proba(frame[NUMBERS])[:, 0])
    young, old = fit.components[0].at(pd.DataFrame({"age": [40.0, 80]}))
    assert old > young


def test_classes_and_amounts_are_mimicked_too(cohort):
    frame = cohort.assign(y=pd.qcut(score_of(cohort) + cohort.died, 3, labels=[*"cab"]).astype(str))
    model = HistGradientBoostingClassifier(max_iter=10).fit(frame[NUMBERS], frame.y)
    fit = load(model, frame, Settings(target="y"))
    assert in_file_order(fit) == pytest.approx(model.predict_proba(frame[NUMBERS]))
    forest = RandomForestRegressor(5, max_depth=4).fit(frame[NUMBERS], frame.sodium)
    fit = load(forest, frame, Settings(target="sodium"))
    assert in_file_order(fit) == pytest.approx(forest.predict(frame[NUMBERS]))


def test_statsmodels_and_functions_are_asked_as_their_owners_would(cohort, tmp_path):
    plain = sm.Logit(cohort.died, sm.add_constant(cohort[NUMBERS])).fit(disp=0)
    formula = smf.logit("died ~ age + ward", cohort).fit(disp=0)
    cohort.to_csv(tmp_path / "rows.csv", index=False, sep=";", decimal=",")
    expected = [plain.predict(), formula.predict(), expit(score_of(cohort))]
    for model, risks in zip([plain, formula, lambda x: expit(score_of(x))], expected, strict=True):
        for rows in (cohort, tmp_path / "rows.csv"):
            assert in_file_order(load(model, rows, Settings(target="died"))) == pytest.approx(risks)


def test_a_percentage_whose_level_is_far_out_is_not_taken_for_points(cohort):
    fit = scored(cohort, (100 * expit(score_of(cohort) + 2.5)).round(1))
    assert not fit.model.recalibrated and fit.predicted.mean() > 0.7


def test_a_function_is_never_shown_the_outcome(cohort):
    with pytest.raises(InputError, match="raised KeyError"):
        load(lambda x: x["died"], cohort, Settings(target="died"))


def test_an_encoders_error_names_the_level_that_it_does_not_know(cohort):
    encoded = make_column_transformer((OneHotEncoder(), ["ward"]), (SplineTransformer(), ["age"]))
    model = make_pipeline(encoded, LogisticRegression()).fit(cohort[["ward", "age"]], cohort.died)
    with pytest.raises(InputError, match="given 'ITU' in 'ward'"):
        load(model, cohort.replace("icu", "ITU"), Settings(target="died"))
    with pytest.raises(InputError, match="given the columns"):
        rare = cohort.assign(ward=cohort.ward.mask(cohort.index < 2, "Ann Lee's room"))
        load(model, rare, Settings(target="died"))


def boosted(x, y, path):
    library = pytest.importorskip(path.stem)
    options = {"n_estimators": 30, "learning_rate": 0.15, "max_depth": 2, "n_jobs": 1}
    if path.stem == "xgboost":
        model = library.XGBClassifier(enable_categorical=True, **options).fit(x, y)
        model.save_model(path)
    else:
        model = library.LGBMClassifier(verbose=-1, **options).fit(x, y)
        model.booster_.save_model(path)
    return model


@pytest.mark.parametrize("name", ["xgboost.json", "lightgbm.txt"])
def test_a_booster_gets_its_categories_as_in_training_or_says_why_not(cohort, tmp_path, name):
    rows, path = cohort.assign(grade=cohort.age // 30).astype({"grade": int}), tmp_path / name
    x = rows[["ward", "grade"]].astype("category")
    model, settings = boosted(x, rows.died, path), Settings(target="died")
    rows.to_csv(tmp_path / "rows.csv", index=False)
    fit = load(path, tmp_path / "rows.csv", settings)
    assert in_file_order(fit) == pytest.approx(model.predict_proba(x)[:, 1])
    fit = load(path, rows.replace("icu", "ICU"), settings)
    assert "not trained on 'ICU' in 'ward', and takes them for missing" in fit.model.notes[0]
    with pytest.raises(InputError, match="in 'ward', nor on any other value there"):
        load(model, rows.assign(ward=rows.ward.str.len()), settings)


@pytest.mark.parametrize("name", ["xgboost.json", "lightgbm.txt"])
def test_accents_and_an_editors_trailing_spaces_change_no_prediction(cohort, tmp_path, name):
    rows, path = cohort.replace({"icu": "réanimation", "medical": "médecine"}), tmp_path / name
    x = rows[["ward", "age"]].astype({"ward": "category"})
    model = boosted(x, rows.died, path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"  \n"))
    fit = load(path, rows, Settings(target="died"))
    assert in_file_order(fit) == pytest.approx(model.predict_proba(x)[:, 1])


@pytest.mark.parametrize("name", ["xgboost.json", "lightgbm.txt"])
def test_a_boosters_inputs_are_held_against_the_cover_of_its_splits(cohort, tmp_path, name):
    boosted(cohort[NUMBERS][::2], cohort.died[::2], path := tmp_path / name)

    def shifts(rows):
        found = audit(rows[[*NUMBERS, "died"]], "died", model=path).record.findings
        return [(f.title, f.severity) for f in found if f.kind in ("shift", "calibration")]

    later = cohort[1::2]
    assert not shifts(later)
    assert shifts(later.assign(age=later.age * 12)) == [
        ("age: its values are far higher than in training, as in another unit or column", "high")
    ]
    assert shifts(later[later.age < 55]) == [("age: its values are lower than in training", "low")]


@pytest.mark.parametrize("name", ["xgboost.json", "xgboost.ubj", "lightgbm.txt"])
def test_a_boosters_own_file_gives_its_own_predictions(cohort, tmp_path, name):
    x, path = cohort.drop(columns="died").astype({"ward": "category"}), tmp_path / name
    model = boosted(x, cohort.died, path)
    cohort[cohort.ward != "icu"].to_csv(tmp_path / "rows.csv", index=False)
    for given_as in (path, model):
        fit = load(given_as, tmp_path / "rows.csv", Settings(target="died"))
        assert in_file_order(fit) == pytest.approx(model.predict_proba(x)[x.ward != "icu", 1])
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="cut short"):
        load(path, cohort, Settings(target="died"))
