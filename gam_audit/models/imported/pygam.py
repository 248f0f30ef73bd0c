"""pyGAM's models, read from their attributes so that pyGAM itself is not needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.data.cells import as_numbers, text_of
from gam_audit.errors import InputError
from gam_audit.models.glassbox import GlassBox, Link, Term, categories, on_grid, smooth, span

_LINKS: dict[str, Link] = {"LogitLink": "logit", "IdentityLink": "identity", "LogLink": "log"}
# pyGAM's own slack, by which the last knot is inclusive.
_SLACK = 1e-9


def read(gam: Any) -> GlassBox:
    """Terms on the same features are added into one."""
    if not hasattr(gam, "coef_"):
        raise InputError("The model has not been fitted.")
    link = type(gam.link).__name__
    if link not in _LINKS:
        raise InputError(f"Its {link} is not supported; the logit, log and identity links are.")
    intercept, start = 0.0, 0
    groups: dict[tuple[int, ...], list[tuple[Any, range]]] = defaultdict(list)
    for term in gam.terms._terms:
        if type(term).__name__ == "Intercept":
            intercept, start = intercept + gam.coef_[start], start + 1
            continue
        features = tuple(sorted(_features(term)))
        width = _basis(term, dict.fromkeys(features, np.zeros(1))).shape[1]
        groups[features].append((term, range(start, start := start + width)))
    names = tuple(f"x{position}" for position in range(gam.statistics_["m_features"]))
    margins = [margin for group in groups.values() for t, _ in group for margin in _margins(t)]
    terms = tuple(
        _term(gam, features, group, [_axis(names[f], f, margins, len(features)) for f in features])
        for features, group in groups.items()
    )
    constant = np.array([intercept])
    return GlassBox(
        "gam", "Spline GAM (pyGAM)", _LINKS[link], constant, terms, positions=names, centred=False
    )


def _margins(term: Any) -> list[Any]:
    return list(term._terms) if type(term).__name__ == "TensorTerm" else [term]


def _features(term: Any) -> set[int]:
    parts = {id(part): part for part in (term, *_margins(term))}.values()
    multipliers = {vars(part).get("by") for part in parts} - {None}
    return {margin.feature for margin in _margins(term)} | multipliers


def _axis(name: str, feature: int, margins: list[Any], dimensions: int) -> Axis:
    """A feature that only ever multiplies another has no knots, and is drawn from 0 to 1."""
    own = [margin for margin in margins if margin.feature == feature]
    low, high = own[0].edge_knots_ if own else (0, 1)
    factors = [margin for margin in own if type(margin).__name__ == "FactorTerm"]
    if own and factors == own and high - low == own[0].n_splines:
        codes = np.arange(low + 0.5, high)
        return categories(name, map(text_of, codes))
    return span(name, low, high, dimensions)


def _term(
    gam: Any, features: tuple[int, ...], group: list[tuple[Any, range]], axes: list[Axis]
) -> Term:
    positions = [position for _, own in group for position in own]

    def basis(columns: Sequence[pd.Series]) -> Floats:
        values = dict(zip(features, map(as_numbers, columns), strict=True))
        return np.hstack([_basis(term, values) for term, _ in group])

    term = smooth(axes, lambda columns: basis(columns) @ gam.coef_[positions, None])
    # A curve's level cannot be told from the intercept, so only its contrasts have an error.
    grid = on_grid(basis, axes)
    grid -= np.nanmean(grid.reshape(-1, len(positions)), axis=0)
    covariance = gam.statistics_["cov"][np.ix_(positions, positions)]
    variance = ((grid @ covariance) * grid).sum(axis=-1, keepdims=True)
    return replace(term, errors=np.sqrt(np.maximum(variance, 0)))


def _basis(term: Any, values: dict[int, Floats]) -> Floats:
    kind = type(term).__name__
    if kind == "TensorTerm":
        columns = reduce(
            lambda a, b: (a[:, :, None] * b[:, None, :]).reshape(len(a), -1),
            [_basis(margin, values) for margin in term._terms],
        )
    elif kind == "LinearTerm":
        columns = values[term.feature][:, None]
    elif kind in ("SplineTerm", "FactorTerm"):
        columns = _splines(term, values[term.feature])
        if kind == "FactorTerm" and term.coding == "dummy":
            columns = columns[:, 1:]
    else:
        raise InputError(f"Its term of the kind {kind} is not supported.")
    by = vars(term).get("by")
    return columns if by is None else columns * values[by][:, None]


def _splines(term: Any, x: Floats) -> Floats:
    """B-splines on even knots, continued as straight lines past the ends or else periodic."""
    from scipy.interpolate import BSpline

    degree, periodic = term.spline_order, vars(term).get("basis") == "cp"
    count = term.n_splines + degree * periodic
    low, high = sorted(term.edge_knots_)
    x = (x - low) / (high - low or 1)
    x = x % (1 + _SLACK) if periodic else x
    inside = np.clip(x, 0, 1)
    knots = np.arange(-degree, count + 1) / (count - degree)
    splines = BSpline(knots, np.eye(count), degree)
    if degree == 0:
        return splines(inside) * (np.abs(x - inside) < _SLACK)[:, None]
    # Just inside the ends, where a spline of degree 1 has a corner.
    slopes = splines(np.clip(x, _SLACK, 1 - _SLACK), nu=1)
    columns = splines(inside) + slopes * (x - inside)[:, None]
    if periodic:
        columns[:, :degree] = np.maximum(columns[:, :degree], columns[:, -degree:])
        return columns[:, :-degree]
    return columns
