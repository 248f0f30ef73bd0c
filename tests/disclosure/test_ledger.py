from itertools import combinations

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.ledger import GroupLedger


def ledger_of(values, visits=1):
    groups = None if visits == 1 else np.arange(len(values)) // visits
    return GroupLedger(Table(pd.DataFrame({"x": values}), {"x": Column("x")}, groups=groups), 5)


@given(st.integers(0, 10_000), st.integers(30, 300), st.integers(1, 3))
def test_no_two_cuts_have_a_few_people_between_them(seed, rows, visits):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=rows).round(1)
    ledger, published = ledger_of(values, visits), [-np.inf, np.inf]
    for _ in range(3):
        cuts, bins = ledger.settle_cuts("x", np.sort(rng.normal(size=6)).tolist())
        assert cuts == sorted(set(cuts)) and sorted(set(bins)) == list(range(len(cuts) + 1))
        published += cuts
    for low, high in combinations(sorted(published), 2):
        people = len(set(np.flatnonzero((values >= low) & (values < high)) // visits))
        assert not 0 < people < 5


@given(st.integers(0, 10_000), st.sampled_from([90, 600, 5000]), st.integers(1, 3))
def test_no_two_sums_differ_by_a_few_people(seed, rows, visits):
    rng = np.random.default_rng(seed)
    ledger, published = ledger_of(np.zeros(rows), visits), [np.zeros(rows, bool)]
    first = rng.integers(0, 3, rows)
    for strays in rng.integers(0, 8, 4):
        cells = first.copy()
        cells[rng.integers(0, rows, strays)] = rng.integers(0, 4, strays)
        settled = ledger.settle_cells("y", cells, np.eye(4, dtype=bool))
        if settled is not None:
            assert (settled != cells).sum() <= 14
            published += [settled == cell for cell in range(4)]
    assert len(published) > 5
    for one, other in combinations(published, 2):
        for odd in (one != other, one == other):
            assert not 0 < len(set(np.flatnonzero(odd) // visits)) < 5
