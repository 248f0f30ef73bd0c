"""What the rows say about one feature, with every other feature held equal."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats
from gam_audit.evidence.effects.cells import Cells


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """An unsmoothed estimate of the feature's effect in each cell. Every test is a contrast of it.

    `value` is the working response of a GLM (McCullagh and Nelder 1989, ch. 2), and `precision`
    the inverse of its variance if the model holds. `sandwich` is its covariance as the residuals
    show it, summed by patient (Liang and Zeger 1986), with `freedom` degrees of freedom. `leeway`
    is a root of the covariance that is added by not knowing the other features' effects.
    """

    cells: Cells
    value: Floats
    precision: Floats
    sandwich: Floats
    leeway: Floats
    freedom: int

    def covariance(self, contrasts: Floats) -> Floats:
        """Of contrasts (k, cells), with each variance as `error` gives it."""
        shared = contrasts @ self.leeway
        assumed = (contrasts * self._variance) @ contrasts.T + shared @ shared.T
        scale = self.error(contrasts) / np.sqrt(np.maximum(np.diag(assumed), 1e-300))
        return assumed * np.outer(scale, scale)

    def model_variance(self, contrasts: Floats) -> Floats:
        """Each contrast's variance if the model holds."""
        return np.maximum(contrasts**2 @ self._variance, 1e-300)

    def error(self, contrasts: Floats) -> Floats:
        """Standard errors, from the larger of the model's variance and the residuals'.

        Either alone misleads where events are few: the first if a small cell happens to hold
        some, the second if it happens to hold none.
        """
        assumed = self.model_variance(contrasts)
        seen = ((contrasts @ self.sandwich) * contrasts).sum(axis=-1)
        shared = ((contrasts @ self.leeway) ** 2).sum(axis=-1)
        return np.sqrt(np.maximum(assumed, seen) * (1 + shared / assumed))

    def z(self, contrasts: Floats) -> Floats:
        """Signed normal deviates, which allow for a small number of patients."""
        t = contrasts @ self.value / self.error(contrasts)
        return np.sign(t) * np.minimum(-ndtri(stdtr(self.freedom, -np.abs(t))), np.abs(t))

    def p(self, contrast: Floats) -> float:
        return float(2 * ndtr(-np.abs(self.z(contrast))))

    def margin(self, contrasts: Floats) -> Floats:
        """Half the width of a 95% interval."""
        return stdtrit(self.freedom, 0.975) * self.error(contrasts)

    def size(self, contrast: Floats) -> Size:
        value, margin = float(contrast @ self.value), float(self.margin(contrast))
        return Size(value, value - margin, value + margin)

    def mean(self, where: Floats) -> Floats:
        """The contrast that averages these cells (a mask, or weights)."""
        weights = where * self.precision
        return weights / np.maximum(weights.sum(axis=-1, keepdims=True), 1e-300)

    def coefficients(self, shapes: Floats, given: Floats, where: Floats | float = 1.0) -> Floats:
        """(k, cells): the contrast that estimates the size of each of `shapes` (cells, k).

        Each is fitted alone beside the columns `given`, over the cells `where`. A shape that those
        columns already span gets a contrast of zeros.
        """
        root = np.sqrt(self.precision * where)[:, None]
        span = _orthonormal(root * given)
        whole = root * shapes
        rest = whole - span @ (span.T @ whole)
        length = (rest**2).sum(axis=0)
        free = length > 1e-8 * (whole**2).sum(axis=0)
        return (root * rest * free / np.where(free, length, 1)).T

    def smoother(self, basis: Floats) -> Floats:
        """(cells, cells): the contrasts that give the least-squares curve in this basis."""
        root = np.sqrt(self.precision)
        return basis @ np.linalg.pinv(root[:, None] * basis, rcond=1e-7) * root

    def neighbours(self, contrasts: Floats) -> Floats:
        """The correlation of each contrast with the next."""
        white = contrasts * np.sqrt(self._variance)
        white /= np.maximum(np.linalg.norm(white, axis=1, keepdims=True), 1e-300)
        return (white[:-1] * white[1:]).sum(axis=1)

    @property
    def _variance(self) -> Floats:
        return 1 / np.where(self.precision > 0, self.precision, np.inf)


def _orthonormal(columns: Floats) -> Floats:
    vectors, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return vectors[:, lengths > 1e-7 * lengths[0]]
