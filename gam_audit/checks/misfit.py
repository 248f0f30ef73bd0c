"""Where outcomes depart from a model's predictions, and which feature is to blame.

The predictions are the offset of a regression, so its estimates are the rows minus the model.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.checks.difference import STOPS, difference, groups, rest_of, windows
from gam_audit.checks.result import HOPELESS, SHOWN, Form, Result
from gam_audit.components.grid import Floats
from gam_audit.data.column import Column
from gam_audit.inference.additive import Additive
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.factor import Factor, outside, spline
from gam_audit.inference.sample import Sample

# The name under which the predictions themselves compete with the features; no column can have it.
PREDICTION = ""
# How a feature's error budget is shared: its own curve, smooth shapes, ends, and runs in between.
_SHARES = (0.3, 0.25, 0.3, 0.15)
# How many of the likeliest culprits are fitted in each round, and how many can be blamed in all.
_TRIED, _MOST_BLAMED = 3, 8
# A curve is to blame as a whole if that explains the misfit about as well as its clearest window.
_AS_WELL = 0.95
# With no more steps than this, as in months, a window may start at any of them.
_FEW_STEPS = 40
_WIDEST = 0.8
_TOO_MUCH: tuple[Form, ...] = ("reversed effect", "spurious effect", "overstated effect")


class OwnTerm(Column):
    """A column of what one of the model's terms adds. It is blamed only for adding too much."""


def blame(
    factors: Sequence[Factor],
    curves: Mapping[str, Floats],
    sample: Sample,
    offset: Floats,
    floor: float,
) -> tuple[Additive, dict[str, Result]]:
    """A regression that corrects the model, and the misfit of each factor that is to blame.

    `curves` holds the model's own effect in each cell, where it has one. One broken feature puts
    all that go with it out of true, and so does a wrong scale of the whole prediction. Each round
    therefore corrects only what lowers the deviance most, and looks again.
    """
    whole = Factor.of(Column(PREDICTION), pd.Series(offset))
    every = {factor.name: factor for factor in (*factors, whole)}
    # Half of the budget is left to calibration, pairs and the shapes of the model.
    level = HOPELESS / 2 / max(len(factors), 1)

    def corrected(bases: Mapping[str, Floats]) -> Additive:
        return Additive([every[name] for name in bases], sample, offset, bases)

    def answer(rows: Additive, name: str) -> Result | None:
        estimate = rows.estimate(every[name])
        absolute = replace(estimate, value=estimate.value + rows.glm.beta[0])
        found = misfit(absolute, curves.get(name), floor)
        own = isinstance(estimate.cells.column, OwnTerm)
        return None if own and found and found.form not in _TOO_MUCH else found

    def doubt(found: Result | None) -> float:
        """What shows only once the predictions are shrunk is no fault of theirs as they stand."""
        if found is None:
            return 1.0
        shrunk = PREDICTION in bases and not found.shown_by(
            plain.estimate(every[found.features[0]]).value
        )
        return 1.0 if shrunk else found.p or 0

    def cost(rows: Additive) -> float:
        """Akaike's criterion."""
        return rows.glm.deviance / dispersion + 2 * rows.glm.spent

    straight = whole.mean(offset)[:, None]
    bases: dict[str, Floats] = {}
    rows = plain = corrected(bases)
    for _ in range(_MOST_BLAMED):
        answers = {f.name: answer(rows, f.name) for f in factors if f.name not in bases}
        clear = [found for found in answers.values() if found and (found.p or 0) < level]
        if not clear:
            break
        likeliest = sorted(clear, key=lambda found: (found.p, -_z(found)))[:_TRIED]
        offers = {f.features[0]: _basis(every[f.features[0]], curves, f) for f in likeliest}
        rivals = [{name: basis} for name, basis in offers.items()]
        if PREDICTION not in bases:
            bent = np.column_stack([straight, spline(whole.cells, 2)[:, 1:]])
            rivals += [{PREDICTION: straight}, {PREDICTION: bent}]
        dispersion = rows.glm.dispersion
        fits = [(corrected(bases | rival), bases | rival) for rival in rivals]
        rows, bases = min(fits, key=lambda fit: cost(fit[0]))
    # What was blamed early may have been standing in for what was blamed later.
    while blamed := {name: answer(rows, name) for name in bases if name != PREDICTION}:
        doubts = {name: doubt(found) for name, found in blamed.items()}
        weakest = max(doubts, key=doubts.__getitem__)
        if doubts[weakest] < level:
            break
        del bases[weakest]
        rows = corrected(bases)
    return rows, {name: found for name, found in blamed.items() if found}


