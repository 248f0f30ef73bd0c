"""Estimates from the rows: each feature's effect, with a smooth curve in every other held equal.

The regression is fitted afresh. A boosted curve has already absorbed some of the noise that a check
must see, and one leak flattens all the others. With a model's predictions as the offset, the same
estimates are the rows minus the model.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from gam_audit.components.grid import Floats, Mask
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.factor import Factor, outside, spline
from gam_audit.inference.glm import Block, Glm
from gam_audit.inference.likelihood import GAUSSIAN
from gam_audit.inference.sample import Sample

_EVENTS_PER_KNOT = 10
_MOST_KNOTS = 4
# Two cells are one for the regression if they share this much of their rows.
_ALIASED = 0.95


class Additive:
    """A regression with one block of columns per factor, coded on the rows of the `sample`.

    A factor's block is a spline and an indicator for each cell beyond its body, unless `bases`
    gives another. `curves` holds each factor's effect per cell. `aliases` maps a cell beyond the
    body to an earlier factor with a cell on the same rows: only that first one gets a coefficient.
    """

    def __init__(
        self,
        factors: Sequence[Factor],
        sample: Sample,
        offset: Floats | float = 0.0,
        bases: Mapping[str, Floats] | None = None,
    ) -> None:
        self.sample, self.factors = sample, {factor.name: factor for factor in factors}
        self.aliases = _aliases(factors)
        room = sample.events // (_EVENTS_PER_KNOT * max(len(factors), 1))
        self.knots = int(np.clip(room, 1, _MOST_KNOTS))
        blocks = [self._block(factor, (bases or {}).get(factor.name)) for factor in factors]
        self.glm = glm = Glm.fit(sample, blocks, offset)
        inverse = np.linalg.inv(glm.information)
        self.curves, self._shared = {}, {}
        for name, block, own in zip(self.factors, blocks, glm.spans, strict=True):
            self.curves[name] = block.basis @ glm.beta[own]
            alone = glm.information[own, own] + glm.absorbed[:, own].T @ glm.absorbed[:, own]
            added = inverse[own, own] - np.linalg.inv(alone)
            sizes, vectors = np.linalg.eigh(added * glm.dispersion)
            self._shared[name] = block.basis @ vectors * np.sqrt(sizes.clip(0))

    def estimate(self, factor: Factor, among: Mask | bool = True) -> Estimate:
        """The unsmoothed effect in each cell: the working response of McCullagh and Nelder (1989).

        For a factor that is not in the regression, that is what it would add. `among` keeps to some
        of the rows.
        """
        glm, sample, size = self.glm, self.sample, len(factor.cells)
        each, residual = glm.weight * among, glm.residual * among
        weight = factor.total(each)
        squares = weight if sample.weights is None else factor.total(sample.weighted(each))
        step = np.divide(1, weight, where=weight > 0, out=np.zeros(size))
        return Estimate(
            (factor.cells,),
            value=self.curves.get(factor.name, 0) + factor.total(residual) * step,
            weight=weight / glm.dispersion,
            variance=squares * step**2 * glm.dispersion,
            shared=self._shared.get(factor.name, np.zeros((size, 0))),
            sandwich=sample.sandwich_by(factor.code, size, residual) * np.outer(step, step),
            freedom=self.sample.freedom,
        )

    def alone(self, factor: Factor, *held: Factor) -> Estimate:
        """The estimate with only these other factors held equal."""
        return Additive([factor, *held], self.sample).estimate(factor)

    def refit(self, factor: Factor, basis: Floats) -> None:
        """Give one factor a richer basis, so that what was found in it misleads no other check."""
        for _ in range(1 if self.sample.likelihood is GAUSSIAN else 2):
            glm = self.glm
            ridge = glm.dispersion / (Block(basis).prior * self.sample.unit) ** 2
            information = basis.T * factor.total(glm.weight) @ basis + ridge * np.eye(len(basis.T))
            change = basis @ np.linalg.solve(information, factor.total(glm.residual) @ basis)
            self.curves[factor.name] = self.curves[factor.name] + change
            self.shift(change[factor.code])

    def shift(self, per_row: Floats) -> None:
        """Add a term that was found to every row's prediction."""
        self.glm = self.glm.shifted(per_row)

    def _block(self, factor: Factor, basis: Floats | None) -> Block:
        cells = factor.cells
        if basis is None:
            beyond = outside(cells)
            own = [(cells.name, int(cell)) not in self.aliases for cell in beyond.argmax(axis=0)]
            basis = np.column_stack([spline(cells, self.knots)[:, 1:], beyond[:, own]])
        return Block(basis - cells.rows @ basis / cells.rows.sum(), factor.code)


def _aliases(factors: Sequence[Factor]) -> dict[tuple[str, int], str]:
    """Tests of one panel are missing together, and no check can say which of them matters."""
    leaders: list[tuple[str, float, NDArray[np.uint8]]] = []
    aliases = {}
    for factor in factors:
        for cell in outside(factor.cells).argmax(axis=0).tolist():
            held = factor.code == cell
            rows, bits = held.sum(), np.packbits(held)
            slack = (1 - _ALIASED) * min(rows, len(held) - rows)
            same = (
                name
                for name, count, other in leaders
                if abs(count - rows) <= slack and np.bitwise_count(bits ^ other).sum() <= 2 * slack
            )
            if leader := next(same, None):
                aliases[factor.name, cell] = leader
            else:
                leaders.append((factor.name, rows, bits))
    return aliases
