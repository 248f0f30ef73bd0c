"""The `network` family: a Bayesian network learned from the table, the outcome among its nodes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gam_audit.components.model import Fit, Model
from gam_audit.data.table import Table
from gam_audit.models import holdout
from gam_audit.models.network import learning, parts, structure
from gam_audit.models.network.gaussian import GaussianRows
from gam_audit.models.network.learning import Learned
from gam_audit.models.network.prediction import scored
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
        notes=(*variables.notes, *_convergence(learned.structure)),
    )
    if table.outcome and table.outcome.column.name in variables.table.features:
        model = _with_held_out_scores(model, learned, settings)
    values = learned.rows.values if isinstance(learned.rows, GaussianRows) else None
    components = parts.split(model, variables.axes, variables.codes(), settings.min_cell, values)
    return Fit(model, components, variables.table)


def _with_held_out_scores(model: Model, learned: Learned, settings: ModelSettings) -> Model:
    """The structure has seen every row, so the search too is repeated without those held out."""
    rng = np.random.default_rng(settings.seed)
    fitted, tested = (
        replace(learned.variables, table=rows)
        for rows in holdout.split(learned.variables.table, settings.seed)
    )
    graph, _ = structure.search(learning.rows_of(fitted, rng), learned.prior, rng)
    tables = learning.fit_tables(graph, fitted, settings.min_cell, rng)
    return scored(model, families(graph), tables, fitted, tested, settings.min_cell)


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
