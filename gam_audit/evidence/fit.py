"""Whether a model fits these patients: the rows minus the model, whatever its family."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.checks.misfit import OwnTerm
from gam_audit.checks.result import VOIDING, Result
from gam_audit.components.axis import Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.grid import Floats
from gam_audit.components.words import roundest
from gam_audit.data.column import Column
from gam_audit.evidence import overall, subgroups
from gam_audit.evidence.contradiction import explains, judged
from gam_audit.evidence.effects import own_curve
from gam_audit.evidence.examination import Examination, Response
from gam_audit.evidence.observed import Observed
from gam_audit.evidence.shapes import Shape
from gam_audit.findings.build import MODEL, ROWS
from gam_audit.inference.curves import whole_effect
from gam_audit.inference.factor import Factor
from gam_audit.inference.groups import Groups

# Beyond this many distinct values, the ends of a misfit are rounded.
_MANY_VALUES = 20


def examine(
    exam: Examination,
    response: Response,
    factors: Sequence[Factor],
    shapes: Sequence[Shape],
    across: Sequence[Groups],
) -> None:
    """One broken feature or pair gives one finding, and so does one wrong intercept or slope."""
    assert exam.fit.predicted is not None
    seen, sample = Observed.of(exam, response, exam.fit.predicted), response.sample
    values = {
        f.name: own_curve(exam, response, f.name) for f in factors if response.holding(f.name)
    }
    # The pairs of a model that was fitted here have been checked against these rows already.
    own_pairs = exam.model.imported and not exam.model.mimicked
    pairs = {t.id: t for t in response.terms if len(t.axes) > 1 and own_pairs}
    values |= {id: _beyond_its_features(pair, exam.table.features) for id, pair in pairs.items()}
    whole = {factor.name: factor for factor in factors}
    grouped = {one.column.name: one for one in across if one.column.name not in values}
    whole |= {name: groups.factor for name, groups in grouped.items()}
    whole |= {id: Factor.of(OwnTerm(id, pairs[id].title), pd.Series(values[id])) for id in pairs}
    taken = {name: factor.take(sample.rows) for name, factor in whole.items()}
    curves = {name: taken[name].mean(own[sample.rows]) for name, own in values.items()}
    found = subgroups.blamed(seen, list(taken.values()), curves, across)
    rows, blamed = found.rows, found.blamed
    faults = overall.examine(exam, response, rows, blamed)
    if any(fault.form in VOIDING for fault in faults):
        return  # nothing else in such a model means anything
    # Noisy predictions must be shrunk, and then seem to give every feature too little weight.
    lacking = [name for name, result in blamed.items() if result.form == "understated effect"]
    if len(lacking) > 1 and any(fault.form == "spread" and fault.value < 0 for fault in faults):
        blamed = {name: result for name, result in blamed.items() if name not in lacking}

    findings = dict.fromkeys(whole) | {
        name: _misfit(
            seen, whole[name], result, curves.get(name), pairs.get(name), grouped.get(name)
        )
        for name, result in blamed.items()
    }
    for shape in shapes:
        name = shape.home.id if shape.group else shape.result.features[0]
        offset = rows.glm.eta - (rows.curves[name][taken[name].code] if name in blamed else 0)
        shown, contradicted = judged(seen, shape, offset)
        exam.ledger.enter([shown] if shown else [])
        if (misfit := findings.get(name)) is None:
            exam.ledger.enter([contradicted], "fit")
        elif contradicted and explains(seen, shape, blamed[name], offset, rows):
            findings[name] = replace(contradicted, p=min(contradicted.p or 0, misfit.p or 0))
    exam.ledger.enter(findings.values(), "fit")
    exam.ledger.enter([subgroups.finding(seen, one) for one in found.joint] or [None], "subgroups")


def _beyond_its_features(pair: Component, features: pd.DataFrame) -> Floats:
    """What a pair adds to each row, less what it adds along each of its features alone."""
    parts = (whole_effect([pair], feature) for feature in pair.features)
    return np.nan_to_num(pair.at(features) - sum(part.at(features) for part in parts))


def _misfit(
    seen: Observed,
    factor: Factor,
    result: Result,
    curve: Floats | None,
    pair: Component | None,
    groups: Groups | None,
) -> Finding | None:
    """`curve` is the model's own along the factor. For a `pair`, the factor is the pair's value."""
    assert result.compared is not None
    exam, response = seen.exam, seen.response
    inside, beside = (cells[factor.code] for cells in result.compared)
    if factor.name in exam.table.features and not groups and factor.cells.body > _MANY_VALUES:
        values = exam.table.features[factor.name]
        if factor.cells.numeric and not (result.inside & ~factor.cells.recorded).any():
            region = _rounded(result.regions[0], factor.cells.column, values)
            result, recorded = replace(result, regions=(region,)), inside | beside
            inside = region.holds(values) & recorded
            beside = recorded & ~inside
    if not exam.rules.allows(beside):
        return None
    # The model has too much of something, or lacks something that the rows have.
    excess = curve is not None and _negated(result).shown_by(curve)
    result = replace(
        result, words=seen.rates(inside, beside, None if groups else factor.cells.column)
    )
    if groups is not None:
        result, chart = subgroups.in_groups(seen, groups, result)
        return exam.finding(result, chart, inside, ROWS, response.sample.unit, key=())
    if pair is not None:
        columns, raised = tuple(axis.column for axis in pair.axes), excess != (result.value > 0)
        words = {**result.words, "pushes": "raises" if raised else "lowers"}
        result = replace(result, form="wrong pair", columns=columns, regions=(), words=words)
    elif curve is None and response.terms:
        result = replace(result, form="unused column")
    elif exam.table.across and factor.name in exam.table.across.columns and factor.cells.levels:
        # Of sites, the reader wants to know which.
        result = replace(result, form="misfit") if result.form.endswith("effect") else result
    home, seen_in = pair or seen.home(factor.cells.column), MODEL if excess else ROWS
    return exam.finding(result, home, inside, seen_in, response.sample.unit, key=())


def _rounded(region: Region, column: Column, values: pd.Series) -> Region:
    """A window's ends fall where they may. Round ones take in nearly the same patients."""
    ordered = np.sort(values.dropna().to_numpy())
    held = int(region.holds(values).sum())
    slack = min(len(ordered) // 50, held // 8, (len(ordered) - held) // 8)

    def cut(below: int) -> float:
        """The roundest number with about so many values below it."""
        last, first = ordered.take([below - 1 - slack, below + slack], mode="clip").tolist()
        return roundest(float(np.nextafter(last, np.inf)), first)

    if region.low is not None:
        region = replace(region, low=cut(int((ordered < region.low).sum())))
    if region.high is not None:
        end = cut(int((ordered <= region.high).sum()))
        high = np.ceil(end) - 1 if column.whole else np.nextafter(end, -np.inf)
        region = replace(region, high=float(high))
    return region


def _negated(result: Result) -> Result:
    """What the model has in excess, where the result is what the rows have."""
    assert result.size is not None
    return replace(result, size=replace(result.size, value=-result.value))
