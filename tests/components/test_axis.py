from bisect import bisect_right
from math import isnan

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.components.axis import UNSEEN, Axis
from gam_audit.components.component import count_rows
from gam_audit.data.column import Column


@given(st.lists(st.floats(allow_nan=False), unique=True), st.lists(st.floats()))
def test_a_value_is_in_the_bin_that_a_binary_search_gives(cuts, values):
    cuts, values = sorted(cuts), [*values, *cuts]
    axis = Axis(Column("x"), edges=(0.0, *cuts, 1.0))
    expected = [len(cuts) + 1 if isnan(x) else bisect_right(cuts, x) for x in values]
    assert axis.locate(pd.Series(values, dtype=float)).tolist() == expected


def test_a_row_with_an_unseen_level_is_in_no_cell():
    rows = pd.DataFrame({"ward": ["b", None, "new", "b"], "age": [30.0, 70.0, 70.0, None]})
    ward, age = Axis(Column("ward"), levels=("a", "b")), Axis(Column("age"), edges=(0, 50, 99))
    assert ward.locate(rows["ward"]).tolist() == [1, 2, UNSEEN, 1]
    assert count_rows([ward, age], rows).tolist() == [[0, 0, 0], [1, 0, 1], [0, 1, 0]]
