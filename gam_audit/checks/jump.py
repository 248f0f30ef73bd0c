"""Jumps, and single values off the curve: the places where a smooth curve fails."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.special import expit

from gam_audit.checks.columns.piles import FEWEST_VALUES, STANDS_OUT
from gam_audit.checks.result import FLOOR, SHOWN, Result
from gam_audit.components.axis import Region
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import figures, is_round, number, roundest
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.factor import outside, spline
from gam_audit.stats.search import exceedance, scatter

Shape = Literal["step", "blur", "point", "bend"]

# The null spline is stiff, which gives the test its power; bends are added where the rows ask.
KNOTS = 1
# With this much information, as from so many events under follow-up, what that spline misses of an
# S-shaped curve would pass for a step, and there is power to spare for one more knot.
_AMPLE = 2000
# A rise spread over this many normal scores (as a logistic scale) is smooth, and no step.
RAMPS = (0.35, 0.6)
# Once a curve is known to bend, a steeper rise is smooth too, or steps would fit its ripples.
STEEP = 0.18
# The prior standard deviation of each form's size, in log-odds. Without it a huge bend, nearly
# cancelled by the spline, could stand in for any step.
LIKELY_SIZE: dict[Shape, float] = {"step": 1.0, "point": 1.0, "bend": 1.5}
# The prior odds of a bend against a step, as twice their logarithm: smooth is far commoner.
HANDICAP = 3.5
# The p-value at which a shape joins the curve, and how many may.
_ENTRY, _ROUNDS = 0.01, 8
# Shares of the rows: those just beside a step, and those within which two steps are one.
_FLANK, _BLUR = 0.1, 0.05
# The normal deviates at which a step is clear beside a steep rise, and that rise adds to the step.
_KEPT, _ADDED = 2.6, 1.0
# The cells that it takes for a step not to move their median, and the stretches that a curve of
# many cells is also read in.
_ENOUGH_CELLS, _STRETCHES = 14, 24
# A true step and its bend do move the median of so few stretches, so they must scatter far more.
_WAVY = 1e-3
# The share of the rows on each side in which a step must show, and the normal deviate by which it
# may fall short there.
_NEAR, _SHORT = 0.12, 2.0
# In standard errors, the step that survives its search and its rivals four times in five.
_SHOWN_Z = 5.5
# The fewest rows on one side of a step or peak, or at a value, for its size to mean anything.
FEWEST_ROWS = 30


@dataclass(frozen=True, slots=True, eq=False)
class Break:
    """A shape that joins the spline: a step up at `cell`, that cell alone, or a smooth bend.

    A blur is the rest of a nearby step, whose threshold is blurred or lies inside a cell.
    """

    form: Shape
    cell: int
    shape: Floats


def searchable(cells: Cells) -> bool:
    return cells.numeric and cells.body >= FEWEST_VALUES


def roughened(estimate: Estimate) -> Estimate:
    """The estimate with room for values that each have an effect of their own, as labels do.

    Each cell, and each stretch of cells, is set against the line between its neighbours. Where most
    of them miss it by clearly more than chance allows, that scatter is the yardstick
    (quasi-likelihood; Wedderburn, Biometrika 1974). A median takes no notice of a few true steps.
    """
    cells, seen = estimate.cells, estimate.seen
    worst, freedom = 1.0, estimate.freedom
    scales = (seen, _ENTRY), (np.floor(cells.rank[seen] * _STRETCHES), _WAVY)
    for group, level in scales if searchable(cells) else ():
        if len(places := np.unique(group)) < _ENOUGH_CELLS:
            continue
        means = estimate.mean(np.array([cells.only(seen[group == place]) for place in places]))
        z = means @ cells.padded(cells.z)
        share = ((z[1:-1] - z[:-2]) / np.maximum(z[2:] - z[:-2], 1e-9))[:, None]
        misses = means[1:-1] - (1 - share) * means[:-2] - share * means[2:]
        variance, p = scatter((misses @ estimate.value / estimate.error(misses)) ** 2)
        if p <= level and variance > worst:
            worst, freedom = float(variance), min(len(misses) / 3, estimate.freedom)
    sandwich = None if estimate.sandwich is None else estimate.sandwich * worst
    return replace(estimate, variance=estimate.variance * worst, sandwich=sandwich, freedom=freedom)


def search(estimate: Estimate, floor: float) -> tuple[Break, ...]:
    """Add the shape that fits best, again and again, while any is clearly needed.

    Smooth bends compete with steps, so a curve that is merely steep or kinked yields no jump.
    """
    if not searchable(estimate.cells):
        return ()
    stock = {form: _shapes(estimate, form) for form in LIKELY_SIZE}
    found: list[Break] = []
    knots = _knots(estimate, floor)
    for _ in range(_ROUNDS):
        given = basis(estimate.cells, knots, found)
        offers = []
        for form, (places, shapes) in stock.items():
            if len(places):
                contrasts = estimate.coefficients(shapes, given)
                support = _support(estimate, contrasts, LIKELY_SIZE[form] * floor / FLOOR)
                best = int(support.argmax())
                offer = Break(form, int(places[best]), shapes[:, best])
                bonus = HANDICAP if form == "bend" else 0
                offers.append((support[best] + bonus, _p(estimate, contrasts, best, form), offer))
        if not any(p < _ENTRY for _, p, _ in offers):
            break
        rivals = [(score, one) for score, p, one in offers if p < _ENTRY or one.form == "bend"]
        new = max(rivals, key=lambda rival: rival[0])[1]
        steps = [one.cell for one in found if one.form == new.form == "step"]
        blurs = (np.abs(estimate.cells.rank[steps] - estimate.cells.rank[new.cell]) <= _BLUR).any()
        found.append(replace(new, form="blur") if blurs else new)
        if new.form == "bend":
            stock["bend"] = _shapes(estimate, "bend", (*RAMPS, STEEP))
    return tuple(
        _placed(estimate, one, found, knots) if one.form == "step" else one for one in found
    )


def strength(estimate: Estimate) -> float:
    """The chi-square of the best single step."""
    if not searchable(estimate.cells):
        return 0.0
    contrasts = estimate.coefficients(
        _shapes(estimate, "step")[1], basis(estimate.cells, KNOTS, ())
    )
    return float(_gain(estimate, contrasts).max(initial=0))


def least_shown(estimate: Estimate) -> list[float]:
    """The step that would be found four times in five at a typical place; none if none is open."""
    if not searchable(estimate.cells):
        return []
    shapes = _shapes(estimate, "step")[1]
    contrasts = estimate.coefficients(shapes, basis(estimate.cells, KNOTS, ()))
    errors = estimate.error(contrasts[contrasts.any(axis=1)])
    return [_SHOWN_Z * float(np.median(errors))] if len(errors) else []


def basis(cells: Cells, knots: int, breaks: Sequence[Break]) -> Floats:
    return np.column_stack([spline(cells, knots), outside(cells), *(b.shape for b in breaks)])


def jumps(estimate: Estimate, breaks: tuple[Break, ...], floor: float) -> list[Result | None]:
    """Test each step and point beside all the others. Both forms were sought, found or not.

    Null: the effect is smooth. The statistic is the largest score statistic over all places
    (Davies, Biometrika 1977), so the p-value holds although the place was searched for.
    """
    found: list[Result | None] = []
    for one in breaks:
        if one.form not in ("step", "point"):
            continue
        places, shapes = _shapes(estimate, one.form)
        others = _beside(one, breaks)
        given = basis(estimate.cells, _knots(estimate, floor), others)
        contrasts = estimate.coefficients(shapes, given)
        index = int(np.searchsorted(places, one.cell))
        if abs(contrasts[index] @ estimate.value) < floor:
            continue
        if one.form == "step" and (
            _merely_steep(estimate, one, others, floor)
            or _not_there(estimate, one, others, contrasts[index])
        ):
            continue
        if one.form == "point" and _starts_a_plateau(estimate, one.cell, contrasts[index]):
            continue
        # A lone step was moved off its best place only to give it a steadier or rounder one.
        tested = index if others else int(_gain(estimate, contrasts).argmax())
        p = _p(estimate, contrasts, tested, one.form)
        describe = _jump if one.form == "step" else _point
        found.append(describe(estimate, one.cell, contrasts[index], p))
    return found + [None] * (max(2, len(breaks)) - len(found))


def _knots(estimate: Estimate, floor: float) -> int:
    ample = estimate.weight.sum() * (floor / FLOOR) ** 2 >= _AMPLE
    return KNOTS + bool(ample and estimate.cells.body > KNOTS + 6)


def _merely_steep(estimate: Estimate, step: Break, others: Sequence[Break], floor: float) -> bool:
    """Whether a step is only the steepest part of a curve that already runs its way.

    It is, if it is no longer clear beside the best steep rise there, and that rise adds to it.
    """
    cells, given = estimate.cells, basis(estimate.cells, KNOTS, others)
    past, sharp = cells.z - cells.z[step.cell], step.shape[:, None]
    if (np.abs(past) <= 1).sum() < FEWEST_VALUES:  # between so few values, steep is a step
        return False
    way = np.sign(estimate.coefficients(sharp, given)[0] @ estimate.value)
    level = np.column_stack(
        [np.ones(len(cells)), sharp, *(one.shape for one in others if one.form != "bend")]
    )
    slope = estimate.coefficients(
        cells.padded(past[:, None]), level, cells.padded(np.abs(past) <= 1)
    )[0]
    centres = np.linspace(-RAMPS[0], RAMPS[0], 7)
    rises = cells.padded(
        np.hstack([expit((past[:, None] - centres) / w) for w in (STEEP, RAMPS[0])])
    )
    rise = rises[:, [_gain(estimate, estimate.coefficients(rises, given)).argmax()]]
    kept, added = (
        way * estimate.z(estimate.coefficients(shape, np.hstack([given, beside]))[0])
        for shape, beside in ((sharp, rise), (rise, sharp))
    )
    return bool(way * slope @ estimate.value > floor and kept < _KEPT and added > _ADDED)


def _not_there(estimate: Estimate, step: Break, others: Sequence[Break], whole: Floats) -> bool:
    """Whether a step only makes up for what the spline misses further off.

    Null: it is as large between two lines through the rows beside it as over the `whole` curve
    (Hausman, Econometrica 1978). It is not there if that fails, and under half of it is left; nor
    if those rows plainly differ the other way.
    """
    cells, index = estimate.cells, np.arange(estimate.cells.body)
    near = (np.abs(cells.rank - cells.rank[step.cell - 1 : step.cell + 1].mean()) <= _NEAR) | (
        np.abs(index - step.cell + 0.5) < 2
    )
    past = cells.padded(cells.z - cells.z[step.cell - 1 : step.cell + 1].mean())
    sharp = (one.shape for one in others if one.form != "bend")
    lines = np.column_stack([np.ones(len(cells)), past, past.clip(0), *sharp])
    local = estimate.coefficients(step.shape[:, None], lines, cells.padded(near))[0]
    size = whole @ estimate.value
    short = estimate.z(whole - local) * np.sign(size)
    plain = estimate.between(*_flanks(cells, step.cell)[::-1]) @ estimate.value
    return bool(plain * size <= 0) or bool(
        local.any() and local @ estimate.value / size < 0.5 and short > _SHORT
    )


def _starts_a_plateau(estimate: Estimate, cell: int, contrast: Floats) -> bool:
    """Whether a value that is off the curve is level with those on one side of it."""
    cells = estimate.cells
    sides = np.array([_flanks(cells, cell)[0], _flanks(cells, cell + 1)[1]])
    gaps = estimate.value[cell] - estimate.mean(sides) @ estimate.value
    return bool((gaps / (contrast @ estimate.value)).min() < SHOWN)


def _beside(one: Break, breaks: Sequence[Break]) -> list[Break]:
    """The breaks that are held equal while one is measured. A step takes in its blur."""
    return [other for other in breaks if other is not one and other.form != "blur"]


def _shapes(
    estimate: Estimate, form: Shape, ramps: tuple[float, ...] = RAMPS
) -> tuple[np.ndarray, Floats]:
    """The places open to a form, and its shape (cells, places) at each."""
    cells = estimate.cells
    index, rows = np.arange(cells.body), cells.rows[: cells.body]
    if form == "bend":
        places = np.unique(
            np.searchsorted(cells.z, np.arange(-2, 2.01, 0.1)).clip(1, cells.body - 2)
        )
        past = cells.z[:, None] - cells.z[places]
        shapes = [past.clip(0), *(expit(past / width) for width in ramps)]
        return np.tile(places, len(shapes)), cells.padded(np.hstack(shapes))
    if form == "point":
        open_ = (
            (cells.low == cells.high)
            & (rows >= FEWEST_ROWS)
            & (index > 0)
            & (index < cells.body - 1)
        )
        return index[open_], cells.padded((index[:, None] == index[open_]).astype(float))
    below = np.cumsum(rows) - rows
    fewer = np.minimum(below, rows.sum() - below)
    # Across a wide gap between values, a step cannot be told from a slope.
    gap = np.append(np.inf, cells.low[1:] - cells.high[:-1])
    spread = np.diff(np.interp([0.1, 0.9], cells.rank, cells.low))[0]
    narrow = (gap <= spread / 5) | (gap <= 1) & cells.column.whole
    open_ = (fewer >= max(0.015 * rows.sum(), FEWEST_ROWS)) & narrow
    open_ &= (index >= 3) & (index <= cells.body - 3)
    return index[open_], cells.padded((index[:, None] >= index[open_]).astype(float))


def _gain(estimate: Estimate, contrasts: Floats) -> Floats:
    """The fall in deviance that each contrast's shape would bring."""
    return (contrasts @ estimate.value) ** 2 / estimate.own_variance(contrasts)


