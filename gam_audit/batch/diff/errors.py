"""Whether a model error that one audit lists is absent from the other, or only fell short there.

An audit keeps no residuals, so the two errors cannot be subtracted as they stand. An error is the
rows minus the model, and each of those can be.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gam_audit.batch.diff.curves import Z_FINDING, Z_HINT, CurveChange
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Floats
from gam_audit.inference.curves import from_strata
from gam_audit.inference.estimate import Estimate


def explained(error: Finding, comparisons: Sequence[CurveChange], *, later: bool) -> bool:
    """Whether the terms of its features have changed, or the outcomes along them.

    A change at its very place needs less evidence if it would account for half of the error.
    """
    names = {name.casefold() for name in error.features}
    terms = [
        c
        for c in comparisons
        if c.relative and {name.casefold() for name in c.latest.features} <= names
    ]
    if any(term.raised for term in terms):
        return True
    if error.size is None:
        return False
    model = np.zeros(2)
    for term in terms:
        if (contrast := term.contrast_of(error, later=later)) is not None:
            model += _moments(term.change, contrast)
    rows = np.zeros(2)
    if len(names) == len(terms) == 1 and terms[0].before and terms[0].after:
        old, new = (_rows(one, error) for one in (terms[0].before, terms[0].after))
        rows = np.array([new[0] - old[0], new[1] + old[1]])
    towards = np.sign(error.size.value) * (1 if later else -1)
    return any(
        towards * change >= max(abs(error.size.value) / 2, z * variance**0.5)
        for change, variance, z in ((-model[0], model[1], Z_HINT), (*rows, Z_FINDING))
    )


def _rows(component: Component, error: Finding) -> Floats:
    """What the outcomes say of the error's place against the rest; NaN if they say nothing."""
    strata, region = component.strata, error.region_of(component.features[0])
    if strata is None or region is None:
        return np.full(2, np.nan)
    estimate, inside = from_strata(strata), strata.axis.cells(region)
    contrast = estimate.between(inside, estimate.cells.recorded & ~inside)
    return _moments(estimate, contrast) if contrast.any() else np.full(2, np.nan)


def _moments(estimate: Estimate, contrast: Floats) -> Floats:
    return np.array([contrast @ estimate.value, estimate.error(contrast) ** 2])
