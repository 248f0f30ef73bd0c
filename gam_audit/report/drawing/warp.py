"""How a numeric feature is laid along its axis, so that most patients get most of the room."""

from __future__ import annotations

import numpy as np

from gam_audit.components.grid import Floats

# Shares of an axis for the middle 90% and the middle half of the patients: enough to leave it
# even, and what to aim for once it has to bend.
_ENOUGH = (0.3, 0.12)
_AMPLE = (0.5, 0.2)
# A tail is squeezed, into this share of the axis, once it is nearly as long as the bulk.
_TAIL_SHARE = 0.13
_LONG_TAIL = 0.7
_FEWEST_TO_BEND = 16


def knots(edges: Floats, count: Floats | None) -> tuple[Floats, Floats]:
    """Values, and how far along the axis (0 to 1) each lies. An even axis has just two."""
    inner = edges[1:-1]
    weight = _inner_weights(edges, count)
    if len(weight) < 3 or not weight.any():
        return edges[[0, -1]], np.array([0.0, 1.0])
    share = np.append(0, weight.cumsum()) / weight.sum()
    # Where a bin's patients lie is unknown, so the bins at the bulk's ends count from inside.
    low, high = inner[np.searchsorted(share, 0.005)], inner[np.searchsorted(share, 0.995) - 1]
    span = high - low + 2 * np.median(np.diff(edges))
    margin = 0.15 * span
    below = _tail(low - margin, min(edges[0], low - margin), span)
    above = _tail(high + margin, max(edges[-1], high + margin), span)
    first, last = below[0] if len(below) else edges[0], above[0] if len(above) else edges[-1]
    quantiles = np.interp([0.05, 0.25, 0.5, 0.75, 0.95], share, inner)
    bulk = (
        _bent(first, last, quantiles) if len(edges) > _FEWEST_TO_BEND else np.array([first, last])
    )
    left, right = _TAIL_SHARE * bool(len(below)), 1 - _TAIL_SHARE * bool(len(above))
    along = (
        np.linspace(0, left, len(below))[:-1],
        np.linspace(left, right, len(bulk)),
        np.linspace(right, 1, len(above))[1:],
    )
    return np.concatenate([below[:0:-1], bulk, above[1:]]), np.concatenate(along)


def _inner_weights(edges: Floats, count: Floats | None) -> Floats:
    """The patients of each inner bin. An outer bin joins its neighbour, unless it lies apart.

    One that lies apart holds a code or a thin tail, and is no part of the bulk.
    """
    widths = np.diff(edges)
    weight = np.ones(len(widths)) if count is None else np.nan_to_num(count)
    inner = weight[1:-1].copy()
    for end in (0, -1):
        if len(inner) and widths[end] <= 2 * np.median(widths):
            inner[end] += min(weight[end], weight[1:-1].sum())
    return inner


def _tail(start: float, end: float, bulk: float) -> Floats:
    """Values that run from `start` to `end` in growing steps; none if the tail is short."""
    if bulk <= 0 or abs(end - start) <= _LONG_TAIL * bulk:
        return np.empty(0)
    unit = np.copysign(bulk / 5, end - start)
    return np.append(
        start + unit * np.expm1(np.linspace(0, np.log1p((end - start) / unit), 7)[:-1]), end
    )


def _bent(first: float, last: float, quantiles: Floats) -> Floats:
    """Values at equal steps: under the mildest asinh that gives a skewed bulk its share."""
    marks = np.array([first, *quantiles.clip(first, last), last])

    def gives(shares: tuple[float, float], placed: Floats) -> bool:
        return bool(all((placed[[5, 4]] - placed[[1, 2]]) / np.ptp(placed) >= shares))

    if gives(_ENOUGH, marks):
        return marks[[0, -1]]
    for bend in (last - first) / 2.0 ** np.arange(2, 20):
        warped = np.arcsinh((marks - marks[3]) / bend)
        if gives(_AMPLE, warped):
            break
    between = marks[3] + bend * np.sinh(np.linspace(warped[0], warped[-1], 25)[1:-1])
    return np.array([first, *between, last])
