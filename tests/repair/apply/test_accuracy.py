"""Accuracy before and after a repair is called held out only on rows that no fit saw."""

import pickle
import re
import shlex
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from gam_audit.cli.main import main
from gam_audit.models import ebm as fitting
from tests.repair.apply.repairing import LOW_UREA, NO_AGE, QUICK, audit, imported, plan, repair

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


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
