import numpy as np
import pytest
from scipy import stats

from gam_audit.stats.contingency import crosstab, stratify


def test_the_moments_are_sums_of_hypergeometric_ones():
    a, b, layer = np.random.default_rng(0).integers(0, 3, (3, 200))
    a[:20] = -1
    table = crosstab(a, b, stratify([layer], 200), (3, 3))
    layers = [(layer == k) & (a >= 0) for k in range(3)]
    laws = [stats.hypergeom(k.sum(), (a[k] == 1).sum(), (b[k] == 2).sum()) for k in layers]
    assert table.observed[1, 2] == ((a == 1) & (b == 2)).sum()
    assert table.expected[1, 2] == pytest.approx(sum(law.mean() for law in laws))
    assert table.variance[1, 2] == pytest.approx(sum(law.var() for law in laws))


@pytest.mark.parametrize(
    "cells", [(1, 0, 0, 500), (3, 5, 4, 400), (60, 40, 40, 60), (0, 30, 30, 30)]
)
def test_the_p_value_is_never_below_the_exact_tail(cells):
    a, b = np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells)
    sides = (
        stats.fisher_exact(np.reshape(cells, (2, 2)), side).pvalue for side in ("less", "greater")
    )
    assert 2 * min(sides) <= np.exp(crosstab(a, b, a * 0, (2, 2)).log_p) < 0.1


def test_a_shared_cause_is_no_dependence_however_sparse_the_strata():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(200):
        cause = rng.integers(0, 150, 600)
        a, b = rng.binomial(2, (cause / 150) ** 4, (2, 600))
        alarms += crosstab(a, b, stratify([cause], 600), (3, 3)).log_p < np.log(0.05)
    assert alarms <= 10
    assert crosstab(a, b, cause * 0, (3, 3)).log_p < -20
