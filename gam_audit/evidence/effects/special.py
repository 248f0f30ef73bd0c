"""The cells outside a feature's body: its piles, and being missing."""

from __future__ import annotations

import numpy as np

from gam_audit.components.axis import Axis, Region
from gam_audit.components.grid import Floats
from gam_audit.components.words import percent
from gam_audit.evidence.effects.cells import Cells
from gam_audit.evidence.effects.pattern import Pattern, Terms
from gam_audit.evidence.effects.view import View

_SEEN = {
    "missing-value code": "far from the other values",
    "imputation": "far more than any value near it",
    "cap": "in a pile at the end of the range",
    "unit or entry error": "across an empty gap from the rest of the column",
}
_TITLES = {
    "missing-value code": "looks like a code for missing",
    "imputation": "looks filled in",
    "cap": "looks like a cap",
    "unit or entry error": "looks like another unit",
}


def spikes(cells: Cells, view: View | None, shared: list[bool], terms: Terms) -> list[Pattern]:
    """One pattern per pile. Its effect is given unless another column's pile has the same rows."""
    found = []
    for offset, pile in enumerate(cells.piles):
        region = pile.region(cells.name)
        place = Axis(cells.column).describe(region)
        share = percent(cells.rows[cells.body + offset] / cells.rows.sum())
        statement = f"{share} of rows hold {place}, {_SEEN[pile.cause]}."
        near = np.ones(cells.body, dtype=bool)
        if cells.numeric and pile.cause in ("imputation", "cap"):
            near = np.abs(cells.rank - np.interp(pile.value, cells.low, cells.rank)) <= 0.15
            near[np.abs(cells.low - pile.value).argmin()] = True
        others = "the others" if near.all() else "those near it"
        size = None
        if view is not None and not shared[offset]:
            size = view.size(cells.only(cells.body + offset) - _pooled(view, cells.padded(near)))
            statement += f" These patients against {others}: {terms.words(size)}."
        inside = cells.code == cells.body + offset
        level = f"{pile.value:g}"
        found.append(
            Pattern(
                "spike",
                (cells.name,),
                pile.p,
                title=f"{cells.column.label}: {place} {_TITLES[pile.cause]}",
                statement=statement,
                inside=inside,
                size=size,
                at=pile.value,
                regions=(region if cells.numeric else Region(cells.name, levels=(level,)),),
                cause=pile.cause,
                compared=(inside, cells.padded(near)[cells.code]),
                sides=("here", "elsewhere" if near.all() else "nearby"),
            )
        )
    return found


def missingness(view: View, terms: Terms) -> Pattern | None:
    """Null: other features held equal, the outcome is the same whether or not this is missing."""
    cells = view.cells
    contrast = cells.only(-1) - _pooled(view, cells.padded(np.ones(cells.body)))
    size = view.size(contrast)
    if abs(size.value) < terms.floor:
        return None
    inside = cells.only(-1)[cells.code]
    return Pattern(
        "missingness",
        (cells.name,),
        view.p(contrast),
        title=f"{cells.column.label}: {terms.is_higher(size).lower()} when it is missing",
        statement=f"{terms.is_higher(size)} when this is missing than when it is recorded: "
        f"{terms.words(size)}.",
        inside=inside,
        size=size,
        regions=(Region(cells.name, missing=True),),
        cause="selection",
        contrast=contrast,
        compared=(inside, ~inside),
        sides=("when missing", "when recorded"),
    )


def _pooled(view: View, where: Floats) -> Floats:
    """The contrast for the effect that these cells would show if they were one.

    Odds do not average: the pooled log-odds lie about halfway between the mean by rows and the
    mean by precision. Without this a strong feature, missing at random, would seem informative.
    """
    rows = where * view.cells.rows
    return (view.mean(where) + rows / rows.sum()) / 2
