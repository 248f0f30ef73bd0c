import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from gam_audit.components.model import Model
from gam_audit.data.prepare import prepare
from gam_audit.models import additive, ebm, holdout
from gam_audit.settings import Settings


def table_of(kind, rows=600, **options):
    rng = np.random.default_rng(0)
    lab, age = rng.normal(size=(2, rows))
    ward = rng.choice(["east", "west", "north", None], rows)
    score = lab + lab * age + (ward == "east") + rng.logistic(size=rows)
    y = {
        "binary": (score > 0.5).astype(int),
        "multiclass": np.array(["home", "moved", "died"])[np.digitize(score, [0, 1.5])],
        "continuous": score,
    }[kind]
    lab[rng.random(rows) < 0.2] = np.nan
    frame = pd.DataFrame({"lab": lab, "age": age, "ward": ward, "y": y})
    if options:
        frame["who"] = rng.integers(0, rows // 3, rows)
    return prepare(frame, Settings(target="y", **options))


@pytest.mark.parametrize("kind", ["binary", "multiclass", "continuous"])
def test_intercept_plus_components_is_the_models_own_prediction(kind):
    table = table_of(kind)
    fitted = ebm.train(table, seed=0)
    components = ebm.components(fitted, table)
    intercept = tuple(np.atleast_1d(fitted.intercept_))
    model = Model("ebm", "ebm", "", "", table.outcome, intercept=intercept)
    own = (fitted.predict if kind == "continuous" else fitted.predict_proba)(table.features)
    ours = additive.predict(model, components, table.features)
    assert ours == pytest.approx(own[:, 1] if kind == "binary" else own)
    assert all(component.count.sum() == len(table) for component in components)
    assert any(len(component.axes) == 2 for component in components) == (kind != "multiclass")


def test_a_feature_that_separates_the_classes_does_not_stall_the_fit():
    table = table_of("binary", rows=200)
    table.features["age"] = table.y + 0.01 * table.features["age"]
    fitted = ebm.train(table, seed=0)
    assert fitted.best_iteration_.max() <= 500 * 3


def test_no_patient_is_on_both_sides_of_the_split():
    training, held = holdout.split(table_of("binary", group="who"), seed=0)
    assert not set(training.groups) & set(held.groups)
    assert len(held) == pytest.approx(120, abs=25)


def test_scores_match_scikit_learn():
    rng = np.random.default_rng(1)
    binary, classes, amounts = map(table_of, ("binary", "multiclass", "continuous"))
    risk = np.round(rng.random(600), 1)
    scores = holdout.metrics(binary, risk)
    assert scores["auroc"] == pytest.approx(metrics.roc_auc_score(binary.y, risk))
    assert scores["brier"] == pytest.approx(metrics.brier_score_loss(binary.y, risk))
    shares = rng.dirichlet([1, 1, 1], 600)
    area = metrics.roc_auc_score(classes.y, shares, multi_class="ovr")
    assert holdout.metrics(classes, shares)["auroc"] == pytest.approx(area)
    error = metrics.root_mean_squared_error(amounts.y, risk)
    assert holdout.metrics(amounts, risk)["rmse"] == pytest.approx(error)


def test_a_wide_table_gets_the_pair_that_matters():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(600, 70))).add_prefix("x")
    frame["y"] = frame.x3 + frame.x41 + 2 * frame.x3 * frame.x41 + rng.normal(size=600)
    fit = ebm.fit(prepare(frame, Settings(target="y")), Settings(), unseen=np.zeros(600, bool))
    pairs = [term.features for term in fit.components if len(term.axes) == 2]
    assert len(pairs) == ebm.PAIRS and set(pairs[0]) == {"x3", "x41"}
