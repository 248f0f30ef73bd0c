"""How the patients in a region differ from those beside it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Mask
from gam_audit.components.words import amount
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure

# A standardised difference below this is commonly taken for balance (Cohen's "small").
_BALANCED = 0.25
_CLEAR = 4.0
_SAMPLE = 5000
_FEWEST = 20


def differences(
    compared: Sequence[Mask],
    table: Table,
    skipped: set[str],
    rules: Disclosure,
) -> tuple[str, ...]:
    """Sentences on the two other features that differ most between two groups of rows."""
    if min(map(rules.people, compared)) < max(_FEWEST, rules.min_cell):
        return ()
    groups = (np.flatnonzero(mask) for mask in compared)
    one, other = (table.features.iloc[rows[:: 1 + len(rows) // _SAMPLE]] for rows in groups)
    largest = []
    for name in sorted(table.columns.keys() - skipped):
        offers = _offers(one[name], other[name], max(_FEWEST, rules.min_cell))
        largest += [(gap, name, trait) for gap, trait in sorted(offers, key=lambda o: -o[0])[:1]]
    facts = []
    for _, name, trait in sorted(largest, key=lambda offer: -offer[0])[:2]:
        what, first, second = _words(
            table.columns[name], table.features[name], trait, compared, rules
        )
        facts.append(f"The two groups also differ in {what}: {first} against {second}.")
    return tuple(facts) or ("No other column clearly differs between the two groups.",)


def _offers(one: pd.Series, other: pd.Series, fewest: int) -> Iterator[tuple[float, Region | None]]:
    """Each clear standardised difference: in the share of a region or, with None, in the mean."""
    name = str(one.name)
    traits = [Region(name, missing=True)]
    if isinstance(one.dtype, pd.CategoricalDtype):
        traits += [Region(name, levels=(level,)) for level in one.cat.categories]
        codes = (part.cat.codes.to_numpy() + 1 for part in (one, other))
        counts = np.array([np.bincount(code, minlength=len(traits)) for code in codes])
    else:
        first, second = (part[~np.isnan(part)] for part in (one.to_numpy(), other.to_numpy()))
        counts = np.array([[len(one) - len(first)], [len(other) - len(second)]])
        if min(len(first), len(second)) >= fewest:
            spread = np.sqrt((first.var() + second.var()) / 2) or np.inf
            if _stands_out(
                gap := abs(first.mean() - second.mean()) / spread, len(first), len(second)
            ):
                yield gap, None
    shares = counts / np.array([[len(one)], [len(other)]])
    gaps = np.abs(np.diff(2 * np.arcsin(np.sqrt(shares)), axis=0))[0]
    for gap, trait in zip(gaps, traits, strict=True):
        if _stands_out(gap, len(one), len(other)):
            yield gap, trait


def _words(
    column: Column,
    values: pd.Series,
    trait: Region | None,
    groups: Sequence[Mask],
    rules: Disclosure,
) -> tuple[str, ...]:
    if trait is None:
        # One extreme patient would show in a mean.
        tame = values.to_numpy().clip(*rules.span(values.to_numpy()))
        means = (amount(rules.mean(tame, rows), column.unit, 3) for rows in groups)
        return f"average {column.label}", *means
    shares = (rules.share(trait.holds(values), rows) for rows in groups)
    return f"how often {column.label} is {Axis(column).spoken(trait)}", *shares


def _stands_out(gap: float, rows: int, others: int) -> bool:
    return gap >= max(_BALANCED, _CLEAR * (1 / rows + 1 / others) ** 0.5)
