"""Continuous rows, and the missing cells among them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import log_ndtr

from gam_audit.components.grid import Floats, Mask
from gam_audit.models.network.prior import Graph
from gam_audit.models.network.scores import MarginalLikelihood, bge
from gam_audit.stats.ranks import normal_scores

_SWEEPS = 5


def standardise(features: pd.DataFrame) -> Floats:
    """Standardised columns, one per line.

    A skewed or heavy-tailed one is replaced by its normal scores (Liu, Lafferty and Wasserman,
    2009), lest a few extreme patients make its edges.
    """
    values = np.array([v if v.dtype == float else _ranks(v) for _, v in features.items()])
    for line in values:
        known = np.isfinite(line)
        z = _z_scores(line[known])
        if abs(np.mean(z * z * z)) > 1 or np.mean((z * z) ** 2) > 6:
            z = _z_scores(normal_scores(z))
        line[known] = z
    return values


class GaussianRows:
    """Standardised rows whose missing cells hold a draw given the rest of their row.

    The draws come from one multivariate normal with no graph imposed, so they favour no edge.
    """

    def __init__(self, values: Floats, rng: np.random.Generator) -> None:
        self._holes, self._rng = np.isnan(values), rng
        self.known = ~self._holes
        self.missing = float(self._holes.mean(axis=1).max())
        self.values = values.copy()
        self.values[self._holes] = rng.standard_normal(self._holes.sum())

    def score(self, graph: Graph) -> MarginalLikelihood:
        return bge(self.redraw())

    def part(self, members: Sequence[int], rows: Mask) -> MarginalLikelihood:
        return bge(self.values[list(members)][:, rows])

    def log_p(self, a: int, b: int, given: Sequence[int]) -> float:
        """Fisher's z test. Null hypothesis: the partial correlation given the others is zero."""
        members = [a, b, *given]
        partial = partial_correlation(np.asarray(np.corrcoef(self.values[members])))
        z = np.arctanh(partial) * np.sqrt(self.values.shape[1] - len(members) - 1)
        return float(np.log(2) + log_ndtr(-abs(z)))

    def redraw(self) -> Floats:
        """The values, with the missing ones drawn afresh."""
        n, rows = self.values.shape
        for _ in range(_SWEEPS if self.missing else 0):
            mean = self.values.mean(axis=1, keepdims=True)
            precision = np.linalg.inv(np.cov(self.values) + np.eye(n) / rows)
            for node, holes in enumerate(self._holes):
                own = precision[node, node]
                residual = precision[node] @ (self.values[:, holes] - mean) / own
                self.values[node, holes] += self._rng.normal(-residual, own**-0.5)
        return self.values


def partial_correlation(correlation: Floats) -> float:
    """Of the first two variables, given the others. A slight ridge lets duplicates through."""
    precision = np.linalg.inv(correlation + 1e-6 * np.eye(len(correlation)))
    return float(-precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1]))


def _z_scores(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() or 1)


def _ranks(levels: pd.Series) -> pd.Series:
    return levels.cat.codes.where(levels.notna()).astype(float)
