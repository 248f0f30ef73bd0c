import pandas as pd
import pytest

from gam_audit.data.column import Column
from gam_audit.data.entry import Entry
from gam_audit.data.levels import name_levels


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Male Female M f Unknown", "Male Female Male Female Unknown"),
        ("Left Right L R", "Left Right Left Right"),
        ("A B AB O Other", "A B AB O Other"),
        ("M F Male Mixed Female", "M F Male Mixed Female"),
        ("A Absent Present", "A Absent Present"),
    ],
)
def test_initials_join_their_words_only_where_there_is_no_doubt(typed, read):
    values, _ = name_levels(pd.Series(typed.split(), dtype="category"), Entry(Column("x")))
    assert values.tolist() == read.split()
