"""The geometry of a curve and its counts: where it steps, turns back or holds a pile of rows.

These functions measure, and test nothing. They serve to find patterns in a model that came without
rows, and to see whether a curve shows what an LLM says that it does.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Kind
from gam_audit.components.grid import Floats
from gam_audit.components.words import roundest

Mask = NDArray[np.bool_]

# Shares of all rows. A boosted curve smears a step over a few bins, which are left out; the curve
# is then read over a flank on either side.
SMEAR = 0.015
FLANK = 0.12
TAIL = 0.01
FEWEST_BINS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Curve:
    """A value and a weight for each cell of an axis. A cell without weight is ignored."""

    axis: Axis
    value: Floats
    weight: Floats
    total: float

    @classmethod
    def of(cls, component: Component, along: int = 0) -> Curve:
        """The component along one axis, averaged over any others."""
        axis = component.axes[along]
        value, weight = (
            np.moveaxis(grid, along, 0).reshape(axis.size, -1)
            for grid in (np.nan_to_num(component.value), weights(component))
        )
        rows = weight.sum(axis=1)
        mean = (value * weight).sum(axis=1) / np.where(rows > 0, rows, 1)
        return cls(axis, mean, rows, float(rows.sum()))

    @property
    def seen(self) -> NDArray[np.intp]:
        """The bins or levels that count, in order."""
        return np.flatnonzero(self.weight[:-1] > 0)

    @property
    def ordered(self) -> bool:
        """Whether "higher" means anything along the axis."""
        return self.axis.numeric or self.axis.column.ordered or len(self.seen) == 2

    def mask(self, cells: NDArray[np.intp] | list[int]) -> Mask:
        return np.isin(np.arange(self.axis.size), cells)

    def mean(self, cells: Mask) -> float:
        return float(np.average(self.value[cells], weights=self.weight[cells]))

    def rows(self, cells: Mask) -> float:
        return float(self.weight[cells].sum())

    def without(self, cells: Mask) -> Curve:
        return replace(self, weight=np.where(cells, 0.0, self.weight))

    def region(self, cells: Mask) -> Region:
        """The region that these cells make up. One that reaches an end of the axis is open."""
        axis, inside, missing = self.axis, np.flatnonzero(cells[:-1]), bool(cells[-1])
        if not axis.numeric or not inside.size:
            return Region(
                axis.feature, levels=tuple(axis.levels[i] for i in inside), missing=missing
            )
        low = axis.edges[inside[0]]
        high = float(np.nextafter(axis.edges[inside[-1] + 1], -np.inf))
        if inside[-1] >= self.seen[-1]:
            return Region(axis.feature, low=low, missing=missing)
        return Region(axis.feature, None if inside[0] == 0 else low, high, missing=missing)


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """A pattern in a curve: the cells `inside` lie `size` above the cells `beside`.

    With no cells beside, `size` is against zero. `weight` is that of the rows which the pattern
    affects. In a table over a response's levels, `level` is the one that is meant.
    """

    kind: Kind
    region: Region
    size: float
    inside: Mask
    beside: Mask
    weight: float
    at: float | str | None = None
    level: int | None = None


def weights(component: Component) -> Floats:
    """Rows per cell; 1 each where the source has no counts, and 0 where the value is unknown."""
    rows = 1.0 if component.count is None else np.nan_to_num(component.count)
    return np.isfinite(component.value) * rows


def contrast(curve: Curve, kind: Kind, cells: Mask) -> Shape | None:
    """Some cells against the rest. The missing cell counts only where it is among them."""
    inside, beside = cells & (curve.weight > 0), curve.mask(curve.seen) & ~cells
    if not inside.any() or not beside.any():
        return None
    region = curve.region(inside)
    at = region.levels[0] if len(region.levels) == 1 else None
    size = curve.mean(inside) - curve.mean(beside)
    return Shape(kind, region, size, inside, beside, curve.rows(inside), at)


def against_zero(curve: Curve, kind: Kind, cells: Mask) -> Shape:
    """The mean of some cells, for a quantity whose sign means something."""
    nothing = curve.mask([])
    return Shape(kind, curve.region(cells), curve.mean(cells), cells, nothing, curve.rows(cells))


def upper_half(curve: Curve) -> Mask:
    """The bins or levels above the cut that splits the rows most evenly."""
    seen = curve.seen
    below = np.cumsum(curve.weight[seen])
    cut = np.abs(below[:-1] - below[-1] / 2).argmin() + 1 if len(seen) > 1 else 0
    return curve.mask(seen[cut:])


def step(curve: Curve, cut: int) -> Shape | None:
    """The step just below the bin `curve.seen[cut]` that the curve on both sides fails to explain.

    A line through each flank is carried to the cut, once over the values and once over their
    ranks. Their gap and the plain rise across the cut must agree, and the least is the size: so a
    slope, a bend or a long tail is no step.
    """
    seen = curve.seen
    y, w = curve.value[seen], curve.weight[seen]
    sides = [np.arange(cut)[::-1], np.arange(cut, len(seen))]
    if min(map(len, sides)) < FEWEST_BINS:
        return None
    left, right = (_flank(side, w, curve.total) for side in sides)
    below = np.cumsum(w)
    threshold = curve.axis.edges[seen[cut]]
    gaps = [y[right[0]] - y[left[0]]]
    for x in (curve.axis.centres[seen] - threshold, below - w / 2 - below[cut - 1]):
        gaps.append(
            _intercept(x[right], y[right], w[right]) - _intercept(x[left], y[left], w[left])
        )
    size = float(np.median([0, min(gaps), max(gaps)]))
    region = Region(curve.axis.feature, threshold, threshold)
    fewer = min(below[cut - 1], below[-1] - below[cut - 1])
    above, beneath = curve.mask(seen[right]), curve.mask(seen[left])
    return Shape("jump", region, size, above, beneath, float(fewer), threshold)


def steepest(curve: Curve, most: int) -> list[int]:
    """The cuts at which the curve moves most, largest first, as `step` numbers them."""
    moves = np.abs(np.diff(curve.value[curve.seen]))
    return [int(i) + 1 for i in np.argsort(-moves, kind="stable")[:most] if moves[i] > 0]


def reversal(curve: Curve, *, high_end: bool, climb: float) -> Shape | None:
    """The fall towards one end, after a peak that stands at least `climb` above the mean before it.

    The peak must lie on that end's side of the middle, or a U shape's descent would count. The
    far end is all that lies past the point where the curve has made half its fall for good.
    """
    seen = curve.seen if high_end else curve.seen[::-1]
    if len(seen) < 2 * FEWEST_BINS:
        return None
    y, w = curve.value[seen], curve.weight[seen]
    rank, area = np.append(0, np.cumsum(w)), np.append(0, np.cumsum(w * y))
    half = TAIL * curve.total / 2
    low, high = (np.clip(rank[1:] - w / 2 + reach, 0, rank[-1]) for reach in (-half, half))
    smooth = (np.interp(high, rank, area) - np.interp(low, rank, area)) / (high - low)
    climbed = smooth - area[1:] / rank[1:] >= climb
    outward = (rank[1:] >= rank[-1] / 2) & (rank[-1] - rank[1:] >= 2 * half)
    if not (climbed & outward).any():
        return None
    peak = int(np.where(climbed & outward, smooth, -np.inf).argmax())
    if smooth[smooth[: peak + 1].argmin() : peak + 1].max() > smooth[peak]:
        return None
    end = (area[-1] - np.interp(rank[-1] - 2 * half, rank, area)) / (2 * half)
    ahead = np.maximum.accumulate(smooth[::-1])[::-1]
    fallen = np.flatnonzero(ahead < (smooth[peak] + end) / 2)
    if end >= smooth[peak] or not fallen.size:
        return None
    top = np.flatnonzero((rank[1:] > low[peak]) & (rank[:-1] < high[peak]))
    inside, beside = curve.mask(seen[fallen[0] :]), curve.mask(seen[top[top < fallen[0]]])
    if not beside.any():
        return None
    summit = int(top[y[top].argmax()])
    at = _roundest_in(curve.axis, int(seen[summit]))
    region = Region(curve.axis.feature, *((at, None) if high_end else (None, at)))
    size = curve.mean(inside) - curve.mean(beside)
    return Shape("reversal", region, size, inside, beside, curve.rows(inside), at)


def spike(curve: Curve, place: int) -> Shape | None:
    """The bin `curve.seen[place]` against its nearest neighbours.

    A pile at an end has no true neighbours, and is set against all the other bins.
    """
    seen, edges = curve.seen, curve.axis.edges
    cell, w = int(seen[place]), curve.weight[seen]
    sides = [side for side in (np.arange(place)[::-1], np.arange(place + 1, len(w))) if side.size]
    if not sides:
        return None
    if len(sides) == 2 or not piled(curve, place):
        reach = 0.05 * (w.sum() - w[place])
        sides = [side[: np.searchsorted(np.cumsum(w[side]), reach) + 1] for side in sides]
    # The outer edges are the least and the greatest value seen, which a pile at an end must be.
    ends = {0: edges[0], len(edges) - 2: edges[-1]}
    at = ends.get(cell, _roundest_in(curve.axis, cell))
    size = curve.value[cell] - np.mean([curve.mean(curve.mask(seen[side])) for side in sides])
    region, beside = Region(curve.axis.feature, at, at), curve.mask(seen[np.concatenate(sides)])
    return Shape("spike", region, float(size), curve.mask([cell]), beside, float(w[place]), at)


def piled(curve: Curve, place: int) -> bool:
    """Whether the bin `curve.seen[place]` holds rows that the distribution has no room for.

    Within the range it must dwarf every bin near it, as neither a mode nor one of many round
    numbers does. At an end, the other rows must thin out towards it, as they do not towards a
    true zero of a count.
    """
    seen = curve.seen
    w, widths = curve.weight[seen], np.diff(curve.axis.edges)[seen]
    if len(seen) < 3 * FEWEST_BINS or w[place] < TAIL * curve.total:
        return False
    if 0 < place < len(seen) - 1:
        near = np.setdiff1d(np.arange(max(place - 10, 0), min(place + 11, len(seen))), place)
        denser = w[place] * np.median(widths[near]) >= 2 * np.median(w[near]) * widths[place]
        return bool(w[place] >= 4 * w[near].max() and denser)
    if place:
        w, widths = w[::-1], widths[::-1]
    share = np.append(0, np.cumsum(w[1:])) / w[1:].sum()
    first, lower, upper = np.interp([0.05, 0.25, 0.75], share, np.cumsum(widths))
    # Past the usual gap between values, the nearest 5% of the other rows must lie less than half
    # as densely as their middle half.
    thins_out = 0.05 * (upper - lower) < 0.25 * (first - np.median(widths))
    return bool(w[0] >= 4 * w[1 : 1 + FEWEST_BINS].max() and thins_out)


def _roundest_in(axis: Axis, cell: int) -> float:
    """A bin holds its lower edge, and not its upper one."""
    return roundest(axis.edges[cell], float(np.nextafter(axis.edges[cell + 1], -np.inf)))


def _flank(side: NDArray[np.intp], weight: Floats, total: float) -> NDArray[np.intp]:
    """Of the bins leading away from a cut, those past the smear that make up a flank."""
    passed = np.cumsum(weight[side])
    first = min(int(np.searchsorted(passed, SMEAR * total, "right")), len(side) - FEWEST_BINS)
    last = int(np.searchsorted(passed, (SMEAR + FLANK) * total)) + 1
    return side[first : max(last, first + FEWEST_BINS)]


def _intercept(x: Floats, y: Floats, weight: Floats) -> float:
    """The weighted least-squares line at x = 0."""
    mean_x, mean_y = weight @ x / weight.sum(), weight @ y / weight.sum()
    spread = weight @ (x - mean_x) ** 2
    return float(mean_y - mean_x * (weight @ ((x - mean_x) * y)) / spread if spread else mean_y)
