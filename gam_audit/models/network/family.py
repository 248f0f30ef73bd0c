"""The `network` family: a Bayesian network learned from the table, the outcome among its nodes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.components.grid import Floats, Mask
from gam_audit.components.model import Fit, Model
from gam_audit.data.table import Table
from gam_audit.models import holdout
from gam_audit.models.network import learning, structure
from gam_audit.models.network.components import split
from gam_audit.models.network.gaussian import GaussianRows
from gam_audit.models.network.learning import Learned
from gam_audit.models.network.nodes import families_of, tables_of
from gam_audit.models.network.prediction import predict
from gam_audit.models.network.prior import Prior
from gam_audit.models.network.tables import families
from gam_audit.models.network.variables import columns_of
from gam_audit.models.settings import ModelSettings


def check(table: Table, settings: ModelSettings) -> None:
    Prior.of(columns_of(table), settings.require, settings.forbid)


def fit(table: Table, settings: ModelSettings) -> Fit:
    learned = learning.learn(table, settings)
    variables = learned.variables
    model = Model(
        id="network",
        family="network",
        title="Bayesian network",
        method=_method(learned),
        outcome=table.outcome,
        nodes=learned.nodes,
        edges=learned.edges,
        notes=(*variables.notes, *_added(learned), *_convergence(learned.structure)),
    )
    predicted = predict(families_of(model.nodes), tables_of(model.nodes), variables, variables)
    held_out = None
    if predicted is not None:
        held = holdout.held_out(variables.table, settings.seed)
        held_out = np.full_like(predicted, np.nan)
        held_out[held] = _predict_unseen(learned, held, settings)
    values = learned.rows.values if isinstance(learned.rows, GaussianRows) else None
    components = split(model, variables.axes, variables, values)
    return holdout.scored(Fit(model, components, variables.table, predicted, held_out))


def _predict_unseen(learned: Learned, held: Mask, settings: ModelSettings) -> Floats | None:
    """The structure has seen every row, so the search too is repeated without those held out."""
    rng, every = np.random.default_rng(settings.seed), learned.variables
    fitted, tested = (
        replace(every, table=every.table.take(np.flatnonzero(rows))) for rows in (~held, held)
    )
    graph, _ = structure.search(learning.rows_of(fitted, rng), learned.prior, rng)
    graph, _, tables = learning.complete(graph, fitted, learned.prior, rng)
    return predict(families(graph), tables, fitted, tested)


def _added(learned: Learned) -> tuple[str, ...]:
    if not learned.added:
        return ()
    outcome, nodes = learned.variables.outcome, learned.nodes
    others = (link.source if link.target == outcome else link.target for link in learned.added)
    labels = "; ".join(nodes[other].label for other in others)
    return (f"These are linked to the outcome by a term that adds to the log-odds: {labels}.",)


def _method(learned: Learned) -> str:
    if isinstance(learned.rows, GaussianRows):
        score = "a Gaussian score (BGe); its tables are over bands of each number"
    elif any(axis.numeric for axis in learned.variables.axes):
        score = "the BDeu score, with numbers cut into bands"
    else:
        score = "the BDeu score"
    exact = len(learned.nodes) <= structure.EXACT_UP_TO
    return (
        f"Learned from the rows by {score}. It holds the links that are likelier than not, "
        f"as found {'by an exact sum over graphs' if exact else 'by MCMC'}; weaker ones may exist."
    ) + (" Missing cells are taken to be missing at random." if learned.rows.missing else "")


def _convergence(found: structure.Structure) -> tuple[str, ...]:
    if found.error is None:
        return ()
    if not found.unsettled:
        return (f"Independent runs agree on each link (standard error ≤ {found.error.max():.2f}).",)
    return (
        f"Independent runs disagree on {found.unsettled} of the possible links (standard error "
        f"above {structure.TOLERANCE}). Read probabilities far from 0 and 100% as rough.",
    )
