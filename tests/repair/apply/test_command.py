"""What `repair --apply` reads and writes, and the audit that it leads to."""

import pickle
import shlex
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest

from gam_audit.batch import workers
from gam_audit.cli.main import main
from gam_audit.components.record import Record
from gam_audit.repair import edits
from tests.repair.apply.repairing import (
    DICTIONARY,
    FLATTEN_AGE,
    LOW_UREA,
    audit,
    audit_again,
    imported,
    plan,
    repair,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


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


def test_a_repair_into_the_same_folder_keeps_the_earlier_model_apart(cohort):
    audit()
    repair('action = "missing"\nfeature = "age"\nvalue = 50')
    first = Path("repaired/model.pkl").read_bytes()
    repair(FLATTEN_AGE)
    assert not Path("repaired/dictionary.csv").exists()
    assert [path.read_bytes() for path in Path("repaired/earlier").rglob("model.pkl")] == [first]


def test_an_edit_that_changes_nothing_is_not_listed_as_applied(cohort, capsys):
    imported(cohort)
    audit("status", "--model", "model.pkl")
    repair(FLATTEN_AGE, FLATTEN_AGE.replace("50", "85"))
    assert "from 85: the model is like that already" in capsys.readouterr().out
    assert len(edits.read(Path("repaired/applied.toml")).edit) == 1
    plan(FLATTEN_AGE.replace("50", "94"))
    assert main(["repair", "audit", "--apply"]) == 2
    assert "No edit changes the model" in capsys.readouterr().err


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
