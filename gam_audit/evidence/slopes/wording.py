"""For whom a slope differs: the clearest contrast among its cells, in words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import Finding, Size, severity_of
from gam_audit.components.grid import Floats
from gam_audit.evidence.slopes.cells import CellSlopes, Mask
from gam_audit.evidence.wording import account, size_words

Square = tuple[tuple[int, int], tuple[int, int]]

_FLIP_WEIGHT = 3
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True, eq=False)
class Contrast:
    """A `group` of cells whose slope stands out from the rest, and how to say so."""

    group: Mask
    regions: tuple[Region, ...]
    flips: bool
    title: str
    statement: str


def across_one(component: Component, cells: CellSlopes) -> Contrast | None:
    """The group whose slope stands out most from the rest, by preference with the other sign."""
    (axis,) = component.axes

    def clarity(group: Mask) -> float:
        inside, rest = cells.mean(group), cells.mean(~group)
        return abs(cells.z(inside - rest)) * (1.5 if cells.flips(inside, rest) else 1)

    group = max(_groups(axis, cells), key=clarity, default=None)
    if group is None:
        return None
    inside, rest = cells.mean(group), cells.mean(~group)
    flips, region = cells.flips(inside, rest), _region(axis, group)
    here, elsewhere = cells.size(inside), cells.size(rest)
    how = "stronger" if abs(here.value) > abs(elsewhere.value) else "weaker"
    brief = _where(axis, region)
    if len(region.levels) > _MOST_NAMED:
        brief = f"{axis.column.label} is one of {len(region.levels)} of its values"
    title = f"{_subject(component)} is {'reversed' if flips else how} where {brief}"
    statement = (
        f"{_slope(component)} is {_words(here, component)} where {_where(axis, region)}, "
        f"and {_words(elsewhere, component)} elsewhere."
    )
    return Contrast(group, (region,), flips, title, statement)


def across_two(component: Component, cells: CellSlopes, along: int) -> Contrast | None:
    """How the slope's change `along` one axis depends on the other, in the four clearest cells."""
    axis, other = component.axes[along], component.axes[1 - along]
    unit = np.eye(len(cells.value))
    grid = np.moveaxis(np.arange(len(unit)).reshape(component.value.shape), along, 1)

    def corners(square: Square) -> Floats:
        return unit[grid[np.ix_(*square)].ravel()]

    squares = product(combinations(range(other.size), 2), combinations(range(axis.size), 2))
    square = max(
        (square for square in squares if cells.known[grid[np.ix_(*square)]].all()),
        key=lambda square: abs(cells.z(np.array([1, -1, -1, 1]) @ corners(square))),
        default=None,
    )
    if square is None:
        return None
    places = [(_cell(other, i), _cell(axis, k)) for i, k in product(*square)]
    slopes = [
        f"{_words(cells.size(corner), component)} where {_where(axis, place)}"
        for corner, (_, place) in zip(corners(square), places, strict=True)
    ]
    statement = (
        f"When {_where(other, places[0][0])}, t{_slope(component)[1:]} is {slopes[0]} and "
        f"{slopes[1]}. When it is {_value(other, places[2][0])}, the slope is {slopes[2]} and "
        f"{slopes[3]}."
    )
    flips = cells.flips(*corners(square))
    title = (
        f"{_subject(component)} {'changes sign' if flips else 'varies'} with {axis.column.label}, "
        f"depending on {other.column.label}"
    )
    overall = cells.mean(cells.known)
    farthest = int(np.argmax([abs(cells.z(corner - overall)) for corner in corners(square)]))
    return Contrast(corners(square)[farthest] > 0, places[farthest], flips, title, statement)


def finding(
    component: Component, features: tuple[str, ...], cells: CellSlopes, contrast: Contrast, p: float
) -> Finding:
    size = cells.size(cells.against_rest(contrast.group))
    patients = cells.count[contrast.group].sum()
    harm = float(cells.gap(contrast.group) * patients / cells.count.sum())
    # One slope for all would point the wrong way for some, which is worse than the wrong size.
    harm *= _FLIP_WEIGHT if contrast.flips else 1
    return Finding(
        id=stable_id(*features, "interaction", component.id),
        component=component.id,
        features=features,
        kind="interaction",
        status="unverified",
        severity=severity_of(harm),
        title=contrast.title,
        statement=contrast.statement,
        regions=contrast.regions,
        size=size,
        patients=int(patients),
        harm=harm,
        p=p,
        by_tests=account("interaction"),
    )


def _groups(axis: Axis, cells: CellSlopes) -> Iterator[Mask]:
    """Ranges of a number, or levels with like slopes; of a group and the rest, the smaller."""
    known, index = np.flatnonzero(cells.known), np.arange(axis.size)
    if len(known) < 2:
        return
    if axis.numeric:
        bins = known[known < axis.size - 1]
        observed = index < axis.size - 1
        for cut in bins[1:]:
            sides = (index < cut, (index >= cut) & observed)
            yield min(sides, key=lambda side: cells.count[side].sum())
        for low, high in combinations(bins[1:], 2):
            yield (index >= low) & (index < high)
        if len(bins) < len(known):
            yield ~observed
        return
    overall = cells.mean(cells.known)
    order = sorted(known, key=lambda cell: cells.z((index == cell) - overall))
    for cut in range(1, len(order)):
        sides = (np.isin(index, order[:cut]), np.isin(index, order[cut:]))
        yield min(sides, key=lambda side: cells.count[side].sum())


def _region(axis: Axis, group: Mask) -> Region:
    chosen, missing = np.flatnonzero(group[:-1]), bool(group[-1])
    if not axis.numeric or not chosen.size:
        return Region(axis.feature, levels=tuple(axis.levels[i] for i in chosen), missing=missing)
    low, high = axis.edges[chosen[0]], axis.edges[chosen[-1] + 1]
    return Region(
        axis.feature,
        low=low if chosen[0] else None,
        # A region is closed, and its upper edge belongs to the next bin.
        high=None if chosen[-1] == axis.size - 2 else high - 1e-6 * max(abs(high), high - low),
    )


def _cell(axis: Axis, index: int) -> Region:
    return _region(axis, np.arange(axis.size) == index)


def _value(axis: Axis, region: Region) -> str:
    return " or ".join((*region.levels, *["missing"] * region.missing)) or axis.describe(region)


def _where(axis: Axis, region: Region) -> str:
    return f"{axis.column.label} is {_value(axis, region)}"


def _subject(component: Component) -> str:
    quantity = component.quantity
    assert quantity.predictor is not None and quantity.step is not None
    level = "" if quantity.step.level is None else f" ({quantity.step.level})"
    if quantity.given is not None:
        return f"The link between {quantity.predictor.label}{level} and {quantity.response.label}"
    return f"The effect of {quantity.predictor.label}{level} on {quantity.response.label}"


def _slope(component: Component) -> str:
    quantity = component.quantity
    assert quantity.predictor is not None and quantity.step is not None
    name = quantity.predictor.label
    if quantity.given is not None:
        name = f"{quantity.response.label} on {name}"
    return f"The slope of {name}, {quantity.step.words(quantity.predictor)},"


def _words(size: Size, component: Component) -> str:
    words = size_words(size, component.quantity)
    return words.removeprefix("difference ").replace("odds ratio", "an odds ratio of")
