"""Mean outcomes by stratum, such that no sum or difference of them rests on a few people."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from itertools import compress

import numpy as np

from gam_audit.components.component import Component, Quantity, Strata
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.data.table import Table
from gam_audit.disclosure.ledger import GroupLedger


def shown_strata(component: Component, ledger: GroupLedger) -> Strata | None:
    """The strata, counted again once the few who would stand out have joined another.

    The rows that are in no stratum make one more cell, since the cohort's mean gives theirs.
    """
    strata, table = component.strata, ledger.table
    if strata is None or table is None or ledger.rows_on([strata.axis]) is None:
        return None
    axis, values = strata.axis, table.features[strata.axis.feature]
    y = _response(component.quantity, table)
    before = axis.locate(values) if strata.rows is None else strata.rows.astype(np.intp)
    before = np.where(np.isnan(y), -1, before)
    if axis.numeric:
        cuts, _ = ledger.settle_cuts(axis.feature, axis.edges[1:-1])
        axis = ledger.with_cuts(axis, cuts, strata.count[:-1])
    located = np.where(before < 0, axis.size, axis.locate(values))
    groups = _groups(axis.size, ordered=axis.numeric or axis.column.ordered)
    cells = ledger.settle_cells(subject(component.quantity), located, groups)
    if cells is None:
        return None
    count = np.bincount(cells, minlength=axis.size + 1)[:-1].astype(float)
    means = table.observed(np.nan_to_num(y), cells, axis.size + 1)
    means[ledger.rules.dominated(cells, axis.size + 1)] = np.nan
    sums = (np.nan_to_num(means[:-1]) * count).round(6)
    source = _sources(before, cells, axis.size)
    blank = np.where(count > 0, 0, np.nan)
    adjusted = strata.adjusted[source] + blank
    if component.quantity.kind == "effect" and not np.array_equal(cells, located):
        # Strata have the model's average, from which the effect of those who moved would follow.
        gaps = component.at(table.features) - np.append(adjusted, np.nan)[cells]
        adjusted += np.nan_to_num(gaps).sum() / max(np.isfinite(gaps).sum(), 1)
    crude = _means(sums, count, y, ledger) + 0 * means[:-1]
    if ledger.part:
        count = np.where(count > 0, np.maximum(ledger.rules.blur(count), ledger.rules.min_cell), 0)
    covariance = strata.covariance[np.ix_(source, source)] + blank + blank[:, None]
    keep = (count > 0) | (np.arange(axis.size) >= len(axis.levels))
    return Strata(
        replace(axis, levels=tuple(compress(axis.levels, keep))),
        count=count[keep],
        crude=np.where(np.isnan(strata.crude[source]), np.nan, crude)[keep],
        adjusted=_to_a_tenth(adjusted, np.sqrt(np.abs(np.diag(covariance))))[keep],
        covariance=covariance[np.ix_(keep, keep)],
    )


def subject(quantity: Quantity) -> Hashable:
    """What a component's sums are sums of."""
    return quantity.response.name, quantity.level


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _response(quantity: Quantity, table: Table) -> Floats:
    if quantity.response.name in table.features:
        values = table.features[quantity.response.name]
        if quantity.level is None:
            return values.to_numpy(float)
        return np.where(values.isna(), np.nan, values == quantity.level)
    assert table.outcome is not None and table.y is not None
    if table.outcome.kind == "multiclass":
        return (table.y == table.outcome.classes.index(str(quantity.level))).astype(float)
    return table.y


def _groups(size: int, *, ordered: bool) -> Mask:
    """Each cell and the rest of the rows; if ordered, also all below and above each cut."""
    places = np.arange(size + 1)
    cuts = places[2 : size - 1, None] if ordered else np.empty((0, 1))
    return np.vstack(
        [places[:, None] == places, places < cuts, (places >= cuts - 1) & (places < size - 1)]
    )


def _sources(before: Indices, after: Indices, size: int) -> Indices:
    """For each new cell, the old one that most of its rows were in."""
    kept, width = (before >= 0) & (after < size), max(before.max() + 1, 1)
    rows = np.bincount(after[kept] * width + before[kept], minlength=size * width)
    return rows.reshape(size, width).argmax(axis=1)


def _means(sums: Floats, count: Floats, y: Floats, ledger: GroupLedger) -> Floats:
    """Shares to two digits, and other means to a tenth of the outcome's spread or better."""
    known = y[~np.isnan(y)]
    binary = np.isin(known, (0, 1)).all()
    spread = 1.0 if binary else float(known.std())
    means = ledger.noisy_means(sums, count, spread) if ledger.part else sums / np.maximum(count, 1)
    if binary:
        return np.array([significant(share, 2) for share in means.clip(0, 1)])
    return _to_a_tenth(means, spread / np.sqrt(np.maximum(count, 1)))


def _to_a_tenth(values: Floats, errors: Floats) -> Floats:
    """Each value to the last decimal place that is at most a tenth of its standard error."""
    places = 1 - np.floor(np.log10(np.where(errors > 0, errors, 1e-3)))
    return np.array([round(float(v), int(p)) for v, p in zip(values, places, strict=True)])
