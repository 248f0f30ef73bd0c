"""How well a network predicts its outcome from the rest of a row."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gam_audit.components.grid import Floats
from gam_audit.components.model import Model
from gam_audit.models import holdout
from gam_audit.models.network.scores import MISSING
from gam_audit.models.network.tables import DiscreteRows, Family
from gam_audit.models.network.variables import Variables


def scored(
    model: Model,
    local: Sequence[Family],
    tables: Sequence[Floats],
    fitted: Variables,
    tested: Variables,
    min_cell: int,
) -> Model:
    """The model with its scores on `tested`. A band stands for its mean outcome in `fitted`."""
    outcome = tested.table.outcome
    assert outcome is not None
    node = [axis.feature for axis in tested.axes].index(outcome.column.name)
    levels = tested.axes[node].levels
    if set(levels) != set(outcome.classes):
        return model
    codes = tested.codes()
    codes[node] = MISSING
    chances = DiscreteRows(codes, tested.sizes, np.random.default_rng(0)).predict(
        node, local, tables
    )
    if outcome.kind == "continuous":
        bands, size = fitted.codes()[node], fitted.sizes[node]
        rows = np.maximum(np.bincount(bands, minlength=size), 1)
        predicted = chances @ (np.bincount(bands, fitted.table.y, size) / rows)
    else:
        predicted = chances[:, [levels.index(name) for name in outcome.classes]]
        predicted = predicted[:, 1] if outcome.kind == "binary" else predicted
    return replace(
        model,
        metrics=holdout.metrics(tested.table, predicted),
        calibration=holdout.calibration(tested.table, predicted, min_cell),
    )
