"""The rows of one regression, and the sandwich that allows for their patients."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gam_audit.components.component import scale_of
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.data import averages
from gam_audit.data.table import Table
from gam_audit.inference.hazards import RiskSets
from gam_audit.inference.likelihood import BINOMIAL, GAUSSIAN, HAZARDS, LIKELIHOODS, Likelihood


@dataclass(frozen=True, eq=False)
class Sample:
    """A response for each of the `rows` of a table. `clusters` numbers their patients from 0.

    Sampling `weights` add up to the number of equal rows that would say as much (Kish, 1965).
    With the likelihood of hazards, `y` says whether each row's `followup` ended in the event, and
    risks are those by the `horizon`.
    """

    y: Floats
    likelihood: Likelihood
    rows: Indices
    clusters: NDArray[np.intp] | None = None
    weights: Floats | None = None
    followup: Floats | None = None
    horizon: float = np.inf

    @classmethod
    def of(
        cls, y: Floats, likelihood: Likelihood, groups: NDArray[np.intp] | None = None
    ) -> Sample:
        """The rows in which `y` is not NaN. For the rows of a table, there is `within`."""
        return cls(y, likelihood, np.arange(len(y)), groups).take(np.flatnonzero(~np.isnan(y)))

    @classmethod
    def within(cls, table: Table, y: Floats, likelihood: Likelihood) -> Sample:
        """Any response on the rows of a table in which it is not NaN, as those were sampled."""
        whole = cls(y, likelihood, np.arange(len(y)), table.groups, table.weights)
        if likelihood is HAZARDS:
            whole = replace(whole, followup=table.followup, horizon=table.horizon)
        return whole.take(np.flatnonzero(~np.isnan(y)))

    @classmethod
    def outcome(cls, table: Table) -> Sample:
        """The table's own outcome, which must not have several classes."""
        assert table.outcome is not None and table.y is not None
        return cls.within(table, table.y, LIKELIHOODS[scale_of(table.outcome)])

    def __len__(self) -> int:
        return len(self.y)

    def take(self, positions: Indices) -> Sample:
        clusters = self.clusters
        if clusters is not None:
            clusters = np.unique(clusters[positions], return_inverse=True)[1]
        weights = None if self.weights is None else self.weights[positions]
        followup = None if self.followup is None else self.followup[positions]
        if weights is not None and len(weights):
            weights = weights * (weights.sum() / (weights @ weights))
        y, rows = self.y[positions], self.rows[positions]
        return Sample(y, self.likelihood, rows, clusters, weights, followup, self.horizon)

    def during(self, start: float, end: float) -> Sample:
        """The rows that were followed beyond `start`, censored at `end`."""
        assert self.followup is not None
        y, followup = self.y * (self.followup <= end), np.minimum(self.followup, end)
        return replace(self, y=y, followup=followup).take(np.flatnonzero(self.followup > start))

    @property
    def patients(self) -> int:
        return len(self) if self.clusters is None else int(self.clusters.max(initial=-1)) + 1

    @property
    def freedom(self) -> int:
        """The degrees of freedom of a sandwich."""
        return max(self.patients - 1, 1)

    @cached_property
    def unit(self) -> float:
        """What counts as an effect of 1: one log unit, or the response's standard deviation."""
        if self.likelihood is not GAUSSIAN:
            return 1.0
        return self.average((self.y - self.average(self.y)) ** 2) ** 0.5

    @property
    def events(self) -> float:
        """What limits a fit: the events, the rows of the rarer class, or else half of all."""
        if self.likelihood is BINOMIAL:
            return float(min(self.y.sum(), len(self) - self.y.sum()))
        return float(self.y.sum()) if self.likelihood is HAZARDS else len(self) / 2

    @cached_property
    def risk_sets(self) -> RiskSets | None:
        if self.followup is None:
            return None
        return RiskSets(self.followup, self.y, self.weights, self.horizon)

    def weighted(self, per_row: Floats) -> Floats:
        return per_row if self.weights is None else per_row * self.weights

    def average(self, values: Floats, where: Mask | None = None) -> float:
        """The mean of a value per row, such as a prediction, in the population sampled."""
        return float(averages.means(self._code(where), 2, values, self.weights)[1])

    def observed(self, where: Mask | None = None) -> float:
        """The mean response, or the risk by the horizon; NaN where that is not known."""
        return float(self.observed_by(self._code(where), 2)[1])

    def observed_by(self, code: NDArray[Any], size: int) -> Floats:
        """The same in each of `size` cells, from the cell of each row."""
        if self.followup is None:
            return averages.means(code, size, self.y, self.weights)
        return averages.risks(code, size, self.y, self.weights, self.followup, self.horizon)

    def sandwich(self, scores: Any) -> Floats:
        """The covariance of the column sums of `scores`, a dense or sparse (rows, k) matrix.

        Each patient's rows are summed first (Liang and Zeger, Biometrika 1986). Where the scores
        carry the weights, as a regression's residuals do, this is the design-based variance of
        clusters drawn with replacement (Binder, Int Stat Rev 1983).
        """
        if self.clusters is not None:
            members = (self.clusters, np.arange(len(self)))
            scores = sparse.csr_array((np.ones(len(self)), members)) @ scores
        products = scores.T @ scores * (self.patients / self.freedom)
        return products.toarray() if sparse.issparse(products) else products

    def sandwich_by(self, code: NDArray[Any], size: int, scores: Floats) -> Floats:
        """The same for the sums of one score per row, in each of `size` cells."""
        if self.clusters is None:
            return np.diag(np.bincount(code, scores**2, size) * (self.patients / self.freedom))
        starts = np.arange(len(self) + 1)
        return self.sandwich(sparse.csr_array((scores, code, starts), (len(self), size)))

    def _code(self, where: Mask | None) -> NDArray[np.int8]:
        return np.ones(len(self), np.int8) if where is None else where.astype(np.int8)
