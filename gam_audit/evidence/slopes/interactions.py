"""Does a slope differ over its context? Tested on the rows, whatever model drew the component.

Null hypothesis: the predictor's effect is the same at every value of the context, given a curve in
each column and the other interactions that the rows support. The alternative is a smooth test
(Neyman 1937) that ends in one slope per cell, so trends, U shapes and steps all count.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import comb

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.model import Fit
from gam_audit.components.step import Step
from gam_audit.components.words import number
from gam_audit.data.table import Table
from gam_audit.evidence.adjusted import Adjusted
from gam_audit.evidence.examination import Examination
from gam_audit.evidence.slopes.cells import UNKNOWN, CellReader, CellSlopes, SlopeRows, step_of
from gam_audit.evidence.slopes.search import search
from gam_audit.evidence.slopes.terms import (
    Context,
    Mains,
    Term,
    rival_terms,
    slope_terms,
)
from gam_audit.evidence.slopes.wording import across_one, across_two, finding

MOST_ROWS = 60_000
# The least difference in slope worth a finding, per standard deviation of the predictor.
FLOOR_LOG_ODDS = 0.15
FLOOR_DEVIATIONS = 0.05

# The chance of any false finding among a model's slopes, and the share kept for joint terms.
_FAMILY_LEVEL = 0.05
_JOINT_SHARE = 0.2
_SPARE_ROWS = 20
# A difference this unlikely alone is described on its chart, though it is no finding.
_LEAD = 0.01
_STEADY = (
    "The rows confirm no sizeable difference in this slope: what the model draws may be chance."
)


def examine(fit: Fit, seed: int, min_cell: int) -> Examination:
    """Intervals and strata for each one-axis slope, and its `interaction` candidate if it has one.

    Where a slope depends on two contexts only in combination, a two-axis component is added.
    """
    if fit.table is None:
        return Examination(fit.components)
    regressions = defaultdict(list)
    for component in fit.components:
        quantity = component.quantity
        given = quantity.given
        columns = None if given is None else frozenset((*given, step_of(quantity)[0].name))
        regressions[quantity.response.name, quantity.level, columns].append(component)
    tests = _searched(fit.components, fit.table)
    examined: dict[str, Component] = {component.id: component for component in fit.components}
    candidates: list[Finding] = []
    for (_, _, columns), components in regressions.items():
        part = _examine(components, _rows(fit.table, components, columns), tests, seed, min_cell)
        examined |= {component.id: component for component in part.components}
        candidates += part.candidates
    return Examination(tuple(examined.values()), tuple(candidates), tests)


def _examine(
    components: Sequence[Component], every: SlopeRows, tests: int, seed: int, min_cell: int
) -> Examination:
    rows = every.take(_sample(every, seed))
    axes = {component.axes[0].feature: component.axes[0] for component in components}
    contexts = {name: Context.of(axis, rows.frame[name]) for name, axis in axes.items()}
    steps = [step_of(component.quantity) for component in components]
    references = {column.name: step.reference for column, step in steps if step.reference}
    effective = 2 * min(rows.y.sum(), (1 - rows.y).sum()) if rows.binary else len(rows.y)
    mains = Mains.of(rows.frame, references, contexts, effective)
    if not rows.y.std() or len(rows.y) < mains.matrix().shape[1] + _SPARE_ROWS:
        return Examination(tuple(replace(c, notes=(*c.notes, UNKNOWN)) for c in components))

    place = {(m.name, m.step.level): j for j, m in enumerate(mains.measures) if m.step}
    tested = {
        (place[column.name, step.level], component.axes[0].feature): component
        for component, (column, step) in zip(components, steps, strict=True)
        if (column.name, step.level) in place
    }

    def share(term: Term) -> float:
        """How much of one test's level a term may spend. A rival gets less, so it loses ties."""
        if len(term.contexts) == 2:
            return 2 * _JOINT_SHARE / (len(contexts) - 1)
        return 1 - _JOINT_SHARE * (len(contexts) > 1) if term.contexts else 0.5

    terms = [
        *slope_terms(mains, contexts, list(tested)),
        *rival_terms(mains, contexts, list(tested)),
    ]
    y = rows.y if rows.binary else (rows.y - rows.y.mean()) / rows.y.std()
    regress = partial(Adjusted.fit, y=y, binary=rows.binary, groups=rows.groups)
    found = search(mains, contexts, terms, lambda t: share(t) * _FAMILY_LEVEL / tests, regress)

    def p_value(term: Term) -> float:
        return found.model.p_value(term.columns(), term.orders, found.chosen.get(term, ()))

    p_values = {
        term: p_value(term) / share(term) for term in found.chosen if term.slope is not None
    }
    confirmed = {term: p for term, p in p_values.items() if p * tests <= _FAMILY_LEVEL}
    alone = {(t.slope, t.contexts[0]): partial(p_value, t) for t in terms if len(t.contexts) == 1}
    return _report(tested, confirmed, alone, CellReader(every, rows, mains, found, min_cell))


