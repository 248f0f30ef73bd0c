"""What the rows say a curve is: its 95% band, and a few broad strata."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from gam_audit.components.axis import UNSEEN, Axis
from gam_audit.components.component import Component, Strata
from gam_audit.components.grid import Floats
from gam_audit.evidence.effects.breaks import Break, basis
from gam_audit.evidence.effects.cells import Cells
from gam_audit.evidence.effects.view import View

STRATA = 12
# A band wider than this many floors (an odds ratio of 20 each way) says nothing and spoils a chart.
_USELESS = 10


def measured(
    component: Component,
    values: pd.Series,
    y: Floats,
    view: View,
    breaks: tuple[Break, ...],
    floor: float,
) -> Component:
    """The component with a band and strata, both levelled to the model's own average.

    The band is that of an unpenalised spline with the breaks that were found. The spline has more
    knots than the curve needs, so its bias is small beside its noise and the band covers.
    """
    cells = view.cells
    shares = cells.rows / cells.rows.sum()
    knots = int(np.clip(view.precision.sum() ** 0.2, 3, 10))
    curve = view.smoother(basis(cells, knots, breaks)) if cells.numeric else np.eye(len(shares))
    overlap = _overlap(component.axes[0], values, cells)
    level = float(_means(overlap.T, component.value) @ shares)
    contrasts = _means(overlap, curve)
    known = contrasts.any(axis=1)
    contrasts = contrasts - shares @ curve
    middle, margin = contrasts @ view.value + level, view.margin(contrasts)
    margin = np.where(known & (margin < _USELESS * floor), margin, np.nan)
    return replace(
        component, lower=middle - margin, upper=middle + margin, strata=_strata(view, y, level)
    )


def model_curve(component: Component, values: pd.Series, cells: Cells) -> Floats:
    """The model's mean value in each of the tests' cells."""
    return _means(_overlap(component.axes[0], values, cells).T, component.value)


def _overlap(axis: Axis, values: pd.Series, cells: Cells) -> Floats:
    """(axis cells, test cells): the rows that lie in both."""
    located = axis.locate(values)
    seen = located != UNSEEN
    pairs = (located[seen], cells.code[seen])
    return sparse.coo_array((np.ones(seen.sum()), pairs), (axis.size, len(cells.rows))).toarray()


def _means(rows: Floats, values: Floats) -> Floats:
    """The mean of `values` under the weights in each line of `rows`."""
    return rows / np.maximum(rows.sum(axis=1, keepdims=True), 1) @ np.nan_to_num(values)


def _strata(view: View, y: Floats, level: float) -> Strata | None:
    """Piles are left out, so that a code for missing cannot pass for a trend."""
    cells = view.cells
    if not cells.body:
        return None
    index = np.arange(cells.body)
    if cells.numeric:
        stratum = index if cells.body <= STRATA else np.floor(cells.rank * STRATA)
        starts = np.flatnonzero(np.diff(stratum)) + 1
        cuts = (cells.high[starts - 1] + cells.low[starts]) / 2
        axis = Axis(
            cells.column, edges=(float(cells.low[0]), *cuts.tolist(), float(cells.high[-1]))
        )
        members = stratum[:, None] == np.unique(stratum)
    else:
        commonest = np.sort(np.argsort(-cells.rows[: cells.body], kind="stable")[:STRATA])
        axis = Axis(cells.column, levels=tuple(cells.levels[cell] for cell in commonest))
        members = index[:, None] == commonest
    where = np.vstack([cells.padded(members).T, cells.only(-1)]).astype(float)
    count = where @ cells.rows
    blank = np.where(count > 0, 0, np.nan)
    contrasts = view.mean(where) - cells.rows / cells.rows.sum()
    return Strata(
        axis,
        count=count,
        crude=where @ cells.total(y) / np.maximum(count, 1) + blank,
        adjusted=contrasts @ view.value + level + blank,
        covariance=view.covariance(contrasts) + blank + blank[:, None],
    )
