"""Values on a grid with their covariance. Whatever their source, a check is a contrast of them."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.inference.cells import Cells

_TINY = 1e-300


@dataclass(frozen=True, slots=True, eq=False)
class Estimate:
    """One `value` per cell of a `grid`, flattened. A cell with no `weight` is unknown.

    If the likelihood holds, the covariance is each cell's own `variance` plus `shared` times its
    transpose, such as the part that comes from not knowing the confounders' effects. `sandwich` is
    the cells' own covariance as the residuals show it, with `freedom` degrees of freedom.

    A contrast has one weight per cell; methods take one contrast, or several as rows of a matrix.
    """

    grid: tuple[Cells, ...]
    value: Floats
    weight: Floats
    variance: Floats
    shared: Floats
    sandwich: Floats | None = None
    freedom: float = np.inf

    @classmethod
    def of(
        cls, grid: tuple[Cells, ...], value: Floats, covariance: Floats, freedom: float = np.inf
    ) -> Estimate:
        """From a whole covariance, with NaN where unknown. Means then weigh cells by precision."""
        variance = np.diag(covariance)
        known = np.isfinite(value) & (variance > 0)
        sizes, vectors = np.linalg.eigh(np.where(np.outer(known, known), covariance, 0))
        weight = np.divide(1, variance, where=known, out=np.zeros(len(value)))
        root = vectors * np.sqrt(sizes.clip(0))
        return cls(grid, np.where(known, value, 0), weight, 0 * weight, root, None, freedom)

    @property
    def cells(self) -> Cells:
        """The first axis; for most estimates, the only one."""
        return self.grid[0]

    @property
    def known(self) -> Mask:
        return self.weight > 0

    @property
    def seen(self) -> Indices:
        """The known cells of the body, in order."""
        return np.flatnonzero(self.known[: self.cells.body])

    def without(self, cells: Mask) -> Estimate:
        return replace(self, weight=np.where(cells, 0.0, self.weight))

    def minus(self, other: Estimate) -> Estimate:
        """The difference from an independent estimate on the same grid, where both are known."""
        shares = (one.weight / (one.weight.sum() or 1) for one in (self, other))
        return Estimate(
            self.grid,
            self.value - other.value,
            np.minimum(*shares),
            self.variance + other.variance,
            np.hstack([self.shared, other.shared]),
        )

    def mean(self, where: Floats | Mask) -> Floats:
        """The contrast that averages these cells (a mask, or weights)."""
        weights = where * self.weight
        return weights / np.maximum(weights.sum(axis=-1, keepdims=True), _TINY)

    def between(self, inside: Mask, beside: Mask) -> Floats:
        """The contrast of some cells with others; zeros if either side is unknown."""
        here, there = self.mean(inside), self.mean(beside)
        known = here.any(axis=-1, keepdims=True) & there.any(axis=-1, keepdims=True)
        return (here - there) * known

    def coefficients(
        self, shapes: Floats, given: Floats, where: Floats | Mask | float = 1.0
    ) -> Floats:
        """(k, cells): the contrast that estimates the size of each of `shapes` (cells, k).

        Each is fitted alone beside the columns `given`, over the cells `where`. A shape that those
        columns already span gets a contrast of zeros. `shapes` and `where` may be stacked.
        """
        root = np.sqrt(self.weight * where)[..., None]
        vectors, lengths, _ = np.linalg.svd(root * given, full_matrices=False)
        span, whole = vectors * (lengths > 1e-7 * lengths[..., :1])[..., None, :], root * shapes
        rest = whole - span @ (span.mT @ whole)
        length = (rest**2).sum(axis=-2, keepdims=True)
        free = length > 1e-8 * (whole**2).sum(axis=-2, keepdims=True)
        return (root * rest * (free / np.where(free, length, 1))).mT

    def smoother(self, basis: Floats) -> Floats:
        """(cells, cells): the contrasts that give the least-squares curve in this basis."""
        root = np.sqrt(self.weight)
        return basis @ np.linalg.pinv(root[:, None] * basis, rcond=1e-7) * root

    def own_variance(self, contrasts: Floats) -> Floats:
        """Each contrast's variance if the likelihood holds and the confounders are known."""
        return np.maximum(contrasts**2 @ self.variance, _TINY)

    def error(self, contrasts: Floats) -> Floats:
        """Standard errors, from the larger of the likelihood's variance and the sandwich.

        Either alone misleads where events are few: the first if a small cell happens to hold
        some, the second if it happens to hold none.
        """
        own = self.own_variance(contrasts)
        variance = own + ((contrasts @ self.shared) ** 2).sum(axis=-1)
        if self.sandwich is not None:
            seen = ((contrasts @ self.sandwich) * contrasts).sum(axis=-1)
            variance = variance * np.maximum(seen / own, 1)
        return np.sqrt(variance)

    def covariance(self, contrasts: Floats) -> Floats:
        """Of several contrasts, with each variance as `error` gives it."""
        shared = contrasts @ self.shared
        assumed = (contrasts * self.variance) @ contrasts.T + shared @ shared.T
        scale = self.error(contrasts) / np.sqrt(np.maximum(np.diag(assumed), _TINY))
        return assumed * np.outer(scale, scale)

    def z(self, contrasts: Floats, null: float = 0.0) -> Floats:
        """Signed normal deviates from `null`, which allow for a small number of patients."""
        t = (contrasts @ self.value - null) / self.error(contrasts)
        return np.sign(t) * np.minimum(-ndtri(stdtr(self.freedom, -np.abs(t))), np.abs(t))

    def p(self, contrasts: Floats) -> Floats:
        """Null hypothesis: the contrast is zero. A two-sided Wald test."""
        return 2 * ndtr(-np.abs(self.z(contrasts)))

    def margin(self, contrasts: Floats) -> Floats:
        """Half the width of a 95% interval."""
        return stdtrit(self.freedom, 0.975) * self.error(contrasts)

    def contrast(self, weights: Floats) -> Size:
        value, margin = float(weights @ self.value), float(self.margin(weights))
        return Size(value, value - margin, value + margin)

    @property
    def size(self) -> Size:
        """The first value with its interval, for an estimate of one number."""
        return self.contrast(np.eye(len(self.value))[0])

    def neighbours(self, contrasts: Floats) -> Floats:
        """The correlation of each contrast with the next."""
        white = contrasts * np.sqrt(self.variance)
        white /= np.maximum(np.linalg.norm(white, axis=1, keepdims=True), _TINY)
        return (white[:-1] * white[1:]).sum(axis=1)
