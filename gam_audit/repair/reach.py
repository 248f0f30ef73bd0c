"""How far an edit reaches, going by a term's own counts: all that is known without rows."""

from __future__ import annotations

import numpy as np

from gam_audit.components.component import Component
from gam_audit.components.grid import Mask
from gam_audit.components.words import amount, counted, number

# Changes below this are rounding.
_NOISE = 1e-9
_RATIOS = {"log-odds": "odds", "log-hazard": "hazard", "log": "predictions"}


def changed(before: Component, after: Component) -> Mask:
    return np.abs(after.value - before.value) > _NOISE


def words(before: Component, after: Component) -> str:
    """Such as "Moves 240 of 9,847 patients: odds × 1.2 to 2.1", from published cells alone."""
    moved = changed(before, after)
    if before.count is not None:
        moved &= before.count > 0
    if not moved.any():
        return "Moves no patient who can be counted."
    who = "Moves scores"
    if before.count is not None:
        some, every = before.count[moved].sum(), np.nansum(before.count)
        who = f"Moves {counted(some)} of {counted(every, 'patient')}"
    change, quantity = (after.value - before.value)[moved], before.quantity
    ends = np.array([change.min(), change.max()])
    if quantity.scale in _RATIOS:
        factors = dict.fromkeys(number(end, 2) for end in np.exp(ends))
        return f"{who}: {_RATIOS[quantity.scale]} × {' to '.join(factors)}."
    amounts = dict.fromkeys(amount(float(f"{end:.2g}"), quantity.response.unit) for end in ends)
    return f"{who} by {' to '.join(amounts)}."
