import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.evidence.facts import Facts

rng = np.random.default_rng(3)
Z = rng.normal(size=6000)
SOME = rng.random(len(Z)) < 0.08
HEAPED = np.where(rng.random(len(Z)) < 0.4, np.round(130 + 22 * Z, -1), np.round(130 + 22 * Z))
FLAT = rng.integers(18, 98, len(Z))
SMOKED = np.round(rng.gamma(3, 7, len(Z))) + 1


def spikes(values):
    table = Table(pd.DataFrame({"x": values}), {"x": Column("x")})
    found = Facts.of(table, ["x"], Disclosure(5)).piles["x"]
    return [spike for spike in found if spike and spike.verdict.standing != "doubtful"]


def piles(values):
    return [(spike.pile.value, spike.verdict.cause) for spike in spikes(values)]


@pytest.mark.parametrize(
    ("values", "value", "cause"),
    [
        (np.where(SOME, 0, np.round(80 + 12 * Z)), 0, "missing-value code"),
        (np.append(np.round(120 + 20 * Z), [0] * 5), 0, "missing-value code"),
        (np.where(SOME, 999, np.round(80 + 12 * Z)), 999, "missing-value code"),
        (np.where(SOME, -9, Z > 0), -9, "missing-value code"),
        (np.where(SOME, 3.5, np.round(3.2 + 0.6 * Z, 2)), 3.5, "imputation"),
        (np.where(SOME, 80.37, np.round(80 + 3 * Z)), 80.37, "imputation"),
        (np.minimum(np.round(np.exp(5 + Z)), 600), 600, "cap"),
        (np.minimum(FLAT, 90), 90, "cap"),
        (np.maximum(np.round(3.4 + 0.55 * Z, 1), 2.5), 2.5, "cap"),
        (np.where(SOME, -1, rng.poisson(1.2, len(Z))), -1, "missing-value code"),
        (np.where(SOME, 0, np.round(14 + 4 * Z).clip(3, 15)), 0, "missing-value code"),
        (np.where(SOME & (Z > 0.6), 99, np.round(64 + 14 * Z[::-1])), 99, "missing-value code"),
        (np.minimum(HEAPED, 164), 164, "cap"),
        (np.minimum(np.round(60 + 12 * Z), 90), 90, "cap"),
        (np.append(np.round(np.exp(4 + 1.3 * Z)), [999] * 6), 999, "missing-value code"),
        (np.where(SOME, 9, rng.integers(1, 8, len(Z))), 9, "missing-value code"),
    ],
    ids=[
        "zero",
        "five-zeros",
        "nines",
        "minus-nine",
        "normal",
        "mean",
        "assay",
        "top-coded",
        "floor",
        "minus-one",
        "below-a-scale",
        "inside-a-tail",
        "heaped-cap",
        "few-top-coded",
        "nines-in-a-long-tail",
        "just-off-a-scale",
    ],
)
def test_a_value_that_does_not_belong_is_found(values, value, cause):
    assert piles(values.astype(float)) == [(value, cause)]


@pytest.mark.parametrize(
    "values",
    [
        HEAPED,
        FLAT,
        rng.poisson(1.2, len(Z)),
        rng.geometric(0.3, len(Z)),
        np.where(Z < 0, 0, np.round(np.expm1(Z), 2)),
        np.where(Z < -0.2, 0, SMOKED),
        np.minimum(np.round(97 + 2.5 * Z), 100),
        np.minimum(np.round(80 + 22 * Z), 100),
        np.round(np.exp(1.5 * Z), 1),
        rng.choice(np.round(rng.lognormal(size=40), 3), len(Z), p=rng.dirichlet([1] * 40)),
    ],
    ids=[
        "heaped",
        "flat",
        "count",
        "days",
        "dose",
        "cigarettes",
        "ceiling",
        "full-marks",
        "long-tail",
        "per-site",
    ],
)
def test_an_ordinary_column_has_no_pile(values):
    assert piles(values.astype(float)) == []


def test_a_common_code_among_levels_is_no_pile():
    codes = rng.choice(
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 17], len(Z), p=[0.05] * 6 + [0.5] + [0.05] * 4
    )
    assert piles(pd.Categorical(codes.astype(str))) == []


@pytest.mark.parametrize("factor", [88.4, 0.01])
def test_values_in_a_larger_or_smaller_unit_are_an_island(factor):
    values = np.round(np.exp(0.25 * Z), 2) * np.where(SOME, factor, 1)
    (island,) = spikes(values)
    assert (island.pile.holds(values) == SOME).all()
    assert (island.verdict.cause, island.verdict.standing) == ("unit or entry error", "tested")


@given(st.lists(st.tuples(st.floats(-1e9, 1e9), st.integers(1, 60)), min_size=1, max_size=30))
def test_any_column_gives_piles_of_at_least_five_rows(runs):
    values = np.repeat(*zip(*runs, strict=True))
    found = [spike.pile for spike in spikes(values)]
    assert all(pile.holds(values).sum() >= 5 and 0 <= pile.p < 0.01 for pile in found)


def test_a_narrow_group_past_a_gap_is_an_island():
    rng = np.random.default_rng(3)
    ages = np.where(SOME, rng.integers(118, 124, len(Z)), (60 + 12 * Z).clip(20, 90).round())
    islands = [spike.pile for spike in spikes(ages) if spike.pile.span]
    assert [(pile.holds(ages) == SOME).all() for pile in islands] == [True]
