"""The model that a repair writes is used here as a user would: pickle, pandas and interpret."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

from gam_audit import inputs
from gam_audit.cli.main import main
from gam_audit.components.record import Record
from gam_audit.models import additive
from gam_audit.repair import apply, edits
from tests.models.imported.exports import gam_changer
from tests.repair.apply.repairing import (
    FLATTEN_AGE,
    LOW_UREA,
    QUICK,
    audit,
    audit_again,
    imported,
    plan,
    repair,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def moved(old, new, rows):
    return (np.abs(new.predict_proba(rows) - old.predict_proba(rows))[:, 0] >= 0.01).sum()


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


def test_numbers_that_interpret_cannot_read_are_named(cohort, capsys):
    cohort.assign(urea=cohort.urea.astype(str).mask(cohort.urea.between(0, 3), "<3")).to_csv(
        "cohort.csv", index=False
    )
    audit()
    repair(FLATTEN_AGE)
    assert "interpret cannot read 'urea'" in capsys.readouterr().out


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


@pytest.mark.parametrize("options", [(), ("--model", "model.pkl")])
def test_the_new_model_takes_headers_with_stray_spaces(options, cohort, capsys):
    cohort.rename(columns={"age": " age", "urea": "urea  "}).to_csv("cohort.csv", index=False)
    rows = pd.read_csv("cohort.csv")
    imported(rows)
    audit("status", *options)
    new = repair(FLATTEN_AGE)
    assert new.predict_proba(rows[new.feature_names_in_]).shape == (900, 2)
    audit_again(capsys)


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
