"""The model that a repair writes is used here as a user would: pickle, pandas and interpret."""

import json
import pickle
import re
import shlex
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from gam_audit import inputs
from gam_audit.batch import workers
from gam_audit.cli.main import main
from gam_audit.components.record import Record
from gam_audit.models import additive
from gam_audit.models import ebm as fitting
from gam_audit.repair import apply, edits
from tests.models.imported.exports import gam_changer

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

DICTIONARY = "column,levels,missing\nsex,1=Male | 2=Female,9\nurea,,-9\n"
QUICK = {"outer_bags": 1, "max_rounds": 40, "smoothing_rounds": 0, "n_jobs": 1, "interactions": 0}


@pytest.fixture
def cohort(tmp_path, monkeypatch):
    """Coded, misspelt and rare levels, missing-value codes, and a level that pandas blanks."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gam_audit.models.ebm.PAIRS", 1)
    rng, n = np.random.default_rng(0), 900
    frame = pd.DataFrame(
        {
            "age": rng.integers(20, 95, n),
            "urea": np.where(rng.random(n) < 0.2, -9, rng.gamma(4, 2, n).round(1)),
            "sex": rng.choice([1, 2, 9], n, p=[0.45, 0.45, 0.1]),
            "ward": [*"pqrstuvw", *rng.choice(["icu", "ICU ", "medical", "?", "tbc"], n - 8)],
            "test": rng.choice(["None", "low", "high"], n),
            "smoker": rng.random(n) < 0.4,
        }
    )
    score = (frame.age - 60) / 20 + (frame.urea == -9) + (frame.sex == 2) + frame.smoker - 1.5
    score = score + frame.ward.str.contains("(?i)icu") - (frame.test == "None")
    frame["status"] = np.where(rng.random(n) < expit(score), "died", "survived")
    frame["home"] = np.array(["own", "care", "nowhere"])[
        np.digitize(score + rng.normal(size=n), [-1, 1])
    ]
    frame["cost"] = np.exp(score / 3 + rng.normal(0, 0.2, n)).round(2)
    frame.to_csv("cohort.csv", index=False)
    Path("dictionary.csv").write_text(DICTIONARY)
    return pd.read_csv("cohort.csv")


def audit(target="status", *options):
    others = ",".join({"status", "home", "cost"} - {target})
    event = ["--positive", "died"] * (target == "status")
    table = ["cohort.csv", "--target", target, "--dictionary", "dictionary.csv", *event]
    assert main(["run", *table, "--exclude", others, *options]) == 0


def plan(*blocks):
    Path("edits.toml").write_text("".join(f"[[edit]]\n{block}\n" for block in blocks))


def repair(*blocks, options=()):
    plan(*blocks)
    assert main(["repair", "audit", "--apply", *options]) == 0
    return pickle.loads(Path("repaired/model.pkl").read_bytes())


def imported(cohort, kind=ExplainableBoostingClassifier, target="status", **options):
    features = cohort.iloc[:, :6]
    ebm = kind(**QUICK | options).fit(features, cohort[target])
    Path("model.pkl").write_bytes(pickle.dumps(ebm))
    return ebm, features


FLATTEN_AGE = 'action = "flatten"\nfeature = "Age"\nlow = 50'


@pytest.mark.parametrize("target", ["status", "home", "cost"])
def test_interpret_predicts_from_raw_columns_what_the_audit_does_from_clean_ones(target, cohort):
    audit(target)
    plan(
        FLATTEN_AGE,
        'action = "missing"\nfeature = "age"\nvalue = 50',
        'action = "missing"\nfeature = "ward"\nvalue = "tbc"',
        'action = "missing"\nfeature = "urea"\nlow = 12',
        'action = "missing"\nfeature = "age"\nhigh = 25',
    )
    record = Record.load(Path("audit"))
    done = apply.apply(
        record, edits.read(Path("edits.toml")), inputs.settings_of(record, Path("audit"), {})
    )
    fit, ebm = done.after, pickle.loads(pickle.dumps(done.estimator))
    raw = cohort.iloc[fit.table.source_rows, :6]
    ours = additive.predict(fit.model, fit.components, fit.table.features)
    if target == "cost":
        theirs = ebm.predict(raw)
    else:
        assert ebm.classes_.tolist() == sorted(set(cohort[target]))
        chances = pd.DataFrame(ebm.predict_proba(raw), columns=ebm.classes_)
        theirs = chances["died"] if target == "status" else chances[[*fit.model.outcome.classes]]
    np.testing.assert_allclose(theirs, ours)
    assert done.missing == {"age": ["50"], "ward": ["tbc"]}
    assert ebm.explain_global().data(0)["names"] and ebm.to_jsonable()


def test_an_edit_moves_only_the_patients_in_its_region_and_leaves_the_original(cohort, capsys):
    ebm, features = imported(cohort, interactions=2)
    original = Path("model.pkl").read_bytes()
    assert (
        main(["run", "cohort.csv", "--target=status", "--positive=died", "--model=model.pkl"]) == 0
    )
    new = repair(FLATTEN_AGE + "\nto = -1")
    change = (new.predict_proba(features) - ebm.predict_proba(features))[:, 0]
    assert np.abs(change[features.age < 50]).max() < 1e-12
    assert (change[features.age >= 50] < 0).all()
    assert f"for {(np.abs(change) >= 0.01).sum()} of 900 patients" in capsys.readouterr().out
    assert Path("model.pkl").read_bytes() == original


@pytest.mark.parametrize(
    ("kind", "target", "options"),
    [
        (ExplainableBoostingClassifier, "status", {"interactions": 2}),
        (ExplainableBoostingClassifier, "home", {}),
        (ExplainableBoostingRegressor, "cost", {"objective": "gamma_deviance"}),
    ],
)
def test_without_rows_the_new_model_can_stand_in_for_the_old(kind, target, options, cohort):
    ebm, features = imported(cohort, kind, target, **options)
    event = ["--positive", "died"] * (target == "status")
    assert main(["run", "--model", "model.pkl", "--dictionary", "dictionary.csv", *event]) == 0
    new = repair(FLATTEN_AGE)
    young = features[features.age < 50].to_numpy()
    method = "predict" if target == "cost" else "predict_proba"
    np.testing.assert_allclose(getattr(new, method)(young), getattr(ebm, method)(young))


def test_the_printed_command_audits_the_new_model(cohort, capsys, browser):
    audit()
    new = repair(
        'action = "drop"\nfeature = "smoker"\nreason = "<b>Known</b> only later"',
        'action = "missing"\nfeature = "age"\nvalue = 50',
    )
    assert "smoker" not in new.feature_names_in_
    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0
    curves = {c.features: c for c in Record.load(Path("repaired/audit")).components}
    assert curves["age",].count[-1] == (cohort.age == 50).sum()
    assert curves["sex",].axes[0].levels[:2] == ("Male", "Female")
    assert Path("dictionary.csv").read_text() == DICTIONARY

    page = browser.new_page(viewport={"width": 375, "height": 800})
    page.goto(Path("repaired/repair.html").resolve().as_uri())
    assert "can lower measured accuracy and still be right" in page.inner_text("#accuracy")
    assert "<b>Known</b> only later" in page.inner_text("figure")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()

    assert main(["repair", "repaired/audit", "--apply"]) == 2
    assert "never changed" in capsys.readouterr().err


def test_files_that_moved_are_accepted_and_files_that_changed_are_not(cohort, capsys):
    imported(cohort)
    audit("status", "--model", "model.pkl")
    Path("cohort.csv").rename("moved.csv")
    plan(FLATTEN_AGE)
    assert main(["repair", "audit", "--apply"]) == 2
    assert "Name it with --data" in capsys.readouterr().err
    cohort[1:].to_csv("other.csv", index=False)
    assert main(["repair", "audit", "--apply", "--data", "other.csv"]) == 2
    assert "not the data that was audited" in capsys.readouterr().err
    assert not Path("repaired").exists()
    assert repair(FLATTEN_AGE, options=["--data", "moved.csv"]).has_fitted_


def test_values_in_another_unit_are_read_as_missing_however_large(cohort, capsys):
    strays = (cohort.index % 8 == 0) & (cohort.urea > 0)
    cohort.assign(urea=cohort.urea.mask(strays, 600 + 9 * cohort.urea)).to_csv("cohort.csv")
    audit()
    [spike] = (f for f in Record.load(Path("audit")).findings if f.kind == "spike")
    assert main(["repair", "audit", "--findings", spike.id, "--apply"]) == 0
    assert "the table still holds it" in capsys.readouterr().out
    new, rows = pickle.loads(Path("repaired/model.pkl").read_bytes()), cohort.iloc[:20, :6]
    blank, huge, usual = (new.predict_proba(rows.assign(urea=x)) for x in (np.nan, 1e5, 8.0))
    assert (blank == huge).all() and (blank != usual).all()


def test_one_subset_of_a_batch_is_repaired_on_its_own_rows(cohort, capsys, monkeypatch):
    here = workers.Workers(1, lambda task: task())
    monkeypatch.setattr(workers, "local", lambda count, cores: nullcontext(here))
    cohort.to_csv("cohort.csv", index=False)
    table = ["cohort.csv", "--target=status", "--positive=died", "--exclude=home,cost"]
    assert main(["batch", *table, "--by=smoker", "--out=all"]) == 0
    smokers = cohort[cohort.smoker]
    cohort.drop(cohort.index[~cohort.smoker][0]).to_csv("cohort.csv", index=False)
    plan(FLATTEN_AGE)
    assert main(["repair", "all/cohort-yes", "--apply"]) == 0
    printed = capsys.readouterr().out
    assert f"of {len(smokers)} patients" in printed
    assert main(shlex.split(printed.splitlines()[-1])[1:]) == 0
    assert Record.load(Path("repaired/audit/model-yes")).cohort.rows == len(smokers)

    cohort.drop(smokers.index[0]).to_csv("cohort.csv", index=False)
    assert main(["repair", "all/cohort-yes", "--apply"]) == 2
    assert "not those that were audited" in capsys.readouterr().err


def test_numbers_that_interpret_cannot_read_are_named(cohort, capsys):
    cohort.assign(urea=cohort.urea.astype(str).mask(cohort.urea.between(0, 3), "<3")).to_csv(
        "cohort.csv", index=False
    )
    audit()
    repair(FLATTEN_AGE)
    assert "interpret cannot read 'urea'" in capsys.readouterr().out


def test_nothing_is_applied_unasked(real_data, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["run", "--model", str(real_data / "pneumonia-model.json")])
    chosen = [
        f
        for f in Record.load(Path("audit")).findings
        if (f.features[0], f.kind) in {("creatinine_level", "reversal"), ("BUN_level", "jump")}
    ]
    assert main(["repair", "audit"]) == 0
    offers = capsys.readouterr().out
    assert "Flatten creatinine_level from" in offers and "from 0 up to 0" not in offers
    assert main(["repair", "audit", "--findings", ",".join(f.id for f in chosen)]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["audit", "edits.toml"]
    assert main(["repair", "audit", "--apply"]) == 0
    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0
    left = {(f.features, f.kind) for f in Record.load(Path("repaired/audit")).findings}
    assert len(chosen) >= 2 and not left & {(f.features, f.kind) for f in chosen}


def moved(old, new, rows):
    return (np.abs(new.predict_proba(rows) - old.predict_proba(rows))[:, 0] >= 0.01).sum()


def audit_again(capsys):
    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0


LOW_UREA = 'action = "flatten"\nfeature = "urea"\nhigh = 6\nto = -2'


@pytest.mark.parametrize("blanks", [0, 30])
def test_the_patients_who_move_are_counted_on_the_raw_table(blanks, cohort, capsys):
    """With true blanks beside it, the code is a number like any other to the model."""
    cohort.loc[cohort.index < blanks, "urea"] = np.nan
    cohort.to_csv("cohort.csv", index=False)
    ebm, features = imported(cohort)
    ebm.term_scores_[1][0] = 0.5
    Path("model.pkl").write_bytes(pickle.dumps(ebm))
    audit("status", "--model", "model.pkl")
    new, printed = repair(LOW_UREA), capsys.readouterr().out
    assert f"for {moved(ebm, new, features)} of 900 patients" in printed
    coded = features[features.urea == -9]
    assert moved(ebm, new, coded) == (len(coded) if blanks else 0)
    assert ("takes the missing-value codes of 'urea' for values" in printed) == bool(blanks)


@pytest.mark.parametrize("second", [LOW_UREA, 'action = "drop"\nfeature = "smoker"'])
def test_a_second_repair_keeps_the_first(second, cohort, capsys):
    audit()
    repair(
        FLATTEN_AGE + "\nto = -3",
        'action = "missing"\nfeature = "urea"\nvalue = 5.0',
        'action = "missing"\nfeature = "urea"\nlow = 2\nhigh = 4',
    )
    audit_again(capsys)
    plan(second)
    assert main(["repair", "repaired/audit", "--apply", "--out", "second"]) == 0
    new = pickle.loads(Path("second/model.pkl").read_bytes())
    rows, names = cohort[new.feature_names_in_], new.term_names_

    def scores(name, value):
        return new.eval_terms(rows[:1].assign(**{name: value}))[0, names.index(name)]

    assert {scores("urea", value) for value in (-9, 3, 5)} == {scores("urea", np.nan)}
    assert scores("age", 90) == 3 and scores("urea", 5.5) != scores("urea", np.nan)


def accuracy(printed):
    rows, *figures = re.search(r"AUROC on (.+): (\S+) before, (\S+) after", printed).groups()
    return rows, *map(float, figures)


def auroc(model, rows):
    risks = model.predict_proba(rows[model.feature_names_in_])[:, 0]
    return pytest.approx(roc_auc_score(rows.status == "died", risks), abs=6e-4)


@pytest.fixture
def trained_on(monkeypatch):
    """The file's rows that each fit has been given."""
    seen, train = [], fitting.train

    def noting(table, *args, **options):
        seen.append(frozenset(table.source_rows))
        return train(table, *args, **options)

    monkeypatch.setattr(fitting, "train", noting)
    return seen


