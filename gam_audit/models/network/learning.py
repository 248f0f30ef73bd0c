"""From a table to a Bayesian network: its structure, then its tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gam_audit.components.graph import Edge, Node, edges_of
from gam_audit.components.grid import Floats
from gam_audit.data.table import Table
from gam_audit.models.network import structure
from gam_audit.models.network.additive import Addition, additions, additive_table, joint_places
from gam_audit.models.network.departures import checked_against
from gam_audit.models.network.gaussian import GaussianRows, standardise
from gam_audit.models.network.nodes import flatten
from gam_audit.models.network.prior import Graph, Prior
from gam_audit.models.network.structure import Structure
from gam_audit.models.network.tables import DiscreteRows, families, safe_table
from gam_audit.models.network.variables import (
    FEWEST_BANDS,
    Variables,
    axis_of,
    states_of,
    variables_of,
)
from gam_audit.models.settings import ModelSettings

_MOST_CELLS = 4_000


@dataclass(frozen=True, slots=True, eq=False)
class Learned:
    """A network with all that went into it."""

    variables: Variables
    prior: Prior
    rows: DiscreteRows | GaussianRows
    structure: Structure
    nodes: tuple[Node, ...]
    added: tuple[Addition, ...]

    @property
    def edges(self) -> tuple[Edge, ...]:
        found = self.structure
        return edges_of([node.name for node in self.nodes], found.graph, found.links, found.arrows)


def learn(table: Table, settings: ModelSettings) -> Learned:
    rng = np.random.default_rng(settings.seed)
    variables = variables_of(table, settings.seed)
    prior = Prior.of([axis.column for axis in variables.axes], settings.require, settings.forbid)
    rows = rows_of(variables, rng)
    found = structure.learn(rows, prior, rng)
    if isinstance(rows, GaussianRows):
        variables = _with_room_for(found.graph, variables)
    graph, added, tables = complete(found.graph, variables, prior, rng)
    nodes = checked_against(_nodes(graph, variables, tables), variables)
    return Learned(variables, prior, rows, _with(found, graph, added, prior), nodes, tuple(added))


def rows_of(variables: Variables, rng: np.random.Generator) -> DiscreteRows | GaussianRows:
    if variables.continuous:
        return GaussianRows(standardise(variables.table.features), rng)
    return DiscreteRows(variables.codes, variables.sizes, rng)


def complete(
    searched: Graph, variables: Variables, prior: Prior, rng: np.random.Generator
) -> tuple[Graph, list[Addition], list[Floats]]:
    """The graph with the outcome's further links, those links, and every node's table.

    The Gaussian score is additive already, so there the outcome gains no link, only that form.
    """
    rows, outcome = DiscreteRows(variables.codes, variables.sizes, rng), variables.outcome
    graph, added, additive = searched.copy(), [], set()
    if outcome is not None and variables.continuous:
        searched, additive = np.zeros_like(graph), {outcome}
    elif outcome is not None:
        rows.score(searched)
        added = additions(searched, outcome, rows, prior)
    for link in added:
        graph[link.source, link.target] = True
        additive.add(link.target)
    local, rules = families(graph), variables.rules
    estimators = {
        node: partial(additive_table, joint=joint_places(local[node], searched), rules=rules)
        for node in additive
        if len(local[node]) > 2
    }
    full = partial(safe_table, rules=rules)
    counts = rows.expected_counts(graph, estimators)
    return graph, added, [estimators.get(node, full)(cells) for node, cells in enumerate(counts)]


def _with(found: Structure, graph: Graph, added: Sequence[Addition], prior: Prior) -> Structure:
    """An added link has an arrow only if its direction is declared."""
    probability = found.probability.copy()
    for link in added:
        probability[link.source, link.target] = link.probability
        probability[link.target, link.source] = 0
    arrows = found.arrows | (graph & prior.declared)
    return replace(found, probability=probability, graph=graph, arrows=arrows)


def _with_room_for(graph: Graph, variables: Variables) -> Variables:
    """The Gaussian score affords more parents than a table does, unless its bands are few."""
    if max(variables.sizes) ** (int(graph.sum(axis=0).max()) + 1) <= _MOST_CELLS:
        return variables
    features, min_cell = variables.table.features, variables.table.min_cell
    axes = (axis_of(a.column, features[a.feature], FEWEST_BANDS, min_cell) for a in variables.axes)
    return replace(variables, axes=tuple(axes))


def _nodes(graph: Graph, variables: Variables, tables: Sequence[Floats]) -> tuple[Node, ...]:
    return tuple(
        Node(
            axis.feature,
            axis.column.label,
            states_of(axis),
            tuple(variables.axes[parent].feature for parent in family[:-1]),
            flatten(table),
        )
        for axis, family, table in zip(variables.axes, families(graph), tables, strict=True)
    )
