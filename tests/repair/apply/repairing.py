"""Audit and repair the cohort through the command line."""

import pickle
import shlex
from pathlib import Path

from interpret.glassbox import ExplainableBoostingClassifier

from gam_audit.cli.main import main

DICTIONARY = "column,levels,missing\nsex,1=Male | 2=Female,9\nurea,,-9\n"
QUICK = {"outer_bags": 1, "max_rounds": 40, "smoothing_rounds": 0, "n_jobs": 1, "interactions": 0}
FLATTEN_AGE = 'action = "flatten"\nfeature = "Age"\nlow = 50'
LOW_UREA = 'action = "flatten"\nfeature = "urea"\nhigh = 6\nto = -2'
NO_AGE = 'action = "missing"\nfeature = "age"\nvalue = 50'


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


def audit_again(capsys):
    assert main(shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]) == 0