NO_AGE = 'action = "missing"\nfeature = "age"\nvalue = 50'


def test_every_repair_of_a_model_is_scored_on_rows_that_no_fit_saw(cohort, capsys, trained_on):
    audit()
    trained_on.clear()
    first = repair(NO_AGE)
    printed = capsys.readouterr().out
    assert main(shlex.split(printed.splitlines()[-1])[1:]) == 0
    held = cohort.drop(list(trained_on[0]))
    for edit in (LOW_UREA, 'action = "drop"\nfeature = "smoker"'):
        plan(edit)
        assert main(["repair", "repaired/audit", "--apply", "--out", "second"]) == 0
        second = pickle.loads(Path("second/model.pkl").read_bytes())
        scores = ("held-out rows", auroc(first, held), auroc(second, held))
        assert accuracy(capsys.readouterr().out) == scores
    assert accuracy(printed)[2] == auroc(first, held) and len(set(trained_on)) == 1


@pytest.mark.parametrize("since", ["other rows", "fitted again"])
def test_rows_are_not_called_held_out_once_that_is_unknown(since, cohort, capsys):
    imported(cohort)
    audit("status", "--model", "model.pkl")
    model = repair(NO_AGE)
    if since == "other rows":
        cohort.assign(age=cohort.age[::-1].to_numpy()).to_csv("cohort.csv", index=False)
    else:
        model.set_params(**QUICK).fit(cohort.iloc[:, :6], cohort.status)
    Path("model.pkl").write_bytes(pickle.dumps(model))
    audit("status", "--model", "model.pkl")
    capsys.readouterr()
    repair(LOW_UREA)
    assert accuracy(capsys.readouterr().out)[0] == "the rows given"


