"""The `markov` family: an undirected graph of the partial correlations that are not zero."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.components.graph import Node, edges_of
from gam_audit.components.grid import Floats
from gam_audit.components.model import Fit, Model
from gam_audit.data.names import listed
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.network.associations import Association
from gam_audit.models.network.gaussian import GaussianRows, partial_correlation, standardise
from gam_audit.models.network.prior import Graph, edge_log_odds, read_edges
from gam_audit.models.network.scores import known_together
from gam_audit.models.network.variables import Variables, columns_of, variables_of
from gam_audit.models.settings import ModelSettings

_DRAWS = 8


def check(table: Table, settings: ModelSettings) -> None:
    constraints([column.name for column in columns_of(table)], settings)


def fit(table: Table, settings: ModelSettings) -> Fit:
    variables = amounts(variables_of(table, settings.seed))
    names, codes = [axis.feature for axis in variables.axes], variables.codes
    rng = np.random.default_rng(settings.seed)
    rows = GaussianRows(standardise(variables.table.features), rng)
    draws = [np.corrcoef(rows.redraw()) for _ in range(_DRAWS if rows.missing else 1)]
    together = known_together(codes >= 0)
    probability = links(np.mean(draws, axis=0), together, *constraints(names, settings))
    model = Model(
        id="markov",
        family="markov",
        title="Markov network",
        method="Links the variables whose partial correlation, given the neighbours of both, is "
        "likelier than not to differ from zero. Ordered levels count as equally spaced.",
        outcome=table.outcome,
        nodes=tuple(Node(axis.feature, axis.column.label) for axis in variables.axes),
        edges=edges_of(names, np.triu(probability != 0), probability),
        notes=variables.notes,
    )
    components = []
    for edge in model.edges:
        near = probability[[names.index(edge.source), names.index(edge.target)]].any(axis=0)
        link = Association.of(model, edge, variables.axes, [names[i] for i in np.flatnonzero(near)])
        components.append(link.from_values(rows.values, codes))
    return Fit(model, tuple(components), variables.table)


def links(correlation: Floats, rows: Floats, required: Graph, forbidden: Graph) -> Floats:
    """The probability of each link that is likelier than not, and 0 for the other pairs.

    Each node takes neighbours by forward selection; then each link must hold given the neighbours
    of both its ends. `rows[a, b]` counts the rows in which both are known.
    """
    n = len(correlation)
    graph = required.copy()
    for node in range(n):
        left, closed = correlation + 1e-6 * np.eye(n), forbidden[node] | (np.arange(n) == node)
        while True:
            spread = np.sqrt(np.maximum(np.diag(left), 1e-9))
            odds = _log_odds(left[node] / spread / spread[node], rows[node] - closed.sum(), n)
            best = int(np.where(closed, -np.inf, odds).argmax())
            if closed[best] or odds[best] <= 0:
                break
            graph[node, best] = graph[best, node] = closed[best] = True
            left = left - np.outer(left[best], left[best]) / left[best, best]

    def log_odds(a: int, b: int) -> float:
        given = [other for other in np.flatnonzero(graph[a] | graph[b]) if other not in (a, b)]
        members = np.array([a, b, *given])
        partial = partial_correlation(correlation[np.ix_(members, members)])
        return float(_log_odds(np.array(partial), rows[a, b] - len(given), n))

    pairs = np.argwhere(np.triu(graph & ~required)).tolist()
    while weak := sorted((held, a, b) for a, b in pairs if (held := log_odds(a, b)) <= 0):
        for _, a, b in weak:
            graph[a, b] = graph[b, a] = log_odds(a, b) > 0
        pairs = [[a, b] for a, b in pairs if graph[a, b]]
    probability = required.astype(float)
    for a, b in pairs:
        probability[a, b] = probability[b, a] = 1 / (1 + np.exp(-log_odds(a, b)))
    return probability


def _log_odds(partial: Floats, rows: Floats, nodes: int) -> Floats:
    """Posterior log-odds of a link, with Schwarz's (1978) approximation to the Bayes factor."""
    rows = np.maximum(rows, 1)
    fit = -(rows - 1) / 2 * np.log1p(-np.minimum(partial**2, 1 - 1e-9))
    return fit - np.log(rows) / 2 + edge_log_odds(nodes)


def constraints(names: list[str], settings: ModelSettings) -> tuple[Graph, Graph]:
    """Required and forbidden links. Their direction means nothing here."""
    required, forbidden = (
        read_edges(edges, names) for edges in (settings.require, settings.forbid)
    )
    required = (required | required.T) & ~np.eye(len(names), dtype=bool)
    return required, (forbidden | forbidden.T) & ~required


def amounts(variables: Variables) -> Variables:
    """The variables that have a more and a less."""
    kept = tuple(a for a in variables.axes if a.numeric or a.column.ordered or len(a.levels) == 2)
    if len(kept) < 2:
        raise InputError("A Markov network needs two numeric columns. Use --models network.")
    dropped = [axis.feature for axis in variables.axes if axis not in kept]
    notes = (f"Left out, as their levels have no order: {listed(dropped)}.",) if dropped else ()
    table = replace(variables.table, features=variables.table.features.drop(columns=dropped))
    return Variables(table, kept, (*variables.notes, *notes))
