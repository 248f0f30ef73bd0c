"""The first check of a claim: does the component show that shape, that way round, at that place?"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.analyst.place import Place, named
from gam_audit.analyst.replies import Claim
from gam_audit.components.component import Component, QuantityKind
from gam_audit.components.finding import Kind
from gam_audit.evidence import curve as geometry
from gam_audit.evidence.curve import Curve, Shape
from gam_audit.evidence.shapes import against_declared

# The least that counts as there at all, in log-odds or standard deviations of the outcome. These
# are below the sizes that make a finding: a faint shape is unverified, not refuted.
FAINTEST = 0.1
FAINTEST_LEAK = 1.0

_POSSIBLE: dict[QuantityKind, set[Kind]] = {
    "effect": {"jump", "reversal", "spike", "missingness", "leakage", "paradox"},
    "slope": {"paradox", "interaction"},
    "probability": {"paradox", "dependence"},
    "association": {"paradox", "interaction", "dependence"},
}


def shown(claim: Claim, component: Component, place: Place, unit: float) -> Shape | None:
    """The claimed shape as the component has it, or None if it has no such thing."""
    quantity, floor = component.quantity.kind, FAINTEST * unit
    if place.named and not place.cells.any():
        return None
    if claim.kind in ("dependence", "interaction") and not named(
        claim, component, component.features
    ):
        return None
    if quantity == "effect" and len(component.axes) > 1:
        corner = _corner(claim, component, place)
        return corner if corner and abs(corner.size) >= floor else None
    if claim.kind not in _POSSIBLE[quantity]:
        return None
    if quantity == "probability":
        shapes = _chances(claim, component, place)
    elif quantity != "effect" and claim.kind != "interaction":
        shapes = _signs(claim, component, place)
    elif place.curve.axis.numeric and claim.kind in ("jump", "reversal", "spike"):
        return _bend(claim, place, floor)
    else:
        shapes = _contrasts(claim, place.curve, place)
        if any(against_declared(component, place.curve, shape) is False for shape in shapes):
            shapes = [shape for shape in shapes if shape.kind != "paradox"]
    if claim.kind == "leakage":
        floor = FAINTEST_LEAK * unit
    return _largest(shapes, claim.sign, floor)


def _largest(shapes: list[Shape], sign: int, floor: float) -> Shape | None:
    clear = (shape for shape in shapes if sign * shape.size >= floor)
    return max(clear, key=lambda shape: abs(shape.size), default=None)


def _contrasts(claim: Claim, curve: Curve, place: Place) -> list[Shape]:
    """The region against the rest. A claim about the whole axis is read as a trend."""
    cells = place.cells
    if claim.kind != "missingness" and cells[:-1].any():
        cells = cells & curve.mask(curve.seen)
    if not place.named or cells[curve.seen].all():
        cells = geometry.upper_half(curve) if curve.ordered else curve.mask([])
    only_missing = not cells[:-1].any() and claim.kind != "leakage"
    kind = "missingness" if only_missing and claim.kind != "interaction" else claim.kind
    shape = geometry.contrast(curve, kind, cells)
    return [shape] if shape else []


def _bend(claim: Claim, place: Place, floor: float) -> Shape | None:
    """A jump, reversal or spike along a numeric axis."""
    curve = place.curve
    places = np.flatnonzero(place.cells[curve.seen])
    if claim.kind == "jump":
        cuts = [i for i in range(1, len(curve.seen)) if place.near(curve.axis.edges[curve.seen[i]])]
        steepest = [cut for cut in geometry.steepest(curve, len(curve.seen)) if cut in set(cuts)]
        steps = (geometry.step(curve, cut) for cut in steepest[:20])
        return next((s for s in steps if s and claim.sign * s.size >= floor), None)
    if claim.kind == "reversal":
        falls = (geometry.reversal(curve, high_end=end, climb=floor) for end in (True, False))
        there = [f for f in falls if f and (not place.named or (f.inside & place.cells).any())]
        return _largest(there, -1, floor) if claim.sign < 0 else None
    if not places.size or not place.narrow():
        return None
    fullest = int(places[curve.weight[curve.seen][places].argmax()])
    spike = geometry.spike(curve, fullest)
    if spike and claim.sign * spike.size > -floor and geometry.piled(curve, fullest):
        return spike
    return _largest([spike] if spike else [], claim.sign, 2 * floor)


def _signs(claim: Claim, component: Component, place: Place) -> list[Shape]:
    """A slope or an association against zero.

    No region means the whole of a context. Along a linked variable itself, where the values
    average to zero, it means the upper half.
    """
    cells, predictor = place.cells, component.quantity.predictor
    if not place.named or cells[place.curve.seen].all():
        linked = component.quantity.kind == "association" and (
            len(component.axes) > 1 or place.curve.axis.column == predictor
        )
        cells = geometry.upper_half(place.curve) if linked else place.curve.mask(place.curve.seen)
    shapes = []
    for level in _levels(component, 1 - place.along) if len(component.axes) == 2 else [None]:
        curve = Curve.of(sliced(component, place.along, level))
        if (inside := cells & (curve.weight > 0)).any():
            shapes.append(replace(geometry.against_zero(curve, claim.kind, inside), level=level))
    return shapes


def sliced(component: Component, along: int, level: int | None) -> Component:
    """A component of two axes along one of them, at one cell of the other."""
    if level is None:
        return component
    value, count, lower, upper = (
        None if grid is None else np.moveaxis(grid, along, 0)[:, level]
        for grid in (component.value, component.count, component.lower, component.upper)
    )
    assert value is not None
    axes = (component.axes[along],)
    return replace(component, axes=axes, value=value, count=count, lower=lower, upper=upper)


def _levels(component: Component, along: int) -> list[int]:
    """The cells of a response that a direction can speak of: the last, or any if unordered."""
    curve = Curve.of(component, along)
    return curve.seen[-1 if curve.ordered else 0 :].tolist()


def _chances(claim: Claim, component: Component, place: Place) -> list[Shape]:
    """The chance of a level of the response, in the region against the rest."""
    parents, rows = component.axes[:-1], geometry.weights(component).sum(axis=-1)
    shapes = []
    for level in _levels(component, len(parents)) if parents else []:
        chance = replace(component, axes=parents, value=component.value[..., level], count=rows)
        curve = Curve.of(chance, place.along)
        shapes += [replace(shape, level=level) for shape in _contrasts(claim, curve, place)]
    return shapes


def _corner(claim: Claim, component: Component, place: Place) -> Shape | None:
    """How a region's contrast differs between the halves of the other axis, either way round.

    An interaction raises one corner as much as it lowers the next, so it has no direction to check.
    """
    if claim.kind not in ("interaction", "paradox"):
        return None
    other = 1 if place.along == 0 else 0
    across = Curve.of(component, other)
    upper = geometry.upper_half(across)
    contrasts = []
    for half in (upper, across.mask(across.seen) & ~upper):
        cells = half.reshape([-1 if a == other else 1 for a in range(len(component.axes))])
        part = replace(component, count=geometry.weights(component) * cells)
        contrasts += _contrasts(claim, Curve.of(part, place.along), place)
    if len(contrasts) < 2:
        return None
    return replace(contrasts[0], kind="interaction", size=contrasts[0].size - contrasts[1].size)
