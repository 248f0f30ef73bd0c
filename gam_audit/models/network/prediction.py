"""How well a network predicts its outcome from the rest of a row."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gam_audit.components.grid import Floats
from gam_audit.models.network.scores import MISSING
from gam_audit.models.network.tables import DiscreteRows, Family
from gam_audit.models.network.variables import Variables


def predict(
    local: Sequence[Family], tables: Sequence[Floats], fitted: Variables, tested: Variables
) -> Floats | None:
    """The outcome of each row of `tested`. A band stands for its mean outcome in `fitted`.

    None if the outcome is no node, or its node has lost some of its classes.
    """
    outcome, node = tested.table.outcome, tested.outcome
    if outcome is None or node is None:
        return None
    levels = tested.axes[node].levels
    if set(levels) != set(outcome.classes):
        return None
    codes = tested.codes.copy()
    codes[node] = MISSING
    chances = DiscreteRows(codes, tested.sizes, np.random.default_rng(0)).predict(
        node, local, tables
    )
    if outcome.kind == "continuous":
        bands, size = fitted.codes[node], fitted.sizes[node]
        rows = np.maximum(np.bincount(bands, minlength=size), 1)
        return chances @ (np.bincount(bands, fitted.table.y, size) / rows)
    predicted = chances[:, [levels.index(name) for name in outcome.classes]]
    return predicted[:, 1] if outcome.kind == "binary" else predicted
