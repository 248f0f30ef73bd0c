"""For whom a slope differs: the clearest contrast among its cells, in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import Finding, Size, severity_of
from gam_audit.evidence.slope_cells import CellSlopes, Mask
from gam_audit.evidence.wording import account, size_words

_FLIP_WEIGHT = 3
_MOST_NAMED = 3


def across_one(component: Component, cells: CellSlopes, p: float) -> Finding | None:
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
    patients = int(cells.count[group].sum())
    statement = (
        f"{_slope(component)} is {_words(here, component)} where {_where(axis, region)} "
        f"({patients:,} rows), against {_words(elsewhere, component)} elsewhere."
    )
    title = f"{_subject(component)} is {'reversed' if flips else how} where {brief}"
    size = cells.size(inside - rest)
    return _finding(
        component, component.features, title, statement, (region,), cells, size, group, flips, p
    )


def across_two(
    component: Component, along: int, features: tuple[str, ...], cells: CellSlopes, p: float
) -> Finding | None:
    """The four cells that show best how one context's hold on a slope depends on another."""
    first, second = component.axes
    known, unit = cells.known.reshape(first.size, second.size), np.eye(len(cells.value))
    squares = [
        [i * second.size + k for k, i in product(columns, rows)]
        for rows, columns in product(*(combinations(range(a.size), 2) for a in component.axes))
        if known[np.ix_(rows, columns)].all()
    ]
    signs = np.array([1, -1, -1, 1])
    square = max(squares, key=lambda four: abs(cells.z(signs @ unit[four])), default=None)
    if square is None:
        return None
    regions = [
        tuple(
            _region(axis, np.arange(axis.size) == index)
            for axis, index in zip(component.axes, divmod(cell, second.size), strict=True)
        )
        for cell in square
    ]
    corners = [
        f"{_words(cells.size(unit[cell]), component)} where "
        f"{_where(first, one)} and {_where(second, other)}"
        for cell, (one, other) in zip(square, regions, strict=True)
    ]
    farthest = int(
        np.argmax([abs(cells.z(unit[cell] - cells.mean(cells.known))) for cell in square])
    )
    named, other = component.axes[along], component.axes[1 - along]
    flips = cells.flips(*unit[square])
    title = (
        f"{_subject(component)} {'changes sign' if flips else 'varies'} with {named.column.label}, "
        f"depending on {other.column.label}"
    )
    statement = f"{_slope(component)} is {'; '.join(corners)}."
    group = unit[square[farthest]] > 0
    size = cells.size(unit[square[farthest]] - cells.mean(~group))
    return _finding(
        component, features, title, statement, regions[farthest], cells, size, group, flips, p
    )


def _finding(
    component: Component,
    features: tuple[str, ...],
    title: str,
    statement: str,
    regions: tuple[Region, ...],
    cells: CellSlopes,
    size: Size,
    group: Mask,
    flips: bool,
    p: float,
) -> Finding:
    patients = cells.count[group].sum()
    harm = abs(size.value) * cells.reach * patients / cells.count.sum()
    # One slope for all would point the wrong way for some, which is worse than the wrong size.
    harm *= _FLIP_WEIGHT if flips else 1
    return Finding(
        id=stable_id(component.id, "interaction", *features),
        component=component.id,
        features=features,
        kind="interaction",
        status="unverified",
        severity=severity_of(harm),
        title=title,
        statement=statement,
        regions=regions,
        size=size,
        patients=int(patients),
        harm=float(harm),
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


def _where(axis: Axis, region: Region) -> str:
    levels = (*region.levels, *["missing"] * region.missing)
    return f"{axis.column.label} is {' or '.join(levels) or axis.describe(region)}"


def _subject(component: Component) -> str:
    quantity = component.quantity
    assert quantity.predictor is not None and quantity.step is not None
    level = "" if quantity.step.level is None else f" ({quantity.step.level})"
    return f"The effect of {quantity.predictor.label}{level} on {quantity.response.label}"


def _slope(component: Component) -> str:
    quantity = component.quantity
    assert quantity.predictor is not None and quantity.step is not None
    return f"The slope of {quantity.predictor.label}, {quantity.step.words(quantity.predictor)},"


def _words(size: Size, component: Component) -> str:
    words = size_words(size, component.quantity)
    return words.removeprefix("difference ").replace("odds ratio", "an odds ratio of")
