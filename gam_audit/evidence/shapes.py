"""Findings from a model that came without rows: its curves and their counts are all there is.

Nothing here is a test, so every finding is unverified. To keep a boosted curve's ripples out, a
pattern must be large, and must stand clear of the noise that its counts or intervals imply.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from gam_audit.components.component import Component
from gam_audit.components.finding import Cause, Finding
from gam_audit.components.model import Fit, Model
from gam_audit.evidence import curve as geometry
from gam_audit.evidence.curve import Curve, Shape
from gam_audit.evidence.examination import Examination
from gam_audit.evidence.shape_wording import finding_of
from gam_audit.evidence.wording import account

# The least sizes worth a reader's time, in log-odds or standard deviations of the outcome.
JUMP = 0.3
FALL = 0.4
CLIMB = 0.15
MISSING = 0.3
PARADOX = 0.2
CUTS_TRIED = 12
# A curve with neither counts nor intervals is read as if this many rows were spread over its cells.
ASSUMED_ROWS = 3000

# Whether a shape reaches a floor, and so many standard errors.
StandsOut = Callable[[Shape, float, float], bool]


def examine(fit: Fit, seed: int, min_cell: int) -> Examination:
    """The jumps, reversals, spikes, missingness and paradoxes of each one-axis effect."""
    unit = yardstick(fit.model, fit.components)
    row_noise = _row_noise(fit.model, unit)
    found: dict[object, Finding] = {}
    for component in fit.components:
        if component.quantity.kind != "effect" or len(component.axes) != 1:
            continue
        curve = Curve.of(component)
        for shape in _shapes(component, curve, unit, row_noise):
            if component.count is not None and shape.weight < min_cell:
                continue
            finding = finding_of(component, shape, unit, min_cell)
            finding = replace(finding, by_tests=account(shape.kind, _cause(curve, shape)))
            # The classes of a multiclass term show one anomaly several times.
            key = (finding.features, finding.kind, finding.at)
            if key not in found or finding.harm > found[key].harm:
                found[key] = finding
    return Examination(fit.components, tuple(found.values()))


def yardstick(model: Model, components: Sequence[Component]) -> float:
    """What counts as an effect of 1: one log unit, or a continuous outcome's standard deviation.

    The latter is pieced together from the variance of the terms and the error left over.
    """
    own = [c for c in components if c.model == model.id and c.quantity.scale == "linear"]
    effects = [c for c in own if c.quantity.kind == "effect"]
    if not effects and not any(c.quantity.kind == "slope" for c in own):
        return 1.0
    variance = model.metrics.get("rmse", 0.0) ** 2
    for component in effects:
        weight = geometry.weights(component).ravel()
        if weight.any():
            value = np.nan_to_num(component.value).ravel()
            variance += float(np.cov(value, aweights=weight, ddof=0))
    return float(np.sqrt(variance)) or 1.0


def _row_noise(model: Model, unit: float) -> float:
    """The standard error of an effect estimated from a single row."""
    if model.outcome is None or model.outcome.kind == "continuous":
        return unit
    risk = np.clip(expit(model.intercept[0]), 0.1, 0.9) if len(model.intercept) == 1 else 0.25
    return float(1 / np.sqrt(risk * (1 - risk)))


def _shapes(component: Component, curve: Curve, unit: float, row_noise: float) -> list[Shape]:
    """Each pattern once: piles are set aside first, and a jump accounts for the fall it makes."""

    def stands_out(shape: Shape, floor: float, z: float) -> bool:
        if abs(shape.size) < floor * unit:
            return False
        if component.count is None and component.lower is not None:
            return abs(shape.size) > _margins(component, curve, shape)
        rows = np.array([curve.rows(shape.inside), curve.rows(shape.beside)])
        if component.count is None:
            rows *= ASSUMED_ROWS / curve.total
        return bool(abs(shape.size) >= z * row_noise * np.sqrt((1 / rows).sum()))

    shapes = []
    missing = geometry.contrast(curve, "missingness", curve.mask([curve.axis.size - 1]))
    if missing and stands_out(missing, MISSING, z=3):
        shapes.append(missing)
    smooth = curve
    if curve.axis.numeric and curve.seen.size:
        for pile in _piles(curve):
            shapes.append(pile)
            smooth = smooth.without(pile.inside)
        shapes += _bends(smooth, unit, stands_out)
    paradox = _paradox(component, smooth)
    if paradox and stands_out(paradox, PARADOX, z=1):
        bends = [shape for shape in shapes if shape.kind in ("jump", "reversal")]
        if not any(_explains(smooth, shape, paradox) for shape in bends):
            shapes.append(paradox)
    return shapes


def _piles(curve: Curve) -> list[Shape]:
    last = len(curve.seen) - 1
    places = sorted({0, last, *np.argsort(-curve.weight[curve.seen], kind="stable")[:3].tolist()})
    piles = (geometry.spike(curve, place) for place in places if geometry.piled(curve, place))
    return [pile for pile in piles if pile]


def _bends(curve: Curve, unit: float, stands_out: StandsOut) -> list[Shape]:
    """Jumps, and at most one reversal. A fall is one or the other, never both."""
    jumps = _jumps(curve, stands_out)
    falls = [
        fall
        for high_end in (True, False)
        if (fall := geometry.reversal(curve, high_end=high_end, climb=CLIMB * unit))
        and stands_out(fall, FALL, 1 if _settles(curve, fall) else 2.5)
        and not any(_explains(curve, jump, fall) for jump in jumps)
    ]
    if not falls:
        return jumps
    fall = min(falls, key=lambda fall: fall.size)
    past_peak = curve.axis.cells(fall.region)
    return [fall, *(j for j in jumps if not (past_peak & curve.axis.cells(j.region)).any())]


def _jumps(curve: Curve, stands_out: StandsOut) -> list[Shape]:
    """Steps, each at its steepest cut, and none within the flanks of another."""
    jumps: list[Shape] = []
    taken = curve.mask([])
    for cut in geometry.steepest(curve, CUTS_TRIED):
        jump = None if taken[curve.seen[cut]] else geometry.step(curve, cut)
        # In a tail, boosting turns any steep slope into a stair.
        if jump and stands_out(jump, JUMP, 2.5 if jump.weight >= 0.05 * curve.total else 4.5):
            jumps.append(jump)
            flanks = np.flatnonzero(jump.inside | jump.beside)
            taken[flanks[0] : flanks[-1] + 1] = True
    return jumps


def _settles(curve: Curve, fall: Shape) -> bool:
    """Whether the far end stays level over many bins, where noise in a tail would wander."""
    values, weight = curve.value[fall.inside], curve.weight[fall.inside]
    scatter = np.sqrt(np.cov(values, aweights=weight, ddof=0))
    return bool(len(values) >= 10 and scatter <= abs(fall.size) / 8)


def _paradox(component: Component, curve: Curve) -> Shape | None:
    """The upper half against the lower, if it goes against the dictionary's direction."""
    shape = geometry.contrast(curve, "paradox", geometry.upper_half(curve))
    return shape if shape and against_declared(component, curve, shape) else None


