"""Many different values across an empty gap from the bulk: a second group, or a scattered few."""

from __future__ import annotations

import numpy as np

from gam_audit.checks.columns.piles import FEWEST_VALUES, WORTH_TESTING, Pile
from gam_audit.checks.columns.tally import BESIDE, Tally, as_many
from gam_audit.checks.columns.units import conversion
from gam_audit.components.grid import Floats
from gam_audit.components.words import roundest
from gam_audit.data.column import Column

# The fewest patients who have a distribution of their own, and the most who count as scattered.
_GROUP, _SCATTERED = 20, 0.02
# So few values at an end may be a family of codes, and are no group.
_CODES = 4
# The tail's weight is taken from this many patients next to the gap.
_TAIL = 50
# Real tails are less regular than any law, so the p-value must be small and the gap wide: twofold
# for a measurement, and tenfold for an amount whose ordinary values already span fivefold.
STRICT, _TWOFOLD, _TENFOLD, _FIVEFOLD = 1e-4, np.log(2), np.log(10), np.log(5)
# An island lies this many interquartile ranges from the bulk.
_FAR = 3
# A second hump is this many times as high as the valley before it.
_VALLEY, _MOST_BINS = 2, 200
# Amounts start at 0, and shares and percentages end at 1 and 100. This many times as many patients
# lie just short of such a bound as past it.
_BOUNDS, _WALL = {-1: (0.0,), 1: (1.0, 100.0)}, 25


def impossible(column: Column, tally: Tally) -> list[Pile]:
    """The values below the dictionary's range, and those above it."""
    found = []
    for side, bound in ((-1, column.min), (1, column.max)):
        if bound is not None and len(beyond := tally[side * (tally.values - bound) > 0]):
            # A region is closed, so it starts at a round number just past the bound.
            room = min(np.abs(beyond.values - bound).min(), (abs(bound) or 1) / 100)
            edge = roundest(*sorted((bound + side * room / 2, bound + side * room)))
            found.append(Pile(edge, "scattered", 0.0, _from(edge, side), bound))
    return found


def island(tally: Tally, min_cell: int) -> list[Pile]:
    """A second group, as in another unit.

    Null: the density does not rise away from the bulk, so that each patient of the island's nearer
    half was as likely to fall in the gap.
    """
    if len(tally) < 2 * FEWEST_VALUES:
        return []
    values, below = tally.values, np.cumsum(tally.counts)[:-1]
    gaps = np.diff(values) * (np.minimum(below, tally.total - below) >= max(_GROUP, min_cell))
    gaps[:_CODES] = gaps[-_CODES:] = 0
    if not gaps.any():
        return []
    cut = int(gaps.argmax()) + 1
    gap, above = float(gaps[cut - 1]), below[cut - 1] >= tally.total / 2
    bulk, rest = (tally[:cut], tally[cut:]) if above else (tally[cut:], tally[:cut])
    nearer = abs(rest.median - values[cut if above else cut - 1])
    # Below the bulk, a smaller unit leaves a gap that is wide only in proportion.
    wide = gap > _FAR * bulk.spread or values[cut] > np.exp(_FIVEFOLD) * values[cut - 1] > 0
    # A narrow group, such as the ages that a default date of birth gives, stands out when nearer.
    wide |= gap > max(bulk.spread, _FAR * np.ptp(rest.values))
    if not wide or gap < 10 * np.median(np.diff(rest.values)):
        return []
    p = len(values) * (nearer / (gap + nearer)) ** (rest.total / 2)
    edge = roundest(values[cut - 1] + gap / 4, values[cut] - gap / 4)
    span = (edge, np.inf) if above else (-np.inf, edge)
    return [Pile(float(f"{rest.median:.2g}"), "island", p, span)] if p < WORTH_TESTING else []


