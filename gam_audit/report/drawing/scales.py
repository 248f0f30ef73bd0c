"""From numbers to positions, and the ticks that say how."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import overload

import numpy as np

from gam_audit.components.component import Component, Quantity
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import number
from gam_audit.report.drawing.labels import width_of
from gam_audit.report.drawing.warp import knots

# A ratio axis always reaches 0.75 and 1.33, so that a flat curve looks flat.
_LEAST_LOG_RATIO = 0.29
_RATIOS = (10, 100, 1e3, 1e4, 1e6, 1e9, 2, 5, 20, 50, 3, 1.5, 1.25)


@dataclass(frozen=True, slots=True, eq=False)
class Scale:
    """A piecewise linear map that stops at its ends. `ticks` pair positions with their labels."""

    values: Floats
    positions: Floats
    ticks: tuple[tuple[float, str], ...] = ()

    @overload
    def __call__(self, value: float) -> float: ...
    @overload
    def __call__(self, value: Floats) -> Floats: ...
    def __call__(self, value: float | Floats) -> float | Floats:
        return np.interp(value, self.values, self.positions)

    def passed(self, low: float, high: float) -> list[float]:
        """The positions of the ends that this range goes beyond."""
        return self.positions[[0, -1]][[low < self.values[0], high > self.values[-1]]].tolist()

    @property
    def gutter(self) -> float:
        """The room that its labels need to the left of a plot."""
        return max([26, *(width_of(label) + 7 for _, label in self.ticks)])

    @property
    def even(self) -> bool:
        return len(self.values) == 2


def is_ratio(quantity: Quantity) -> bool:
    """Whether readers see the exponential of the stored numbers."""
    return quantity.scale != "linear" and quantity.kind != "probability"


def as_read(value: float, quantity: Quantity) -> float:
    return math.exp(min(value, 700)) if is_ratio(quantity) else value


def shown(value: float, quantity: Quantity) -> str:
    """A component's number, short enough for a cell of a chart."""
    if quantity.kind == "probability":
        return f"{value:.0%}"
    return _written(as_read(value, quantity), 3 if is_ratio(quantity) and 0 < value < 0.7 else 2)


def value_scale(components: Sequence[Component], start: float, end: float, gap: float) -> Scale:
    """The axis of the quantity, with ticks at least `gap` apart."""
    quantity = components[0].quantity
    low, high = _extent(components)
    scale = Scale(np.array([low, high]), np.array([start, end]))
    if is_ratio(quantity):
        logs = [0.0, *(sign * math.log(ratio) for ratio in _RATIOS for sign in (1, -1))]
        wanted = [(v, _written(math.exp(v), 3 if v > 0 else 2)) for v in logs if low <= v <= high]
    else:
        most = abs(end - start) / gap
        wanted = [
            (v, f"{v:.0%}" if quantity.kind == "probability" else _written(v, 6))
            for v in multiples(low, high, most)
        ]
    ticks = [(scale(value), label) for value, label in wanted]
    return Scale(scale.values, scale.positions, _spaced(ticks, gap, wide=start < end))


def _extent(components: Sequence[Component]) -> tuple[float, float]:
    """All the values, no effect, and as much of the intervals as leaves the values readable."""
    if components[0].quantity.kind == "probability":
        return 0.0, 1.0
    least = _LEAST_LOG_RATIO if is_ratio(components[0].quantity) else 0.0
    values = np.concatenate([c.value[visible(c)] for c in components] + [[-least, least]])
    low, high = float(values.min()), float(values.max())
    limits, weights = _limits(components)
    if weights.any():
        # Weighting by patients keeps the vast intervals of thin tails from setting the scale.
        usual = np.quantile(np.abs(limits), 0.9, weights=weights, method="inverted_cdf")
        reach = max(0.4 * (high - low), 1.2 * float(usual))
        low, high = np.clip([limits.min(), limits.max()], [low - reach, high], [low, high + reach])
    margin = 0.05 * (high - low) or 1.0
    return low - margin, high + margin


