"""Closed-form marginal likelihoods, by which graphs are compared.

Both scores give equal values to graphs that imply the same independences. So a node's score given
its parents is that of the family less that of the parents, and each set is scored only once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import lgamma, log, pi, prod

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, multigammaln

from gam_audit.components.grid import Floats

Codes = NDArray[np.signedinteger]
"""The state of each variable (down) in each row (across); MISSING where it is unknown."""
MISSING = -1

PRIOR_ROWS = 4.0
"""The weight of the Dirichlet prior, spread evenly over the cells of each table."""

# The most still fit in 16 bits.
_FEWEST_CELLS, _MOST_CELLS = 1024, 20_000


class MarginalLikelihood:
    """The log marginal likelihood of one variable given others, from the `joint` one of a set."""

    def __init__(self, joint: Callable[[tuple[int, ...]], float]) -> None:
        self.joint = cache(joint)

    def __call__(self, child: int, parents: Iterable[int]) -> float:
        """The log Bayes factor of these parents against none; -inf if they are too many."""
        given = tuple(sorted(parents))
        family = self.joint(tuple(sorted((*given, child))))
        if family == -np.inf:
            return family
        return family - self.joint(given) - self.joint((child,))


def cell_of(codes: Codes, sizes: Sequence[int], members: Sequence[int]) -> Codes:
    """Each row's position in the flattened table of these variables."""
    cell = codes[members[0]].copy()
    for member in members[1:]:
        cell *= sizes[member]
        cell += codes[member]
    return cell


def bdeu(codes: Codes, sizes: Sequence[int]) -> MarginalLikelihood:
    """The BDeu score of complete discrete rows (Heckerman, Geiger and Chickering, 1995).

    A table may not have more cells than there are rows: on mostly empty tables BDeu rewards
    parents that merely single rows out.
    """
    most = np.clip(
        codes.shape[1],  # The most still fit in 16 bits.
        _FEWEST_CELLS,
        _MOST_CELLS,
    )
    empty = lgamma(PRIOR_ROWS) - lgamma(PRIOR_ROWS + codes.shape[1])
    codes, counted, table = codes.astype(np.int16), tuple[int, ...](), np.zeros((), dtype=np.intp)

    def joint(members: tuple[int, ...]) -> float:
        nonlocal counted, table
        shape = [sizes[member] for member in members]
        if not members or (cells := prod(shape)) > most:
            return -np.inf if members else 0.0
        # Parents are asked for straight after their family, whose table holds theirs.
        if not set(members) <= set(counted):
            cell = cell_of(codes, sizes, members)
            counted, table = members, np.bincount(cell, minlength=cells).reshape(shape)
        counts = table.sum(axis=tuple(k for k, other in enumerate(counted) if other not in members))
        seen, prior = counts[counts > 0], PRIOR_ROWS / cells
        return empty + float(gammaln(seen + prior).sum()) - len(seen) * lgamma(prior)

    return MarginalLikelihood(joint)


def bge(values: Floats) -> MarginalLikelihood:
    """The BGe score of complete continuous rows, one variable per line of `values`.

    As corrected by Kuipers, Moffa and Heckerman (2014), on standardised values, with the weakest
    usual prior: one row's weight on the mean, and two more degrees of freedom than variables.
    """
    rows, scale = values.shape[1], 0.5
    scatter = rows * np.corrcoef(values) + scale * np.eye(len(values))

    @cache
    def constant(size: int) -> float:
        freedom = size + 2
        gammas = multigammaln((rows + freedom) / 2, size) - multigammaln(freedom / 2, size)
        return gammas + size / 2 * (freedom * log(scale) - log(rows + 1) - rows * log(pi))

    def joint(members: tuple[int, ...]) -> float:
        if not members:
            return 0.0
        volume = np.linalg.slogdet(scatter.take(members, 0).take(members, 1)).logabsdet
        return float(constant(len(members)) - (rows + len(members) + 2) / 2 * volume)

    return MarginalLikelihood(joint)