def _support(estimate: Estimate, contrasts: Floats, size: float) -> Floats:
    """Twice the log Bayes factor for each contrast's shape, if its size is normal with this SD."""
    ratio = size**2 * contrasts.any(axis=1) / estimate.own_variance(contrasts)
    return _gain(estimate, contrasts) * ratio / (1 + ratio) - np.log1p(ratio)


def _p(estimate: Estimate, contrasts: Floats, index: int, form: str) -> float:
    if form == "point":
        return min(1.0, len(contrasts) * float(estimate.p(contrasts[index])))
    return min(
        1.0,
        2 * exceedance(abs(float(estimate.z(contrasts[index]))), estimate.neighbours(contrasts)),
    )


def _placed(estimate: Estimate, step: Break, found: list[Break], knots: int) -> Break:
    """The step at the median of its likelihood over nearby cuts: steadier than the peak."""
    cells = estimate.cells
    places, shapes = _shapes(estimate, "step")
    others = _beside(step, found)
    gain = _gain(estimate, estimate.coefficients(shapes, basis(cells, knots, others)))
    near = np.abs(cells.rank[places] - cells.rank[step.cell]) <= _FLANK
    likelihood = np.cumsum(np.exp(np.where(near, gain - gain[near].max(), -np.inf) / 2))
    middle = int(np.searchsorted(likelihood, likelihood[-1] / 2))
    # Protocols use round numbers: prefer one that the rows can hardly tell from the best place.
    close = np.abs(cells.rank[places] - cells.rank[places[middle]]) <= 0.01
    plausible = np.flatnonzero(close & (gain >= gain[middle] - 4))
    digits = np.array([figures(_threshold(cells, int(places[i]))) for i in plausible])
    best = plausible[np.lexsort((np.abs(plausible - middle), digits))[0]]
    return replace(step, cell=int(places[best]), shape=shapes[:, best])


