"""Estimates from a model's own curves, with the noise that their counts or intervals imply."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from scipy.special import expit, ndtri

from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, Strata
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.model import Model
from gam_audit.data.names import POOLED, match
from gam_audit.inference.cells import Cells, ranks
from gam_audit.inference.estimate import Estimate
from gam_audit.inference.likelihood import HAZARDS

# A curve with neither counts nor intervals is read as if this many rows were spread over its cells.
ASSUMED_ROWS = 3000
# A fit gives each value a bin, and so many values reach this far, in standard deviations.
_REACH = 3.5
# On a short scale, most patients may be at any one value, so no bin is credited with more.
_FULLEST_BIN = 100
# The share of a curve's bins, at each extreme, that may be ripples.
_RIPPLES = 0.05
# Neighbouring bins err together: an eighth of a curve is taken to be no surer than one of its bins.
_INDEPENDENT_PARTS = 8
_LEAST_VARIANCE = 0.01
_NORMAL = ndtri(np.arange(0.005, 1, 0.01))


@dataclass(frozen=True, slots=True)
class Yardstick:
    """For one model: what counts as an effect of 1, and the standard error of one row's effect."""

    unit: float
    noise: float

    @classmethod
    def of(
        cls,
        model: Model,
        components: Sequence[Component],
        repeats: float = 1.0,
        observed: float | None = None,
    ) -> Yardstick:
        """The unit is one log unit, or the standard deviation of a continuous outcome.

        That is pieced together from the variance of the terms and the error left over. `repeats`
        is the mean number of rows per patient, and `observed` their mean outcome.
        """
        own = [component for component in components if component.model == model.id]
        moments = [_moments(c) for c in own if c.quantity.kind == "effect"]
        centre, variance = np.sum([(sum(model.intercept), 0), *moments], axis=0)
        metrics, unit = model.metrics, 1.0
        observed = observed or metrics.get("observed")
        # With no counts, nothing says where on the curves the patients are.
        counted = any(component.count is not None for component in own)
        centre, scatter = (centre, variance) if counted else (sum(model.intercept), 0.0)
        if model.outcome and model.outcome.kind == "multiclass":
            noise = 1 + len(model.outcome.classes) ** 0.5
        elif model.outcome and model.outcome.followup:
            mean = HAZARDS.mean(centre + np.sqrt(scatter) * _NORMAL).mean()
            noise = max(observed or mean, _LEAST_VARIANCE) ** -0.5
        elif model.outcome and model.outcome.kind == "binary":
            # The mean of a logistic curve over a normal score (Zeger, Liang and Albert 1988).
            mean = expit(centre / np.sqrt(1 + 0.35 * scatter))
            spread = max((observed or mean) * (1 - (observed or mean)), _LEAST_VARIANCE)
            # The Brier score estimates the mean of p(1 − p), which is the information in a row.
            noise = np.clip(metrics.get("brier", spread), spread / 2, spread) ** -0.5
        elif any(component.quantity.scale == "log" for component in own):
            noise = metrics["rmse"] / observed if observed and "rmse" in metrics else 1.0
        else:
            unit = float(np.sqrt(variance + metrics.get("rmse", 0.0) ** 2)) or 1.0
            noise = metrics.get("rmse", unit)
        repeats *= metrics.get("design_effect", 1)
        return cls(unit, float(noise * repeats**0.5))


def from_curve(component: Component, noise: float = 0.0) -> Estimate:
    """A component's values, with each cell weighed by its rows. With no `noise` they are exact."""
    weight = component.weights
    grid = tuple(
        Cells.on(axis, _margin(weight, along)) for along, axis in enumerate(component.axes)
    )
    weight, variance, shared = weight.ravel(), np.zeros(weight.size), np.zeros((weight.size, 0))
    error = None if component.error is None or not noise else np.nan_to_num(component.error).ravel()
    if component.quantity.kind != "effect":
        # However the cells are correlated, the error of their mean is at most their mean error.
        shared = shared if error is None else error[:, None]
    elif component.count is None and error is not None:
        variance = error**2 * max(grid[0].numeric * len(weight) / _INDEPENDENT_PARTS, 1)
    else:
        rows = weight * (1 if component.count is not None else ASSUMED_ROWS / (weight.sum() or 1))
        np.divide(noise**2, rows, where=rows > 0, out=variance)
    return Estimate(grid, np.nan_to_num(component.value).ravel(), weight, variance, shared)


def from_strata(strata: Strata) -> Estimate:
    """What the rows said, as an audit keeps it. Means weigh the strata by their rows."""
    count = np.nan_to_num(strata.count)
    estimate = Estimate.of((Cells.on(strata.axis, count),), strata.adjusted, strata.covariance)
    return replace(estimate, weight=count * estimate.known)


def along(component: Component, axis: int, among: Floats | Mask | float = 1.0) -> Component:
    """The component along one axis, averaged over the cells `among` of any others."""
    if len(component.axes) == 1:
        return component
    weight = component.weights * among
    rows = _margin(weight, axis)

    def mean(grid: Floats) -> Floats:
        return _margin(np.nan_to_num(grid) * weight, axis) / np.where(rows > 0, rows, np.nan)

    count = None if component.count is None else rows
    return replace(component.mapped(mean), axes=(component.axes[axis],), count=count)


