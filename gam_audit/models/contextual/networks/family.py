"""A contextual network in an audit: each edge's slope, over each `--context`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gam_audit.components.component import Quantity
from gam_audit.components.graph import Edge, Node
from gam_audit.components.model import Fit, Model
from gam_audit.components.step import Step
from gam_audit.data.column import Column, Outcome
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models.contextual.family import FORMS, contexts_of
from gam_audit.models.contextual.networks import links
from gam_audit.models.contextual.networks.links import Links, NetworkKind
from gam_audit.models.contextual.networks.weights import Arc, fit_weights
from gam_audit.models.contextual.profiles import profiles
from gam_audit.models.contextual.slopes import slope_quantity, split
from gam_audit.models.contextual.varying import load_encoder
from gam_audit.models.network.markov import amounts
from gam_audit.models.network.variables import variables_of
from gam_audit.models.settings import ModelSettings


@dataclass(frozen=True, slots=True)
class NetworkFamily:
    """`rule` says what it takes for two variables to be linked."""

    kind: NetworkKind
    id: str
    title: str
    rule: str

    def check(self, table: Table, settings: ModelSettings) -> None:
        """Refuse what cannot be fitted, before any long work."""
        _, nodes = _network_table(table, contexts_of(table, settings), settings)
        links.check(self.kind, nodes, settings)
        load_encoder(settings.encoder)

    def fit(self, table: Table, settings: ModelSettings) -> Fit:
        """Find the edges that hold in some context, then the slope of each over the contexts."""
        contexts = contexts_of(table, settings)
        rows, nodes = _network_table(table, contexts, settings)
        found = links.find(self.kind, rows.features, nodes, contexts, settings)
        arcs = [_arc(edge, self.kind, rows) for edge in found.edges]
        weights = fit_weights(
            rows.features,
            found,
            arcs,
            contexts,
            encoder=settings.encoder,
            seed=settings.seed,
            curved=True,
        )
        steps = {arc: step for arc in arcs if (step := weights.step(arc))}
        quantities = [_quantity(rows, found, arc, step, contexts) for arc, step in steps.items()]
        slopes = partial(weights.slopes, list(steps))
        components, notes = split(self.id, rows, contexts, quantities, slopes, settings)
        if found.unsettled:
            notes += (f"Independent runs disagree on {found.unsettled} of the possible links.",)
        mixture = weights.mixture(rows.features)
        model = Model(
            id=self.id,
            family=self.id,
            title=self.title,
            method=(
                f"Two variables are linked if, likelier than not, {self.rule} in some context. "
                f"Each link has a slope that is {FORMS[settings.encoder]}. A link is an "
                "association, and need not be a cause."
            ),
            outcome=table.outcome,
            profiles=profiles(rows, contexts, mixture, slopes, quantities),
            nodes=tuple(Node(column.name, column.label) for column in nodes),
            edges=found.edges,
            notes=(*rows.notes, *notes),
        )
        return Fit(model, components, replace(rows, notes=table.notes))


BAYESIAN = NetworkFamily(
    "bayesian",
    "contextual-network",
    "Bayesian network that depends on the patient",
    "one helps to predict the other beside its other parents",
)
MARKOV = NetworkFamily(
    "markov",
    "contextual-markov",
    "Markov network that depends on the patient",
    "they go together with their other neighbours held equal",
)
CORRELATION = NetworkFamily(
    "correlation",
    "contextual-correlation",
    "Correlation network that depends on the patient",
    "they go together",
)


def _network_table(
    table: Table, contexts: Sequence[str], settings: ModelSettings
) -> tuple[Table, list[Column]]:
    """A row per patient of the contexts and the nodes, with notes on it; and the nodes.

    A node must have a more and a less. Ordered levels become equally spaced numbers.
    """
    variables = variables_of(table, settings.seed)
    for name in contexts:
        if name not in variables.table.features:
            raise InputError(f"The context {name!r} is nearly constant. Choose one that varies.")
    axes = tuple(axis for axis in variables.axes if axis.feature not in contexts)
    links.refuse_width(len(axes))
    variables = amounts(replace(variables, axes=axes))
    features, columns = variables.table.features.copy(deep=False), dict(variables.table.columns)
    for axis in variables.axes:
        if len(axis.levels) > 2:
            codes = features[axis.feature].cat.codes
            features[axis.feature] = np.where(codes < 0, np.nan, codes)
            columns[axis.feature] = replace(axis.column, unit="level")
    rows = replace(variables.table, features=features, columns=columns, notes=variables.notes)
    return rows, [columns[axis.feature] for axis in variables.axes]


def _arc(edge: Edge, kind: NetworkKind, table: Table) -> Arc:
    """An undirected edge is read towards the outcome, or else towards its later end."""
    ends = edge.source, edge.target
    if kind == "bayesian":
        return ends
    outcome = table.outcome and table.outcome.column.name
    first, last = sorted(ends, key=lambda end: (end == outcome, table.columns[end].time_order or 0))
    return first, last


def _quantity(
    table: Table, found: Links, arc: Arc, step: Step, contexts: Sequence[str]
) -> Quantity:
    predictor, response = arc
    values, column = table.features[response], table.columns[response]
    outcome = Outcome(column, "continuous")
    if values.dtype == "category":
        outcome = Outcome(column, "binary", tuple(values.cat.categories))
    others = [name for name in found.regression(*arc).predictors if name != predictor]
    given = [table.columns[name] for name in (*contexts, *others)]
    return slope_quantity(outcome, table.columns[predictor], step, given)
