"""A whole column that tells more of the outcome than an honest predictor does."""

from __future__ import annotations

import numpy as np
from scipy.special import ndtr

from gam_audit.checks.leaks.leak import Leak
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.words import percent
from gam_audit.data.table import Table
from gam_audit.inference.factor import Factor
from gam_audit.stats.concordance import concordance

# What no honest predictor reaches alone: an AUROC, or an R².
AUROC, R_SQUARED = 0.87, 0.9
_GOOD, _ONE_SIDED = 0.8, 0.025
_RANKED_ROWS, _FEWEST_EVENTS = 10_000, 20
# A cut of the outcome has at most this many levels.
_BANDS = 10


def ranks_events(factor: Factor, event: Mask, weight: Floats) -> Leak | None:
    """Null: alone, the feature's AUROC is at most _GOOD. Its interval must also lie above AUROC."""
    risk, place = _predicted(factor, event.astype(float), weight)
    order = np.unique(risk, return_inverse=True)[1][place]
    yes, no = (np.bincount(order, weight * s, len(risk)).astype(float) for s in (event, ~event))
    counts = [(yes, no)]
    if factor.cells.numeric and factor.cells.rows[: factor.cells.body].sum() == len(event):
        # With few events, the values' own order tells more than bins learned from half the rows.
        yes, no = (factor.total(weight * side) for side in (event, ~event))
        counts += [(yes, no), (yes[::-1], no[::-1])]
    yes, no = max(counts, key=lambda pair: auroc_test(pair[0], pair[1], AUROC)[0])
    area, p = auroc_test(yes, no, AUROC)
    p = auroc_test(yes, no, _GOOD)[1] if p < _ONE_SIDED else 1.0
    how = f"one patient with the outcome and one without, it picks the right one {_often(area)}"
    return Leak.whole(factor, p, f"Shown {how} (AUROC {area:.2f}).", event, area)


def foretells(factor: Factor, table: Table, weight: Floats, expected: Floats) -> Leak | None:
    """Null: alone, the feature's Harrell's C is at most AUROC."""
    assert table.y is not None and table.followup is not None
    some = np.arange(0, len(table), len(table) // _RANKED_ROWS + 1)
    some = some[factor.cells.recorded[factor.code[some]]]
    # Ranks among a few rows say little of the column, and its gaps are judged as a cell.
    events = float(weight[some] @ table.y[some])
    if events < _FEWEST_EVENTS or len(some) < min(len(table), _RANKED_ROWS) / 4:
        return None
    excess, place = _predicted(factor, table.y - expected, weight)
    risk = factor.code.astype(float) if factor.cells.numeric else excess[place]
    index = concordance(table.followup[some], table.y[some], risk[some])
    index = max(index, 1 - index)
    p = float(ndtr((AUROC - index) / np.sqrt(AUROC * (1 - AUROC) / events)))
    how = f"Shown two patients, it picks who has the event first {_often(index)} (C {index:.2f})."
    return Leak.whole(factor, p, how, table.y == 1, index)


def explains(factor: Factor, y: Floats, weight: Floats) -> Leak | None:
    """Null: alone, the feature explains at most R_SQUARED of the variance (Fisher's z)."""
    means, place = _predicted(factor, y, weight)
    share = float(np.clip(1 - np.mean((y - means[place]) ** 2) / y.var(), 0, 1 - 1e-9))
    excess = np.arctanh(share**0.5) - np.arctanh(R_SQUARED**0.5)
    p = float(ndtr(-excess * np.sqrt(weight.sum() - 3)))
    how = f"On its own, it accounts for {percent(share)} of the variation in the outcome."
    return Leak.whole(factor, p, how, strength=share)


def bands(factor: Factor, y: Floats) -> Leak | None:
    """A few levels that are bands of the outcome itself, as low birth weight is of the weight.

    Null: a level holds the lowest or highest outcomes and no other only by chance.
    """
    cells, known = factor.cells, factor.code < factor.cells.body
    if not 1 < cells.body <= _BANDS:
        return None
    for cell in np.flatnonzero(cells.rows[: cells.body] >= _FEWEST_EVENTS):
        ours, theirs = y[factor.code == cell], y[known & (factor.code != cell)]
        if len(theirs) < _FEWEST_EVENTS or not np.ptp(ours) * np.ptp(theirs):
            continue
        # The cut may have been made before the outcome was rounded.
        if ours.max() <= theirs.min() or ours.min() >= theirs.max():
            how = "One of its values marks all the outcomes past a cut, and no others."
            p = 0.5 ** min(len(ours), len(theirs))
            return Leak.whole(factor, p, how, strength=1.0)
    return None


def auroc_test(yes: Floats, no: Floats, null: float) -> tuple[float, float]:
    """From counts in order of risk, with its p-value (Hanley and McNeil, Radiology 1982)."""
    m, n, a = yes.sum(), no.sum(), null
    area = float(yes @ (np.cumsum(no) - no / 2) / (m * n))
    spread = a * (1 - a) + (m - 1) * (a / (2 - a) - a**2) + (n - 1) * (2 * a**2 / (1 + a) - a**2)
    return area, float(ndtr((a - area) / np.sqrt(spread / (m * n))))


def _predicted(factor: Factor, y: Floats, weight: Floats) -> tuple[Floats, Indices]:
    """Broad cells' mean outcome as the other half of the rows gives it, and each row's place."""
    cells, broad = factor.cells, np.arange(len(factor.cells))
    if cells.numeric and cells.body > 30:
        broad = np.append(
            np.floor(cells.rank * 30).astype(int), 30 + np.arange(len(broad) - cells.body)
        )
    half = np.arange(len(y)) >= len(y) // 2  # rows come in hashed order, a patient's together
    place = 2 * broad[factor.code] + half
    sums, counts = (np.bincount(place, w, 2 * broad.max() + 2) for w in (weight * y, weight))
    means = (sums + 0.1 * y.mean()) / (counts + 0.1)
    return means.reshape(-1, 2)[:, ::-1].ravel(), place


def _often(share: float) -> str:
    return f"{share * 100:.0f} times in 100 with no help from other columns"