def against_declared(component: Component, curve: Curve, shape: Shape) -> bool | None:
    """Whether a contrast opposes the dictionary's expected direction; None if that says nothing."""
    expected = curve.axis.column.expected
    if expected is None or not curve.ordered or component.quantity.kind != "effect":
        return None
    inside, beside = np.flatnonzero(shape.inside), np.flatnonzero(shape.beside)
    if beside[0] < inside[0] < beside[-1]:
        return None
    rises = (shape.size > 0) == (inside[0] > beside[0])
    return bool(rises != (expected == "up"))


def _explains(curve: Curve, shape: Shape, other: Shape) -> bool:
    """Whether one pattern makes up half or more of another's contrast."""
    cells = shape.inside
    if shape.kind == "jump":
        cells = curve.axis.cells(replace(shape.region, high=None))
    own = replace(curve, value=np.where(cells, shape.size, 0.0))
    return (own.mean(other.inside) - own.mean(other.beside)) / other.size >= 0.5


def _margins(component: Component, curve: Curve, shape: Shape) -> float:
    """The size that a contrast needs for the intervals on its two sides to lie apart."""
    assert component.lower is not None and component.upper is not None
    width = replace(curve, value=np.nan_to_num(component.upper - component.lower))
    return (width.mean(shape.inside) + width.mean(shape.beside)) / 2


def _cause(curve: Curve, shape: Shape) -> Cause:
    """What the form of a pattern alone suggests."""
    if shape.kind == "spike":
        cell = np.flatnonzero(shape.inside)[0]
        if curve.seen[0] < cell < curve.seen[-1]:
            return "imputation"
        code = cell == curve.seen[0] or set(f"{shape.at:g}") <= set("9.")
        return "missing-value code" if code else "cap"
    suggested: dict[str, Cause] = {
        "jump": "treatment threshold",
        "reversal": "treatment threshold",
        "missingness": "selection",
        "paradox": "confounding",
    }
    return suggested[shape.kind]
