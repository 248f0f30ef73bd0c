"""Sentences lead with the patients' own risks, and every figure in them is true to the rows."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.findings.crude import Crude, Sides, without_loose_bounds
from tests.evidence.examining import found, with_outcome

N = 20_000
NUMBER = r"-?[\d,]*\.?\d+"


def only(findings, kind):
    [finding] = [f for f in findings if f.kind == kind]
    return finding


def figures(pattern, text):
    """The numbers that stand where the pattern has a #."""
    match = re.search(re.escape(pattern).replace(r"\#", f"({NUMBER})"), text)
    assert match, text
    return [float(figure.replace(",", "")) for figure in match.groups()]


def test_an_interaction_gives_four_risks_and_says_for_whom_the_effect_is_stronger():
    rng = np.random.default_rng(0)
    speed = rng.choice(["10-24", "25-39", "40-54"], N)
    belt = rng.choice(["belted", "none"], N)
    slow, loose = speed == "10-24", belt == "none"
    frame = with_outcome(rng, -1.5 * slow + loose * (0.4 + 0.8 * slow), dvcat=speed, seatbelt=belt)
    finding = only(found(frame), "interaction")

    assert finding.title == (
        "Risk is higher when seatbelt is “none”, and this effect is stronger when dvcat is “10-24”"
    )
    patients, *risks = figures(
        "When dvcat is “10-24” (about # patients), risk is #% if seatbelt is “none”, against #% if "
        "it is “belted”. When dvcat is “25-39” or “40-54” (about 13,000 patients), it is #% "
        "against #%.",
        finding.statement,
    )
    assert patients == pytest.approx(slow.sum(), abs=60)
    assert risks == pytest.approx(100 * frame.y.groupby([~slow, ~loose]).mean(), abs=0.7)
    ratios = [float(r) for r in re.findall(rf"odds ratio ({NUMBER}),", finding.statement)]
    fits = (smf.logit("y ~ seatbelt", frame[rows]).fit(disp=0) for rows in (slow, ~slow))
    assert ratios == pytest.approx([np.exp(fit.params.iloc[1]) for fit in fits], rel=0.08)


@pytest.mark.parametrize(
    ("change", "how"), [(0.8, "stronger"), (-0.6, "weaker"), (-1.6, "reversed")]
)
def test_an_interaction_with_a_number_gives_its_cut_point(change, how):
    rng = np.random.default_rng(1)
    stage, drug = rng.integers(1, 7, N), rng.choice(["no", "yes"], N)
    score = 0.2 * stage + (drug == "yes") * (0.8 + change * (stage >= 5))
    finding = only(found(with_outcome(rng, score, drug=drug, stage=stage)), "interaction")
    assert "drug" in finding.title and finding.title.endswith(f"is {how} when stage is 5 or more")
    assert "When stage is 4 or less" in finding.statement


def test_a_paradox_of_a_flag_gives_the_plain_risks_before_the_adjusted_ratio():
    rng = np.random.default_rng(2)
    severity = rng.normal(size=N)
    pira = (rng.random(N) < expit(2 * severity)).astype(int)
    frame = with_outcome(rng, 1.5 * severity - 0.8 * pira, pira=pira, severity=severity)
    finding = only(found(frame), "paradox")

    assert finding.title == (
        "Risk is lower when pira is 1 than when it is 0, but only among otherwise similar patients"
    )
    here, _, there, _, ratio = figures(
        "Risk is #% when pira is 1 (about # patients), against #% when it is 0 (about # patients). "
        "But among otherwise similar patients, risk is lower when pira is 1 than when it is 0: "
        "odds ratio # ",
        finding.statement,
    )
    assert [there, here] == pytest.approx(100 * frame.groupby("pira").y.mean(), abs=0.6)
    adjusted = smf.logit("y ~ pira + severity", frame).fit(disp=0).params["pira"]
    assert ratio == pytest.approx(np.exp(adjusted), abs=0.02)