def _limits(components: Sequence[Component]) -> tuple[Floats, Floats]:
    """The known ends of all the intervals, and the patients behind each."""
    limits, weights = [np.empty(0)], [np.empty(0)]
    for c in components:
        count = np.ones_like(c.value) if c.count is None else np.nan_to_num(c.count)
        for limit in (c.lower, c.upper):
            if limit is not None:
                known = visible(c) & np.isfinite(limit)
                limits.append(limit[known])
                weights.append(count[known])
    return np.concatenate(limits), np.concatenate(weights)


def visible(component: Component) -> Mask:
    """The cells that have a value, less any missing cell that nobody falls in."""
    known = np.isfinite(component.value)
    unused = component.value == 0 if component.count is None else component.count == 0
    for dimension in range(known.ndim):
        last = (slice(None),) * dimension + (slice(-1, None),)
        if (unused | ~known)[last].all():
            known[last] = False
    return known


def padded(edges: Sequence[float]) -> Floats:
    """Bin edges with room for the outer bins, which for whole numbers are only half as wide."""
    wide = np.array(edges, dtype=float)
    widths = np.diff(wide)
    if len(widths) > 2:
        usual = np.median(widths[1:-1])
        wide[0] = min(wide[0], wide[1] - min(usual, 2 * widths[0] or usual))
        wide[-1] = max(wide[-1], wide[-2] + min(usual, 2 * widths[-1] or usual))
    else:
        wide[[0, -1]] += np.array([-1, 1]) * ((wide[-1] - wide[0]) / 2 or 0.5)
    return wide


def feature_scale(
    edges: Floats, count: Floats | None, seen: tuple[float, float], start: float, end: float
) -> Scale:
    """A numeric feature's axis, with long thin tails squeezed and ticks within `seen`.

    It depends on the patients alone, never on what is marked, so it gives no finding away.
    """
    values, along = knots(edges, count)
    scale = Scale(values, start + (end - start) * along)
    whole = len(edges) > 2 and np.array_equal(np.round(edges[1:-1] * 2), edges[1:-1] * 2)
    if scale.even:
        most = (end - start) / max(38, width_of(_written(max(map(abs, seen)), 3)) + 12)
        wanted = multiples(*seen, min(most, seen[1] - seen[0] + 0.5) if whole else most)
    else:
        borders = np.interp(np.linspace(start, end, 40), scale.positions, values).clip(*seen)
        found = (_coarsest(low, high) for low, high in pairwise(borders) if low < high)
        # A tick such as 26 belongs only where 25 and 27 could be told from it.
        legible = [(step, v) for step, v in found if scale(v + step) - scale(v - step) >= 16]
        wanted = [value for _, value in sorted(legible, key=lambda pair: -pair[0])]
        wanted = [value for value in wanted if value.is_integer() or not whole]
    ticks = [(scale(value), _written(value, 7)) for value in (wanted if len(wanted) > 1 else seen)]
    return Scale(scale.values, scale.positions, _spaced(ticks, 28, wide=True))


def _between(low: float, high: float, step: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [i * step for i in range(first, last + 1)]


def multiples(low: float, high: float, most: float) -> list[float]:
    if high <= low:
        return [low]
    least = (high - low) / max(most, 1)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power >= least)
    return _between(low, high, step)


def _coarsest(low: float, high: float) -> tuple[float, float]:
    """The largest of ..., 100, 50, 10, 5, ... with a multiple in the range, and that multiple."""
    if low <= 0 <= high:
        return math.inf, 0.0
    top = math.floor(math.log10(max(-low, high))) + 1
    steps = (digit * 10.0**power for power in range(top, top - 20, -1) for digit in (5, 1))
    return next((step, found[0]) for step in steps if (found := _between(low, high, step)))


def _written(value: float, digits: int) -> str:
    written = f"{value:.3g}" if abs(value) >= 1e9 else number(value, digits)
    return written.replace("-", "−")


def _spaced(
    ticks: Iterable[tuple[float, str]], gap: float, *, wide: bool
) -> tuple[tuple[float, str], ...]:
    """Keep each tick, in order of preference, that clears those already kept."""
    kept: list[tuple[float, str]] = []
    for at, label in ticks:
        room = [max(gap, width_of(label + other) / 2 + 8 if wide else 0) for _, other in kept]
        if all(abs(at - taken) >= need - 0.01 for (taken, _), need in zip(kept, room, strict=True)):
            kept.append((at, label))
    return tuple(sorted(kept))
