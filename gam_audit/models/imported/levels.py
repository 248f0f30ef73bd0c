"""Naming and ordering a model's levels as those of a fresh fit would be."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.data import cells
from gam_audit.data.entry import Entry
from gam_audit.data.levels import name_levels
from gam_audit.data.table import Table
from gam_audit.models.glassbox import GlassBox, Term


def labelled(
    model: GlassBox, table: Table | None, entries: Mapping[str, Entry]
) -> tuple[GlassBox, Table | None]:
    """Codes get their labels, and scales their order, which an expected direction refers to.

    Spellings of one level merge, unless the model scores them differently.
    """
    axes = {axis.feature: axis for term in model.terms for axis in term.axes if not axis.numeric}
    for name, axis in axes.items():
        entry = entries[name]
        named, ordered = name_levels(pd.Series(axis.levels, dtype="category"), entry)
        own_order = axis.column.ordered and not entry.levels
        order = dict.fromkeys(named) if own_order else named.cat.categories
        column = replace(axis.column, ordered=ordered or own_order)
        names = dict(zip(axis.levels, named, strict=True))
        terms = [_relabelled(t, Axis(column, levels=tuple(order)), names) for t in model.terms]
        if None in terms:
            continue
        model = replace(model, terms=tuple(term for term in terms if term))
        if table is not None:
            values = table.features[name]
            values = cells.relabel(values, [names.get(t, t) for t in values.cat.categories])
            values = values.cat.set_categories([*dict.fromkeys([*order, *values.cat.categories])])
            features = table.features.assign(**{name: values})
            table = replace(table, features=features, columns={**table.columns, name: column})
    return model, table


def _relabelled(term: Term, axis: Axis, names: Mapping[str, str]) -> Term | None:
    """The term on a new axis for one feature, or None if that would merge unlike scores."""
    if axis.feature not in term.features:
        return term
    along = term.features.index(axis.feature)
    moves = [*(axis.levels.index(names[level]) for level in term.axes[along].levels), axis.size - 1]
    first = [moves.index(cell) for cell in range(axis.size)]
    scores = term.scores.take(first, along)
    if not np.array_equal(scores.take(moves, along), term.scores, equal_nan=True):
        return None
    weights = term.weights
    if weights is not None:
        members = np.equal.outer(np.arange(axis.size), moves)
        weights = np.moveaxis(np.tensordot(members, weights, (1, along)), 0, along)
    errors = None if term.errors is None else term.errors.take(first, along)
    axes = (*term.axes[:along], axis, *term.axes[along + 1 :])
    return Term(axes, scores, weights, errors, notes=term.notes)
