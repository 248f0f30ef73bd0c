"""The rank test against an independent one."""

import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from gam_audit.review.ranks import mann_whitney


@pytest.mark.parametrize("sizes", [(1, 1), (1, 6), (4, 3), (8, 300), (9, 9), (60, 25)])
@pytest.mark.parametrize("step", [1e-9, 1, 100], ids=["no ties", "ties", "all alike"])
def test_it_agrees_with_scipy(sizes, step):
    rng = np.random.default_rng(0)
    first, second = ((rng.normal(i, 2, n) / step).round() for i, n in enumerate(sizes))
    expected = mannwhitneyu(first, second)
    p = np.nan_to_num(expected.pvalue, nan=1)
    assert mann_whitney(first, second) == pytest.approx((expected.statistic / np.prod(sizes), p))