def _report(
    tested: Mapping[tuple[int, str], Component],
    confirmed: Mapping[Term, float],
    p_alone: Mapping[tuple[int | None, str], Callable[[], float]],
    reader: CellReader,
) -> Examination:
    """Intervals for all, and at most one finding for each slope and context.

    A difference that the rows show adds to a component's importance, whatever the model drew.
    """
    floor = FLOOR_LOG_ODDS if reader.rows.binary else FLOOR_DEVIATIONS
    cells = {key: reader.cells(component, key[0]) for key, component in tested.items()}
    findings: dict[tuple[int, str], Finding] = {}
    added, gaps = {}, {}
    for term in sorted(confirmed, key=lambda term: len(term.contexts)):
        assert term.slope is not None
        keys = [(term.slope, name) for name in term.contexts]
        if len(keys) == 1:
            component, slopes = tested[keys[0]], cells[keys[0]]
            contrasts = [across_one(component, slopes)]
        else:
            component, slopes = reader.jointly(*(tested[key] for key in keys), slope=term.slope)
            contrasts = [across_two(component, slopes, along) for along in (0, 1)]
        for key, contrast in zip(keys, contrasts, strict=True):
            if contrast is None or key in findings:
                continue
            gaps[key] = slopes.gap(contrast.group)
            if gaps[key] >= floor:
                features = tested[key].features
                findings[key] = finding(component, features, slopes, contrast, confirmed[term])
                if len(keys) == 2:
                    added[component.id] = component
    shown = []
    for key, component in tested.items():
        if key in findings:
            component = replace(component, importance=component.importance + gaps[key])
        elif cells[key].known.any():
            component = _unconfirmed(component, cells[key], p_alone[key], floor)
        shown.append(reader.with_intervals(component, cells[key]))
    return Examination((*shown, *added.values()), tuple(findings.values()))


def _unconfirmed(
    component: Component, cells: CellSlopes, p_alone: Callable[[], float], floor: float
) -> Component:
    """Say that the rows confirm nothing here, and for whom they come close if they do."""
    contrast = across_one(component, cells)
    if (
        contrast is None
        or abs(cells.z(cells.against_rest(contrast.group))) < 2
        or (gap := cells.gap(contrast.group)) < floor
        or (p := p_alone()) > _LEAD
    ):
        return replace(component, notes=(_STEADY, *component.notes))
    lead = (
        f"Suggested, not confirmed (p = {number(p, 1)} before allowing for the many slopes "
        f"tested). {contrast.statement}"
    )
    return replace(component, importance=component.importance + gap, notes=(lead, *component.notes))


def _rows(
    table: Table, components: Sequence[Component], columns: frozenset[str] | None
) -> SlopeRows:
    """The rows in which the response is known. It is the outcome, or one of the features."""
    quantity, features = components[0].quantity, table.features
    name, level = quantity.response.name, quantity.level
    if name in features:
        y = Step(level=level).taken(features[name])
    else:
        assert table.outcome is not None and table.y is not None
        y = table.y if level is None else (table.y == table.outcome.classes.index(level)) * 1.0
    wanted = set(features.columns if columns is None else columns) - {name}
    wanted |= {component.axes[0].feature for component in components}
    rows = SlopeRows(features[sorted(wanted)], y, level is not None, table.groups)
    return rows.take(np.flatnonzero(np.isfinite(y))) if np.isnan(y).any() else rows


def _sample(rows: SlopeRows, seed: int) -> NDArray[np.intp]:
    """At most MOST_ROWS rows, favouring a rare class: that leaves every odds ratio as it was."""
    order = np.random.default_rng(seed).permutation(len(rows.y))
    if rows.binary:
        turn = pd.Series(order).groupby(rows.y[order]).cumcount().to_numpy()
        order = order[np.argsort(turn, kind="stable")]
    return np.sort(order[:MOST_ROWS])


def _searched(components: Sequence[Component], table: Table) -> int:
    """How many slopes and contexts the model could have chosen to show.

    A network chose its slopes from all pairs of variables. To any other model, a column that is
    not a predictor was open as a context.
    """
    columns = set(table.features.columns)
    contexts = {component.axes[0].feature for component in components}
    if any(component.quantity.response.name in columns for component in components):
        return comb(len(columns - contexts), 2) * len(contexts)
    steps = {step_of(component.quantity) for component in components}
    predictors = [predictor.name for predictor, _ in steps if predictor.name not in contexts]
    return max(len(components), len(predictors) * len(columns.difference(predictors)))
