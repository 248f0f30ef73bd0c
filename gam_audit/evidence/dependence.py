"""Testing a network against its rows, and against what the dictionary declares.

An edge is no anomaly for being strong, so none is raised for that. What is raised is a link that a
network from a file lacks, and an edge that contradicts a declared time order or direction.
"""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import TopologicalSorter

import numpy as np

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import Finding, severity_of
from gam_audit.components.model import Fit
from gam_audit.components.words import number
from gam_audit.evidence.declared import against_expectation, against_time
from gam_audit.evidence.examination import Examination
from gam_audit.evidence.wording import account
from gam_audit.stats.contingency import Crosstab, crosstab, states_on, stratify

# Past this p-value a candidate has no chance under false-discovery control.
_HOPELESS = 0.05


def examine(fit: Fit, seed: int, min_cell: int) -> Examination:
    arrows = {(edge.source, edge.target) for edge in fit.model.edges if edge.directed}
    edges = [c for c in fit.components if _is_edge(c)]
    candidates = [f for c in edges if c.features in arrows and (f := against_time(c))]
    tests = 0
    if fit.model.outcome is not None:
        tested = [f for c in edges if (f := against_expectation(c, fit.model.outcome))]
        candidates += [f for f in tested if f.harm > 0]
        tests += sum(f.p is not None for f in tested)
    if fit.model.imported and fit.table is not None:
        rejected, implied = _independences(fit, min_cell)
        candidates, tests = candidates + rejected, tests + implied
    return Examination(fit.components, tuple(candidates), tests)


def _is_edge(component: Component) -> bool:
    """An association over its own two ends, as opposed to one over a context."""
    source = component.quantity.predictor
    return component.quantity.kind == "association" and component.axes[0].column == source


def _independences(fit: Fit, min_cell: int) -> tuple[list[Finding], int]:
    """Test each pair that has no edge, as Shipley (2000) does.

    Null hypothesis: a node is independent of one that comes before it, given its parents. One
    missing link also makes a node depend on that variable's relatives, so each link found is held
    fixed before the next is sought. A hidden parent leaves a node untested.
    """
    assert fit.table is not None
    tables = {c.axes[-1].feature: c for c in fit.components if c.quantity.kind == "probability"}
    axes = {name: table.axes[-1] for name, table in tables.items()}
    states = {name: states_on(axis, fit.table.features) for name, axis in axes.items()}
    parents = {node.name: node.parents for node in fit.model.nodes}
    order = [name for name in TopologicalSorter(parents).static_order() if states[name].max() >= 0]
    findings, tests = [], 0
    for place, name in enumerate(order):
        given = list(parents[name])
        others = [other for other in order[:place] if other not in given]
        while others and set(given) <= set(order):
            own = np.where(np.all([states[g] >= 0 for g in given], axis=0), states[name], -1)
            strata, size = stratify((states[g] for g in given), len(own)), axes[name].size - 1
            compared = {
                o: crosstab(states[o], own, strata, (axes[o].size - 1, size)) for o in others
            }
            tests += len(others)
            other = min(others, key=lambda other: compared[other].log_p)
            if compared[other].log_p > np.log(_HOPELESS / len(others)):
                break
            held = [axes[g].column.label for g in given]
            findings.append(_rejection(tables[name], axes[other], compared[other], held, min_cell))
            given.append(other)
            others.remove(other)
    return findings, tests


def _rejection(
    component: Component, other: Axis, table: Crosstab, held: Sequence[str], min_cell: int
) -> Finding:
    axis, label = component.axes[-1], component.axes[-1].column.label
    given = f", even with these held fixed: {'; '.join(held)}" if held else ""
    statement = (
        f"The network has no link between {other.column.label} and {label}, yet they go together "
        f"in the rows{given}."
    )
    regions: tuple[Region, ...] = ()
    excess = (table.observed > table.expected) & (table.observed >= min_cell)
    if excess.any():
        a, b = np.unravel_index(np.where(excess, table.log_p_of_cells, 1).argmin(), excess.shape)
        regions = (_region(axis, int(b)),)
        statement += (
            f" {other.column.label} = {other.labels[a]} comes with {label} = {axis.labels[b]} "
            f"{number(table.observed[a, b] / table.expected[a, b], 2)} times as often as expected."
        )
    # Between two even halves, this is about the log odds ratio times the share of rows affected.
    harm = float(2 * np.abs(table.observed - table.expected).sum() / table.observed.sum())
    return Finding(
        id=stable_id(component.id, "dependence", other.feature),
        component=component.id,
        features=(other.feature, axis.feature),
        kind="dependence",
        status="unverified",
        severity=severity_of(harm),
        title=f"{other.column.label} and {label}: the rows show a link that the network lacks",
        statement=statement,
        regions=regions,
        harm=harm,
        p=float(np.exp(table.log_p)),
        by_tests=account("dependence"),
    )


def _region(axis: Axis, cell: int) -> Region:
    if axis.numeric:
        below_next = float(np.nextafter(axis.edges[cell + 1], -np.inf))
        return Region(axis.feature, axis.edges[cell], below_next)
    return Region(axis.feature, levels=(axis.levels[cell],))