def _threshold(cells: Cells, cell: int) -> float:
    """The roundest number between the two sides; a bin of many values lends half its width."""
    low = (cells.low[cell - 1] + cells.high[cell - 1]) / 2
    high = (cells.low[cell] + cells.high[cell]) / 2
    slack = (high - low) * 0.02  # for values stored as 1.19995
    return roundest(float(low - slack), float(high + slack))


def _flanks(cells: Cells, cell: int) -> tuple[Mask, Mask]:
    """The cells just below this one, and those from it upward."""
    index, rank = np.arange(cells.body), cells.rank
    below = (index < cell) & (rank >= rank[cell - 1] - _FLANK)
    above = (index >= cell) & (rank <= rank[cell] + _FLANK)
    return cells.padded(below), cells.padded(above)


def _jump(estimate: Estimate, cell: int, contrast: Floats, p: float) -> Result:
    cells = estimate.cells
    at, (below, above) = _threshold(cells, cell), _flanks(cells, cell)
    facts = [f"{number(at, 4)} is a round number, of the kind that protocols use."] * is_round(at)
    both = slice(cell - 1, cell + 1)
    if (cells.low[both] == cells.high[both]).all() and cells.rows[both].min() >= FEWEST_ROWS:
        last, first = (number(value, 4) for value in cells.low[both])
        facts.append(f"The step fits best between the values {last} and {first}.")
    return Result(
        "jump",
        (cells.column,),
        cells.fewer(np.arange(len(cells)) < cell),
        estimate.contrast(contrast),
        p,
        contrast,
        compared=(above, below),
        at=at,
        regions=(Region(cells.name, at, at),),
        cause="treatment threshold" if is_round(at) else "unknown",
        facts=tuple(facts),
        round_number=is_round(at),
    )


def _point(estimate: Estimate, cell: int, contrast: Floats, p: float) -> Result:
    cells = estimate.cells
    at = float(cells.low[cell])
    heaped = cells.rows[cell] >= STANDS_OUT * cells.rows[[cell - 1, cell + 1]].max()
    return Result(
        "point",
        (cells.column,),
        cells.only(cell),
        estimate.contrast(contrast),
        p,
        contrast,
        compared=(cells.only(cell), _flanks(cells, cell)[0] | _flanks(cells, cell + 1)[1]),
        at=at,
        regions=(Region(cells.name, at, at),),
        cause="imputation" if heaped else "unknown",
    )
