import json
import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from gam_audit.errors import InputError
from gam_audit.models import additive
from tests.models.imported.exports import gam_changer

pytestmark = pytest.mark.filterwarnings("ignore:JSON formats are in beta")

DETAILS = ["minimal", "interpretable", "mergeable", "all"]


def saved(ebm, folder, detail="all"):
    ebm.to_json(folder / "model.json", detail=detail)
    return folder / "model.json"


def assert_predicts_like(fit, ebm):
    """The components alone, on the prepared rows, give what interpret gives."""
    rows = fit.table.features.reindex(columns=ebm.feature_names_in_)
    ours = additive.predict(fit.model, fit.components, rows)
    if fit.model.outcome.kind == "continuous":
        return np.testing.assert_allclose(ours, ebm.predict(rows))
    order = [[str(c) for c in ebm.classes_].index(c) for c in fit.model.outcome.classes]
    theirs = ebm.predict_proba(rows)[:, order]
    return np.testing.assert_allclose(ours, theirs[:, 1] if len(order) == 2 else theirs)


@pytest.mark.parametrize("detail", DETAILS)
def test_json_with_pairs_predicts_like_interpret(detail, ebm, cohort, opened, tmp_path):
    fit = opened(saved(ebm, tmp_path, detail), cohort, target="died")
    assert [len(c.axes) for c in fit.components] == [1] * 5 + [2] * 2
    assert_predicts_like(fit, ebm)
    auroc = roc_auc_score(cohort.died, ebm.predict_proba(cohort.iloc[:, :5])[:, 1])
    assert fit.model.metrics["auroc"] == pytest.approx(auroc)
    assert fit.model.imported


@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("home", {}),
        ("cost", {}),
        ("days", {"objective": "poisson_deviance"}),
        ("died", {"outer_bags": 1}),
        ("died", {"interactions": [(0, 1, 2)]}),
    ],
    ids=["multiclass", "regression", "log link", "one bag", "three features in a term"],
)
def test_each_kind_of_ebm_predicts_like_interpret(
    target, options, fit_ebm, cohort, opened, tmp_path
):
    ebm = fit_ebm(target, **options)
    for source in (ebm, saved(ebm, tmp_path)):
        assert_predicts_like(opened(source, cohort, target=target), ebm)


def test_an_ordinal_feature_keeps_its_order(fit_ebm, cohort, opened, tmp_path):
    order = ["severe", "moderate", "mild"]
    ebm = fit_ebm(feature_types=[None, None, None, order, None])
    fit = opened(saved(ebm, tmp_path), cohort, target="died")
    (axis,) = next(c.axes for c in fit.components if c.features == ("grade",))
    assert axis.levels == tuple(order) and axis.column.ordered
    assert_predicts_like(fit, ebm)


def test_removed_and_monotonized_terms_keep_their_own_names(ebm, cohort, opened, tmp_path):
    edited = ebm.copy().remove_terms(["age"]).monotonize("urea", increasing=True)
    fit = opened(saved(edited, tmp_path), cohort, target="died")
    curves = {c.features: c.value for c in fit.components}
    assert ("age",) not in curves
    assert (np.diff(curves["urea",][:-1]) >= 0).all()
    assert_predicts_like(fit, edited)


@pytest.mark.parametrize("old_keys", [["0.0", "1.0"], ["False", "True"]])
@pytest.mark.parametrize("kind", [int, float, bool])
def test_older_category_keys_still_match(old_keys, kind, ebm, cohort, opened, tmp_path):
    old = ebm.to_jsonable()
    old["ebm"]["features"][4]["categories"][0][:] = old_keys
    fit = opened(old, cohort.astype({"smoker": kind}), target="died")
    brier = np.mean((cohort.died - ebm.predict_proba(cohort.iloc[:, :5])[:, 1]) ** 2)
    assert fit.model.metrics["brier"] == pytest.approx(brier)


def test_levels_that_share_a_bin_share_its_score(ebm, opened):
    merged = ebm.to_jsonable()
    merged["ebm"]["features"][2]["categories"] = [[["ccu", "icu"], "medical", "surgical"]]
    ward = next(c for c in opened(merged, min_cell=1).components if c.features == ("ward",))
    assert ward.axes[0].levels[:2] == ("ccu", "icu")
    assert ward.value[0] == ward.value[1] == ebm.term_scores_[2][1]


