"""The second check of a claim: do the rows confirm it? Only the audit's aggregates are needed.

The LLM chose its region and direction after seeing the data, so each p-value here allows for every
region that it could have chosen. The caller allows for the number of components.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import chdtrc, ndtr

from gam_audit.analyst.shown import sliced
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Strata
from gam_audit.components.finding import Size
from gam_audit.evidence.curve import Curve, Shape, against_zero, contrast, weights


@dataclass(frozen=True, slots=True, eq=False)
class Estimate:
    """A claimed shape as the rows have it, and the p-value of its being nothing."""

    shape: Shape
    error: float
    p: float

    @property
    def size(self) -> Size:
        value, margin = self.shape.size, 1.96 * self.error
        return Size(value, value - margin, value + margin)


def estimate(component: Component, along: int, shape: Shape, repeats: float) -> Estimate | None:
    """What the rows say of a claim about direction; None where the audit holds nothing to go by.

    `repeats` is the mean number of rows per patient.
    """
    if component.strata is not None:
        return _adjusted(component, component.strata, shape)
    if component.quantity.kind == "effect":
        return None
    if component.quantity.kind == "probability":
        return _chance_contrast(component, along, shape, repeats)
    return _sign(component, along, shape)


def contrast_p(z: float, axis: Axis, cells: int) -> float:
    """The p-value of a region against the rest, the region being the best of all that there are.

    Null hypothesis: the claimed contrast is zero. Regions are runs of bins, or any set of levels.
    Bonferroni's bound over them and Scheffé's (1953) over all contrasts both hold, and the number
    of cells alone decides which is sharper, so the lesser is valid.
    """
    regions = cells * (cells - 1) / 2 if axis.numeric else 2.0 ** min(cells - 1, 100) - 1
    return float(min(1, 2 * ndtr(-abs(z)) * regions, chdtrc(cells - 1, z**2)))


def _adjusted(component: Component, strata: Strata, shape: Shape) -> Estimate | None:
    """A Wald test of the strata that lie mostly in the region, against the others or zero."""
    (axis,), rows = component.axes, weights(component)[:-1]
    values = pd.Series(axis.centres if axis.numeric else axis.levels)
    stratum = strata.axis.locate(values)
    placed = stratum >= 0
    inside, beside = (
        np.bincount(stratum[placed], (rows * cells[:-1])[placed], strata.axis.size)
        for cells in (shape.inside, shape.beside if shape.beside.any() else ~shape.inside)
    )
    known = np.isfinite(strata.adjusted) & np.isfinite(np.diag(strata.covariance))
    count = np.nan_to_num(strata.count) * known * (inside + beside > 0)
    curve = Curve(strata.axis, np.nan_to_num(strata.adjusted), count, float(count.sum()))
    cells, choices = (inside >= beside) & (count > 0), len(curve.seen)
    if not cells.any():
        return None
    shares = count * cells / curve.rows(cells)
    if not shape.beside.any():
        # Zero acts as one more cell to be set against.
        found, choices = against_zero(curve, shape.kind, cells), choices + 1
    elif against_rest := contrast(curve, shape.kind, cells):
        found = against_rest
        shares -= count * found.beside / curve.rows(found.beside)
    else:
        return None
    error = max(float(shares @ np.nan_to_num(strata.covariance) @ shares), 0) ** 0.5
    if not error > 0:
        return None
    return Estimate(found, error, contrast_p(found.size / error, strata.axis, choices))


def _chance_contrast(
    component: Component, along: int, shape: Shape, repeats: float
) -> Estimate | None:
    """Cochran's (1954) test of a difference in chance, within each combination of other parents.

    Repeated rows of a patient are taken to add nothing, which errs on the safe side.
    """
    if component.count is None or shape.level is None:
        return None
    axis, response = component.axes[along], component.axes[-1]
    count = np.moveaxis(component.count, along, 0).reshape(axis.size, -1, response.size)[..., :-1]
    # Leaving out a withheld count alone would exaggerate the chances beside it.
    count = np.where(np.isfinite(count).all(axis=-1, keepdims=True), count, 0.0)
    inside, beside = count[shape.inside].sum(axis=0), count[shape.beside].sum(axis=0)
    both = inside.any(axis=1) & beside.any(axis=1)
    if not both.any():
        return None
    n1, n0 = inside[both].sum(axis=1), beside[both].sum(axis=1)
    k1, k0 = inside[both, shape.level], beside[both, shape.level]
    weight, pooled = n1 * n0 / (n1 + n0), (k1 + k0) / (n1 + n0)
    size = float(weight @ (k1 / n1 - k0 / n0) / weight.sum())
    error = float(np.sqrt(repeats * weight @ (pooled * (1 - pooled))) / weight.sum())
    if not error > 0:
        return None
    levels = 1 if response.size == 3 else response.size - 1
    p = contrast_p(size / error, axis, axis.size - 1) * levels
    return Estimate(replace(shape, size=size), error, min(p, 1))


def _sign(component: Component, along: int, shape: Shape) -> Estimate | None:
    """A slope or association against zero, by the widest error that its intervals allow.

    However the cells are correlated, the error of their mean is at most the mean of their errors.
    """
    line = sliced(component, along, shape.level)
    if line.lower is None or line.upper is None or len(line.axes) > 1:
        return None
    errors, rows = (line.upper - line.lower) / (2 * 1.96), weights(line)
    error = float(np.average(errors[shape.inside], weights=rows[shape.inside]))
    if not error > 0:
        return None
    # A mean can pass its bound only if one of its cells does, so the cells are all the choices.
    p = 2 * ndtr(-abs(shape.size) / error) * np.count_nonzero(weights(component))
    return Estimate(shape, error, min(float(p), 1))
