"""The first check of a claim: does the component show that shape, that way round, at that place?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from gam_audit.analyst.place import ClaimedRegion, curve_of, named
from gam_audit.analyst.replies import Claim
from gam_audit.checks import shape
from gam_audit.checks.difference import difference, sign
from gam_audit.checks.interaction import modification
from gam_audit.checks.result import Form, Result
from gam_audit.checks.trend import against_dictionary, upper_half
from gam_audit.components.component import Component, QuantityKind, Strata
from gam_audit.components.finding import Kind, Size
from gam_audit.components.grid import Floats
from gam_audit.components.words import percent
from gam_audit.inference.estimate import Estimate

# The least that counts as there at all, in log-odds or standard deviations of the outcome. These
# are below the sizes that make a finding: a faint shape is unverified, not refuted.
FAINTEST = 0.1
FAINTEST_LEAK = 1.0
# The causes that pile rows on one value, and how many times fuller than its neighbours it must be.
_HEAPING, _HEAPED = ("cap", "imputation", "missing-value code"), 2

_POSSIBLE: dict[QuantityKind, set[Kind]] = {
    "effect": {"jump", "reversal", "spike", "missingness", "leakage", "paradox"},
    "slope": {"paradox", "interaction"},
    "probability": {"paradox", "dependence"},
    "association": {"paradox", "interaction", "dependence"},
    "fit": set(),
}


@dataclass(frozen=True, slots=True, eq=False)
class Shown:
    """A claim's pattern in a `curve`: the component along one axis, at a `level` of another.

    `strata` are the rows' own, where they show the pattern and the model does not.
    """

    kind: Kind
    result: Result
    curve: Estimate
    level: int | None = None
    strata: Strata | None = None


def shown(claim: Claim, component: Component, place: ClaimedRegion, unit: float) -> Shown | None:
    """The claimed shape as the component has it, or None if it has no such thing."""
    quantity, floor = component.quantity.kind, FAINTEST * unit
    linking = claim.kind in ("dependence", "interaction")
    if place.named and not place.cells.any():
        return None
    if linking and not named(claim, component, component.features):
        return None
    if quantity == "effect" and len(component.axes) > 1:
        corner = _corner(claim, component, place)
        return corner if corner and abs(corner.result.value) >= floor else None
    if claim.kind not in _POSSIBLE[quantity]:
        return None
    if quantity == "probability":
        return _largest(_chances(claim, component, place), claim.sign, floor)
    if quantity != "effect" and claim.kind != "interaction":
        return _largest(_signs(claim, component, place), claim.sign, floor)
    if place.axis.numeric and claim.kind in ("jump", "reversal", "spike"):
        return _bend(claim, place, floor)
    found = _contrast(claim, place.curve, place)
    sudden = claim.kind == "leakage" and not foretold(component)
    return _largest([found], claim.sign, FAINTEST_LEAK * unit if sudden else floor)


def foretold(component: Component) -> bool:
    """Whether the LLM said, before it saw any result, that this column is known too late."""
    return component.suggested is not None and component.suggested.known == "after"


def _largest(offers: Iterable[Shown | None], way: int, floor: float) -> Shown | None:
    clear = (one for one in offers if one and way * one.result.value >= floor)
    return max(clear, key=lambda one: abs(one.result.value), default=None)


def _contrast(claim: Claim, curve: Estimate, place: ClaimedRegion) -> Shown | None:
    """The region against the rest. A claim about the whole axis is read as a trend."""
    cells = place.cells
    if claim.kind != "missingness" and cells[:-1].any():
        cells = cells & curve.cells.recorded
    if not place.named or cells[curve.seen].all():
        cells = upper_half(curve) & curve.cells.ordered
    gap = not cells[:-1].any() and claim.kind not in ("leakage", "interaction")
    result = difference(curve, cells, "missingness" if gap else "region")
    return Shown("missingness" if gap else claim.kind, result, curve) if result else None


def as_declared(found: Shown, component: Component) -> bool:
    """Whether one end against the rest goes as the dictionary, or else the LLM itself, expected."""
    if found.kind != "paradox" or found.result.form != "region" or not found.result.compared:
        return False
    if found.level is not None:
        return False
    inside, beside = map(np.flatnonzero, found.result.compared)
    rise = found.result.value * (1 if inside[0] > beside[0] else -1)
    cells, said = found.curve.cells, component.suggested
    cells = replace(cells, column=said) if said and said.expected else cells
    return not beside[0] < inside[0] < beside[-1] and against_dictionary(cells, -rise)


def _bend(claim: Claim, place: ClaimedRegion, floor: float) -> Shown | None:
    """A jump, reversal or spike along a numeric axis."""
    curve, where = place.curve, place.cells if place.named else place.curve.cells.recorded
    if claim.kind == "jump":
        where = curve.cells.padded(np.array([place.near(edge) for edge in curve.cells.low]))
    if claim.kind == "spike" and not (place.cells[curve.seen].any() and place.narrow()):
        return None
    offers = [Shown(claim.kind, one, curve) for one in shape.at(claim.kind, curve, where, floor)]
    if claim.kind == "jump":
        return next((one for one in offers if claim.sign * one.result.value >= floor), None)
    if claim.kind == "spike" and offers:
        if claim.cause in _HEAPING and (heap := _heap(offers[0])):
            return heap
        # A pile is wrong whatever it does to the outcome.
        piled = shape.piled(curve, int(offers[0].result.inside[curve.seen].argmax()))
        floor *= -1 if piled else 2
    return _largest(offers, claim.sign, floor)


def _heap(point: Shown) -> Shown | None:
    """A value that far more rows hold than the bins beside it, whatever it does to the outcome."""
    cells, inside = point.curve.cells, point.result.inside
    cell = int(inside.argmax())
    beside = [i for i in (cell - 1, cell + 1) if 0 <= i < cells.body]
    if cells.rows[cell] < _HEAPED * cells.rows[beside].max():
        return None
    share = percent(cells.rows[cell] / cells.rows.sum())
    words = {"shape": "tower" if len(beside) == 2 else "end", "share": share}
    words["end"] = "cap" if cell else "floor"
    return replace(point, result=replace(point.result, form="pile", words=words))


def _signs(claim: Claim, component: Component, place: ClaimedRegion) -> Iterator[Shown]:
    """A slope or an association against zero.

    No region means the whole of a context. Along a linked variable itself, where the values
    average to zero, it means the upper half.
    """
    cells, quantity = place.cells, component.quantity
    if not place.named or cells[place.curve.seen].all():
        linked = quantity.kind == "association" and (
            len(component.axes) > 1 or place.axis.column == quantity.predictor
        )
        cells = upper_half(place.curve) if linked else place.curve.cells.recorded
    if len(component.axes) != 2:
        if result := sign(curve := curve_of(component, place.along), cells):
            yield Shown(claim.kind, result, curve)
        return
    for level, state, among in _levels(component, 1 - place.along):
        if result := sign(curve := curve_of(component, place.along, among), cells):
            form: Form = "link" if quantity.kind == "association" else "sign"
            result = replace(result, form=form, words={"state": state})
            yield Shown(claim.kind, result, curve, level)


def _chances(claim: Claim, component: Component, place: ClaimedRegion) -> Iterator[Shown]:
    """The chance of a level of the response, in the region against the rest."""
    everyone = component.weights.sum(axis=-1, keepdims=True) + 0 * component.weights
    chances = replace(component, count=everyone)
    for level, state, among in _levels(component, -1) if len(component.axes) > 1 else ():
        if found := _contrast(claim, curve_of(chances, place.along, among), place):
            columns = (place.axis.column, component.quantity.response)
            words = {"subject": f"the chance that {state}"}
            yield replace(
                found, result=replace(found.result, columns=columns, words=words), level=level
            )


def _levels(component: Component, along: int) -> Iterator[tuple[int, str, Floats]]:
    """The cells of an axis that a direction can speak of: the last, or any if it is unordered.

    With each come its words, and a mask over the component's grid.
    """
    along %= len(component.axes)
    axis, curve = component.axes[along], curve_of(component, along)
    for level in curve.seen[-1 if curve.cells.ordered else 0 :].tolist():
        among = np.indices(component.value.shape)[along] == level
        yield level, f"{axis.column.label} is {axis.labels[level]}", among


def _corner(claim: Claim, component: Component, place: ClaimedRegion) -> Shown | None:
    """How a region's contrast differs between the halves of the other axis, either way round.

    An interaction raises one corner as much as it lowers the next, so it has no direction to check.
    """
    if claim.kind not in ("interaction", "paradox"):
        return None
    other = 1 if place.along == 0 else 0
    across, cell = curve_of(component, other), np.indices(component.value.shape)[other]
    upper = upper_half(across)
    high, low = (
        _contrast(claim, curve_of(component, place.along, half[cell]), place)
        for half in (upper, across.cells.recorded & ~upper)
    )
    if high is None or low is None:
        return None
    first, second = Size(high.result.value), Size(low.result.value)
    result = replace(
        high.result,
        form="product",
        columns=(place.axis.column, across.cells.column),
        size=Size(high.result.value - low.result.value),
        words={
            "group": component.axes[other].spoken(across.cells.region(upper)),
            "first": first,
            "second": second,
            "how": modification(first, second),
        },
    )
    return Shown("interaction", result, place.curve)
