"""The second check of a claim: do the rows confirm it? Only the audit's aggregates are needed.

The LLM chose its region and direction after seeing the data, so each p-value here allows for every
region that it could have chosen. The caller allows for the number of components.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.analyst.place import ClaimedRegion
from gam_audit.analyst.replies import Claim
from gam_audit.analyst.shown import Shown
from gam_audit.checks.difference import any_region, difference, sign
from gam_audit.checks.result import FLOOR, Result
from gam_audit.components.component import Component, Strata
from gam_audit.inference.curves import cells_in, from_strata
from gam_audit.inference.estimate import Estimate

# A crude odds ratio of 4.5: 80% against 47%.
_GIVES_AWAY = 1.5


def confirmed(component: Component, along: int, claim: Shown, repeats: float) -> Shown | None:
    """What the rows say of a claim about direction; None where the audit holds nothing to go by.

    `repeats` is the mean number of rows per patient.
    """
    if strata := claim.strata or component.strata:
        return _adjusted(component, strata, claim)
    if component.quantity.kind == "probability":
        return _chance(component, along, claim, repeats)
    if component.quantity.kind == "effect" or not claim.curve.shared.any():
        return None
    # A mean can pass its bound only if one of its cells does, so the cells are all the choices.
    p = (claim.result.p or 0) * int(np.count_nonzero(component.weights))
    return replace(claim, result=replace(claim.result, p=min(p, 1.0)))


def in_the_rows(claim: Claim, component: Component, place: ClaimedRegion) -> Shown | None:
    """A leak, or a claim about some levels, that the curve does not show, if the rows do.

    Columns that give the outcome away together share the effect, so that none shows much of it.
    A leak is therefore held against the crude outcomes. What they can show is only a difference.
    """
    strata, levels = component.strata, place.region.levels
    if strata is None or component.quantity.kind != "effect" or not place.named:
        return None
    least, facts = FLOOR, []
    if claim.kind == "leakage" and component.quantity.risk:
        rows = np.where(strata.count > 0, strata.count, np.nan)
        chance = (strata.crude * rows + 0.5) / (rows + 1)
        variance = np.diag(1 / (rows * chance * (1 - chance)))
        strata = replace(strata, adjusted=np.log(chance / (1 - chance)), covariance=variance)
        least, facts = _GIVES_AWAY, ["This is the crude difference, with nothing held equal."]
    elif claim.kind != "paradox" or not (levels and component.quantity.risk):
        return None
    modelled = difference(place.curve, place.cells)
    if modelled is None:
        return None
    shape = Shown("paradox", modelled, place.curve, strata=strata)
    found = _adjusted(component, strata, shape)
    if found is None or found.result.hopeless or found.result.value * claim.sign < least:
        return None
    return replace(shape, result=replace(modelled, size=found.result.size, facts=tuple(facts)))


def _adjusted(component: Component, strata: Strata, claim: Shown) -> Shown | None:
    """A Wald test of the strata that lie mostly in the region, against the others or zero."""
    (axis,), rows, result = component.axes, component.weights[:-1], claim.result
    stratum = cells_in(strata.axis, axis)[:-1]
    inside, beside = (
        np.bincount(stratum[stratum >= 0], (rows * cells[:-1])[stratum >= 0], strata.axis.size)
        for cells in result.compared or (result.inside, ~result.inside)
    )
    estimate = from_strata(strata).without(inside + beside == 0)
    found = (difference if result.compared else sign)(estimate, inside >= beside)
    # Zero acts as one more cell to be set against.
    choices = len(estimate.seen) + (result.compared is None)
    if found is None:
        return None
    found = replace(_picked(found, estimate, choices), facts=result.facts)
    return Shown(claim.kind, found, estimate, strata=claim.strata)


def _chance(component: Component, along: int, claim: Shown, repeats: float) -> Shown | None:
    """Cochran's (1954) test of a difference in chance, within each combination of other parents.

    Repeated rows of a patient are taken to add nothing, which errs on the safe side.
    """
    if component.count is None or claim.level is None or claim.result.compared is None:
        return None
    axis, response = component.axes[along], component.axes[-1]
    count = np.moveaxis(component.count, along, 0).reshape(axis.size, -1, response.size)[..., :-1]
    # Leaving out a withheld count alone would exaggerate the chances beside it.
    count = np.where(np.isfinite(count).all(axis=-1, keepdims=True), count, 0.0)
    sides = np.array([count[cells].sum(axis=0) for cells in claim.result.compared])
    sides = sides[:, sides.any(axis=2).all(axis=0)]
    rows, events = sides.sum(axis=2), sides[..., claim.level]
    weight, pooled = rows.prod(axis=0) / rows.sum(axis=0), events.sum(axis=0) / rows.sum(axis=0)
    if not (variance := repeats * weight @ (pooled * (1 - pooled))) > 0:
        return None
    gap = weight @ -np.diff(events / rows, axis=0).T / weight.sum()
    estimate = Estimate.of(claim.curve.grid, gap, np.array([[variance]]) / weight.sum() ** 2)
    found = replace(claim.result, size=estimate.size, contrast=np.ones(1))
    found = _picked(found, estimate, axis.size - 1)
    levels = 1 if response.size == 3 else response.size - 1
    return replace(claim, result=replace(found, p=min((found.p or 0) * levels, 1.0)))


def _picked(result: Result, estimate: Estimate, choices: int) -> Result:
    assert result.contrast is not None
    return replace(
        result, p=any_region(float(estimate.z(result.contrast)), estimate.cells, choices)
    )
