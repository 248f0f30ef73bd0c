"""Risk that climbs, peaks and falls again."""

from __future__ import annotations

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.components.grid import Floats
from gam_audit.components.words import amount
from gam_audit.evidence.effects.breaks import Break, basis
from gam_audit.evidence.effects.pattern import Pattern, Terms
from gam_audit.evidence.effects.view import View
from gam_audit.stats.search import exceedance

# In normal scores: where a peak may stand, and how far the trend on each side is followed.
PEAKS = np.arange(-2, 2.01, 0.25)
REACHES = (0.6, 1.5, np.inf)


def reversal(view: View, breaks: tuple[Break, ...], terms: Terms) -> Pattern | None:
    """Null: the curve never rises and then falls; it is monotone or U-shaped, steps aside.

    A rise up to some point and a fall after it must both be clear (an intersection-union test, as
    in Simonsohn, Adv Methods Pract Psychol Sci 2018). Under the null one of the two is absent at
    every point, so the p-value is a bound on the largest of all the rises and falls tried.
    """
    cells = view.cells
    peaks = np.unique(np.abs(cells.z[:, None] - PEAKS).argmin(axis=0))
    peaks = peaks[(peaks > 0) & (peaks < cells.body - 1)]
    if not len(peaks):
        return None
    sharp = [one.shape for one in breaks if one.form != "bend"]
    given = np.column_stack([np.ones(len(cells.rows)), *sharp])
    # (side, reach, peak, cell): how far the curve drops, going down and going up from each peak.
    drops = np.array(
        [
            [[_drop(view, given, i, side * reach) for i in peaks] for reach in REACHES]
            for side in (-1, 1)
        ]
    )
    z = np.where(drops @ view.value >= terms.floor, view.z(drops), 0)
    strength = z.max(axis=1).min(axis=0)
    if strength.max() <= 0:
        return None
    chains = (chain[chain.any(axis=1)] for chain in drops.reshape(-1, *drops.shape[2:]))
    p = sum(
        exceedance(float(strength.max()), view.neighbours(chain)) for chain in chains if len(chain)
    )

    best = int(strength.argmax())
    spans = [drops[side, z[side, :, best].argmax(), best] != 0 for side in (0, 1)]
    bends = tuple(one for one in breaks if one.form == "bend")
    smooth = view.smoother(basis(cells, 4, breaks))
    curve = smooth @ view.value - _sharp_part(view, breaks, basis(cells, 4, bends))
    within = (spans[0] | spans[1])[: cells.body] & (np.abs(cells.z - cells.z[peaks[best]]) <= 0.75)
    peak = int(np.where(within, curve[: cells.body], -np.inf).argmax())
    # An arch over the middle is an ordinary U shape when "more" is not known to mean "worse".
    if terms.quantity.scale != "log-odds" and abs(cells.rank[peak] - 0.5) < 0.15:
        return None
    upward = bool(cells.rank[peak] >= 0.4)
    contrast = drops[int(upward), z[int(upward), :, best].argmax(), best]
    return _pattern(view, peak, upward, -contrast, min(1.0, p), terms)


def _drop(view: View, given: Floats, peak: int, reach: float) -> Floats:
    """The contrast for how far a straight trend falls from a peak to the far end of its reach."""
    cells = view.cells
    away = (cells.z - cells.z[peak]) * np.sign(reach)
    window = (away >= 0) & (away <= abs(reach))
    rows = cells.rows[: cells.body] * window
    if window.sum() < 2 or rows.sum() - rows[peak] < 30:
        return np.zeros(len(cells.rows))
    far = np.quantile(away[window], 0.9, weights=rows[window], method="inverted_cdf")
    return -far * view.coefficients(cells.padded(away[:, None]), given, cells.padded(window))[0]


def _sharp_part(view: View, breaks: tuple[Break, ...], smooth: Floats) -> Floats:
    total = np.zeros(len(view.value))
    sharp = [one for one in breaks if one.form != "bend"]
    for one in sharp:
        given = np.column_stack([smooth, *(other.shape for other in sharp if other is not one)])
        total += one.shape * (view.coefficients(one.shape[:, None], given)[0] @ view.value)
    return total


def _pattern(
    view: View, peak: int, upward: bool, contrast: Floats, p: float, terms: Terms
) -> Pattern:
    cells, size = view.cells, view.size(contrast)
    at = float(f"{(cells.low[peak] + cells.high[peak]) / 2:.3g}")
    place, way = amount(at, cells.column.unit), "above" if upward else "below"
    away = (cells.z - cells.z[peak]) * (1 if upward else -1)
    far, top = (cells.padded(mask)[cells.code] for mask in (away > 0.3, np.abs(away) <= 0.3))
    return Pattern(
        "reversal",
        (cells.name,),
        p,
        title=f"{cells.column.label}: {terms.subject} peaks, then falls {way} {place}",
        statement=f"{terms.subject.capitalize()} climbs to a peak near {place}, and is lower again "
        f"well {way} it: {terms.words(size)}.",
        inside=cells.padded(away > 0)[cells.code],
        size=size,
        at=at,
        regions=(Region(cells.name, *((at, None) if upward else (None, at))),),
        contrast=contrast,
        compared=(far, top),
        sides=("past the peak", "at the peak"),
    )
