"""Examine a table with no fit: the tests on the rows need only the model's list of features."""

import numpy as np
import pandas as pd
from scipy.special import expit

from gam_audit.components.axis import Axis
from gam_audit.components.model import Fit, Model
from gam_audit.data.prepare import prepare
from gam_audit.evidence.examine import examine
from gam_audit.models import additive
from gam_audit.models.glassbox import Term
from gam_audit.settings import Settings

ROWS = 4000


def examined(data, target="y", **options):
    table = prepare(data, Settings.of({"target": target, **options}))
    outcome, terms = table.outcome, []
    width = len(outcome.classes) if outcome.kind == "multiclass" else 1
    for name, column in table.columns.items():
        axis = Axis.of(column, table.features[name], 64)
        terms.append(Term((axis,), np.zeros((axis.size, width))))
    components = additive.split(terms, additive.link_of(outcome), "m", outcome, table)
    return examine([Fit(Model("m", "ebm", "", "", outcome), components, table)], 0)


def found(data, target="y", **options):
    return examined(data, target, **options).findings


def summary(findings):
    return sorted((f.kind, *f.features) for f in findings)


def with_outcome(rng, score, **features):
    return pd.DataFrame({**features, "y": (rng.random(len(score)) < expit(score - 1)).astype(int)})


def declaring(tmp_path, text):
    (tmp_path / "dictionary.csv").write_text(text)
    return {"dictionary": tmp_path / "dictionary.csv"}
