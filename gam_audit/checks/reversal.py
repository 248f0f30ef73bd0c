"""Risk that climbs, peaks and falls again."""

from __future__ import annotations

import numpy as np

from gam_audit.checks.jump import FEWEST_ROWS, Break, basis
from gam_audit.checks.result import Result
from gam_audit.components.axis import Region
from gam_audit.components.grid import Floats, Indices
from gam_audit.inference.estimate import Estimate
from gam_audit.stats.search import exceedance

# In normal scores: where a peak may stand, and how far the trend on each side is followed.
PEAKS = np.arange(-2, 2.01, 0.25)
REACHES = (0.6, 1.5, np.inf)
# The highest point lies within this many of the peak that was tested. The top is all that lies
# within this share of the least size from its height.
_NEAR, _LEVEL = 0.75, 0.25


def reversal(
    estimate: Estimate, breaks: tuple[Break, ...], floor: float, *, risk: bool
) -> Result | None:
    """Null: the curve never rises and then falls; it is monotone or U-shaped, steps aside.

    A rise up to some point and a fall after it must both be clear (an intersection-union test, as
    in Simonsohn, Adv Methods Pract Psychol Sci 2018). Under the null one of the two is absent at
    every point, so the p-value is a bound on the largest of all the rises and falls tried.
    """
    cells = estimate.cells
    peaks = np.unique(np.abs(cells.z[:, None] - PEAKS).argmin(axis=0))
    peaks = peaks[(peaks > 0) & (peaks < cells.body - 1)]
    if not len(peaks):
        return None
    sharp = [one.shape for one in breaks if one.form != "bend"]
    given = np.column_stack([np.ones(len(cells)), *sharp])
    drops = _drops(estimate, given, peaks)
    z = np.where(drops @ estimate.value >= floor, estimate.z(drops), 0)
    strength = z.max(axis=1).min(axis=0)
    if strength.max() <= 0:
        return None
    chains = (chain[chain.any(axis=1)] for chain in drops.reshape(-1, *drops.shape[2:]))
    p = sum(
        exceedance(float(strength.max()), estimate.neighbours(chain))
        for chain in chains
        if len(chain)
    )

    best = int(strength.argmax())
    spans = [drops[side, z[side, :, best].argmax(), best] != 0 for side in (0, 1)]
    bends = tuple(one for one in breaks if one.form == "bend")
    smooth = estimate.smoother(basis(cells, 4, breaks))
    curve = smooth @ estimate.value - _sharp_part(estimate, breaks, basis(cells, 4, bends))
    within = (spans[0] | spans[1])[: cells.body] & (np.abs(cells.z - cells.z[peaks[best]]) <= _NEAR)
    # A broad top is highest by chance at any of its points, so its middle is named.
    heights = curve[: cells.body]
    top = np.flatnonzero(heights >= heights[within].max() - _LEVEL * floor)
    highest = np.where(within, heights, -np.inf).argmax()
    top = next(run for run in np.split(top, np.flatnonzero(np.diff(top) > 1) + 1) if highest in run)
    peak = int(top[np.abs(cells.rank[top] - cells.rank[top[[0, -1]]].mean()).argmin()])
    # An arch over the middle is an ordinary U shape when "more" is not known to mean "worse".
    if not risk and abs(cells.rank[peak] - 0.5) < 0.15:
        return None
    upward = bool(cells.rank[peak] >= 0.4)
    contrast = drops[int(upward), z[int(upward), :, best].argmax(), best]
    return _result(estimate, peak, upward, -contrast, min(1.0, p))


def _drops(estimate: Estimate, given: Floats, peaks: Indices) -> Floats:
    """(side, reach, peak, cell): contrasts for how far a straight trend falls from each peak."""
    cells = estimate.cells
    z = np.where(cells.recorded, cells.padded(cells.z), np.nan)
    away = np.multiply.outer([-1, 1], z - z[peaks, None])[:, None]
    window = (away >= 0) & (away <= np.array(REACHES)[:, None, None])
    rows, away = cells.rows * window, np.nan_to_num(away)
    enough = (window.sum(axis=-1) > 1) & (rows.sum(axis=-1) - cells.rows[peaks] >= FEWEST_ROWS)
    # The trend is followed as far as nine in ten of the window's rows.
    nearer = np.array([rows[0, ..., ::-1].cumsum(axis=-1)[..., ::-1], rows[1].cumsum(axis=-1)])
    beyond = window & (nearer / np.maximum(rows.sum(axis=-1, keepdims=True), 1e-9) >= 0.9)
    far = np.where(enough, np.where(beyond, away, np.inf).min(axis=-1), 0)
    return -far[..., None] * estimate.coefficients(away[..., None], given, window)[..., 0, :]


def _sharp_part(estimate: Estimate, breaks: tuple[Break, ...], smooth: Floats) -> Floats:
    total = np.zeros(len(estimate.value))
    sharp = [one for one in breaks if one.form != "bend"]
    for one in sharp:
        given = np.column_stack([smooth, *(other.shape for other in sharp if other is not one)])
        total += one.shape * (estimate.coefficients(one.shape[:, None], given)[0] @ estimate.value)
    return total


def _result(estimate: Estimate, peak: int, upward: bool, contrast: Floats, p: float) -> Result:
    cells = estimate.cells
    at = float(f"{(cells.low[peak] + cells.high[peak]) / 2:.3g}")
    away = (cells.z - cells.z[peak]) * (1 if upward else -1)
    return Result(
        "reversal",
        (cells.column,),
        cells.padded(away > 0),
        estimate.contrast(contrast),
        p,
        contrast,
        compared=(cells.padded(away > 0.3), cells.padded(np.abs(away) <= 0.3)),
        at=at,
        regions=(Region(cells.name, *((at, None) if upward else (None, at))),),
    )
