"""The score and the information of many terms, without forming their columns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gam_audit.checks.slopes.terms import Candidate
from gam_audit.components.grid import Floats
from gam_audit.inference.glm import Block, Glm

# This many numbers stay in a processor's cache while they are read again and again.
_CACHED = 100_000


def moments(terms: Iterable[Candidate], model: Glm) -> Iterator[tuple[Candidate, Floats, Floats]]:
    """Each term, with nothing held equal. Those that share a basis share a pass over the rows."""
    by_basis = defaultdict(list)
    for term in terms:
        by_basis[term.basis].append(term)
    for make, alike in by_basis.items():
        basis = make()
        sums = _over_rows if basis.code is None else _over_cells
        scores, informations = sums(basis, [term.x for term in alike], model)
        for term, score, information in zip(alike, scores, informations, strict=True):
            if (x := term.orthogonal_to) is not None:
                line = basis.total(term.x * x) / (x @ x + 1e-9)
                cross = basis.total(term.x * x * model.weight) - line * (x * x @ model.weight) / 2
                score -= line * (x @ model.residual)
                information -= np.outer(line, cross) + np.outer(cross, line)
            yield term, score, information


def _over_cells(basis: Block, factors: Sequence[Floats], model: Glm) -> tuple[Floats, Floats]:
    cells = Block(np.eye(len(basis.basis)), basis.code)
    weights = np.array([cells.total(x * x * model.weight) for x in factors])
    scores = np.array([basis.total(x * model.residual) for x in factors])
    return scores, (basis.basis.T * weights[:, None]) @ basis.basis


def _over_rows(basis: Block, factors: Sequence[Floats], model: Glm) -> tuple[Floats, Floats]:
    width = basis.basis.shape[1]
    score, information = np.zeros((len(factors), width)), np.zeros((len(factors), width, width))
    size = _CACHED // (len(factors) + width)
    for start in range(0, len(model.weight), size):
        rows = slice(start, start + size)
        x, lines = np.array([factor[rows] for factor in factors]), basis.basis[rows].T
        score += x @ (lines * model.residual[rows]).T
        x *= x * model.weight[rows]
        for k, line in enumerate(lines):
            information[:, k, k:] += x @ (line * lines[k:]).T
    return score, information + np.triu(information, 1).mT
