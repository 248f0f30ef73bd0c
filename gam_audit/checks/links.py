"""A network's links against its rows, and against what the dictionary declares.

An edge is no anomaly for being strong. What counts is a link that a network lacks, and an edge that
contradicts a declared time order or direction.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from graphlib import TopologicalSorter

import numpy as np
import pandas as pd

from gam_audit.checks.result import HOPELESS, Result
from gam_audit.components.axis import Axis
from gam_audit.components.component import Component
from gam_audit.components.finding import Size
from gam_audit.components.model import Model
from gam_audit.components.words import either, number
from gam_audit.data.column import Outcome
from gam_audit.inference.cells import Cells
from gam_audit.inference.curves import from_curve
from gam_audit.stats.contingency import Crosstab, balance, crosstab, states_on, stratify

_EVERYONE = np.ones(1, dtype=bool)


def against_time(edge: Component) -> Result | None:
    """An arrow from a later variable to an earlier one."""
    source, target = edge.quantity.predictor, edge.quantity.response
    if source is None or source.time_order is None or target.time_order is None:
        return None
    later = source.time_order > target.time_order
    return Result("arrow against time", (source, target), _EVERYONE) if later else None


def against_expectation(edge: Component, outcome: Outcome) -> Iterator[Result | None]:
    """Null: the outcome and an edge's other end go together as declared, or not at all.

    The contrast sets one half of the patients against the other, along each end.
    """
    columns = tuple(c for c in (edge.quantity.predictor, edge.quantity.response) if c is not None)
    others = [column for column in columns if column.name != outcome.column.name]
    if len(others) != 1 or others[0].expected is None or outcome.kind == "multiclass":
        return
    estimate, trends = from_curve(edge), []
    for cells in estimate.grid:
        if not cells.ordered:
            return
        rank = np.arange(cells.body, dtype=float)
        if cells.name == outcome.column.name and cells.levels:
            rank = np.array([level == outcome.classes[1] for level in cells.levels], float)
        share = cells.rows[:-1] / cells.rows[:-1].sum()
        signed = share * (rank - share @ rank)
        trends.append(cells.padded(signed / max(np.abs(signed).sum() / 2, 1e-9)))
    contrast = reduce(np.kron, trends)
    size, p = Size(float(contrast @ estimate.value)), None
    if edge.error is not None:
        # The cells are taken to err together in the worst way, so the error is an upper bound.
        worst = np.sign(contrast) * np.nan_to_num(edge.error).ravel()
        estimate = replace(estimate, shared=worst[:, None])
        size, p = estimate.contrast(contrast), float(estimate.p(contrast)) / 2
    if (size.value > 0) == (others[0].expected == "down") and size.value:
        words = {"outcome": outcome.column.label, "feature": others[0].label}
        yield Result("edge against the dictionary", columns, _EVERYONE, size, p, words=words)
    elif p is not None:
        yield None


def missing_links(
    model: Model, axes: Mapping[str, Axis], features: pd.DataFrame, min_cell: int
) -> Iterator[Result | None]:
    """Test each pair that has no edge, as Shipley (2000) does.

    Null: a node is independent of one that comes before it, given its parents. One missing link
    also makes a node depend on that variable's relatives, so each link found is held fixed before
    the next is sought. A hidden parent leaves a node untested.

    A learned network leaves out weak links by design. It answers for those of its outcome.
    """
    focus = model.outcome.column.name if model.outcome and not model.imported else None
    states = {name: states_on(axis, features) for name, axis in axes.items()}
    sizes = {name: axis.size - 1 for name, axis in axes.items()}
    nodes = {node.name: node for node in model.nodes}
    parents = {name: node.parents for name, node in nodes.items()}
    order = [name for name in TopologicalSorter(parents).static_order() if states[name].max() >= 0]
    for place, name in enumerate(order):
        given = list(parents[name])
        # The table of a file may be wrong, so it cannot stand in for the parents.
        table = None if model.imported else np.reshape(nodes[name].table, (-1, sizes[name]))
        alike = balance([states[g] for g in given], [sizes[g] for g in given], table, len(features))
        others = [o for o in order[:place] if o not in given and focus in (None, name, o)]
        while others and set(given) <= set(order):
            own = np.where(np.all([states[g] >= 0 for g in given], axis=0), states[name], -1)
            strata = stratify((alike, *(states[g] for g in given[len(parents[name]) :])), len(own))
            tables = {o: crosstab(states[o], own, strata, (sizes[o], sizes[name])) for o in others}
            other = min(others, key=lambda other: tables[other].log_p)
            yield from [None] * (len(others) - 1)
            if tables[other].log_p > np.log(HOPELESS / len(others)):
                yield None
                break
            held = [axes[g].column.label for g in given]
            yield _rejection(axes[other], axes[name], tables[other], held, min_cell)
            given.append(other)
            others.remove(other)


def _rejection(
    other: Axis, own: Axis, table: Crosstab, held: Sequence[str], min_cell: int
) -> Result:
    """The size is about the log odds ratio that two even halves of the patients would need."""
    words = {"given": f", even allowing for {either(held, 'and')}" if held else ""}
    cells = Cells.on(own, np.append(table.observed.sum(axis=0), 0))
    inside = np.zeros(len(cells), dtype=bool)
    excess = (table.observed > table.expected) & (table.observed >= min_cell)
    if excess.any():
        a, b = np.unravel_index(np.where(excess, table.log_p_of_cells, 1).argmin(), excess.shape)
        times, inside[b] = number(table.observed[a, b] / table.expected[a, b], 2), True
        words |= {"state": other.labels[a], "other_state": own.labels[b], "times": times}
    gaps, margin = np.abs(table.observed - table.expected), 1.96 * np.sqrt(table.variance)
    ends = (gaps, np.maximum(gaps - margin, 0), gaps + margin)
    return Result(
        "missing link",
        (other.column, own.column),
        inside,
        Size(*(float(4 * end.sum() / table.observed.sum()) for end in ends)),
        float(np.exp(table.log_p)),
        regions=(cells.region(inside),) if inside.any() else (),
        words=words,
    )
