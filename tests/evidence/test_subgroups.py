import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from scipy.stats import norm

from gam_audit import audit
from gam_audit.checks.subgroups import Conditions
from gam_audit.components.finding import MEDIUM, Size
from gam_audit.data.column import Column
from gam_audit.findings.ledger import Ledger
from tests.evidence.hospital import ROWS, alarms, audited, patients
from tests.report import samples


@pytest.fixture(scope="module")
def x():
    return patients()


def test_a_subgroup_is_named_once_at_round_cuts(x):
    inside = (x.age >= 70) & (x.pulse >= 110)
    record, frame = audited(x, 1.2 * inside, across=())
    [found] = record.findings
    assert (
        found.title
        == "The model underestimates risk when age is 70 or more and pulse is 110 or more"
    )
    assert [(r.feature, r.low, r.high) for r in found.regions] == [
        ("age", 70, None),
        ("pulse", 110, None),
    ]
    assert found.patients == inside.sum()
    assert f"predicts {frame.risk[inside].mean():.0%}" in found.statement
    assert found.size.lower < 1.2 < found.size.upper


def test_a_subgroup_can_rest_on_a_column_that_the_model_leaves_out(x):
    record, _ = audited(x, -1.3 * ((x.sodium < 138) & (x.sex == "male")), across=())
    assert [f.features for f in alarms(record)] == [("sex", "sodium")]


def test_a_subgroup_is_found_among_many_columns(x):
    noise = pd.DataFrame(np.random.default_rng(4).integers(3, size=(ROWS, 80))).add_prefix("lab")
    record, _ = audited(x.join(noise), 1.2 * ((x.age >= 70) & (x.pulse >= 110)), across=())
    assert [f.features for f in alarms(record)] == [("age", "pulse")]


def test_one_condition_is_enough_where_one_will_do(x):
    record, _ = audited(x, 0.9 * (x.age >= 70), across=())
    assert [f.features for f in alarms(record)] == [("age",)]


@given(st.lists(st.integers(-300, 300) | st.none(), min_size=1, max_size=80), st.booleans())
def test_a_condition_holds_for_just_the_rows_of_its_region(values, whole):
    values = pd.Series(values, dtype=float) / (1 if whole else 7)
    stated = Conditions.of(Column("x", whole=whole), values)
    for holds, region in zip(stated.holds, stated.regions, strict=True):
        assert np.array_equal(holds[stated.code], region.holds(values))


def test_a_subgroup_whose_deaths_a_model_never_learned_is_named_once(x):
    x = x[["age", "pulse", "creatinine", "sex"]]
    x = x.assign(creatinine=(x.creatinine * np.exp((x.age - 62) / 40)).round(2))
    truth = expit(-1.5 + (x.age - 62) / 7 + 0.5 * np.log(x.creatinine))
    risk = truth * np.where((x.age >= 70) & (x.sex == "female"), 0.35, 1)
    died = (np.random.default_rng(1).random(ROWS) < truth) * 1
    [found] = alarms(audit(x.assign(risk=risk, died=died), "died", score="risk").record)
    assert found.features == ("age", "sex") and found.regions[1].levels == ("female",)


def test_two_faults_that_add_up_are_no_subgroup(x):
    record, _ = audited(x, 0.9 * (x.age >= 70) + 0.9 * (x.sex == "male"), across=())
    assert sorted(f.features for f in alarms(record)) == [("age",), ("sex",)]


def test_a_subgroup_that_barely_passes_the_line_is_of_lower_severity_than_its_interval_implies():
    def harm(z):
        size, p = Size(z / 8, (z - 1.96) / 8, (z + 1.96) / 8), 40_000 * 2 * norm.sf(z)
        ledger = Ledger()
        found = samples.finding(samples.creatinine(), "x", kind="misfit", size=size, p=p, harm=0.2)
        ledger.enter([found], "subgroups")
        return ledger.standing()[0].harm

    assert harm(4.9) < MEDIUM and harm(9) == pytest.approx(0.2, rel=0.01)
