"""How the patients in a region differ from those beside it."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from gam_audit.components.words import amount, percent
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.evidence.effects.pattern import Pattern

# A standardised difference below this is commonly taken for balance (Cohen's "small").
_BALANCED = 0.25
_CLEAR = 4.0
_SAMPLE = 5000
_FEWEST = 20


def differences(pattern: Pattern, table: Table, leaks: set[str], min_cell: int) -> tuple[str, ...]:
    """Sentences on the two other features that differ most between the compared groups."""
    if pattern.compared is None:
        return ()
    groups = [np.flatnonzero(mask) for mask in pattern.compared]
    if min(table.people(rows) for rows in groups) < max(_FEWEST, min_cell):
        return ()
    one, other = (table.features.iloc[rows[:: 1 + len(rows) // _SAMPLE]] for rows in groups)
    largest = []
    for name in sorted(table.columns.keys() - leaks - set(pattern.features)):
        offers = _offers(table.columns[name], one[name], other[name], min_cell)
        largest += sorted(offers, reverse=True)[:1]
    here, there = pattern.sides
    facts = tuple(
        f"{what}: {first} {here}, {second} {there}."
        for _, what, first, second in sorted(largest, reverse=True)[:2]
    )
    return facts or (
        f"No other feature clearly differs between the patients {here} and those {there}.",
    )


def _offers(
    column: Column, one: pd.Series, other: pd.Series, min_cell: int
) -> Iterator[tuple[float, str, str, str]]:
    if isinstance(one.dtype, pd.CategoricalDtype):
        names = [f"{column.label} is {level}" for level in one.cat.categories]
        counts = np.array(
            [
                np.bincount(s.cat.codes.to_numpy() + 1, minlength=len(names) + 1)
                for s in (one, other)
            ]
        )
    else:
        names, counts = [], np.array([[one.isna().sum()], [other.isna().sum()]])
        first, second = one.dropna().to_numpy(), other.dropna().to_numpy()
        if min(len(first), len(second)) >= max(_FEWEST, min_cell):
            gap = abs(first.mean() - second.mean()) / (
                np.sqrt((first.var() + second.var()) / 2) or np.inf
            )
            if _stands_out(gap, len(first), len(second)):
                means = (amount(float(part.mean()), column.unit, 3) for part in (first, second))
                yield gap, f"{column.label}, on average", next(means), next(means)
    sizes = np.array([[len(one)], [len(other)]])
    shares = counts / sizes
    gaps = np.abs(np.diff(2 * np.arcsin(np.sqrt(shares)), axis=0))[0]
    fewer = np.minimum(counts, sizes - counts)
    shown = ((fewer == 0) | (fewer >= min_cell)).all(axis=0)
    for index, what in enumerate([f"{column.label} is missing", *names]):
        if shown[index] and _stands_out(gaps[index], len(one), len(other)):
            yield gaps[index], what, percent(shares[0, index]), percent(shares[1, index])


def _stands_out(gap: float, rows: int, others: int) -> bool:
    return gap >= max(_BALANCED, _CLEAR * (1 / rows + 1 / others) ** 0.5)
