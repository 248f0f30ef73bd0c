import pytest
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.data.names import distinct, find_column
from gam_audit.errors import InputError


def test_an_exact_name_wins_and_a_tie_is_asked_about():
    assert find_column("heart  RATE", ["age", "Heart rate"]) == "Heart rate"
    assert find_column("pH", ["PH", "pH"]) == "pH"
    with pytest.raises(InputError, match="'PH' or 'pH'"):
        find_column("ph", ["PH", "pH"])


@given(st.lists(st.sampled_from(["a", " a", "a (2)", "", "column 2", 1, "1"])))
def test_column_names_become_distinct(names):
    assert len(set(distinct(names))) == len(names)
