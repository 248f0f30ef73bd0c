"""An EBM at the end of a scikit-learn pipeline, put back on the columns of the user's table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats
from gam_audit.data import cells
from gam_audit.data.column import Column
from gam_audit.models import ebm_read
from gam_audit.models.glassbox import GlassBox, Term, categories, on_grid
from gam_audit.models.imported.transformers import Flow, flows_of


def read(steps: Sequence[Any], estimator: Any) -> GlassBox:
    """Terms on inputs made from the same columns, such as those of one encoder, become one."""
    source = ebm_read.from_object(estimator)
    made, positions = flows_of(steps, steps[0])
    flows = dict(zip(estimator.feature_names_in_, made, strict=True))
    groups: dict[frozenset[str], list[Term]] = defaultdict(list)
    for term in source.terms:
        groups[frozenset(flows[name].input.name for name in term.features)].append(term)
    terms = tuple(_joined(own, flows, made) for own in groups.values())
    return replace(source, terms=terms, positions=positions)


def _joined(terms: list[Term], flows: Mapping[str, Flow], made: Sequence[Flow]) -> Term:
    inner: dict[str, list[Axis]] = defaultdict(list)
    for axis in (axis for term in terms for axis in term.axes):
        inner[flows[axis.feature].input.name].append(axis)
    axes = [_axis(name, own, flows, made) for name, own in inner.items()]

    def formula(columns: Sequence[pd.Series]) -> Floats:
        raw = dict(zip(inner, columns, strict=True))
        return np.sum([np.nan_to_num(t.at(_inputs(t, flows, raw))) for t in terms], axis=0)

    scores, first = on_grid(formula, axes), terms[0]
    codes = {
        flow.input.name: flow.codes for flow in made if flow.codes and flow.input.name in inner
    }
    encoded = any(flows[name].input.levels for name in first.features)
    # A grid cannot hold an encoder's answer for an unseen level, nor an imputer's for its code.
    exact = codes or (encoded and not any(axis.numeric for axis in axes))
    weights = first.weights if first.scores.shape == scores.shape and not encoded else None
    return Term(tuple(axes), scores, weights, formula=formula if exact else None, codes=codes)


def _inputs(term: Term, flows: Mapping[str, Flow], raw: Mapping[str, pd.Series]) -> pd.DataFrame:
    columns = {}
    for axis in term.axes:
        flow = flows[axis.feature]
        values = raw[flow.input.name]
        if axis.numeric or not flow.raw:
            values = pd.Series(flow.numbers(values))
        else:
            values = flow.values(values)
        if not axis.numeric:
            values = values.astype(object).map(cells.text_of, na_action="ignore")
        columns[axis.feature] = values
    return pd.DataFrame(columns)


def _axis(name: str, inner: list[Axis], flows: Mapping[str, Flow], made: Sequence[Flow]) -> Axis:
    """The encoder's levels, or the EBM's own, or its cuts in the column's unit."""
    inputs = (flow.input for flow in made if flow.input.name == name)
    if encoded := next((one for one in inputs if one.levels), None):
        return categories(name, encoded.levels, ordered=encoded.ordered)
    measured = [(axis, flow) for axis in inner if (flow := flows[axis.feature]).back is not None]
    if not measured:  # The term knows only whether the column is missing.
        return Axis(Column(name), edges=(0.0, 1.0))
    axis, flow = measured[0]
    if not axis.numeric and flow.raw:
        levels = (level for level in axis.levels if level != flow.filler)
        return categories(name, levels, ordered=axis.column.ordered)
    if not axis.numeric:  # interpret takes a column of two numbers for levels.
        low, *_, high = sorted(flow.undone(np.array(axis.levels * 2, float)))
        return Axis(Column(name), edges=(low, (low + high) / 2, high))
    edges = [flow.undone(np.array(axis.edges)) for axis, flow in measured if axis.numeric]
    cuts = np.unique(np.concatenate([own[1:-1] for own in edges])).tolist()
    low, high = min(own[0] for own in edges), max(own[-1] for own in edges)
    return Axis(Column(name), edges=(float(low), *cuts, float(high)))