def misfit(estimate: Estimate, curve: Floats | None, floor: float) -> Result | None:
    """Null: along this feature, the outcomes depart from the predictions by one constant.

    The alternatives are less of the model's own `curve`, a trend, a U shape and each window, with
    Bonferroni's correction. More of the curve is not among them: on the rows that a model was
    fitted to, its own shrinkage would pass for that. The result is the window that shows it best.
    """
    cells, stops = estimate.cells, STOPS
    if cells.numeric and cells.body <= _FEW_STEPS:
        shares = np.cumsum(cells.rows[: cells.body]) / cells.rows[: cells.body].sum()
        stops = tuple(shares.clip(STOPS[0], STOPS[-1]))
    candidates = groups(estimate, stops)
    if cells.numeric:  # a run of nearly everyone is better told by one of its two tails
        within = ~candidates[:, 0] & ~candidates[:, cells.body - 1]
        candidates = candidates[~within | (candidates @ cells.rows <= _WIDEST * cells.rows.sum())]
    contrasts = rest_of(estimate, candidates)
    z = np.abs(estimate.z(contrasts)) * (np.abs(contrasts @ estimate.value) >= floor)
    if not z.any():
        return None
    constant, body = np.ones((len(cells), 1)), cells.recorded
    own = estimate.coefficients(0 * constant if curve is None else curve[:, None], constant)
    smooth = np.empty((0, len(cells)))
    if cells.ordered and cells.body > 2:
        shapes = cells.padded(np.column_stack([cells.z, cells.z**2]))
        smooth = estimate.coefficients(shapes, constant, body)
    less = own[own @ estimate.value < 0]
    families = (less, smooth, *(rest_of(estimate, some) for some in windows(cells)))
    p = min(
        float(estimate.p(family).min()) * len(family) / share / (2 if family is less else 1)
        for family, share in zip(families, _SHARES, strict=True)
        if len(family)
    )

    inside = candidates[z.argmax()]
    rest = body & ~inside
    # Of a tail and the rest, the place to name is where the predictions are further out.
    if not (inside & ~body).any() and (not cells.numeric or inside[0]):
        inside = max(inside, rest, key=lambda side: abs(estimate.mean(side) @ estimate.value))
    if (found := difference(estimate, inside)) is None:
        return None
    form = _form(estimate, curve, own[0], contrasts[z.argmax()], floor)
    if form == "misfit" and estimate.mean(inside) @ estimate.value * found.value < 0:
        form = "uneven misfit"  # the level is out by more than this, the other way
    return replace(found, form=form, p=min(p, 1.0), cause="model error")


def _form(
    estimate: Estimate, curve: Floats | None, own: Floats, window: Floats, floor: float
) -> Form:
    """What is wrong with the curve as a whole, going by how much of it the rows bear out."""
    if curve is None:
        return "misfit"
    if np.ptp(curve[estimate.known]) < SHOWN * floor:
        return "missed effect"
    both = np.array([own, window])
    whole, part = (both @ estimate.value) ** 2 / estimate.own_variance(both)
    if whole < _AS_WELL * part:
        return "misfit"
    change = estimate.contrast(own)
    assert change.lower is not None and change.upper is not None
    if 1 + change.upper < 0:
        return "reversed effect"
    if 1 + change.value < SHOWN and 1 + change.lower <= 0:
        return "spurious effect"
    return "overstated effect" if change.value < 0 else "understated effect"


def _basis(factor: Factor, curves: Mapping[str, Floats], found: Result) -> Floats:
    """Enough to correct a feature whatever is wrong with it, so that nothing is left for others."""
    cells = factor.cells
    own = [curves[factor.name]] if factor.name in curves else []
    return np.column_stack([spline(cells, 2)[:, 1:], outside(cells), found.inside, *own])


def _z(found: Result) -> float:
    """Tells apart results whose p-values have underflowed."""
    assert found.size is not None and found.size.upper is not None
    return abs(found.value) / (found.size.upper - found.value)
