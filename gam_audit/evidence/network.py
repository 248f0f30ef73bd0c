"""The checks of a network's links."""

from __future__ import annotations

from dataclasses import replace

from gam_audit.checks import links
from gam_audit.checks.result import Result
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding, View
from gam_audit.evidence.examination import Examination
from gam_audit.findings import build
from gam_audit.findings.accounts import account

# In a learned network, a link that is missing away from the outcome must be an odds ratio of 2.
_STRONG = 0.7
# A link sets half of the patients against the rest. Nobody is scored by a network that was learned
# beside another model, so the links that it lacks rank after that model's faults.
_HALF, _BESIDE = 0.5, 0.002
# Parts of ids that users have stored, so they stay as they are whatever becomes of the titles.
_KEYS = {
    "arrow against time": "the arrow points back in time",
    "edge against the dictionary": "the direction is not the one expected",
}


def examine(exam: Examination, *, alone: bool) -> None:
    """A network that is not `alone` in predicting the outcome is there to explain another model."""
    model, table = exam.model, exam.fit.table
    arrows = {(edge.source, edge.target) for edge in model.edges if edge.directed}
    # An association over its own two ends, as opposed to one over a context.
    edges = [c for c in exam.of_kind("association") if c.axes[0].column == c.quantity.predictor]
    for edge in edges:
        if edge.features in arrows and (arrow := links.against_time(edge)):
            exam.ledger.enter([_finding(exam, arrow, edge, build.MODEL)])
        for result in links.against_expectation(edge, model.outcome) if model.outcome else ():
            seen_in = build.MODEL if result and result.p is None else build.BOTH
            found = _finding(exam, result, edge, seen_in) if result else None
            exam.ledger.enter([found and replace(found, by_tests=account("paradox"))])
            exam.tested |= {edge.id} if edge.lower is not None else set()
    tables = {c.axes[-1].feature: c for c in exam.of_kind("probability")}
    # A Gaussian graph, whose edges have one axis, implies nothing of its tables' bands.
    if table is None or not tables or any(len(edge.axes) == 1 for edge in edges):
        return
    axes = {name: component.axes[-1] for name, component in tables.items()}
    outcome = model.outcome and model.outcome.column.name
    share = _HALF if alone or model.imported else _BESIDE
    exam.ledger.enter(
        _finding(exam, link, tables[link.features[1]], build.ROWS, share)
        if link and link.size and (model.imported or outcome or link.size.least >= _STRONG)
        else None
        for link in links.missing_links(model, axes, table.features, exam.rules.min_cell)
    )
    exam.tested |= {c.id for name, c in tables.items() if model.imported or outcome in (None, name)}


def _finding(
    exam: Examination,
    result: Result,
    component: Component,
    seen_in: tuple[View, ...],
    share: float = _HALF,
) -> Finding:
    """A link has no size that its chart could show."""
    key = _KEYS.get(result.form, result.features[0])
    found = build.finding(result, component, exam.model, build.Reach(share), seen_in, key=[key])
    return replace(found, size=None)
