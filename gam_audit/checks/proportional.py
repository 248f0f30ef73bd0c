"""Effects that change over follow-up, where a model of proportional hazards holds them constant."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gam_audit.checks.interaction import Coding, codings_of, regions_of
from gam_audit.checks.result import HOPELESS, Result
from gam_audit.components.grid import Floats, Indices
from gam_audit.components.words import moment, roundest
from gam_audit.data.column import Column
from gam_audit.inference.additive import Additive
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.factor import Factor
from gam_audit.inference.sample import Sample

_FEWEST_EVENTS = 30
_MOST_FOUND = 8
# The share of the events by which a period's end may move, to land on a round time.
_SLACK = 0.04
_CHANGE = np.array([-1.0, 1.0])


@dataclass(frozen=True, slots=True, eq=False)
class _Period:
    """Part of follow-up, and the `positions` in the whole sample of those who reached it."""

    sample: Sample
    positions: Indices

    def fit(self, rows: Additive, held: dict[str, Floats]) -> Additive:
        factors = [rows.factors[name].take(self.positions) for name in held]
        return Additive(factors, self.sample, rows.glm.eta[self.positions], held)


def over_time(
    factors: Sequence[Factor], rows: Additive, time: Column, floor: float
) -> list[Result | None]:
    """Null, for each factor: its hazard ratios are the same in early follow-up as in late.

    The periods hold the first and the last third of the events, which is nearly as telling as a
    trend in Schoenfeld's residuals (Biometrika 1982), and can be put in words. Their estimates are
    independent. The clearest change is held equal before the next is sought, or every feature that
    goes with it would seem to change as well.
    """
    sample = rows.sample
    assert sample.followup is not None
    ends = _ends(sample.followup[sample.y > 0])
    periods = [
        _Period(sample.during(start, end), np.flatnonzero(sample.followup > start))
        for start, end in ((-np.inf, ends[0]), (ends[1], np.inf))
    ]
    if min(period.sample.events for period in periods) < _FEWEST_EVENTS:
        return []

    def changes(some: Sequence[Factor], held: dict[str, Floats]) -> list[tuple[Result, Floats]]:
        fits = [period.fit(rows, held) for period in periods]
        return list(filter(None, (_change(f, rows, periods, fits, floor) for f in some)))

    held: dict[str, Floats] = {}
    waiting = list(factors)
    while len(held) < _MOST_FOUND and (offers := changes(waiting, held)):
        best, basis = min(offers, key=lambda offer: (offer[0].p, -abs(offer[0].value)))
        held[best.features[0]] = basis
        waiting = [rows.factors[r.features[0]] for r, _ in offers if r is not best]
    found = changes([rows.factors[name] for name in held], held) if held else []
    early, late = (moment(end, time.unit) for end in ends)
    results = [
        replace(r, columns=(*r.columns, time), words={**r.words, "early": early, "late": late})
        for r, _ in found
    ]
    return [*results, *[None] * (len(factors) - len(results))]


def _ends(times: Floats) -> list[float]:
    spans = np.add.outer([1 / 3, 2 / 3], [-_SLACK, _SLACK])
    return [roundest(*span) for span in np.quantile(times, spans).tolist()]


def _change(
    factor: Factor,
    rows: Additive,
    periods: Sequence[_Period],
    fits: Sequence[Additive],
    floor: float,
) -> tuple[Result, Floats] | None:
    """The coding whose effect changes most clearly, with Bonferroni's correction; and a basis."""
    cells, codings = factor.cells, codings_of(factor.cells)
    if not codings:
        return None
    shapes = np.column_stack([coding.score for coding in codings])
    gaps, shared, errors = [], [], []
    for period, fit in zip(periods, fits, strict=True):
        beyond = fit.estimate(factor.take(period.positions))
        contrasts = beyond.coefficients(shapes, np.ones((len(cells), 1)), cells.recorded)
        gaps.append(contrasts @ beyond.value)
        errors.append(np.where(contrasts.any(axis=1), beyond.error(contrasts), np.inf))
        shared.append(contrasts)
    change = gaps[1] - gaps[0]
    clarity = np.abs(change) / np.hypot(*errors) * (np.abs(change) >= floor)
    if not clarity[best := int(clarity.argmax())]:
        return None
    covariance, freedom = np.diag(np.array(errors)[:, best] ** 2), periods[1].sample.freedom
    # What the periods have in common is no surer than the other features' effects.
    whole, common = rows.estimate(factor), np.mean(shared, axis=0)[best]
    values = np.array(gaps)[:, best] + common @ rows.curves[factor.name]
    effect = Estimate.of((), values, covariance + np.sum((common @ whole.shared) ** 2), freedom)
    p = float(effect.p(_CHANGE)) * len(codings)
    if p >= HOPELESS:
        return None
    basis = shapes[:, sorted({0, best})]
    return _result(factor, codings[best], effect, p), basis


def _result(factor: Factor, coding: Coding, effect: Estimate, p: float) -> Result:
    each = np.eye(2)
    z, (early, late) = effect.z(each), np.abs(effect.value)
    apart = np.ptp(coding.means(factor.cells))
    how = "fades" if late < early else "grows"
    return Result(
        "over time",
        (factor.cells.column,),
        coding.score > 0,
        effect.contrast(_CHANGE),
        p,
        compared=coding.sides(factor.cells),
        regions=tuple(regions_of(factor.cells, coding)),
        words={
            "how": "reverses" if z.min() < -1.96 and z.max() > 1.96 else how,
            "first": effect.contrast(apart * each[0]),
            "last": effect.contrast(apart * each[1]),
        },
    )
