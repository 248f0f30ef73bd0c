"""What may be shown of a term whose patients nobody can count.

A file lists every level and the extremes of its training rows, and any of those may be one
patient's. With counts, small cells are pooled later. Without, they must be hidden here.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.data.column import Column
from gam_audit.data.entry import Entry
from gam_audit.data.levels import name_levels
from gam_audit.data.names import YES_NO, fold, listed
from gam_audit.models.glassbox import GlassBox, rounded

_EVERYDAY = {*YES_NO, *"0123456789", "f", "m", "female", "male", "other", "unknown"}


def masked(model: GlassBox, entries: Mapping[str, Entry], min_cell: int) -> GlassBox:
    """Number the levels that could name a patient, and round the ends of each range."""
    if min_cell == 1 or model.typed:
        return model
    common = {
        (axis.feature, level)
        for term in model.terms
        if term.weights is not None and len(term.axes) == 1
        for axis in term.axes
        for level, count in zip(axis.levels, term.weights, strict=False)
        if count >= min_cell
    }
    hidden: dict[str, None] = {}

    def shown(axis: Axis) -> Axis:
        if axis.numeric:
            first, *cuts, last = axis.edges
            low, high = rounded(first, last)
            return replace(axis, edges=(min([low, *cuts]), *cuts, max([high, *cuts])))
        entry = entries[axis.feature]
        public = _public(axis, entry) | {level for name, level in common if name == axis.feature}
        if public >= set(axis.levels):
            return axis
        hidden[axis.feature] = None
        levels = (v if v in public else f"level {n}" for n, v in enumerate(axis.levels, 1))
        return replace(axis, levels=tuple(levels))

    terms = tuple(
        replace(term, axes=tuple(map(shown, term.axes))) if term.weights is None else term
        for term in model.terms
    )
    model = replace(model, terms=terms)
    if not hidden:
        return model
    return model.noted(
        f"The file does not show that {min_cell} patients hold each level of {listed(hidden)}, so "
        "some are numbered. To name them, audit with rows or list them in a dictionary."
    )


def _public(axis: Axis, entry: Entry) -> set[str]:
    """The levels that the dictionary lists, everyday words, and the steps of a known scale."""
    _, scale = name_levels(pd.Series(axis.levels, dtype="category"), Entry(Column(axis.feature)))
    if scale and not any(map(str.isdigit, axis.levels)):
        return set(axis.levels)
    known = _EVERYDAY | {fold(text) for pair in entry.levels for text in pair}
    return {level for level in axis.levels if fold(level) in known}
