"""A Bayesian network split into components: a table for each node, and one for each edge."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import prod

import numpy as np
from scipy.special import betaincinv, xlogy

from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, stable_id
from gam_audit.components.grid import Floats
from gam_audit.components.model import Model
from gam_audit.components.words import percent
from gam_audit.disclosure.rules import Disclosure
from gam_audit.models.network.associations import Association, padded
from gam_audit.models.network.nodes import families_of, simulate, tables_of
from gam_audit.models.network.tables import Family, count
from gam_audit.models.network.variables import Variables

_SHOWN_PARENTS, _SHOWN_CELLS = 3, 400
_SIMULATED_ROWS = 20_000
# Small enough that a right network of a hundred nodes seldom gets one such note.
_MISFIT = 1e-4


def split(
    model: Model,
    axes: Sequence[Axis],
    variables: Variables | None = None,
    values: Floats | None = None,
) -> tuple[Component, ...]:
    """Edges are read from the rows, as `values` if they are continuous, or else from the tables."""
    codes = variables.codes if variables else None
    rules = variables.rules if variables else Disclosure(min_cell=1)
    sizes, local, tables = (
        [a.size - 1 for a in axes],
        families_of(model.nodes),
        tables_of(model.nodes),
    )
    # How common each combination of parents is. Exact inference could take unbounded time.
    simulated = simulate(model.nodes, _SIMULATED_ROWS, np.random.default_rng(0))
    weights = [count(simulated, sizes, family).sum(axis=-1) + 1e-6 for family in local]
    observed = [codes is not None and bool((codes[node] >= 0).any()) for node in range(len(axes))]
    parents = {node.name: node.parents for node in model.nodes}
    edges = {}
    for edge in model.edges:
        link = Association.of(model, edge, axes, parents[edge.target])
        place = local[link.target].index(link.source)
        chances, weight = (np.moveaxis(grids[link.target], place, 0) for grids in (tables, weights))
        if codes is None or not all(observed[member] for member in local[link.target]):
            edges[link.source, link.target] = link.from_table(chances, weight)
        elif values is None:
            fitted = None if model.imported else chances
            edges[link.source, link.target] = link.from_counts(codes, fitted, rules)
        else:
            edges[link.source, link.target] = link.from_values(values, codes)
    nodes = []
    for family, table, weight in zip(local, tables, weights, strict=True):
        strength = {parent: edges[parent, family[-1]].importance for parent in family[:-1]}
        shown = [*_strongest(strength, sizes, family[-1]), family[-1]]
        component = _node(model, axes, family, shown, table, weight)
        if codes is not None and all(observed[member] for member in shown):
            known = codes[shown][:, (codes[shown] >= 0).all(axis=0)]
            rows = count(known, [sizes[member] for member in shown], range(len(shown)))
            component = _with_rows(component, rows, model.imported, rules)
        nodes.append(replace(component, importance=sum(strength.values())))
    return (*nodes, *edges.values())


def _strongest(strength: Mapping[int, float], sizes: Sequence[int], node: int) -> list[int]:
    """As many parents as a reader can take in, in their own order."""
    kept = sorted(strength, key=lambda parent: -strength[parent])[:_SHOWN_PARENTS]
    while len(kept) > 1 and prod(sizes[member] for member in (*kept, node)) > _SHOWN_CELLS:
        kept.pop()
    return [parent for parent in strength if parent in kept]


def _node(
    model: Model, axes: Sequence[Axis], family: Family, shown: Family, table: Floats, weight: Floats
) -> Component:
    column = axes[family[-1]].column
    hidden = tuple(place for place, member in enumerate(family) if member not in shown)
    joint = (table * weight[..., None]).sum(axis=hidden)
    given = "; ".join(axes[parent].column.label for parent in shown[:-1])
    averaged = "; ".join(axes[family[place]].column.label for place in hidden)
    return Component(
        id=stable_id(model.id, column.name),
        model=model.id,
        features=tuple(axes[member].feature for member in (family[-1], *family[:-1])),
        title=f"{column.label}, given {given}" if given else column.label,
        quantity=Quantity(
            "probability",
            "linear",
            "Probability",
            f"The chance of each state of {column.label}{given and ', given its parents'}.",
            column,
        ),
        axes=tuple(axes[member] for member in shown),
        value=padded(joint / joint.sum(axis=-1, keepdims=True)),
        notes=(f"Averaged over its weaker parents: {averaged}.",) if hidden else (),
    )


def _with_rows(component: Component, rows: Floats, imported: bool, rules: Disclosure) -> Component:
    """Counts, and for a table that was fitted to them, Jeffreys intervals."""
    min_cell, enough = rules.min_cell, rows.sum(axis=-1, keepdims=True) >= rules.min_cell
    rows = rules.blur(rows) * rows.any(axis=-1, keepdims=True)
    rounded = (f"Counts are blurred, in multiples of {min_cell}.",) if min_cell > 1 else ()
    component = replace(component, count=padded(rows, 0), notes=(*component.notes, *rounded))
    if imported:
        whole = len(component.axes) == len(component.features)
        misfit = _misfit(component, rows * enough, min_cell) if whole else ()
        return replace(component, notes=(*misfit, *component.notes))
    if component.axes[-1].numeric:
        banding = "Its bands were cut to hold similar numbers of patients overall."
        component = replace(component, notes=(banding, *component.notes))
    total = padded(np.broadcast_to(rows.sum(axis=-1, keepdims=True) * enough, rows.shape))
    value = np.where(total > 0, component.value, np.nan).round(4)
    lower, upper = (
        betaincinv(total * value + 0.5, total * (1 - value) + 0.5, tail).round(4)
        for tail in (0.025, 0.975)
    )
    return replace(
        component, value=value, lower=np.minimum(lower, value), upper=np.maximum(upper, value)
    )


def _misfit(component: Component, rows: Floats, min_cell: int) -> tuple[str, ...]:
    """Where a table from a file lies furthest from the rows, if chance cannot explain it.

    Null hypothesis: each count is binomial with the table's probability. Chernoff's bound gives
    the p-value, after the blurring of the counts is taken off the gap.
    """
    total = np.maximum(rows.sum(axis=-1, keepdims=True), 1)
    said = component.value[(slice(-1),) * rows.ndim].clip(1e-9, 1 - 1e-9)
    slack = (min_cell - 1) * rows.shape[-1] / 2 / total
    seen = np.maximum(rows / total - slack, said)
    surprise = total * (xlogy(seen, seen / said) + xlogy(1 - seen, (1 - seen) / (1 - said)))
    cell = np.unravel_index((surprise * (rows >= min_cell)).argmax(), rows.shape)
    if rows[cell] < min_cell or surprise[cell] < np.log(rows.size / _MISFIT):
        return ()
    *given, own = (
        f"{a.column.label} = {a.labels[i]}" for a, i in zip(component.axes, cell, strict=True)
    )
    where = f" where {' and '.join(given)}" if given else ""
    chance, share = (percent(float(grid[cell])) for grid in (said, rows / total))
    return (
        f"The rows disagree with this table. It gives {own} a chance of {chance}{where}; "
        f"the rows show {share}.",
    )
