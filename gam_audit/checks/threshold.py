"""Thresholds that were named before the rows were seen, and so need no search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, ndtr

from gam_audit.checks.columns.piles import FEWEST_VALUES
from gam_audit.checks.jump import FEWEST_ROWS, KNOTS, RAMPS, Break, basis
from gam_audit.checks.result import Form, Result
from gam_audit.components.axis import Region
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import is_round
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.factor import line, outside
from gam_audit.stats.search import exceedance

# What treatment can do at a threshold, and each form's share of that threshold's error budget.
SHARES: dict[Form, float] = {"named step": 0.8, "loose step": 0.1, "levelling": 0.1}
# A rule that is loosely followed spreads its step over a fifth of the rows (a logistic scale).
LOOSE = 0.1
# In normal scores: a step that the search found this near is the threshold's own; this much of
# each side is set beside the other; and a climb is followed this far back.
_OWN, _FLANK, _CLIMB = 0.4, 0.3, 1.5
# An S-shaped curve can pass for a step, so a step must keep this z beside one.
_BESIDE_AN_S = 1.96
# Once a step's error is under this many floors, it is tested beside the S alone.
_PRECISE = 0.5
# Risk has levelled off if it keeps no more than this share of its climb.
_LEVEL = 0.25
# Per normal score: the rates at which a climb may steepen, and the middles of its S-shaped rivals.
_GROWTH, _CENTRES = np.array([0.01, 0.5, 1.0]), np.arange(-4, 1.01, 0.2)
# The fall in deviance by which it must beat them all. With less, they pass for it too often.
_MARGIN = 3
# A p-value that stands among as many as fifty named thresholds.
_CLEAR = 0.001
# How far, in normal scores, the search may put each form from the threshold that causes it.
_BLURRED = {"reversal": 0.8, "jump": 0.1}


def named(estimate: Estimate, breaks: Sequence[Break], floor: float) -> Iterator[Result | None]:
    """One answer for each of the column's thresholds that has enough rows on both sides.

    The clearest is held equal while the rest are tested, or its step would echo at their places.
    """
    cells = estimate.cells
    left = [at for at in cells.column.thresholds if cuts(cells, at)]
    held: list[Break] = []
    while left:
        found = {at: at_threshold(estimate, breaks, at, floor, held) for at in left}
        at = min(left, key=lambda at: (one.p or 0) if (one := found[at]) else 1)
        left.remove(at)
        yield (best := found[at])
        if best and not best.hopeless:
            above = np.arange(cells.body) >= cuts(cells, at)[0]
            held.append(Break("step", int(above.argmax()), cells.padded(above * 1.0)))


def at_threshold(
    estimate: Estimate, breaks: Sequence[Break], at: float, floor: float, held: Sequence[Break] = ()
) -> Result | None:
    """Null: the effect is smooth through this value.

    Against it stand a step, a step that is spread out, and a climb that ends. The p-value is the
    least of theirs, each over its share (a weighted Bonferroni test).
    """
    cells = estimate.cells
    if not (places := cuts(cells, at)):
        return None
    past = cells.z - cells.z[places[0] - 1 : places[-1] + 1].mean()
    others = [
        one
        for one in breaks
        if one.form == "point" or (one.form != "bend" and abs(past[one.cell]) > _OWN)
    ]
    others += held
    sharp = (np.arange(cells.body)[:, None] >= places).astype(float)
    offers = [_step(estimate, "named step", sharp, others, floor)]
    if cells.body >= FEWEST_VALUES:
        offers.append(_step(estimate, "loose step", expit(past / LOOSE)[:, None], others, floor))
        # Treatment is for the extreme, so the flat side is not the one that holds most rows.
        sides = (side for side in (1, -1) if side * np.interp(0, past, cells.z) > -_FLANK)
        offers += [_levelling(estimate, side * past, others, floor) for side in sides]
    best = min(filter(None, offers), key=lambda offer: offer.p or 0, default=None)
    if best is None:
        return None
    above = np.arange(cells.body) >= places[0]
    near = np.abs(past) <= max(_FLANK, *np.abs(past[[places[0] - 1, places[0]]]))
    side = best.words.get("beyond")
    return replace(
        best,
        inside=cells.fewer(cells.padded(above)),
        compared=(cells.padded(near & above), cells.padded(near & ~above)),
        at=at,
        regions=(
            Region(cells.name, None if side == "below" else at, None if side == "above" else at),
        ),
        cause="treatment threshold",
        round_number=is_round(at),
    )


def explains(named: Sequence[Result | None], peak: Result | None, cells: Cells) -> bool:
    """Whether a searched peak or step is a clear one at a named threshold, less well placed."""
    if peak is None or peak.form not in _BLURRED:
        return False
    clear = [one for one in named if one and (one.p or 0) < _CLEAR]
    here, *there = (np.interp(float(one.at or 0), cells.low, cells.z) for one in (peak, *clear))
    return any(abs(here - place) <= _BLURRED[peak.form] for place in there)


def cuts(cells: Cells, at: float) -> list[int]:
    """The first cell above a threshold. Where rows hold that very value, it may be either side."""
    if not cells.numeric:
        return []
    middle, rows = (cells.low + cells.high) / 2, cells.rows[: cells.body]
    slack = 1e-4 * abs(at) + 1e-12  # for values stored as 1.19995
    found = np.unique(np.searchsorted(middle, [at - slack, at + slack])).tolist()
    return [cut for cut in found if min(rows[:cut].sum(), rows[cut:].sum()) >= FEWEST_ROWS]


def _step(
    estimate: Estimate, form: Form, shapes: Floats, others: Sequence[Break], floor: float
) -> Result | None:
    cells, shapes = estimate.cells, estimate.cells.padded(shapes)
    stiff, supple = (estimate.coefficients(shapes, given) for given in _smooth(cells, others))
    z = estimate.z(stiff)
    best = int(np.abs(z).argmax())
    way = np.sign(z[best])
    sizes = way * np.array([stiff[best], supple[best]]) @ estimate.value
    if sizes.min() < floor or way * estimate.z(supple[best]) < _BESIDE_AN_S:
        return None
    # With many rows, the little that a parabola misses would outweigh chance.
    tested = supple if estimate.error(stiff[best]) < _PRECISE * floor else stiff
    p = 2 * exceedance(float(way * estimate.z(tested[best])), estimate.neighbours(tested))
    return _result(estimate, form, tested[best], p)


def _smooth(cells: Cells, others: Sequence[Break]) -> tuple[Floats, Floats]:
    """The null curve, a parabola, and a spline that can make an S.

    A spline would fit a count with few values exactly, so that has only the parabola, or a line.
    """
    along = cells.padded(cells.z) if cells.body >= FEWEST_VALUES else line(cells)
    powers = along[:, None] ** np.arange(2 + (cells.body > 3))
    stiff = np.column_stack([powers, outside(cells), *(one.shape for one in others)])
    return stiff, basis(cells, KNOTS + 1, others) if cells.body > KNOTS + 6 else stiff


def _levelling(
    estimate: Estimate, past: Floats, others: Sequence[Break], floor: float
) -> Result | None:
    """Risk climbs as `past` nears zero, and no further. Null: the slope is the same on both sides.

    That is a regression kink (Card et al., Econometrica 2015), which a curve that saturates has
    too. Such a curve slows as it nears its ceiling, so a climb that never slows and then stops must
    fit better than any of them. The size is the change of slope, per normal score.
    """
    cells = estimate.cells
    level = np.column_stack([np.ones(len(cells)), outside(cells), *(b.shape for b in others)])
    pieces = cells.padded(
        np.column_stack([past.clip(-_CLIMB, 0), past.clip(0), past.clip(None, -_CLIMB)])
    )
    climb, after = (
        estimate.coefficients(pieces[:, [k]], np.hstack([level, np.delete(pieces, k, 1)]))[0]
        for k in (0, 1)
    )
    if (rise := climb @ estimate.value) < floor or after @ estimate.value > _LEVEL * rise:
        return None
    stopped = np.exp(past.clip(None, 0)[:, None] * _GROWTH)
    saturating = np.hstack([expit((past[:, None] - _CENTRES) / w) for w in (*RAMPS, 1)])
    fits = estimate.coefficients(cells.padded(np.hstack([stopped, saturating])), level)
    gain = (fits @ estimate.value) ** 2 / estimate.own_variance(fits)
    if gain[: len(_GROWTH)].max() < gain[len(_GROWTH) :].max() + _MARGIN:
        return None
    p = ndtr(max(estimate.z(after - climb), -estimate.z(climb)))
    found = _result(estimate, "levelling", after - climb, float(p))
    return replace(found, words={"beyond": "above" if past[-1] > 0 else "below"})


def _result(estimate: Estimate, form: Form, contrast: Floats, p: float) -> Result:
    nowhere: Mask = np.zeros(len(estimate.cells), bool)
    size = estimate.contrast(contrast)
    return Result(form, (estimate.cells.column,), nowhere, size, min(1, p / SHARES[form]), contrast)
