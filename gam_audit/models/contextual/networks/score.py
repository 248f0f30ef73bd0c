"""How well parents explain a node when their slopes may differ by context."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import kurtosis, skew

from gam_audit.components.grid import Floats, Mask
from gam_audit.models.contextual.shrinkage import Products
from gam_audit.models.contextual.spline import Basis
from gam_audit.models.network.gaussian import GaussianRows, standardise
from gam_audit.models.network.prior import Graph
from gam_audit.models.network.scores import MarginalLikelihood, NodeSet, members_of
from gam_audit.stats.coding import all_measures, coded

MOST_ROWS = 30_000

_MOST_FUNCTIONS = 24
_MOST_BENDS = 4
# Prior precisions of the part of a slope that varies: next to none, a little, and a lot.
_PRECISIONS = np.array([1e7, 150.0, 5.0])
# Keeps the score finite where one column is a copy of another.
_LEAST_NOISE = 1e-6
_LEAST_SPREAD = 0.2


class VaryingScore(MarginalLikelihood):
    """The marginal likelihood of a regression on each parent times each function of the context.

    Weights are normal and the noise has Jeffreys' prior, which gives a closed form (O'Hagan and
    Forster, 2004). It is averaged over how much the slopes vary. Unlike a partial correlation,
    it sees a link that is positive for some patients and negative for others.
    """

    def __init__(self, values: Floats, functions: Floats) -> None:
        self._rows, self._width = functions.shape
        columns = np.arange(len(values) * self._width)
        products = Products(values.T, functions, *np.divmod(columns, self._width))
        self._gram = products.gram(columns, np.ones(self._rows))
        self._columns = columns.reshape(-1, self._width)
        self._known: dict[tuple[int, NodeSet], float] = {}

    def each(self, child: int, choices: Sequence[NodeSet]) -> list[float]:
        for parents in choices:
            if (child, parents) not in self._known:
                self._known[child, parents] = self._log_bayes_factor(child, members_of(parents))
        return [self._known[child, parents] for parents in choices]

    def _log_bayes_factor(self, child: int, parents: list[int]) -> float:
        own = self._columns[child, 0]
        columns = np.append(self._columns[parents], own)
        ridge = np.where(columns % self._width == 0, 1.0, _PRECISIONS[:, None])
        ridge[:, -1] = _LEAST_NOISE * self._rows
        squares = np.empty((len(ridge), len(columns), len(columns)))
        squares[:] = self._gram.take(columns, 0).take(columns, 1)
        squares.reshape(len(ridge), -1)[:, :: len(columns) + 1] += ridge
        # The last pivot is the residual's length, and the others multiply to the determinant.
        pivots = np.log(np.linalg.cholesky(squares).diagonal(axis1=1, axis2=2))
        fit = self._rows * (np.log(self._gram[own, own] + ridge[0, -1]) / 2 - pivots[:, -1])
        price = (pivots - np.log(ridge) / 2)[:, :-1].sum(axis=1)
        return float(np.logaddexp.reduce(fit - price) - np.log(len(ridge)))


class VaryingRows:
    """Rows for a structure search, less what the context alone says of each node.

    Two nodes that merely both rise with the context are therefore not linked.
    """

    def __init__(
        self, nodes: pd.DataFrame, context: pd.DataFrame, rng: np.random.Generator
    ) -> None:
        kept = np.sort(rng.permutation(len(nodes))[:MOST_ROWS])
        self._functions = _functions(context.iloc[kept])
        self._gaussian = GaussianRows(_detrended(nodes.iloc[kept], self._functions), rng)
        self.known, self.missing = self._gaussian.known, self._gaussian.missing

    def score(self, graph: Graph | None = None) -> MarginalLikelihood:
        """A score on a fresh draw of the missing cells."""
        self._latest = VaryingScore(self._gaussian.redraw(), self._functions)
        return self._latest

    def part(self, members: Sequence[int], rows: Mask) -> MarginalLikelihood:
        """A score of some nodes on some rows."""
        return VaryingScore(self._gaussian.values[list(members)][:, rows], self._functions[rows])

    def log_p(self, a: int, b: int, given: Sequence[int]) -> float:
        """Null hypothesis: in no context are the two linked, given the others.

        One over a Bayes factor is a valid p-value (Vovk and Wang, 2021), and Fisher's z is the
        sharper test of a steady link.
        """
        varying = self._latest(b, given) - self._latest(b, [*given, a])
        return min(varying, self._gaussian.log_p(a, b, given))


def _detrended(nodes: pd.DataFrame, functions: Floats) -> Floats:
    """Standardised columns, one per line, less their trend in the context.

    Varying slopes themselves give a column heavy tails, and normal scores would bend its links.
    So a column keeps its own scale if it is bell-shaped at each value of the context.
    """

    def residual(line: Floats) -> Floats:
        known = np.isfinite(line)
        left = line - functions @ np.linalg.lstsq(functions[known], line[known])[0]
        return left / max(float(left[known].std()), _LEAST_NOISE**0.5)

    lines = []
    for (_, values), scores in zip(nodes.items(), standardise(nodes), strict=True):
        own = residual(values.to_numpy(float) / values.std() if values.dtype == float else scores)
        known = np.isfinite(own)
        spread = functions[known] @ np.linalg.lstsq(functions[known], np.abs(own[known]))[0]
        even = own[known] / np.maximum(spread, _LEAST_SPREAD)
        lines.append(own if abs(skew(even)) < 1 and kurtosis(even) < 3 else residual(scores))
    return np.array(lines)


def _functions(frame: pd.DataFrame) -> Floats:
    """One, then a few centred functions of the context. The search pays for each many times."""
    measures = all_measures(frame)
    context, curved = coded(measures, frame), np.array([m.continuous for m in measures])
    functions = Basis.of(context, curved, _MOST_FUNCTIONS, _MOST_BENDS)(context)
    functions[:, 1:] -= functions[:, 1:].mean(axis=0)
    return functions
