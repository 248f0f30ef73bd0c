"""Run every test on an additive model's components, so that one anomaly gives one finding."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import comb

import numpy as np

from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import Finding, severity_of
from gam_audit.components.model import Fit
from gam_audit.data.table import Table
from gam_audit.evidence.effects import breaks, intervals, neighbours, pairs, special
from gam_audit.evidence.effects.cells import Cells
from gam_audit.evidence.effects.leaks import find_leaks, settled
from gam_audit.evidence.effects.paradoxes import paradox
from gam_audit.evidence.effects.pattern import FLOOR, HOPELESS, LOG_ODDS_PER_SD, Pattern, Terms
from gam_audit.evidence.effects.piles import find_piles
from gam_audit.evidence.effects.reference import Reference
from gam_audit.evidence.effects.reversals import reversal
from gam_audit.evidence.effects.view import View
from gam_audit.evidence.examination import Examination, joined
from gam_audit.evidence.wording import account

_SCREENED_PAIRS = 3
# An imported model is faulted only for a pattern of which it shows this share.
_SHOWN = 1 / 3


def examine(fit: Fit, seed: int, min_cell: int) -> Examination:
    """Piles and leaks come first, since the other tests must not see them."""
    table = fit.table
    assert table is not None and table.y is not None
    names = sorted({name for component in fit.components for name in component.features})
    piles = find_piles(table.features[names], min_cell)
    features = [Cells.of(table.columns[n], table.features[n], piles[n]) for n in names]
    leaks, tests = find_leaks(features, table, min_cell)
    leaky = {leak.features[0] for leak in leaks}
    found = [_finding(leak, _home(leak, fit.components), table, leaky, min_cell) for leak in leaks]
    parts = [Examination((), tuple(found), tests)]
    levels = dict.fromkeys(component.quantity.level for component in fit.components)
    for level in levels:
        components = tuple(c for c in fit.components if c.quantity.level == level)
        rows, y = _outcome(table, level, list(levels))
        part = replace(table.take(rows), y=y)
        share = replace(fit, components=components, table=part)
        honest = [cells for cells in features if cells.name not in leaky]
        if len(rows) < len(table):
            honest = [Cells.of(c.column, part.features[c.name], c.piles) for c in honest]
        held = [cells for leak in leaks if (cells := settled(leak, rows, y))]
        parts.append(_examine_response(share, honest, held, leaky, min_cell))
    whole = joined(parts)
    examined = {component.id: component for component in whole.components}
    # A pattern that shows in several classes is one anomaly: its clearest showing stands.
    clearest: dict[object, Finding] = {}
    for finding in sorted(whole.candidates, key=lambda f: (f.p, f.id)):
        clearest.setdefault(_identity(finding, examined, len(levels) > 1), finding)
    return Examination(
        tuple(examined[c.id] for c in fit.components), tuple(clearest.values()), whole.tests
    )


def _identity(finding: Finding, components: dict[str, Component], several: bool) -> object:
    if not several:
        return finding.id
    return finding.kind, finding.features, finding.at if finding.kind == "spike" else None


def _outcome(
    table: Table, level: str | None, levels: list[str | None]
) -> tuple[np.ndarray, np.ndarray]:
    """The rows and outcome behind one class's components.

    A class is compared with the one that has no components, on the rows of those two (Begg and
    Gray, Biometrika 1984); where every class has its own, with all the others.
    """
    assert table.outcome is not None and table.y is not None
    if table.outcome.kind != "multiclass":
        return np.arange(len(table)), table.y
    classes = table.outcome.classes
    own = table.y == classes.index(str(level))
    baseline = [index for index, name in enumerate(classes) if name not in levels]
    rows = np.flatnonzero(own | np.isin(table.y, baseline) | (not baseline))
    return rows, own[rows].astype(float)


def _examine_response(
    fit: Fit, features: list[Cells], held: list[Cells], leaky: set[str], min_cell: int
) -> Examination:
    table, quantity = fit.table, fit.components[0].quantity
    assert table is not None and table.y is not None
    if not features or np.ptp(table.y) == 0:
        return Examination(fit.components)
    reference = Reference([*features, *held], table.y, quantity.scale, table.groups)
    unit = reference.unit / LOG_ODDS_PER_SD if quantity.scale == "linear" else 1.0
    terms = Terms(quantity, FLOOR * unit, min_cell)
    components = {frozenset(c.features): c for c in fit.components}
    found = _settle_breaks(features, reference, unit)

    patterns: list[Pattern] = []
    tests = 0
    for cells in features:
        view, key = reference.view(cells), frozenset([cells.name])
        own, tried = _patterns(view, found[cells.name], reference, features, terms)
        tests += tried
        if key in components:
            values = table.features[cells.name]
            if fit.model.imported:
                curve = intervals.model_curve(components[key], values, cells)
                own = [p for p in own if _shown(p, curve)]
            components[key] = intervals.measured(
                components[key], values, table.y, view, found[cells.name], terms.floor
            )
        patterns += own

    by_name = {cells.name: cells for cells in features}
    chosen = {tuple(sorted(key)) for key in components if len(key) == 2 and key <= by_name.keys()}
    # Pairs picked by looking at these rows must answer for all those passed over.
    possible = len(chosen)
    if not fit.model.imported:
        chosen |= set(pairs.likeliest(features, reference, _SCREENED_PAIRS))
        possible = comb(len(features), 2)
    named = [(by_name[a], by_name[b]) for a, b in chosen]
    products = pairs.interactions(named, possible, found, reference, terms)
    patterns = [p for p in patterns if not any(one.explains(p, terms.floor) for one in products)]
    patterns += [product.pattern(terms) for product in products]
    tests += max(len(products), bool(chosen))
    findings = (
        _finding(pattern, _home(pattern, fit.components), table, leaky, min_cell, reference.unit)
        for pattern in patterns
        if pattern.p < HOPELESS and table.people(np.flatnonzero(pattern.inside)) >= min_cell
    )
    return Examination(tuple(components.values()), tuple(findings), tests)


def _settle_breaks(
    features: Sequence[Cells], reference: Reference, unit: float
) -> dict[str, tuple[breaks.Break, ...]]:
    """Fit each feature's breaks, the strongest first, so that a near copy cannot inherit them."""
    first = {cells.name: breaks.strength(reference.view(cells)) for cells in features}
    found: dict[str, tuple[breaks.Break, ...]] = {}
    for cells in sorted(features, key=lambda cells: -first[cells.name]):
        found[cells.name] = breaks.search(reference.view(cells), unit)
        if found[cells.name]:
            reference.refit(cells, breaks.basis(cells, reference.knots, found[cells.name]))
    return found