def whole_effect(terms: Sequence[Component], feature: str) -> Component:
    """All that these terms add along one feature, however they share it out among themselves.

    It is the model's partial dependence: a pair is averaged over its other feature's patients,
    whatever their value of this one.
    """
    parts = [_partial(term, term.features.index(feature)) for term in terms]
    if len(parts) == 1:
        return parts[0]
    axis = common([part.axes[0] for part in parts])
    first, *others = (regridded(part, [axis]) for part in parts)
    return replace(first, value=first.value + sum(np.nan_to_num(part.value) for part in others))


def with_counts(terms: Sequence[Component]) -> list[Component]:
    """The terms, where a pair that has no counts takes those of its features as if independent."""
    alone = {t.features[0]: t for t in terms if len(t.axes) == 1 and t.count is not None}

    def margin(axis: Axis) -> Floats:
        own = alone[axis.feature]
        cell = cells_in(axis, own.axes[0])
        return np.bincount(cell[cell >= 0], own.weights[cell >= 0], axis.size).astype(float)

    def counted(term: Component) -> Component:
        if term.count is not None or not alone.keys() >= set(term.features):
            return term
        first, *others = map(margin, term.axes)
        shares = (other / (other.sum() or 1) for other in others)
        return replace(term, count=reduce(np.multiply.outer, shares, first))

    return list(map(counted, terms))


def with_likely_counts(curve: Component) -> Component:
    """A curve that has neither counts nor intervals, with a cautious guess at its counts.

    Patients thin out towards both ends of a measurement. Effects average to zero over them, so
    many lack a value only if that balances a curve that lies to one side of zero. Otherwise the
    score for a missing value may be that of a handful, or of no one.
    """
    known = curve.weights[:-1]
    if curve.count is not None or curve.error is not None or not known.any():
        return curve
    rows = known * ASSUMED_ROWS / known.sum()
    if curve.axes[0].numeric:
        bell = known * np.exp(-0.5 * (_REACH * (2 * ranks(np.ones(len(known))) - 1)) ** 2)
        rows = np.minimum(bell * ASSUMED_ROWS / bell.sum(), _FULLEST_BIN)
    level = np.median([0, *np.nanquantile(curve.value[:-1], [_RIPPLES, 1 - _RIPPLES])])
    blank = curve.value[-1]
    missing = min(-level / blank, 1) if level * blank < 0 else 0
    return replace(curve, count=np.append(rows, missing * rows.sum()))


def cells_in(axis: Axis, other: Axis) -> Indices:
    """The cell of `axis` that holds the middle of each cell of another axis of the same feature."""
    return axis.place([*(other.centres if other.numeric else other.levels), None])


def common(axes: Sequence[Axis]) -> Axis:
    """An axis with the cuts of them all, or the levels of the first."""
    if not axes[0].numeric:
        return axes[0]
    cuts = np.unique(np.concatenate([axis.edges[1:-1] for axis in axes]))
    edges = [edge for axis in axes for edge in axis.edges]
    return Axis(axes[0].column, edges=(min(edges), *cuts.tolist(), max(edges)))


def regridded(component: Component, axes: Sequence[Axis]) -> Component:
    """The component on finer axes. A bin's rows are shared among its parts, by their widths."""
    own = [axis.feature.casefold() for axis in component.axes]
    order = [own.index(axis.feature.casefold()) for axis in axes]
    sources = [_sources(component.axes[i], axis) for i, axis in zip(order, axes, strict=True)]

    def moved(grid: Floats) -> Floats:
        return np.pad(grid.transpose(order), (0, 1), constant_values=np.nan)[np.ix_(*sources)]

    count = None if component.count is None else np.nan_to_num(moved(component.count))
    for place, (axis, source) in enumerate(zip(axes, sources, strict=True)):
        if count is not None and axis.numeric:
            width = np.append(np.diff(axis.edges), 1) + 1e-12
            share = width / np.bincount(source, width)[source]
            count = np.moveaxis(np.moveaxis(count, place, -1) * share, -1, place)
    return replace(component.mapped(moved), axes=tuple(axes), count=count)


def _partial(term: Component, axis: int) -> Component:
    if len(term.axes) == 1:
        return term
    weight = term.weights
    others = weight.sum(axis=axis, keepdims=True) * np.isfinite(term.value)
    averaged = along(replace(term, count=others), axis)
    return replace(averaged, count=None if term.count is None else _margin(weight, axis))


def _sources(own: Axis, finer: Axis) -> Indices:
    """The cell of `own` that holds each finer cell, or one past its last where none does."""
    if own.numeric:
        return own.place([-np.inf, *finer.edges[1:-1], None])
    if own.levels == finer.levels and POOLED not in own.levels:
        return np.arange(own.size)
    # The pool holds different levels each time.
    found = match(finer.levels, [(level, level) for level in own.levels if level != POOLED])
    return np.array([*(own.levels.index(f) if f else own.size for f in found), own.size - 1])


def _margin(grid: Floats, axis: int) -> Floats:
    return np.moveaxis(grid, axis, 0).reshape(grid.shape[axis], -1).sum(axis=1)


def _moments(component: Component) -> tuple[float, float]:
    """The mean and variance of a term over its rows."""
    weight = component.weights.ravel() / (component.weights.sum() or 1)
    value = np.nan_to_num(component.value).ravel()
    return float(weight @ value), float(weight @ (value - weight @ value) ** 2)
