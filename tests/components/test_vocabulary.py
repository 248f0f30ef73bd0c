import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.components.axis import UNSEEN, Axis, Region
from gam_audit.components.component import stable_id
from gam_audit.components.finding import Account, Finding, at_least, ranked
from gam_audit.components.words import is_round, number, roundest
from gam_audit.data.column import Column

COLUMN = Column("x", "X", unit="mg")
NUMBERS = st.integers(-(10**7), 10**7).map(lambda n: n / 100)


@given(st.lists(NUMBERS, min_size=1, max_size=200), st.integers(2, 20))
def test_every_value_lies_in_its_bin_and_no_bin_is_empty(values, bins):
    axis = Axis.of(COLUMN, pd.Series(values), bins)
    cells, edges = axis.locate(pd.Series(values)), np.array(axis.edges)
    assert ((edges[cells] <= values) & (values <= edges[cells + 1])).all()
    assert set(cells) == set(range(axis.size - 1))
    assert axis.size - 1 <= bins


def test_missing_and_unseen_levels_are_told_apart():
    axis = Axis(COLUMN, levels=("a", "b"))
    assert axis.locate(pd.Series(["b", None, "z"])).tolist() == [1, 2, UNSEEN]


def test_a_region_has_cells_and_words():
    axis, region = Axis(COLUMN, edges=(0, 1, 2, 3)), Region("x", low=1, missing=True)
    assert axis.cells(region).tolist() == [False, True, True, True]
    assert axis.describe(region) == "1 mg and above, missing"


@given(st.text(), st.text())
def test_ids_are_safe_and_differ_when_names_do(one, other):
    assert re.fullmatch(r"[a-z0-9-]+", stable_id("m", one))
    assert (stable_id("m", one) == stable_id("m", other)) == (one == other)


@given(NUMBERS, NUMBERS)
def test_the_roundest_number_lies_in_its_range(a, b):
    assert min(a, b) <= roundest(min(a, b), max(a, b)) <= max(a, b)


@pytest.mark.parametrize(
    ("value", "written", "round_"),
    [(35, "35", True), (140, "140", True), (7.351, "7.35", False), (250_000, "250,000", True)],
)
def test_numbers_are_written_for_people(value, written, round_):
    assert (number(value), is_round(value)) == (written, round_)


def test_findings_rank_by_status_then_surprise_then_harm():
    def finding(id, status, harm, expected=False):
        said = Account("", expected=expected)
        return Finding(id, "c", ("x",), "jump", status, "high", "", "", harm=harm, by_llm=said)

    order = [
        finding("large", "supported", 0.5),
        finding("small", "supported", 0.2),
        finding("expected", "supported", 0.9, expected=True),
        finding("unverified", "unverified", 0.9),
        finding("refuted", "refuted", 1.0),
    ]
    assert list(ranked(reversed(order))) == order
    assert list(at_least(order, "low")) == order[:-1]
