"""Coefficients over contexts, as components."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Quantity, scale_of, stable_id
from gam_audit.components.grid import Floats
from gam_audit.components.step import Step
from gam_audit.components.words import roundest
from gam_audit.data import extremes
from gam_audit.data.column import Column, Outcome
from gam_audit.data.names import listed
from gam_audit.data.table import Table
from gam_audit.models.settings import ModelSettings
from gam_audit.stats.support import Support

MOST_CONTEXTS_SHOWN = 8

_FEWEST_BINS, _MOST_BINS = 3, 10
_ROWS_PER_BIN = 150
_SAMPLE = 400
# The share of rows by which a cut may move to land on a round number.
_SLACK = 0.015


def slope_quantity(
    outcome: Outcome, predictor: Column, step: Step, given: Sequence[Column] | None = None
) -> Quantity:
    """The slope of a binary or continuous outcome, with `given` (or all else) held fixed."""
    binary, scale, per = outcome.kind == "binary", scale_of(outcome), step.words(predictor)
    change, unit = f"change in {outcome.column.label}", outcome.column.unit or "change"
    if binary:
        change = f"change in the {scale} of {outcome.column.label} being {outcome.classes[1]}"
    held = "other things being equal"
    if given is not None:
        held = f"among patients alike in {listed([column.label for column in given])}"
    return Quantity(
        kind="slope",
        scale=scale,
        label=f"Slope: {scale if binary else unit} {per}",
        meaning=f"The slope of {predictor.label}: the {change} {per}, {held}.",
        response=outcome.column,
        level=outcome.classes[1] if binary else None,
        predictor=predictor,
        step=step,
        given=None if given is None else tuple(column.name for column in given),
    )


def slope_name(quantity: Quantity) -> str:
    """The predictor; and the response too, where the model has more than one."""
    assert quantity.predictor is not None
    if quantity.given is None:
        return quantity.predictor.label
    return f"{quantity.response.label} on {quantity.predictor.label}"


def standardiser(table: Table, quantity: Quantity) -> float:
    """What puts slopes on one scale: log-odds or deviations, per deviation of the predictor."""
    assert quantity.predictor is not None and quantity.step is not None
    steps = quantity.step.taken(table.features[quantity.predictor.name])
    spread = float(np.nanstd(extremes.drawn_in(steps, table.groups, table.min_cell)))
    if quantity.risk:
        return spread
    response = np.asarray(table.features.get(quantity.response.name, table.y))
    return spread / (float(np.nanstd(response)) or 1.0)


def split(
    model: str,
    table: Table,
    contexts: Sequence[str],
    quantities: Sequence[Quantity],
    slopes: Callable[[pd.DataFrame], Floats],
    settings: ModelSettings,
) -> tuple[tuple[Component, ...], tuple[str, ...]]:
    """Each slope over each context, and a note if some contexts are not shown.

    An embedding has too many to read, so those are kept along which the slopes change most.
    """
    frame, notes = table.features[list(contexts)], list[str]()
    axes = [context_axis(table, name) for name in contexts]
    if len(axes) > MOST_CONTEXTS_SHOWN:
        scaled = slopes(frame) * [standardiser(table, quantity) for quantity in quantities]
        change = [np.nanvar(cell_means(axis, frame, scaled), axis=0).sum() for axis in axes]
        axes = [axes[k] for k in np.sort(np.argsort(change)[-MOST_CONTEXTS_SHOWN:])]
        notes.append(
            f"Shown are the {len(axes)} of {len(contexts)} contexts that move the slopes most."
        )
    components = (
        slope_component(model, support, quantity, value)
        for axis, support in ((axis, Support(table, [axis])) for axis in axes)
        for quantity, value in zip(
            quantities, partial_dependence(axis, frame, slopes, settings.seed).T, strict=True
        )
    )
    return tuple(filter(None, components)), tuple(notes)


def context_axis(table: Table, name: str) -> Axis:
    """Cells broad enough for the rows of each to give a slope."""
    bins = int(np.clip(len(table) // _ROWS_PER_BIN, _FEWEST_BINS, _MOST_BINS))
    axis = Axis.of(table.columns[name], table.features[name], bins)
    if not axis.numeric:
        return axis
    ranked = np.sort(table.features[name].dropna().to_numpy())
    cuts = sorted({_rounded(cut, ranked) for cut in axis.edges[1:-1]})
    return replace(axis, edges=(axis.edges[0], *cuts, axis.edges[-1]))


def _rounded(cut: float, ranked: Floats) -> float:
    """A round number near a cut, unless rows share it: "up to 65" would then be ambiguous."""
    place, slack = int(np.searchsorted(ranked, cut)), int(_SLACK * len(ranked))
    near = roundest(ranked[max(place - 1 - slack, 0)], ranked[min(place + slack, len(ranked) - 1)])
    return near if ranked[0] < near < ranked[-1] and (ranked == near).sum() <= slack // 10 else cut


def cell_means(axis: Axis, features: pd.DataFrame, slopes: Floats) -> Floats:
    """(cells, slopes): the mean of the rows' own slopes in each cell."""
    means = pd.DataFrame(slopes).groupby(axis.locate(features[axis.feature])).mean()
    return means.reindex(range(axis.size)).to_numpy()


def partial_dependence(
    axis: Axis, contexts: pd.DataFrame, slopes: Callable[[pd.DataFrame], Floats], seed: int
) -> Floats:
    """(cells, slopes): the mean slopes if the same patients were placed in each cell in turn.

    Unlike `cell_means`, this shows nothing over a context that merely goes with one that matters.
    """
    random = np.random.default_rng(seed)
    values = contexts[axis.feature]
    cells = axis.locate(values)
    members = [np.flatnonzero(cells == cell) for cell in np.unique(cells)]
    donors = np.concatenate([np.resize(random.permutation(rows), _SAMPLE) for rows in members])
    patients = np.resize(random.permutation(len(contexts)), _SAMPLE)
    placed = contexts.iloc[np.tile(patients, len(members))].reset_index(drop=True)
    placed[axis.feature] = values.iloc[donors].array
    return cell_means(axis, placed, slopes(placed))


def slope_component(
    model: str, support: Support, quantity: Quantity, value: Floats
) -> Component | None:
    """One slope over one context; None unless two cells or more have a slope to compare."""
    (axis,), predictor, step = support.axes, quantity.predictor, quantity.step
    assert predictor is not None and step is not None
    count, known = support.of(predictor.name, step)
    if known.sum() < 2:
        return None
    spread = np.cov(value[known], aweights=count[known], ddof=0) ** 0.5
    levels = () if step.level is None else (step.level,)
    contrast = f" ({step.level} against {step.reference})" if levels else ""
    response = () if quantity.given is None else (quantity.response.name,)
    return Component(
        id=stable_id(model, predictor.name, *levels, axis.feature, quantity.response.name),
        model=model,
        features=(predictor.name, *response, axis.feature),
        title=f"Slope of {slope_name(quantity)}{contrast} by {axis.column.label}",
        quantity=quantity,
        axes=(axis,),
        value=np.where(known, value, np.nan),
        count=count,
        importance=float(spread) * standardiser(support.table, quantity),
    )
