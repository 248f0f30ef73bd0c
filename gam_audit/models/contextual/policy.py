"""Decision policies: how much each observation weighs in a decision, given the history.

This follows Contextualized Policy Recovery (Deuschel et al., ICML 2024).
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from gam_audit.components.component import Component
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.model import Fit, Model
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.models import holdout
from gam_audit.models.contextual.history import Past
from gam_audit.models.contextual.recurrent import policy_weights
from gam_audit.models.contextual.slopes import (
    cell_means,
    context_axis,
    slope_component,
    slope_quantity,
)
from gam_audit.models.settings import ModelSettings
from gam_audit.stats.coding import Measure, coded, predictor_measures
from gam_audit.stats.support import Support

ID = "policy"
MOST_OBSERVATIONS = 40

# Past this many, a weight is shown over its own observation's last value but not the others'.
_FEW_OBSERVATIONS = 5
_FIRST_DECISION = "A patient's first decision has no previous one, and counts as missing."


@dataclass(frozen=True, slots=True, eq=False)
class Policy:
    """Each decision's `slopes` per step of the `measures`, and its `chance` of action.

    `plain_chance` is that of one logistic regression on the current observations.
    """

    measures: tuple[Measure, ...]
    slopes: Floats
    chance: Floats
    plain_chance: Floats


def check(table: Table, settings: ModelSettings) -> None:
    """Refuse what cannot be fitted, before any long work."""
    if table.outcome is None or table.groups is None or table.time is None:
        raise InputError("A policy needs --target ACTION, --group PATIENT and --time TIME.")
    if table.outcome.kind != "binary":
        raise InputError(
            f"A policy needs a yes/no action, and {table.outcome.column.name!r} has more than two "
            "values. Choose one with --positive, or add a column that says whether it was taken."
        )
    if table.features.shape[1] > MOST_OBSERVATIONS:
        raise InputError(
            f"A policy takes up to {MOST_OBSERVATIONS} observations, and this table has "
            f"{table.features.shape[1]}. Leave some out with --exclude."
        )
    if not Past.of(table.groups, table.time).earlier.any():
        raise InputError(
            f"No patient in {settings.group!r} has decisions at two values of {settings.time!r}, "
            "so there is no history to read."
        )


def recover(table: Table, training: Mask, seed: int) -> Policy:
    """Learn the policy from the `training` rows, and apply it to every row."""
    assert table.groups is not None and table.time is not None and table.y is not None
    varying, others = predictor_measures(table.features.loc[training], clipped=True)
    observed = coded(varying + others, table.features)
    weights = policy_weights(observed, table.y, Past.of(table.groups, table.time), training, seed)
    plain = LogisticRegression(max_iter=1000).fit(observed[training], table.y[training])
    return Policy(
        measures=varying,
        slopes=weights[:, 1 : 1 + len(varying)] / [measure.spread for measure in varying],
        chance=expit(weights[:, 0] + (weights[:, 1:] * observed).sum(axis=1)),
        plain_chance=plain.predict_proba(observed)[:, 1],
    )


def fit(table: Table, settings: ModelSettings) -> Fit:
    """Fit on four patients in five, and score on the rest."""
    held = holdout.held_out(table, settings.seed)
    policy = recover(table, ~held, settings.seed)
    scored = table.take(np.flatnonzero(held))
    plain = holdout.metrics(scored, policy.plain_chance[held])
    model = Model(
        id=ID,
        family=ID,
        title="What weighs in each decision",
        method=(
            "A logistic regression of the action on the current observations, whose weights a "
            "recurrent network sets from the patient's earlier observations and actions."
        ),
        outcome=table.outcome,
        metrics={f"{name}_without_history": plain[name] for name in plain if name != "rows"},
    )
    lagged, sources = _with_history(table, settings.time or "time")
    components = _components(lagged, sources, policy)
    fit = Fit(model, components, lagged, policy.chance, np.where(held, policy.chance, np.nan))
    return holdout.scored(fit)


def _with_history(table: Table, time: str) -> tuple[Table, dict[str, str]]:
    """The table with columns about the past, and the user's column that each comes from."""
    assert table.groups is not None and table.time is not None
    assert table.outcome is not None and table.y is not None
    past, action = Past.of(table.groups, table.time), table.outcome.column
    classes = pd.Index(table.outcome.classes)
    actions = pd.Series(pd.Categorical.from_codes(table.y.astype(int), classes))
    count = Column("decision number", "Number of the patient's decision")
    derived = [(time, count, pd.Series(past.earlier + 1.0))]
    observations = [(table.columns[name], table.features[name]) for name in table.features.columns]
    for column, values in [(action, actions), *observations]:
        before = Column(
            f"previous {column.name}", f"{column.label} at the previous decision", column.unit
        )
        derived.append((column.name, before, past.previous(values)))

    features, columns, sources = table.features.copy(), dict(table.columns), {}
    for source, column, values in derived:
        name = column.name
        while name in columns:
            name += "′"
        if values.nunique() > 1:
            features[name], columns[name], sources[name] = (
                values,
                replace(column, name=name),
                source,
            )
    return replace(table, features=features.sort_index(axis=1), columns=columns), sources


def _components(table: Table, sources: dict[str, str], policy: Policy) -> tuple[Component, ...]:
    assert table.outcome is not None
    observations = {measure.name for measure in policy.measures}
    components = []
    for name, source in sources.items():
        axis = context_axis(table, name)
        means, support = cell_means(axis, table.features, policy.slopes), Support(table, [axis])
        for measure, value in zip(policy.measures, means.T, strict=True):
            if len(observations) > _FEW_OBSERVATIONS and source in observations - {measure.name}:
                continue
            assert measure.step is not None
            quantity = slope_quantity(table.outcome, table.columns[measure.name], measure.step)
            if component := slope_component(ID, support, quantity, value):
                features = tuple(dict.fromkeys((measure.name, source)))
                notes = (_FIRST_DECISION,) if table.features[name].hasnans else ()
                components.append(replace(component, features=features, notes=notes))
    return tuple(components)