def test_an_imported_model_is_never_scored_as_held_out(cohort, capsys, trained_on):
    old, _ = imported(cohort, learning_rate=0.5, early_stopping_rounds=0, max_rounds=200)
    audit("status", "--model", "model.pkl")
    capsys.readouterr()
    new, printed = repair(LOW_UREA), capsys.readouterr().out
    assert accuracy(printed) == ("the rows given", auroc(old, cohort), auroc(new, cohort))
    assert not re.search("held.out", printed + Path("repaired/repair.html").read_text())

    new, printed = repair(NO_AGE), capsys.readouterr().out
    [training] = set(trained_on)
    held = cohort.drop(list(training))
    rows, before, after = accuracy(printed)
    assert (rows, after) == ("held-out rows", auroc(new, held))
    assert abs(before - after) < 0.02 < auroc(old, held).expected - before
    assert (
        "not that model" in printed and "not that model" in Path("repaired/repair.html").read_text()
    )


def test_a_repair_into_the_same_folder_keeps_the_earlier_model_apart(cohort):
    audit()
    repair('action = "missing"\nfeature = "age"\nvalue = 50')
    first = Path("repaired/model.pkl").read_bytes()
    repair(FLATTEN_AGE)
    assert not Path("repaired/dictionary.csv").exists()
    assert [path.read_bytes() for path in Path("repaired/earlier").rglob("model.pkl")] == [first]


