"""Closed-form marginal likelihoods, by which graphs are compared.

Both scores give equal values to graphs that imply the same independences. So a node's score given
its parents is that of the family less that of the parents, and each set is scored only once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import inf, lgamma, log, pi

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, multigammaln

from gam_audit.components.grid import Floats, Mask

Codes = NDArray[np.signedinteger]
"""The state of each variable (down) in each row (across); MISSING where it is unknown."""
MISSING = -1

PRIOR_ROWS = 4.0
"""The weight of the Dirichlet prior, spread evenly over the cells of each table."""

NodeSet = int
"""Some of the variables, as a bit mask."""

# The most still fit in 16 bits.
_FEWEST_CELLS, _MOST_CELLS = 1024, 20_000
# Summing over a table is quicker than counting its rows while it has this many to a cell.
_ROWS_PER_CELL = 4


class MarginalLikelihood:
    """The log marginal likelihood of one variable given others, from the joint ones of subsets.

    `joints` yields them, in any order, and `known` keeps them.
    """

    def __init__(self, joints: Callable[[list[NodeSet]], Iterable[tuple[NodeSet, float]]]) -> None:
        self._joints, self.known = joints, {0: 0.0}

    def __call__(self, child: int, parents: Iterable[int]) -> float:
        """The log Bayes factor of these parents against none; -inf if they are too many."""
        return self.each(child, [subset_of(parents)])[0]

    def each(self, child: int, choices: Sequence[NodeSet]) -> list[float]:
        """The same for several choices of parents, which is quicker than one by one."""
        own, known = 1 << child, self.known
        wanted = dict.fromkeys([*(parents | own for parents in choices), *choices, own])
        known.update(self._joints([subset for subset in wanted if subset not in known]))
        families = [known[parents | own] for parents in choices]
        return [
            family - known[parents] - known[own] if family != -inf else family
            for parents, family in zip(choices, families, strict=True)
        ]


def subset_of(variables: Iterable[int]) -> NodeSet:
    return sum(1 << int(variable) for variable in variables)


def members_of(subset: NodeSet) -> list[int]:
    members = []
    while subset:
        members.append(subset.bit_length() - 1)
        subset ^= 1 << members[-1]
    return members[::-1]


def known_together(known: Mask) -> Floats:
    """For every two variables, the rows that know both."""
    marks = known.astype(np.float32)
    return (marks @ marks.T).astype(float)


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
    codes, rows = codes.astype(np.int16), codes.shape[1]
    most = min(max(rows, _FEWEST_CELLS), _MOST_CELLS)
    empty = lgamma(PRIOR_ROWS) - lgamma(PRIOR_ROWS + rows)

    def joints(subsets: list[NodeSet]) -> Iterator[tuple[NodeSet, float]]:
        yield from ((subset, -inf) for subset in subsets if cells(subset) > most)
        small = [subset for subset in subsets if cells(subset) <= most]
        for union, covered in _unions(small, cells, min(rows // _ROWS_PER_CELL, most)):
            members = members_of(union)
            counts = np.bincount(cell_of(codes, sizes, members), minlength=cells(union))
            tables = {union: counts.reshape([sizes[member] for member in members])}
            for subset in covered:
                counts = _margin(tables, union, subset)
                seen, prior = counts[counts > 0], PRIOR_ROWS / counts.size
                yield subset, empty + float(gammaln(seen + prior).sum()) - len(seen) * lgamma(prior)

    @cache
    def cells(subset: NodeSet) -> int:
        last = subset.bit_length() - 1
        return sizes[last] * cells(subset ^ 1 << last) if subset else 1

    return MarginalLikelihood(joints)


def _unions(
    subsets: list[NodeSet], cells: Callable[[NodeSet], int], room: int
) -> Iterator[tuple[NodeSet, list[NodeSet]]]:
    """A few unions that cover the subsets, so that one pass over the rows serves several."""
    while subsets:
        union = subsets[0]
        for subset in subsets:
            if 2 * cells(union) > room:
                break
            if cells(union | subset) <= room:
                union |= subset
        yield union, [subset for subset in subsets if not subset & ~union]
        subsets = [subset for subset in subsets if subset & ~union]


def _margin(tables: dict[NodeSet, Codes], union: NodeSet, subset: NodeSet) -> Codes:
    """A subset's counts from those of its union. `tables` keeps the steps on the way.

    The first variables are summed out first, since those sums run along long lines of cells.
    """
    if subset not in tables:
        last = 1 << (union & ~subset).bit_length() - 1
        wider, place = _margin(tables, union, subset | last), (subset & last - 1).bit_count()
        axes = list(range(wider.ndim))
        tables[subset] = np.einsum(wider, axes, axes[:place] + axes[place + 1 :])
    return tables[subset]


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

    def joint(subset: NodeSet) -> tuple[NodeSet, float]:
        members = members_of(subset)
        volume = np.linalg.slogdet(scatter.take(members, 0).take(members, 1)).logabsdet
        return subset, float(constant(len(members)) - (rows + len(members) + 2) / 2 * volume)

    return MarginalLikelihood(lambda subsets: map(joint, subsets))