def second_hump(tally: Tally, min_cell: int) -> list[Pile]:
    """A second group whose tail meets the bulk's, if it is far off or a known conversion fits it.

    Null: on a logarithmic scale the density has one hump, so that no bin between two others holds
    under a share of the lesser one's patients.
    """
    tally = tally[tally.values > 0]
    if len(tally) < 4 * FEWEST_VALUES:
        return []
    logs = np.log(tally.values)
    quantiles = np.log([tally.quantile(share) for share in np.linspace(0.05, 0.95, 7)])
    width = max(np.median(np.diff(quantiles)) * 2, np.ptp(logs) / _MOST_BINS)
    bins = ((logs - logs[0]) // width).astype(int)
    counts = np.bincount(bins, tally.counts)
    # A count's first values leave empty bins between them, and are no hump.
    humps = counts * (np.bincount(bins) >= BESIDE)
    lesser = np.minimum(np.maximum.accumulate(humps), np.maximum.accumulate(humps[::-1])[::-1])
    depth = lesser / (counts + 1)
    valley = np.flatnonzero(depth == depth.max())
    cut = int(valley[len(valley) // 2])
    p = len(counts) * as_many(lesser[cut], counts[cut], _VALLEY / (_VALLEY + 1))
    edge = roundest(*np.exp(logs[0] + width * (cut + np.array([0.25, 0.75]))))
    rest, bulk = sorted(
        (tally[tally.values < edge], tally[tally.values > edge]), key=lambda one: one.total
    )
    if p >= STRICT or len(rest) < FEWEST_VALUES or rest.total < max(_GROUP, min_cell):
        return []
    span = _from(edge, 1 if rest.median > edge else -1)
    far = abs(np.log(rest.median / bulk.median)) > _TENFOLD + _TWOFOLD
    found = Pile(float(f"{rest.median:.2g}"), "island", p, span)
    return [found] if far or conversion(rest, bulk) else []


def scattered(tally: Tally, min_cell: int) -> list[Pile]:
    """The few values, at either end, that lie beyond any tail that the rest could have."""
    if tally.total < 2 * _TAIL or len(tally) < BESIDE:
        return []
    if not tally.varied or not tally.spread:
        return _off_the_scale(tally, min_cell)
    found = []
    for side, bounds in _BOUNDS.items():
        if past := [pile for bound in bounds for pile in _past(tally, side, bound)]:
            found.append(past[0])
            continue
        ordered = tally[::-side]
        # A positive quantity is judged by ratios, and any other by its distance from the middle.
        ratios = tally.values[0] > 0 or (
            side > 0 and tally.quantile(_SCATTERED) >= 0 < tally.median
        )
        outer = ordered[side * (ordered.values - tally.median) > 0]
        heights = (
            side * np.log(outer.values) if ratios else np.log(np.abs(outer.values - tally.median))
        )
        middle = side * np.log(tally.median) if ratios else np.log(tally.spread)
        cut = _last_gap(heights - middle, np.cumsum(outer.counts), tally.total)
        # One value that several patients hold is a pile or nothing.
        several = cut > 1 or (cut and outer.counts[0] < max(min_cell, BESIDE))
        # Near zero any gap is wide by ratio, and a lone patient's may be wide by chance.
        least = tally.spread * (1 + (outer.counts[:cut].sum() == 1))
        if several and abs(outer.values[cut - 1] - outer.values[cut]) >= least:
            inner, first = outer.values[cut], outer.values[cut - 1]
            # The edge is set from the bulk's side, so that it tells nothing of a wild value.
            reach = min(abs(first - inner), abs(inner - tally.median) * 2, abs(inner) or np.inf)
            edge = roundest(*sorted((inner + side * reach / 4, inner + side * reach / 2)))
            found.append(Pile(edge, "scattered", STRICT, _from(edge, side)))
    return found


def _past(tally: Tally, side: int, bound: float) -> list[Pile]:
    """A few values past a natural bound, which the others are common right up to.

    Null: the density is smooth there, so that as many patients lie just past it as just short.
    """
    past = side * (tally.values - bound)
    beyond = tally[past > 0].away_from(bound)
    if not 0 < beyond.total <= _SCATTERED * tally.total or (bound and tally.values[0] < 0):
        return []
    # Any tail passes 100 somewhere, so shares and percentages must stay common right up to it.
    reach = bound / 20 if bound else beyond.median
    short, before = (tally.counts @ ((past <= -d) & (past >= -d - reach)) for d in (0, reach))
    if short < _WALL * beyond.total or (bound and BESIDE * short < before):
        return []
    edge = bound + side * roundest(beyond.values[0] / 4, beyond.values[0] / 2)
    return [Pile(edge, "scattered", STRICT, _from(edge, side), bound)]


def _from(edge: float, side: int) -> tuple[float, float]:
    return (edge, np.inf) if side > 0 else (-np.inf, edge)


def _off_the_scale(tally: Tally, min_cell: int) -> list[Pile]:
    """In a column of few common values, a few patients at ten times its whole range or more."""
    rest = tally[np.cumsum(tally.counts[::-1])[::-1] >= min_cell]
    top, width = rest.values[-1], np.ptp(rest.values)
    steps = np.diff(tally.values[len(rest) - 1 :])
    if not width or not len(steps) or steps.max() < np.exp(_TENFOLD) * width:
        return []
    if rest.counts[-1] < min_cell:  # a tail that has thinned out may be a long one
        return []
    edge = roundest(top + width, top + 2 * width)
    return [Pile(edge, "scattered", STRICT, (edge, np.inf))]


def _last_gap(heights: Floats, passed: Floats, total: int) -> int:
    """How many values, from the outermost in, lie beyond the last gap that is too wide.

    Null: the tail is no heavier than a power law. The gap in logarithms below the kth patient,
    times k, is then exponential with the same mean at every k (Rényi 1953; Hill, Ann Stat 1975).
    """
    gaps = -np.diff(heights)
    scaled = np.cumsum(gaps * passed[:-1])
    most = max(_SCATTERED * total, min(_GROUP, 2 * _SCATTERED * total))
    for cut in np.flatnonzero((gaps >= _TWOFOLD) & (passed[:-1] <= most))[::-1]:
        # The next few may be wild too, and would hide these.
        first = cut + BESIDE
        last = max(int(np.searchsorted(passed, passed[cut] + _TAIL)), first + FEWEST_VALUES)
        if last >= len(gaps) or (heights[cut + 1] > _FIVEFOLD and gaps[cut] < _TENFOLD):
            continue
        ratio = gaps[cut] * passed[cut] / (scaled[last] - scaled[first])
        if (1 + ratio) ** -float(passed[last] - passed[first]) * passed[cut] ** 2 < STRICT:
            return int(cut) + 1
    return 0
