"""A direction that contradicts the dictionary, or that flips once other features are held equal."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from gam_audit.checks.difference import measured
from gam_audit.checks.result import SHOWN, Result
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import either, number, quoted
from gam_audit.inference.cells import Cells
from gam_audit.inference.estimate import Estimate

if TYPE_CHECKING:
    from gam_audit.inference.additive import Additive
    from gam_audit.inference.factor import Factor

# From the lower to the upper quartile of a normal score.
_QUARTILES = 1.35
_MOST_CONFOUNDERS = 3
# Fewer rows without a value than this share cannot bend the other features' curves by much.
_MANY_BLANKS = 0.05


def trend(estimate: Estimate) -> Result:
    """Null: the straight trend from the low end to the high end is zero."""
    cells, upper = estimate.cells, upper_half(estimate)
    body = cells.recorded.astype(float)
    contrast = estimate.coefficients(cells.padded(scores(cells)[:, None]), body[:, None], body)[0]
    found = measured(estimate, "flip", contrast, upper, (upper, cells.recorded & ~upper))
    return replace(found, cause="confounding", words=ends(cells))


def against_dictionary(cells: Cells, rise: float) -> bool:
    return cells.ordered and cells.column.expected == ("down" if rise > 0 else "up")


def paradox(rows: Additive, factor: Factor, floor: float) -> Result | None:
    """Null: the adjusted trend is nil or has the declared sign, and the crude trend's sign."""
    found = _turned(rows, factor, floor)
    if found and not found.hopeless and (recorded := recorded_only(rows, factor)):
        return _turned(*recorded, floor)
    return found


def recorded_only(rows: Additive, factor: Factor) -> tuple[Additive, Factor] | None:
    """The regression and the factor on the rows that have a value; None if nearly all do.

    Rows with no value share the other features' curves. Where those act differently in them, a
    false trend appears here: the bias of a missing indicator (Groenwold et al., CMAJ 2012).
    """
    kept = np.flatnonzero(factor.code < factor.cells.body)
    if len(kept) > (1 - _MANY_BLANKS) * len(factor.code):
        return None
    factors = [one.take(kept) for one in rows.factors.values()]
    return type(rows)(factors, rows.sample.take(kept)), factor.take(kept)


def _turned(rows: Additive, factor: Factor, floor: float) -> Result | None:
    """A flip needs both trends to be clear, so its p-value is the larger of the two."""
    adjusted = trend(rows.estimate(factor))
    declared = against_dictionary(factor.cells, adjusted.value)
    if abs(adjusted.value) < floor * (0.5 if declared else 1):
        return None
    crude = trend(rows.alone(factor))
    if not declared and (crude.value * adjusted.value >= 0 or abs(crude.value) < floor / 2):
        return None
    assert adjusted.p is not None and crude.p is not None and crude.size is not None
    held, then = _confounders(rows, factor, crude.size, adjusted.value)
    words = {**adjusted.words, "crude": crude.size}
    words |= {"quartile": "quartile"} if factor.cells.body > 2 else {}
    if held:
        words |= {"held": either([other.cells.column.label for other in held], "and"), "then": then}
    return replace(
        adjusted,
        form="against the dictionary" if declared else "flip",
        p=adjusted.p if declared else max(adjusted.p, crude.p),
        words=words,
        turned_by=tuple(other.name for other in held),
    )


def upper_half(estimate: Estimate) -> Mask:
    """The bins or levels above the cut that splits the rows most evenly."""
    seen = estimate.seen
    below = np.cumsum(estimate.cells.rows[seen])
    cut = np.abs(below[:-1] - below[-1] / 2).argmin() + 1 if len(seen) > 1 else 0
    return estimate.cells.only(seen[cut:])


def scores(cells: Cells) -> Floats:
    """A score per cell of the body that rises by 1 from the `low` end to the `high` end."""
    return cells.z / _QUARTILES if cells.body > 2 else np.linspace(0, 1, cells.body)


def ends(cells: Cells) -> dict[str, str]:
    """Words for the high end of `scores`, against the low."""
    name = cells.column.label
    if cells.body > 2:
        return {"trend": f"at higher {'values' if cells.numeric else 'levels'} of {name}"}
    low, high = map(quoted, cells.levels) if cells.levels else map(number, cells.low)
    return {"trend": f"when {name} is {high} than when it is {low}"}


def _confounders(
    rows: Additive, factor: Factor, crude: Size, adjusted: float
) -> tuple[list[Factor], Size]:
    """The few features that, held equal, bring the adjusted direction about; and the trend then.

    They are taken by their share in the gap between crude and adjusted (Gelbach, J Labor Econ
    2016). None is needed if the direction is there with nothing held equal.
    """
    cells, others = factor.cells, [f for f in rows.factors.values() if f.name != factor.name]
    score = scores(cells)
    centred = cells.padded(score - np.average(score, weights=cells.rows[: cells.body]))[factor.code]
    pulls = np.array(
        [-adjusted * other.total(centred) @ rows.curves[other.name] for other in others]
    )
    held: list[Factor] = []
    then = crude
    for place in np.argsort(-pulls)[:_MOST_CONFOUNDERS]:
        if then.value / adjusted >= SHOWN or pulls[place] <= 0:
            break
        held.append(others[place])
        then = trend(rows.alone(factor, *held)).size or then
    return held, then