@pytest.mark.parametrize("options", [(), ("--model", "model.pkl")])
def test_the_new_model_takes_headers_with_stray_spaces(options, cohort, capsys):
    cohort.rename(columns={"age": " age", "urea": "urea  "}).to_csv("cohort.csv", index=False)
    rows = pd.read_csv("cohort.csv")
    imported(rows)
    audit("status", *options)
    new = repair(FLATTEN_AGE)
    assert new.predict_proba(rows[new.feature_names_in_]).shape == (900, 2)
    audit_again(capsys)


def test_an_edit_that_changes_nothing_is_not_listed_as_applied(cohort, capsys):
    imported(cohort)
    audit("status", "--model", "model.pkl")
    repair(FLATTEN_AGE, FLATTEN_AGE.replace("50", "85"))
    assert "from 85: the model is like that already" in capsys.readouterr().out
    assert len(edits.read(Path("repaired/applied.toml")).edit) == 1
    plan(FLATTEN_AGE.replace("50", "94"))
    assert main(["repair", "audit", "--apply"]) == 2
    assert "No edit changes the model" in capsys.readouterr().err


@pytest.mark.parametrize("target", ["status", "home", "cost"])
def test_interprets_own_tools_work_on_the_new_model(target, cohort):
    audit(target)
    new, rows = repair(FLATTEN_AGE), cohort.iloc[:5, :6]
    before = new.eval_terms(rows)
    np.testing.assert_allclose(new.copy().scale("age", 2).eval_terms(rows)[:, 0], 2 * before[:, 0])
    assert new.copy().remove_terms(["age"]).explain_local(rows).data(0)
    assert json.dumps(new.to_jsonable()) and new.explain_global().data(0)["density"]
    # What GAM Changer's get_model_data reads beside the scores.
    for index, (bins, *_) in enumerate(new.bins_):
        edges, counts = new.histogram_edges_[index], new.histogram_weights_[index]
        assert len(counts) == (len(bins) + 2 if edges is None else len(edges) + 1)
        assert counts.sum() == 900 and not new.standard_deviations_[index].any()


