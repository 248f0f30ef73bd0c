"""Missing-value codes, which the table blanks and a model may read as values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.data import cells, features
from gam_audit.data.columns import Columns
from gam_audit.data.table import Table
from gam_audit.models.glassbox import GlassBox, Term, single


def restored(model: GlassBox, table: Table, columns: Columns) -> tuple[GlassBox, Table]:
    """The table as the model meets it: with each code that its training did not blank."""
    assert table.source_rows is not None
    met = {}
    for name, (term, axis) in single(model).items():
        entry, values = columns.entries[name], table.features[name]
        if not entry.missing:
            continue
        levels = None if axis.numeric else axis.levels
        bare = replace(entry, missing=())
        written = features.conform(
            columns.values(name), bare, levels, columns.mark, told=columns.told
        ).values.take(table.source_rows)
        written = written.reset_index(drop=True)
        if (kept := values.isna() & _are_values(written, term, axis)).any():
            met[name] = values.mask(kept, written if axis.numeric else written.astype(object))
            model = model.noted(
                f"The model takes a missing-value code in {name!r} for a value, and scores it so."
            )
    return model, replace(table, features=table.features.assign(**met))


def _are_values(written: pd.Series, term: Term, axis: Axis) -> pd.Series:
    """Which cells could have reached the model's training as they are."""
    if not axis.numeric:
        return written.isin(axis.levels)
    imputed = cells.as_text(written).isin(term.codes.get(axis.feature, ()))
    along = term.axes.index(axis)
    blanks = term.scores if term.weights is None else term.weights
    # A model that knows blanks, from a table that has none, had its codes blanked.
    if np.nan_to_num(blanks.take(-1, along)).any() and not written.hasnans:
        return imputed
    return imputed | (
        written.between(axis.edges[0], axis.edges[-1]) if term.ranged else written.notna()
    )


def blanked(model: GlassBox, met: pd.DataFrame, shown: pd.DataFrame, *, exact: bool) -> GlassBox:
    """The model with, for a missing value, the mean score of the rows that are `shown` as such.

    If `exact`, only where those rows all hold one code, so that no row's score changes.
    """
    for name in met.columns:
        if met[name].count() > shown[name].count():
            shares = met[name][shown[name].isna()].value_counts(normalize=True, dropna=False)
            if exact and (shares > 0).sum() > 1:
                continue
            terms = (_mixed(term, name, shares[shares > 0]) for term in model.terms)
            model = replace(model, terms=tuple(terms))
    return model


def _mixed(term: Term, name: str, shares: pd.Series) -> Term:
    if name not in term.features:
        return term
    along, formula = term.features.index(name), term.formula
    scores = np.moveaxis(term.scores, along, 0).copy()
    own = np.nan_to_num(scores[term.axes[along].locate(shares.index.to_series())])
    scores[-1] = np.tensordot(shares.to_numpy(), own, 1)

    def parts(columns: Sequence[pd.Series]) -> Iterator[Floats]:
        assert formula is not None
        for code, share in shares.items():
            filled = columns[along].mask(columns[along].isna(), code)
            yield share * np.nan_to_num(formula([*columns[:along], filled, *columns[along + 1 :]]))

    mixed = None if formula is None else lambda columns: np.sum([*parts(columns)], axis=0)
    return replace(term, scores=np.moveaxis(scores, 0, along), formula=mixed)
