"""What the rows say of a step, reversal or paradox that was found in the model."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.checks.result import SHOWN, Result
from gam_audit.components.axis import UNSEEN
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Floats
from gam_audit.evidence.observed import Observed
from gam_audit.evidence.shapes import CLIFF, CLIFF_PATIENTS, Shape, extreme, glaring
from gam_audit.findings.build import MODEL, minor
from gam_audit.findings.crude import without_loose_bounds
from gam_audit.inference.additive import Additive
from gam_audit.inference.glm import Block, Glm, coefficient

# The share of a misfit's deviance that a shape must account for.
_MOSTLY = 0.7


def judged(seen: Observed, shape: Shape, offset: Floats) -> tuple[Finding | None, Finding | None]:
    """A shape of the model with what the rows say of it; and as an error, if they contradict it.

    Null: the outcomes on its two sides depart equally from the predictions. A boosted stair that
    the rows follow is only their slope, so it is no finding; one that they cannot judge is minor,
    unless it is a cliff that somebody else's model may have been given.
    """
    exam, result, sample = seen.exam, shape.result, seen.response.sample
    assert result.compared is not None
    features, axis = exam.table.features, shape.whole.axes[0]
    cell = axis.locate(features[axis.feature])
    among = (cell != UNSEEN) & (
        shape.group.holds(features[shape.group.feature]) if shape.group else True
    )
    inside, here, there = (cells[cell] & among for cells in (result.inside, *result.compared))
    sides = [seen.counted(side) for side in (here, there)]
    if not all(exam.rules.allows(s) and exam.rules.people(s) >= CLIFF_PATIENTS for s in sides):
        return None, None
    rates = without_loose_bounds(seen.rates(here, there, axis.column, among))
    result = replace(result, words={**result.words, **rates})
    both = np.flatnonzero((here | there)[sample.rows])
    compared, side = sample.take(both), here[sample.rows][both] * 1.0
    gap = coefficient(compared, offset[both], side)
    kept = 1 + gap.value[0] / result.value

    def finding(result: Result, verdict: str) -> Finding | None:
        found = exam.finding(result, shape.home, inside, MODEL, sample.unit, key=shape.key)
        return found and replace(found, statement=f"{found.statement} {verdict}")

    doubt = "The patients' outcomes lean the same way, but that could be chance."
    if kept < SHOWN:
        doubt = "The patients' outcomes do not bear that out, but are too few to rule it out."
    shown = finding(replace(result, cause="unknown"), doubt)
    # The audit's own fit has stairs wherever the outcome is nearly certain. They are its noise,
    # unless plain outcomes differ that way too, among patients too few for the other tests.
    if shown and shown.kind != "paradox" and not exam.model.imported:
        plain = coefficient(compared, np.full(len(both), offset[both].mean()), side)
        borne_out = plain.size.least * plain.value[0] * result.value > 0
        shown = shown if borne_out and kept >= SHOWN and extreme(shape) else None
    grave = kept < SHOWN and abs(result.value) >= CLIFF * sample.unit and exam.model.imported
    if shown and shown.kind != "paradox" and not grave:
        shown = minor(shown)
    if kept >= SHOWN:
        return shown if glaring(shape, sample.unit) else None, None
    result = replace(result, cause="model error", p=float(gap.p(np.ones(1))))
    error = finding(result, "The patients' outcomes contradict the model.")
    return shown, error and replace(error, title=f"{error.title}, in the model alone")


def explains(seen: Observed, shape: Shape, misfit: Result, offset: Floats, rows: Additive) -> bool:
    """Whether a shape that the rows contradict is a better name for its feature's misfit.

    It is if undoing it alone does most of what correcting the whole feature does.
    """
    if shape.group or shape.result.form == "against the dictionary":
        return bool(shape.group) or misfit.form == "reversed effect"
    sample, axis = seen.response.sample, shape.whole.axes[0]
    inside = shape.result.inside[axis.locate(seen.exam.table.features[axis.feature])][sample.rows]
    before, undone = (
        Glm.fit(sample, blocks, offset).deviance
        for blocks in ([], [Block(inside[:, None].astype(float))])
    )
    return before - undone >= _MOSTLY * (before - rows.glm.deviance)
