import numpy as np
import pandas as pd
import pytest

from gam_audit.checks import subgroups
from gam_audit.data.column import Column
from gam_audit.inference.glm import Glm
from gam_audit.inference.likelihood import BINOMIAL
from gam_audit.inference.sample import Sample


def conditions(frame):
    return [subgroups.Conditions.of(Column(name), frame[name]) for name in frame]


def fitted(risk, rng):
    return Glm.fit(Sample.of(1.0 * (rng.random(len(risk)) < risk), BINOMIAL), [])


@pytest.mark.parametrize("rows", [200, 30_000])
def test_the_tables_are_the_sums_over_those_who_meet_both_conditions(rows):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({f"x{n}": rng.integers(n, size=rows) * 1.0 for n in (2, 3, 4, 50, 60)})
    columns, glm = conditions(frame.mask(frame == 3)), fitted(np.full(rows, 0.3), rng)
    meets = np.vstack([one.holds[:, one.code] for one in columns]) * 1.0
    tables, _ = subgroups._tables(columns, glm)
    for table, per_row in zip(tables, (1, glm.weight, glm.residual), strict=True):
        assert np.allclose(np.triu(table), np.triu(meets * per_row @ meets.T))
