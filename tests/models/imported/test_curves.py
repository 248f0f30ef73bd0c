import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import roc_auc_score

from gam_audit.errors import InputError

SCORE = """feature,x,points
age,<65,0
age,65-74,1
age,≥75,2
smoker,no,0
smoker,yes,1
urea,<=7,0
urea,>7,1
urea,missing,2
"""


@pytest.fixture
def table(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "curves.csv").write_text(text, encoding=encoding)
        return tmp_path / "curves.csv"

    return write


def test_curves_exported_from_a_spline_model_predict_like_it(cohort, opened, table):
    model = smf.logit("died ~ bs(age, 4) + ward", cohort).fit(disp=0)

    def score(**values):
        return model.predict(pd.DataFrame({"age": 20, "ward": "icu"} | values), which="linear")

    base, ages, wards = score(age=[20])[0], np.arange(20, 95), ["icu", "medical", "surgical"]
    curves = pd.DataFrame(
        {
            "feature": ["(Intercept)", *["age"] * len(ages), *["ward"] * 3],
            "x": ["", *ages, *wards],
            "effect": [base, *(score(age=ages) - base), *(score(ward=wards) - base)],
        }
    )
    brier = np.mean((cohort.died - model.predict(cohort)) ** 2)
    fit = opened(table(curves.to_csv(index=False)), cohort, target="died")
    assert fit.model.metrics["brier"] == pytest.approx(brier)


@pytest.mark.parametrize(
    "text",
    [
        "feature,x,effect,standard error\nk,3.5,0.5,0.1\nk,4.5,0,0.2\nk,5.5,1.25,0.1\n",
        "Curves\n\nTerm;X;Fit;se.fit\r\nk;5,5;1,25;0,1\r\nK ;3,5;0,5;0,1\r\nk;4,5;0;0,2\r\n;;;\r\n",
        '"","feature","x","effect","se"\n"1","k",3.5,5e-1,.1\n"2","k",4.5,0,.2\n"3","k",5.5,1.25,.1',
    ],
)
def test_a_curve_has_its_interval_however_it_was_saved(text, opened, table):
    (curve,) = opened(table(text, "utf-8-sig")).components
    assert curve.axes[0].edges == (3.5, 4, 5, 5.5)
    np.testing.assert_allclose(curve.value, [0.5, 0, 1.25, np.nan])
    np.testing.assert_allclose(curve.upper[:-1], [0.696, 0.392, 1.446])


def test_each_value_falls_in_the_range_that_the_score_gives_it(predicted, table):
    rows = pd.DataFrame({"age": [64.9, 65, 74.5, 75], "smoker": "no", "urea": [7, 7, 7.1, None]})
    assert predicted(table(SCORE), rows).tolist() == [0, 1, 2, 4]


def test_points_become_log_odds_only_with_rows(cohort, opened, table):
    assert opened(table(SCORE)).components[0].quantity.scale == "linear"
    points = np.digitize(cohort.age, [65, 75]) + cohort.smoker + (cohort.urea > 7)
    points += 2 * cohort.urea.isna()
    fit = opened(table(SCORE), cohort, target="died")
    slope = smf.logit("died ~ points", cohort.assign(points=points)).fit(disp=0).params["points"]
    age = next(c for c in fit.components if c.features == ("age",))
    np.testing.assert_allclose(age.value[:3], [0, slope, 2 * slope], rtol=1e-2)
    assert fit.model.metrics["auroc"] == pytest.approx(roc_auc_score(cohort.died, points), abs=1e-3)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("a,1,1\na,1.0,2\na,3,1", "two effects at one value"),
        ("a,1-5,1\na,4-9,2", "overlap"),
        ("a,1,1\na,2,", "Record 2 lacks"),
        ("a,1,1\na,2,high", "text among the numbers"),
    ],
)
def test_an_ambiguous_table_is_refused(rows, words, opened, table):
    with pytest.raises(InputError, match=words):
        opened(table(f"feature,x,effect\n{rows}\n"))
