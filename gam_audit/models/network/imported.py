"""Auditing a network that was built elsewhere, with or without rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.graph import Node
from gam_audit.components.model import Fit, Model
from gam_audit.data.column import Column, Outcome
from gam_audit.data.columns import Columns
from gam_audit.data.dictionary import declared
from gam_audit.data.levels import name_levels
from gam_audit.data.names import POOLED, find_column, fold, listed
from gam_audit.data.outcome import plain_event
from gam_audit.data.prepare import prepare
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models import holdout
from gam_audit.models.network import components
from gam_audit.models.network.departures import checked_against
from gam_audit.models.network.nodes import declared_edges, families_of, flatten, tables_of
from gam_audit.models.network.prediction import predict
from gam_audit.models.network.variables import Variables, cuts_of, one_row_each
from gam_audit.models.settings import ModelSettings


def split(nodes: Sequence[Node], rows: Columns | None, settings: ModelSettings) -> Fit:
    if settings.followup or settings.weights:
        raise InputError("A network can honour neither --followup nor --weights.")
    nodes, columns = _in_order(nodes, settings)
    table, notes = (None, []) if rows is None else _rows(nodes, rows, settings)
    axes = tuple(_axis(node, columns[node.name]) for node in nodes)
    model = Model(
        id="imported-network",
        family="network",
        title="Bayesian network from a file",
        method="Built elsewhere, and audited as it is.",
        outcome=_outcome(axes, settings),
        imported=True,
        nodes=tuple(replace(node, label=columns[node.name].label) for node in nodes),
        edges=declared_edges(nodes),
        notes=tuple(notes),
    )
    if table is None:
        return Fit(model, components.split(model, axes), None)
    variables = Variables(_with_outcome(replace(table, columns=columns), model.outcome), axes)
    predicted = predict(families_of(nodes), tables_of(nodes), variables, variables)
    model = replace(model, nodes=checked_against(model.nodes, variables))
    parts = components.split(model, axes, variables)
    return holdout.scored(Fit(model, parts, variables.table, predicted, predicted))


def _in_order(
    nodes: Sequence[Node], settings: ModelSettings
) -> tuple[list[Node], dict[str, Column]]:
    """States from least to most, where they have such an order. Files often put yes before no."""
    entries, columns, orders = declared([node.name for node in nodes], settings), {}, []
    for node in nodes:
        entry = entries[node.name]
        named, ordered = name_levels(pd.Series(node.states, dtype="category"), entry)
        # Declared ordinal with no list of levels, the file's order is the best there is.
        unlisted = entry.column.ordered and not entry.levels
        known = (ordered and not unlisted) or len(node.states) == len(entry.levels) == 2
        orders.append(np.argsort(named.cat.codes) if known else np.arange(len(node.states)))
        columns[node.name] = replace(entry.column, ordered=known or unlisted)
    return [
        replace(
            node,
            states=tuple(node.states[state] for state in orders[family[-1]]),
            table=flatten(table[np.ix_(*(orders[member] for member in family))]),
        )
        for node, family, table in zip(nodes, families_of(nodes), tables_of(nodes), strict=True)
    ], columns


def _axis(node: Node, column: Column) -> Axis:
    """Bands, as in a network that gam-audit saved, or else the states as the file names them."""
    if not (cuts := cuts_of(node.states)):
        return Axis(column, levels=node.states)
    reach = (cuts[-1] - cuts[0]) / 2 or abs(cuts[0]) or 1
    return Axis(column, edges=(cuts[0] - reach, *cuts, cuts[-1] + reach))


def _rows(nodes: Sequence[Node], rows: Columns, settings: ModelSettings) -> tuple[Table, list[str]]:
    """A column for each node. One that the table lacks, such as a hidden cause, is all missing."""
    present = set(map(fold, rows.entries)) - rows.excluded
    absent = [node.name for node in nodes if fold(node.name) not in present]
    if len(nodes) - len(absent) < 2:
        raise InputError(f"The table lacks the network's variables, such as {listed(absent)}.")
    banded = {
        node.name
        for node in nodes
        if cuts_of(node.states)
        and node.name not in absent
        and not rows.stored(find_column(node.name, rows.entries)).isin(node.states).any()
    }
    like = {n.name: None if n.name in banded else n.states for n in nodes if n.name not in absent}
    table = prepare(rows, settings.model_copy(update={"target": None}), like=like)
    table, notes = one_row_each(table, settings.seed)
    features = table.features.reindex(columns=[node.name for node in nodes])
    strays = []
    for node in nodes:
        if like.get(node.name):
            features[node.name] = _as_states(features[node.name], node)
            if features[node.name].count() < table.features[node.name].count():
                strays.append(node.name)
    if absent:
        notes.append(f"The table lacks {listed(absent)}, so what rests on them is not tested.")
    if strays:
        notes.append(f"In {listed(strays)}, values that are no state count as missing.")
    return replace(table, features=features), notes


def _as_states(values: pd.Series, node: Node) -> pd.Series:
    states = values.cat.set_categories(node.states)
    if POOLED in node.states:
        states = states.fillna(POOLED).where(values.notna())
    if states.count() < values.count() / 2:
        raise InputError(
            f"Most values of {node.name!r} are none of its states, {listed(node.states)}. "
            "Recode them, or give their labels in the dictionary's 'levels'."
        )
    if cuts := cuts_of(node.states):
        starts = np.array([np.nextafter(cuts[0], -np.inf), *cuts, np.nan])
        return pd.Series(starts[states.cat.codes], states.index)
    return states


def _outcome(axes: Sequence[Axis], settings: ModelSettings) -> Outcome | None:
    if settings.target is None:
        return None
    by_name = {axis.feature: axis for axis in axes}
    axis = by_name[find_column(settings.target, by_name, what="variable")]
    if len(states := axis.levels) != 2:
        return Outcome(axis.column, "continuous" if axis.numeric else "multiclass", states)
    event = plain_event(states)
    if settings.positive is not None:
        event = states.index(find_column(settings.positive, states, what="state"))
    if event is None:
        raise InputError(f"Say with --positive which of {listed(states)} is the event.")
    return Outcome(axis.column, "binary", (states[1 - event], states[event]))


def _with_outcome(table: Table, outcome: Outcome | None) -> Table:
    """The rows whose outcome is known."""
    if outcome is None:
        return table
    values = table.features[outcome.column.name]
    if values.isna().all():
        raise InputError(f"The table holds no value of the outcome {outcome.column.name!r}.")
    y = pd.Index(outcome.classes).get_indexer(pd.Index(values)) if outcome.classes else values
    return replace(table, outcome=outcome, y=np.asarray(y, float)).take(
        np.flatnonzero(values.notna())
    )
