"""Thresholds that the dictionary names in advance."""

import numpy as np
import pytest
from scipy.stats import norm

from gam_audit.checks.threshold import SHARES, at_threshold
from gam_audit.components.axis import Axis
from gam_audit.data.column import Column
from gam_audit.data.dictionary import read_dictionary
from gam_audit.errors import InputError
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate
from gam_audit.report.charts import chart, expectation
from tests.evidence.examining import examined, found, with_outcome


@pytest.fixture
def naming(tmp_path):
    def write(thresholds):
        path = tmp_path / "dictionary.csv"
        path.write_text(f'column,Thresholds\nurea,"{thresholds}"\n', "utf-8")
        return path

    return write


def rows(effect, size, seed=0):
    rng = np.random.default_rng(seed)
    urea = np.round(rng.normal(30, 10, size), 1)
    return with_outcome(rng, effect(urea, rng), urea=urea, age=rng.normal(size=size))


def test_a_step_too_small_for_the_search_is_found_where_it_was_named(naming):
    tables = [rows(lambda x, _: x / 40 - 0.5 - 0.65 * (x >= 35), 3000, seed) for seed in range(8)]
    searched = [f for table in tables for f in found(table)]
    named = [f for table in tables for f in found(table, dictionary=naming("20 | 35"))]
    assert len(named) >= max(6, len(searched) + 2)
    assert {(f.kind, f.at, f.status) for f in named} == {("jump", 35, "supported")}


def test_a_loosely_followed_rule_and_a_climb_that_ends_are_told_apart(naming):
    def loose(x, rng):
        return x / 20 - 1 - 1.2 * (x + rng.logistic(0, 1.2, len(x)) > 35)

    (spread,) = found(rows(loose, 20_000), dictionary=naming("35"))
    assert "steps down around 35" in spread.title
    (ended,) = found(
        rows(lambda x, _: np.minimum(x - 35, 0) / 9 + 1, 20_000), dictionary=naming(35)
    )
    assert (ended.title, ended.regions[0].high) == ("urea: risk stops rising above 35", None)


@pytest.mark.parametrize("shape", [np.tanh, np.square, lambda z: z.clip(0)])
def test_a_smooth_curve_has_no_step_wherever_one_is_named(naming, shape):
    table = rows(lambda x, _: 0.6 * shape((x - 30) / 10), 30_000)
    assert not found(table, dictionary=naming("-5 | 20 | 25 | 30 | 35 | 40 | 900"))


@pytest.mark.parametrize("shape", [lambda z: -np.exp(-z) / 3, lambda z: np.arctan(2.5 * z)])
def test_a_curve_that_slows_to_a_ceiling_has_not_been_levelled_off(naming, shape):
    table = rows(lambda x, _: shape((x - 30) / 10), 30_000)
    assert "reversal" not in {f.kind for f in found(table, dictionary=naming("35 | 38"))}


def test_a_count_with_few_values_can_step_too(naming):
    rng = np.random.default_rng(0)
    calls = rng.poisson(2, 4000).clip(0, 6)
    (step,) = found(with_outcome(rng, 1.5 * (calls >= 4), urea=calls), dictionary=naming("4"))
    assert (step.kind, step.at) == ("jump", 4)


def test_the_size_and_p_value_are_those_of_a_regression():
    axis = Axis(Column("x"), edges=tuple(np.arange(41.0)))
    cells = Cells.on(axis, np.append(np.full(40, 100.0), 0))
    value = (np.arange(40) >= 25) + np.random.default_rng(0).normal(0, 0.3, 40)
    weight = np.append(np.full(40, 1 / 0.09), 0)
    estimate = Estimate((cells,), np.append(value, 0), weight, np.full(41, 0.09), np.zeros((41, 0)))
    design = np.column_stack([np.arange(40) >= 25, np.ones(40), cells.z, cells.z**2])
    size = np.linalg.lstsq(design, value)[0][0]
    error = 0.3 * np.sqrt(np.linalg.inv(design.T @ design)[0, 0])
    result = at_threshold(estimate, (), 25.0, 0.3)
    assert result.value == pytest.approx(size)
    assert result.p * SHARES["named step"] == pytest.approx(2 * norm.sf(size / error))


def test_the_chart_shows_what_was_expected(naming):
    fit = examined(rows(lambda x, _: 0 * x, 500), dictionary=naming("35 | 900")).fits[0]
    urea = next(c for c in fit.components if c.features == ("urea",))
    assert 'class="named"' in chart(urea)
    assert expectation(urea) == (
        "The dictionary expected a change of care at 35 (dotted; no test found one), "
        "900 (beyond the values)."
    )


@pytest.mark.parametrize(
    "typed",
    [
        "1.5|140",
        "140; 1.5",
        "1.5, 140",
        "<1.5 | ≥ 140 mmHg",
        "1,5 | 140",
        "1.5|140|140|",
        "1.5\N{NO-BREAK SPACE}and  140",
        "1.5 mmHg, or >140",
        "1,5 und 140",
    ],
)
def test_thresholds_are_read_as_people_type_them(naming, typed):
    assert read_dictionary(naming(typed))["urea"].column.thresholds == (1.5, 140)


@pytest.mark.parametrize("typed", ["high", "60,140", "60-140"])
def test_what_is_no_list_of_numbers_is_refused_by_name(naming, typed):
    with pytest.raises(InputError, match=r"urea.*threshold"):
        read_dictionary(naming(typed))