def _patterns(
    view: View,
    found: tuple[breaks.Break, ...],
    reference: Reference,
    features: Sequence[Cells],
    terms: Terms,
) -> tuple[list[Pattern], int]:
    """One feature's patterns, and the number of hypotheses tested."""
    cells = view.cells
    shared = [(cells.name, cell) in reference.twins for cell in range(cells.body, len(cells.rows))]
    patterns: list[Pattern | None] = [*special.spikes(cells, view, shared, terms)]
    tests = max(len(cells.piles), int(cells.numeric))
    if breaks.searchable(cells):
        patterns += breaks.patterns(view, found, terms)
        tests += max(2, len(found))
    if cells.numeric and cells.body >= 5:
        patterns.append(reversal(view, found, terms))
        tests += 1
    if cells.body and cells.rows[-1] >= 20 and not shared[-1]:
        gap = special.missingness(view, terms)
        with_it = [
            c.column.label
            for c in features
            if reference.twins.get((c.name, len(c.rows) - 1)) == cells.name
        ]
        if gap and with_it:
            gap = replace(gap, facts=(f"The same patients lack {', '.join(with_it)}.",))
        patterns.append(gap)
        tests += 1
    bent = any(p and p.kind in ("jump", "reversal") and p.p < 0.001 for p in patterns)
    if cells.has_direction and not bent:
        patterns.append(paradox(view, reference, [c for c in features if c is not cells], terms))
        tests += 1
    return [pattern for pattern in patterns if pattern], tests


def _shown(pattern: Pattern, curve: np.ndarray) -> bool:
    if pattern.contrast is None or pattern.size is None:
        return True
    return bool(pattern.contrast @ curve / pattern.size.value >= _SHOWN)


def _home(pattern: Pattern, components: Sequence[Component]) -> Component:
    """The component with just the pattern's features, or else the smallest with its first."""
    holding = [c for c in components if pattern.features[0] in c.features]
    exact = pattern.kind == "interaction"
    return min(
        holding, key=lambda c: (not exact or set(c.features) != set(pattern.features), len(c.axes))
    )


def _finding(
    pattern: Pattern,
    component: Component,
    table: Table,
    leaky: set[str],
    min_cell: int,
    unit: float = 1.0,
) -> Finding:
    share = float(pattern.inside.mean())
    size = 0.0 if pattern.size is None else abs(pattern.size.value) / unit
    # A leak voids the model, and a pile is wrong even where the outcome does not show it.
    # Being missing is a contrast of two groups, which sets only the smaller one apart.
    reach = min(share, 1 - share) if pattern.kind == "missingness" else share
    harm = 1 + share if pattern.kind == "leakage" else max(size, FLOOR) * reach
    facts = pattern.facts + neighbours.differences(pattern, table, leaky, min_cell)
    if pattern.kind == "interaction" and set(component.features) != set(pattern.features):
        facts += ("The model has no term for this pair, so its chart cannot show the pattern.",)
    place = "" if pattern.at is None else str(pattern.at)
    level = (
        component.quantity.level
        if table.outcome and table.outcome.kind == "multiclass" and pattern.contrast is not None
        else None
    )
    return Finding(
        id=stable_id(component.id, pattern.kind, *pattern.features[1:], place),
        component=component.id,
        features=pattern.features,
        kind=pattern.kind,
        status="unverified",
        severity=severity_of(harm),
        title=pattern.title + (f" ({component.quantity.response.label}: {level})" if level else ""),
        statement=pattern.statement,
        at=pattern.at,
        regions=tuple(r for r in pattern.regions if r.feature in component.features),
        size=pattern.size,
        patients=table.people(np.flatnonzero(pattern.inside)),
        harm=harm,
        p=pattern.p,
        round_number=pattern.round_number,
        facts=facts,
        turned_by=pattern.turned_by,
        by_tests=account(pattern.kind, pattern.cause),
    )
