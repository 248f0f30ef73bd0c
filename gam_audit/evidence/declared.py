"""Edges that contradict the dictionary: its time order, or the direction it expects."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.special import ndtr

from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import Account, Finding, severity_of
from gam_audit.data.column import Outcome
from gam_audit.evidence.wording import account

_BACKWARDS = Account(
    "A later variable cannot bring about an earlier one. The network may still predict well, but "
    "this arrow cannot be read as cause and effect.",
    check="Compare the edge with the dictionary's time order; one of them is mistaken.",
    repair="Turn the edge round and fit both tables again.",
)


def against_time(edge: Component) -> Finding | None:
    """An arrow from a later variable to an earlier one."""
    source, target = edge.quantity.predictor, edge.quantity.response
    if source is None or source.time_order is None or target.time_order is None:
        return None
    if source.time_order <= target.time_order:
        return None
    statement = f"The dictionary puts {target.label} before {source.label}."
    return _on_edge(edge, "the arrow points back in time", statement, _BACKWARDS)


def against_expectation(edge: Component, outcome: Outcome) -> Finding | None:
    """An edge of the outcome against what is expected of its other end; harm is 0 if it agrees.

    Null hypothesis: the trend across the other end's cells is as expected, or flat (a Wald test).
    """
    ends = {c.name: c for c in (edge.quantity.predictor, edge.quantity.response) if c is not None}
    if ends.pop(outcome.column.name, None) is None or outcome.kind == "multiclass":
        return None
    (column,) = ends.values()
    if column.expected is None or (trend := _trend(edge, outcome)) is None:
        return None
    rise, error = trend
    against = rise if column.expected == "down" else -rise
    statement = (
        f"In this network {outcome.column.label} goes {'up' if rise > 0 else 'down'} as "
        f"{column.label} rises, where the dictionary expects it to go {column.expected}."
    )
    fault = "the direction is not the one expected"
    # The contrast sets one half of the patients against the other.
    finding = _on_edge(edge, fault, statement, account("paradox"), max(against, 0) / 2)
    return replace(finding, p=float(ndtr(-against / error)) if error else None)


def _trend(edge: Component, outcome: Outcome) -> tuple[float, float | None] | None:
    """How the two ends rise together, as a weighted contrast of cells, with its standard error.

    The error takes the cells to move together in the worst way, so it is an upper bound.
    """
    inner = (slice(-1),) * len(edge.axes)
    value = edge.value[inner]
    weight = np.isfinite(value) * (1.0 if edge.count is None else edge.count[inner])
    contrast = np.ones(())
    for dimension, axis in enumerate(edge.axes):
        if not (axis.numeric or axis.column.ordered or len(axis.levels) == 2):
            return None
        rank = np.arange(axis.size - 1.0)
        if axis.feature == outcome.column.name and axis.levels:
            rank = np.array([level == outcome.classes[1] for level in axis.levels], float)
        share = np.moveaxis(weight, dimension, 0).reshape(len(rank), -1).sum(axis=1)
        share = share / max(share.sum(), 1e-9)
        signed = share * (rank - share @ rank)
        contrast = np.multiply.outer(contrast, signed / max(np.abs(signed).sum() / 2, 1e-9))
    rise = float(np.nansum(contrast * value))
    if edge.lower is None or edge.upper is None:
        return rise, None
    return rise, float(np.nansum(np.abs(contrast) * (edge.upper - edge.lower)[inner]) / 3.92)


def _on_edge(
    edge: Component, fault: str, statement: str, story: Account, harm: float = 0.0
) -> Finding:
    return Finding(
        id=stable_id(edge.id, "dependence", fault),
        component=edge.id,
        features=edge.features,
        kind="dependence",
        status="unverified",
        severity=severity_of(harm),
        title=f"{edge.title}: {fault}",
        statement=statement,
        harm=harm,
        by_tests=story,
    )
