"""Whether a model fits the cohort as a whole, unless a feature or two are to blame."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from gam_audit.checks import calibration
from gam_audit.checks.misfit import PREDICTION
from gam_audit.checks.result import FLOOR, LEVEL_FLOOR, Result
from gam_audit.components.finding import Finding, Size
from gam_audit.components.grid import Floats
from gam_audit.components.words import number
from gam_audit.data.names import listed
from gam_audit.evidence.examination import Examination, Response
from gam_audit.evidence.observed import Observed
from gam_audit.findings.build import MODEL
from gam_audit.inference.additive import Additive

# About how many parameters of a boosted term show in its slope on the rows that it was fitted to.
_PARAMETERS_PER_TERM = 2
# A model that does no better than chance and is wrong about more features has one fault, not many.
_MOST_NAMED = 2
# A p-value that is sure to survive false-discovery control.
_SURE = 1e-4
# A correction that is carried to zero is known to within this share of itself.
_SLACK = 0.25
_LEVELS = 8
# An AUROC that is surely above this is better than chance.
_RANKING = 0.55


def examine(
    exam: Examination, response: Response, rows: Additive, blamed: Mapping[str, Result]
) -> list[Result]:
    """Level, slope and discrimination, on held-out rows. Returns the faults that are sure.

    They are those of the model as it stands. They are no finding if putting right its subgroups and
    its two most faulty features would mend them. More features could mend anything.
    """
    if exam.fit.held_out is None or (exam.leaky and not exam.model.imported):
        return []
    seen, floor = Observed.of(exam, response, exam.fit.held_out), response.floor
    # Where other folds were predicted by other fits, only this one's own speak for it.
    own = (exam.fit.held_out == exam.fit.predicted).reshape(len(exam.table), -1).all(axis=1)
    held = np.flatnonzero(np.isfinite(seen.score) & (own | ~own.any())[response.sample.rows])
    sample, score = response.sample.take(held), seen.score[held]
    if len(sample) < 2 or not np.ptp(sample.y):
        return []
    assert exam.fit.predicted is not None
    fitted = Observed.of(exam, response, exam.fit.predicted).score
    joint = (rows.glm.offset - fitted)[held]
    errors = {name: rows.curves[name][rows.factors[name].code[held]] for name in blamed}
    worst = {n: blamed[n] for n in sorted(errors, key=lambda n: -errors[n].var())[:_MOST_NAMED]}
    mended = score + joint + sum(errors[name] for name in worst)
    unit = floor / FLOOR
    bounds = LEVEL_FLOOR * unit, calibration.TOLERANCE * unit
    parameters = _PARAMETERS_PER_TERM * len(response.terms) * exam.model.imported
    level = calibration.level(sample, score, *bounds)
    means = np.array([sample.average(sample.likelihood.mean(score)), sample.observed()])
    if np.ptp(sample.likelihood.link(means)) < bounds[1]:
        level = None  # among near certainties, odds can be far out while the mean is right
    spread = calibration.spread(sample, score, score, floor, parameters)
    if not exam.model.imported:
        # We learned from rows like those held out, so a level that only these show is their luck.
        level = calibration.level(response.sample, fitted, *bounds) and level
        spread = None if spread is None or _excused(spread, response, fitted) else spread
    if blamed or joint.any():
        left = calibration.level(sample, mended, *bounds)
        if left is None or (blamed and _accounts_for(rows, worst, left.value, floor)):
            level = None
        elif level:
            level = replace(level, p=max(level.p or 0, left.p or 0))
        left = calibration.spread(sample, score, mended, floor, parameters)
        if spread and (left is None or left.hopeless or left.value * spread.value < 0):
            spread = None
    ranks = exam.model.intervals.get("auroc") or exam.model.intervals.get("c_index")
    if spread and spread.form == "no discrimination" and ranks and ranks[0] > _RANKING:
        spread = replace(spread, form="spread")  # its other folds rank well enough
    blind = calibration.discrimination(sample, score) if exam.model.imported else None
    named = 0 < len(blamed) <= _MOST_NAMED and PREDICTION not in rows.factors and np.ptp(score)
    results = (level, spread, None if named else blind)

    words = dict(spread.words) if spread else {}
    if blamed:
        words["wrong"] = listed(found.columns[0].label for found in blamed.values())
    for name in exam.model.intervals.keys() & {"auroc", "c_index"} if not response.against else ():
        ends = exam.model.metrics[name], *exam.model.intervals[name]
        words[name] = "{} (95% CI {} to {})".format(*(number(end, 2) for end in ends))
    exam.ledger.enter(_gravest([_finding(seen, result, words) for result in results]), "fit")
    return [result for result in results if result and (result.p or 0) < _SURE]


def _gravest(findings: list[Finding | None]) -> list[Finding | None]:
    """Of level, slope and discrimination, only the gravest, if any is sure.

    One fault puts out both the level and the slope, and each finding's statement gives both. A
    wrong slope moves the level, but not the reverse, so the level has to be the far graver.
    """
    gravity = [
        f.harm * by if f and (f.p or 0) < _SURE else 0
        for f, by in zip(findings, (0.5, 1, 1), strict=True)
    ]
    return [f if own == max(gravity) else None for f, own in zip(findings, gravity, strict=True)]


def _excused(spread: Result, response: Response, fitted: Floats) -> bool:
    """Whether the wrong slope of a model that we fitted says nothing against it.

    One that is truly too timid looks still more so on the rows that it learned from. And a fit
    stops once for all of several classes, so it is bound to overdo the weakest contrast.
    """
    if response.against or spread.value < 0:
        return bool(response.against)
    return not calibration.spread(response.sample, fitted, fitted, response.floor, 0)


def _finding(
    seen: Observed, result: Result | None, words: Mapping[str, str | Size]
) -> Finding | None:
    if result is None or result.hopeless:
        return None
    everyone, chart = np.ones(len(seen.exam.table), dtype=bool), seen.chart(*seen.predictions)
    result = replace(result, words={**words, **seen.rates(everyone)})
    return seen.exam.finding(result, chart, everyone, MODEL, seen.response.sample.unit)


def _accounts_for(rows: Additive, blamed: Mapping[str, Result], level: float, floor: float) -> bool:
    """Whether the blamed features alone could have put the level out.

    They could if, but for the level, the model is right on one side of a misfit, at one level of a
    category, or at zero: a wrong coefficient moves each prediction by its feature's own value.
    """
    shifts = np.zeros(1)
    for name, found in blamed.items():
        assert found.compared is not None
        cells, curve = rows.factors[name].cells, rows.curves[name]
        anchors = [0, *(np.average(curve, weights=cells.rows * side) for side in found.compared)]
        if not cells.numeric:
            anchors += list(curve[np.argsort(-cells.rows)[:_LEVELS]])
        elif cells.body > 1 and found.form.endswith("effect"):
            x, weight = (cells.low + cells.high) / 2, np.sqrt(cells.rows[: cells.body])
            anchors.append(np.polynomial.Polynomial.fit(x, curve[: cells.body], 1, w=weight)(0))
        shifts = np.unique(np.round(np.add.outer(shifts, anchors) * 10 / floor)) * floor / 10
    return bool((np.abs(level + shifts) <= floor + _SLACK * np.abs(shifts)).any())
