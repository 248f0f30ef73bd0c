"""Continuous rows, and the missing cells among them."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import stats

from gam_audit.components.grid import Floats
from gam_audit.models.network.prior import Graph
from gam_audit.models.network.scores import Score, bge

_SWEEPS = 5


def standardise(features: pd.DataFrame) -> Floats:
    """Standardised columns, one per line.

    A skewed or heavy-tailed one is replaced by its normal scores (Liu, Lafferty and Wasserman,
    2009), lest a few extreme patients make its edges.
    """
    values = np.array([v if v.dtype == float else _ranks(v) for _, v in features.items()])
    for line in values:
        known = np.isfinite(line)
        z = stats.zscore(line[known])
        if abs(np.mean(z * z * z)) > 1 or np.mean((z * z) ** 2) > 6:
            z = stats.zscore(stats.norm.ppf(stats.rankdata(z) / (len(z) + 1)))
        line[known] = z
    return values


class GaussianRows:
    """Standardised rows whose missing cells hold a draw given the rest of their row.

    The draws come from one multivariate normal with no graph imposed, so they favour no edge.
    """

    def __init__(self, values: Floats, rng: np.random.Generator) -> None:
        self._holes, self._rng = np.isnan(values), rng
        self.complete = not self._holes.any()
        self.values = values.copy()
        self.values[self._holes] = rng.standard_normal(self._holes.sum())

    def score(self, graph: Graph) -> Score:
        return bge(self.redraw())

    def redraw(self) -> Floats:
        """The values, with the missing ones drawn afresh."""
        n, rows = self.values.shape
        for _ in range(0 if self.complete else _SWEEPS):
            mean = self.values.mean(axis=1, keepdims=True)
            precision = np.linalg.inv(np.cov(self.values) + np.eye(n) / rows)
            for node, holes in enumerate(self._holes):
                own = precision[node, node]
                residual = precision[node] @ (self.values[:, holes] - mean) / own
                self.values[node, holes] += self._rng.normal(-residual, own**-0.5)
        return self.values


def _ranks(levels: pd.Series) -> pd.Series:
    return levels.cat.codes.where(levels.notna()).astype(float)
