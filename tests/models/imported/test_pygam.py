import pickle

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

pygam = pytest.importorskip("pygam")
s, f, te, line = pygam.s, pygam.f, pygam.te, pygam.l


@pytest.fixture(scope="module")
def rows(cohort):
    ward = cohort.ward.factorize()[0]
    return cohort[["age", "urea", "ward", "smoker"]].assign(ward=ward).fillna(8.0)


@pytest.mark.parametrize(
    ("kind", "terms", "target"),
    [
        ("LogisticGAM", s(0) + s(1, spline_order=1) + f(2) + line(3), "died"),
        ("LinearGAM", s(0) + line(0) + te(0, 1, n_splines=5) + f(2, coding="dummy"), "cost"),
        ("PoissonGAM", s(0, by=3) + s(1, spline_order=0, n_splines=4), "days"),
        ("LinearGAM", s(0, basis="cp") + te(s(1, n_splines=5), f(2)), "cost"),
    ],
)
def test_terms_predict_like_pygam(kind, terms, target, rows, cohort, predicted, tmp_path):
    gam = getattr(pygam, kind)(terms).fit(rows.to_numpy(), cohort[target].to_numpy())
    (tmp_path / "gam.pkl").write_bytes(pickle.dumps(gam))
    beyond = np.vstack([rows, rows * [1.3, 0.5, 1, 1]])
    for source in (gam, tmp_path / "gam.pkl"):
        np.testing.assert_allclose(predicted(source, beyond), gam.predict_mu(beyond), atol=1e-6)


def test_curves_take_the_tables_names(rows, cohort, opened):
    gam = pygam.LogisticGAM(s(0) + s(1) + f(2) + f(3)).fit(rows, cohort.died)
    fit = opened(gam, rows.assign(died=cohort.died), target="died")
    assert {c.features[0] for c in fit.components} == set(rows)
    auroc = roc_auc_score(cohort.died, gam.predict_proba(rows))
    assert fit.model.metrics["auroc"] == pytest.approx(auroc)


def test_the_interval_of_a_line_is_that_of_its_slope(rows, cohort, opened):
    gam = pygam.LinearGAM(line(0)).fit(rows[["age"]], cohort.cost)
    (age,) = opened(gam).components
    distance = np.abs(age.axes[0].centres - age.axes[0].centres.mean())
    expected = 1.96 * gam.statistics_["se"][0] * distance
    np.testing.assert_allclose((age.upper - age.value)[:-1], expected)
