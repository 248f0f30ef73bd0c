"""Holding rows out of a fit, and scoring predictions on them."""

from __future__ import annotations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.components.grid import Floats
from gam_audit.components.model import CalibrationBin
from gam_audit.data.table import Table

FOLDS = 5
_ROWS_PER_CALIBRATION_BIN = 50


def held_out(table: Table, seed: int) -> NDArray[np.bool_]:
    """Choose one patient in five, evenly over the outcome. A patient's rows stay together."""
    patient = np.arange(len(table)) if table.groups is None else table.groups
    _, patient, rows = np.unique(patient, return_inverse=True, return_counts=True)
    outcome = np.bincount(patient, table.y) / rows
    order = np.lexsort((np.random.default_rng(seed).random(len(rows)), outcome))
    return np.isin(patient, order[FOLDS // 2 :: FOLDS])


def split(table: Table, seed: int) -> tuple[Table, Table]:
    """The rows to fit on, and the rows to score on."""
    held = held_out(table, seed)
    return table.take(np.flatnonzero(~held)), table.take(np.flatnonzero(held))


def metrics(table: Table, predicted: Floats) -> dict[str, float]:
    """Score predictions: a mean or a risk per row, or (rows, classes) probabilities.

    Multiclass AUROC is the unweighted mean of one class against the rest.
    """
    assert table.outcome is not None and table.y is not None
    y = table.y
    if table.outcome.kind == "continuous":
        error = float(np.mean((y - predicted) ** 2))
        return {"rmse": error**0.5, "r2": 1 - error / float(y.var() or np.inf), "rows": len(y)}
    if table.outcome.kind == "binary":
        events, risks = y[:, None] == 1, predicted[:, None]
    else:
        events, risks = y[:, None] == np.arange(predicted.shape[1]), predicted
    scores = {"brier": float(((events - risks) ** 2).sum(axis=1).mean()), "rows": len(y)}
    areas = [
        _auroc(event, risk)
        for event, risk in zip(events.T, risks.T, strict=True)
        if 0 < event.sum() < len(y)
    ]
    return {"auroc": float(np.mean(areas)), **scores} if areas else scores


def _auroc(event: NDArray[np.bool_], risk: Floats) -> float:
    """The Mann-Whitney form: how often a row with the event outranks one without."""
    events = event.sum()
    ranks = pd.Series(risk).rank().to_numpy()
    return float((ranks[event].mean() - (events + 1) / 2) / (len(event) - events))


def calibration(table: Table, predicted: Floats, min_cell: int) -> tuple[CalibrationBin, ...]:
    """Predicted against observed risk in up to ten equal groups, for a binary outcome."""
    assert table.outcome is not None and table.y is not None
    bins = min(10, len(table) // max(_ROWS_PER_CALIBRATION_BIN, min_cell))
    if table.outcome.kind != "binary" or bins < 2:
        return ()
    return tuple(
        CalibrationBin(float(predicted[rows].mean()), float(table.y[rows].mean()), len(rows))
        for rows in np.array_split(np.argsort(predicted, kind="stable"), bins)
    )