def test_a_model_with_an_offset_goes_on_taking_one(cohort, capsys):
    years = np.linspace(1, 9, len(cohort))
    rows = cohort.assign(years=years, cost=cohort.cost * years)
    rows.to_csv("cohort.csv", index=False)
    ebm = ExplainableBoostingRegressor(**QUICK, objective="gamma_deviance")
    ebm.fit(features := rows.iloc[:, :6], rows.cost, init_score=np.log(years))
    Path("model.pkl").write_bytes(pickle.dumps(ebm))
    audit("cost", "--model", "model.pkl", "--offset", "log(years)")
    new, young = repair(FLATTEN_AGE + "\nto = -1"), features[features.age < 50]
    np.testing.assert_allclose(new.predict(young), ebm.predict(young))
    audit_again(capsys)


def test_a_regression_of_unknown_link_is_not_saved_with_a_guessed_one(cohort, capsys):
    ebm, features = imported(
        cohort, ExplainableBoostingRegressor, "cost", objective="gamma_deviance"
    )
    Path("model.json").write_text(json.dumps(gam_changer(ebm)))
    plan(FLATTEN_AGE)
    assert main(["run", "--model", "model.json"]) == 0
    assert main(["repair", "audit", "--apply"]) == 2 and "--link" in capsys.readouterr().err
    assert main(["run", "--model", "model.json", "--link", "log"]) == 0
    young = features[features.age < 50].dropna()
    np.testing.assert_allclose(repair(FLATTEN_AGE).predict(young), ebm.predict(young))


def test_levels_that_the_audit_numbered_keep_their_names_in_the_new_model(cohort):
    ebm, features = imported(cohort)
    ebm.to_json("model.json", detail="minimal")
    assert main(["run", "--model", "model.json"]) == 0
    new = repair('action = "flatten"\nfeature = "ward"\nlevels = ["level 1"]\nto = 3')
    assert 0 < moved(ebm, new, features) < 300
    assert "medical" not in Path("repaired/repair.html").read_text()


@pytest.mark.parametrize(
    "options",
    [
        ["--rows-are-people", "--across", "test,smoker"],
        ["--score", "age", "--score-scale", "points", "--models", "ebm"],
    ],
)
def test_the_command_to_audit_again_runs_whatever_the_audits_options(options, cohort, capsys):
    audit("status", *options)
    repair(LOW_UREA)
    audit_again(capsys)
    settings = Record.load(Path("repaired/audit")).provenance.settings
    kept = settings.get("rows_are_people"), settings.get("across")
    assert kept == ((True, ["test", "smoker"]) if "--across" in options else (None, None))
