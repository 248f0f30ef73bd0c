from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.components.axis import Axis
from gam_audit.data.column import Column, Outcome
from gam_audit.data.names import POOLED
from gam_audit.data.table import Table
from gam_audit.disclosure.grids import withhold
from gam_audit.disclosure.ledger import GroupLedger
from gam_audit.models import additive
from gam_audit.models.glassbox import Term

OUTCOME = Outcome(Column("y", "y"), "continuous")


def built(groups=None, **features):
    table = Table(pd.DataFrame(features), {n: Column(n, n) for n in features}, groups=groups)
    axes = [Axis.of(table.columns[n], table.features[n], 40) for n in features]
    value = np.random.default_rng(0).normal(size=[axis.size for axis in axes])
    return additive.split([Term(tuple(axes), value[..., None])], None, "m", OUTCOME, table)[
        0
    ], table


@given(st.integers(0, 10_000), st.integers(10, 400), st.integers(1, 9), st.booleans())
def test_no_shown_cell_describes_fewer_than_five_patients(seed, rows, visits, pair):
    rng = np.random.default_rng(seed)
    patient = np.arange(rows) // visits
    lab = np.round(rng.lognormal(size=rows)[patient] + 0.1 * rng.random(rows), 1)
    lab[1:][rng.random(rows - 1) < 0.02] = np.nan
    features = {"lab": lab, "age": rng.normal(size=rows)} if pair else {"lab": lab}
    component, table = built(patient, **features)
    shown = withhold(component, GroupLedger(table, 5))
    cells = [axis.locate(table.features[axis.feature]) for axis in shown.axes]
    for cell, patients in pd.Series(patient).groupby(cells).nunique().items():
        assert np.isnan(shown.value[cell]) == np.isnan(shown.count[cell]) == (patients < 5)


def test_pooling_keeps_the_rows_and_the_average():
    component, _ = built(lab=np.round(np.random.default_rng(1).lognormal(size=90), 1))
    shown = withhold(component, GroupLedger(None, 5))
    assert shown.axes[0].size < component.axes[0].size
    assert shown.count.sum() == 90
    assert shown.count @ shown.value == pytest.approx(component.count @ component.value)


def test_a_level_of_one_patient_with_many_rows_is_not_named():
    ward = pd.Categorical(["common"] * 50 + ["rare"] * 20)
    component, table = built(np.append(np.arange(50), [50] * 20), ward=ward)
    assert withhold(component, GroupLedger(None, 5)).axes[0].levels == ("common", "rare")
    assert withhold(component, GroupLedger(table, 5)).axes[0].levels == ("common", POOLED)


def test_an_axis_stops_short_of_the_most_extreme_patients():
    component, table = built(weight=np.append(np.linspace(50.37, 120, 200), 243.71))
    edges = withhold(component, GroupLedger(table, 5)).axes[0].edges
    assert (edges[0], edges[-1]) == (51.5, 119)


@pytest.mark.parametrize(("at_the_end", "end"), [(1, 90), (12, 110)])
def test_without_rows_an_axis_reaches_its_end_only_if_many_may_lie_there(at_the_end, end):
    component, _ = built(age=np.arange(20.0, 90, 2).repeat(10))
    (axis,), count = component.axes, component.count.copy()
    count[-2] = at_the_end
    component = replace(
        component, axes=(replace(axis, edges=(*axis.edges[:-1], 104)),), count=count
    )
    assert withhold(component, GroupLedger(None, 5)).axes[0].edges[-1] == end


def test_a_level_that_the_rows_lack_is_not_named():
    component, table = built(ward=pd.Categorical(["a", "b"] * 20, ["a", "b", "elsewhere"]))
    assert withhold(component, GroupLedger(table, 5)).axes[0].levels == ("a", "b", POOLED)
