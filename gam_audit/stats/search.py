"""P-values that stay valid although the place of a pattern was searched for."""

from __future__ import annotations

import numpy as np
from scipy.special import chdtrc, log_ndtr, ndtr, owens_t

from gam_audit.components.grid import Floats

# The median of a squared normal deviate.
_MEDIAN = 0.455


def exceedance(z: float, neighbours: Floats) -> float:
    """A bound on the chance that any of a row of standard normals exceeds `z`.

    `neighbours` holds the correlation of each with the next. The row exceeds `z` only if its first
    member does, or it crosses `z` upward somewhere (Hunter, J Appl Probab 1976; Worsley,
    Biometrika 1982). Unlike a bootstrap, this needs no seed and reaches very small p-values.
    """
    rho = np.clip(neighbours, -1 + 1e-9, 1)
    crossings = 2 * owens_t(z, np.sqrt((1 - rho) / (1 + rho)))
    return float(min(1.0, ndtr(-z) + crossings.sum()))


def least_mean(z: float, line: float) -> float:
    """A lower 97.5% bound on the mean of a normal deviate that is seen only if it passes a `line`.

    One that barely passes was probably lucky. The bound is conditional on passing (Zhong and
    Prentice, Biostatistics 2008), and so tends to the usual one far above the line. Near the line
    it gives way to the bound that holds for all candidates at once.
    """
    means = np.linspace(0, z, 400)
    plausible = log_ndtr(means - z) - log_ndtr(means - line) >= np.log(0.025)
    return max(float(means[plausible.argmax()]), z - line, 0.0)


def scatter(squares: Floats) -> tuple[Floats, Floats]:
    """The variance that a row of squared deviates shows by its median, and its p-value against 1.

    Neighbours are correlated, so they say as much as a third as many independent ones.
    """
    variance, freedom = np.median(squares, axis=0) / _MEDIAN, len(squares) / 3
    return variance, chdtrc(freedom, freedom * variance)
