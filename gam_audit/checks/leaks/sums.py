"""Columns that rebuild a continuous outcome between them, as a total and its other parts do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from gam_audit.checks.leaks.leak import Leak
from gam_audit.components.grid import Floats
from gam_audit.components.words import either
from gam_audit.data.table import Table
from gam_audit.inference.factor import Factor

# No measured outcome leaves so little of its variance to chance.
_LEFT = 0.001
_MOST_PARTS, _ROWS_EACH, _BLANK, _SAMPLE = 20, 20, 0.1, 4000
# A title names at most this many columns.
_NAMED = 3


def formulas(factors: Sequence[Factor], table: Table) -> Iterator[Leak]:
    """Each set of these columns that makes up the outcome.

    A subtotal is made of its own items, and again of the total less the other items.
    """
    if table.y is None or table.outcome is None or table.outcome.kind != "continuous":
        return
    left = {factor.name: factor for factor in factors}
    while True:
        made, names = _parts_of(table.y, table.features[list(left)])
        if not (parts := [left.pop(name) for name in names]):
            return
        columns = tuple(part.cells.column for part in parts)
        listed = either([column.label for column in columns], "and")
        short = listed if len(parts) <= _NAMED else f"{len(parts)} columns"
        how = "It accounts for over 99.9% of the variation in the outcome."
        how += f" The columns are {listed}." * (short != listed)
        words = {"name": f"A {made} of {short}" if parts[1:] else listed, "how": how}
        yield Leak.whole(parts[0], 0.0, how).told(columns=columns, words=words, tested=True)
        if len(parts) == 1:  # whatever makes up a copy is no news
            return


def _parts_of(y: Floats, features: pd.DataFrame) -> tuple[str, list[str]]:
    """How some columns make up the outcome, and which; none if they do not.

    A score's blank items often count as zero, and a ratio is a sum of logarithms.
    """
    some = slice(None, None, 1 + len(y) // _SAMPLE)
    y, numbers = y[some], features.iloc[some].select_dtypes(float)
    parts = _summed(y, numbers)
    if not parts and numbers.isna().any(axis=None):
        parts = _summed(y, numbers.fillna(0))
    if parts or y.min() <= 0:
        return "weighted sum", parts
    return "product or ratio", _summed(np.log(y), numbers.where(numbers > 0).apply(np.log))


def _summed(y: Floats, numbers: pd.DataFrame) -> list[str]:
    """The columns whose weighted sum is y, by backward elimination."""
    numbers = numbers.loc[:, numbers.isna().mean() <= _BLANK]
    whole = numbers.notna().all(axis=1).to_numpy()
    if not 0 < numbers.shape[1] <= whole.sum() / _ROWS_EACH:
        return []
    rows = np.column_stack([numbers.to_numpy(), y])[whole]
    # Without its tails, or one wild row could be all of the outcome's variance.
    low, high = np.quantile(rows[:, -1], [0.01, 0.99])
    rows = rows[(rows[:, -1] >= low) & (rows[:, -1] <= high)]
    varies = np.ptp(rows, axis=0) > 0
    if not varies[-1] or varies.sum() < 2:
        return []
    names, gram = list(numbers.columns[varies[:-1]]), np.corrcoef(rows[:, varies].T)
    kept = list(range(len(names)))
    while kept:
        inverse = np.linalg.inv(gram[np.ix_(kept, kept)] + 1e-9 * np.eye(len(kept)))
        weights = inverse @ gram[kept, -1]
        left, costs = 1 - weights @ gram[kept, -1], weights**2 / np.diag(inverse)
        if left > _LEFT:
            return []
        if left + costs.min() > _LEFT:
            break
        del kept[int(costs.argmin())]
    return [names[i] for i in kept] if len(kept) <= _MOST_PARTS else []