def test_bag_deviations_are_not_shown_as_intervals(ebm, opened):
    assert all(c.lower is None and c.upper is None for c in opened(ebm).components)


@pytest.mark.parametrize("weights", [np.linspace(0.5, 2, 600), np.full(600, 3.0)])
def test_sample_weights_are_not_head_counts(weights, fit_ebm, ebm, cohort, opened):
    weighted = fit_ebm(weights=weights)
    assert all(c.count is None for c in opened(weighted).components)
    assert all(c.count.sum() == 600 for c in opened(weighted, cohort, target="died").components)
    assert all(c.count.sum() == 600 for c in opened(ebm).components)


def test_gam_changer_json_predicts_like_the_ebm_it_came_from(ebm, cohort, opened, tmp_path):
    (tmp_path / "model.json").write_text(json.dumps(gam_changer(ebm)), encoding="utf-8-sig")
    assert_predicts_like(opened(tmp_path / "model.json", cohort.dropna(), target="died"), ebm)


def test_the_published_pneumonia_model_is_read_whole(real_data, opened):
    fit = opened(real_data / "pneumonia-model.json")
    assert [len(c.axes) for c in fit.components] == [1] * 46 + [2] * 10
    asthma = next(c for c in fit.components if c.features == ("asthma",))
    assert asthma.axes[0].levels == ("0", "1")
    assert asthma.value[1] == pytest.approx(-0.20, abs=0.01)
    assert asthma.count.sum() == 9847


def test_a_json_model_needs_neither_interpret_nor_scikit_learn(ebm, tmp_path):
    code = (
        "import sys; from gam_audit.models.load import load, ModelSettings;"
        "load(sys.argv[1], None, ModelSettings());"
        "print(sorted({'interpret', 'sklearn'} & sys.modules.keys()))"
    )
    command = [sys.executable, "-c", code, saved(ebm, tmp_path)]
    assert subprocess.check_output(command, text=True).strip() == "[]"


@pytest.mark.parametrize(
    "damage",
    [
        lambda ebm: ebm["terms"][0]["scores"].pop(),
        lambda ebm: ebm["terms"][0]["scores"].__setitem__(3, "nan"),
        lambda ebm: ebm["features"][0]["cuts"][0].reverse(),
        lambda ebm: ebm["intercept"].append(1.0),
        lambda ebm: ebm.pop("features"),
    ],
)
def test_a_damaged_model_is_refused(damage, ebm, opened):
    damage((model := ebm.to_jsonable())["ebm"])
    with pytest.raises(InputError, match="damaged"):
        opened(model)


def test_counts_that_an_editor_left_one_short_are_withheld(ebm, cohort, opened):
    edited, cuts = ebm.copy(), ebm.bins_[0][0]
    edited.bins_[0] = [np.insert(cuts, 5, cuts[4:6].mean()), ebm.bins_[0][-1]]
    edited.term_scores_[0] = np.insert(ebm.term_scores_[0], 6, 0.05)
    for model in (edited, edited.to_jsonable(), gam_changer(edited)):
        counts = {c.features: c.count for c in opened(model).components}
        assert counts["age",] is None and counts["ward",].sum() == 600
    assert_predicts_like(opened(edited, cohort, target="died"), edited)


def test_a_code_that_the_model_learned_as_a_value_keeps_its_score(
    fit_ebm, cohort, opened, tmp_path
):
    rows = cohort.fillna({"urea": 0})
    ebm = fit_ebm(rows=rows.iloc[:, :5], interactions=[(0, 1)])
    (tmp_path / "d.csv").write_text("column,missing\nurea,0\n")
    fit = opened(ebm, rows, target="died", dictionary=tmp_path / "d.csv")
    theirs = ebm.predict_proba(rows.iloc[fit.table.source_rows, :5])[:, 1]
    assert fit.table.features.urea.hasnans
    np.testing.assert_allclose(fit.predicted, theirs)