def test_an_outcome_of_ones_and_noughts_is_called_by_its_name():
    rng = np.random.default_rng(3)
    hours = rng.integers(20, 60, 4000) * (rng.random(4000) < 0.7)
    frame = pd.DataFrame({"hours": hours, "age": rng.normal(45, 9, 4000)})
    frame["rich"] = ((hours > 0) & (rng.random(4000) < 0.5)).astype(int)
    statement = only(found(frame, "rich"), "leakage").statement
    assert "When hours is 0, the chance of “rich” is under 1%, against " in statement
    assert "is 1 in" not in statement


def test_a_step_in_a_number_is_told_in_averages_and_without_a_sign():
    rng = np.random.default_rng(4)
    dose = rng.uniform(0, 100, 6000).round(1)
    frame = pd.DataFrame({"dose": dose, "stay": 20 - 3 * (dose >= 50) + rng.normal(0, 3, 6000)})
    above, end, _, below, start, _, step = figures(
        "Average stay is # when dose is 50 to under # (about # patients), against # when it is # "
        "to under 50 (about # patients). Among otherwise similar patients, the average steps down "
        "at 50, beyond any gradual trend: by # ",
        only(found(frame, "stay"), "jump").statement,
    )
    assert above == pytest.approx(frame.stay[(dose >= 50) & (dose < end)].mean(), abs=0.06)
    assert below == pytest.approx(frame.stay[(dose >= start) & (dose < 50)].mean(), abs=0.06)
    assert step == pytest.approx(3, abs=0.6)


@pytest.mark.parametrize(
    ("here", "there", "kept"),
    [
        ("under 56%", "38%", False),
        ("12%", "under 100%", False),
        ("over 28%", "77%", False),
        ("under 20%", "about 41%", True),
        ("under 2%", "0.4%", True),
        ("over 93%", "12%", True),
    ],
)
def test_a_bound_is_given_only_if_it_shows_which_risk_is_higher_or_is_narrow(here, there, kept):
    assert (
        "observed" in without_loose_bounds({"observed": here, "observed_beside": there})
    ) == kept


def meant(words, x):
    """The values that a reader would take these words to mean."""
    if words in ("recorded", "anything else"):
        return np.ones(len(x), bool)
    words, _, but = re.split("(anything but | but not )", words + " but not ")[:3]
    inside = np.full(len(x), not words)
    for run in filter(None, words.split(", or ")):
        low, high = (float(n) for n in (re.findall(NUMBER, run) * 2)[:2])
        above = x >= low if " to " in run or not re.search("under|less", run) else True
        below = x < high if "under" in run else True if "more" in run else x <= high
        inside |= above & below
    return inside & ~np.isin(x, [float(n) for n in re.findall(NUMBER, but)])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    values=st.lists(st.integers(-400, 900), min_size=3, max_size=12, unique=True),
    scale=st.sampled_from([1, 10, 1000]),
    data=st.data(),
)
def test_a_group_is_named_by_exactly_the_values_that_it_holds(values, scale, data):
    values = np.sort(values) / scale
    chosen = data.draw(st.lists(st.booleans(), min_size=len(values), max_size=len(values)))
    x, rows, column = np.repeat(values, 5), np.repeat(chosen, 5), Column("x")
    table = Table(pd.DataFrame({"x": x}), {"x": column})
    crude = Crude(table, Disclosure(5), np.zeros(len(x)), Column("y"), risk=True)
    if words := crude.compared(Sides(column, [rows, ~rows])).get("whom"):
        assert (meant(words, x) == rows).all(), words


def test_no_cut_gives_away_the_values_of_the_last_few_patients():
    x = np.r_[np.arange(100.0), 731, 9000]
    table, column = Table(pd.DataFrame({"x": x}), {}), Column("x")
    crude = Crude(table, Disclosure(5), np.zeros(len(x)), Column("y"), risk=True)
    words = crude.compared(Sides(column, [(x >= 50) & (x < 9000), x < 50]))
    assert words["whom"] == "50 or more"
    assert "observed" not in crude.rates([x > 99])
