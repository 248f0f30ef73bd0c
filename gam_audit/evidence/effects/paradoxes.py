"""A direction that contradicts the dictionary, or that flips once other features are held equal."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.components.finding import Size
from gam_audit.components.grid import Floats
from gam_audit.evidence.effects.cells import Cells
from gam_audit.evidence.effects.pattern import Pattern, Terms
from gam_audit.evidence.effects.reference import Reference
from gam_audit.evidence.effects.view import View

# From the lower to the upper quartile of a normal score.
_QUARTILES = 1.35
# A trend has turned once it has this share of the adjusted one.
_TURNED = 1 / 3
_MOST_TURNERS = 3


def paradox(
    view: View, reference: Reference, others: Sequence[Cells], terms: Terms
) -> Pattern | None:
    """Null: the adjusted trend is nil or has the declared sign, and the crude trend's sign.

    A flip needs both trends to be clear, so its p-value is the larger of the two.
    """
    cells = view.cells
    contrast = trend(view)
    adjusted = view.size(contrast)
    against_dictionary = cells.column.expected == ("down" if adjusted.value > 0 else "up")
    if abs(adjusted.value) < terms.floor * (0.5 if against_dictionary else 1):
        return None
    crude_view = reference.crude(cells)
    crude = crude_view.size(trend(crude_view))
    flips = crude.value * adjusted.value < 0 and abs(crude.value) >= terms.floor / 2
    if not (flips or against_dictionary):
        return None
    p = (
        view.p(contrast)
        if against_dictionary
        else max(view.p(contrast), crude_view.p(trend(crude_view)))
    )

    high, low = ends(cells)
    statement = (
        f"{terms.is_higher(adjusted)} for {high} than for {low}, other features held equal: "
        f"{terms.words(adjusted)}. With nothing held equal: {terms.words(crude)}."
    )
    facts = ["The dictionary expects the opposite direction."] if against_dictionary else []
    held, then = _turners(cells, reference, others, crude, adjusted)
    if held:
        names = " and ".join(other.column.label for other in held)
        facts.insert(0, f"With only {names} held equal: {terms.words(then)}.")
    upper = (
        cells.z > np.interp(0.5, cells.rank, cells.z)
        if cells.numeric
        else np.arange(cells.body) >= cells.body // 2
    )
    above, below = cells.padded(upper)[cells.code], cells.padded(~upper)[cells.code]
    way = "rises" if adjusted.value > 0 else "falls"
    what = "against the expected direction" if against_dictionary else "only after adjustment"
    levels = tuple(np.compress(upper, cells.levels).tolist()) if cells.levels else ()
    return Pattern(
        "paradox",
        (cells.name,),
        p,
        title=f"{cells.column.label}: {terms.subject} {way} with {high}, {what}",
        statement=statement,
        inside=above if above.sum() <= below.sum() else below,
        size=adjusted,
        at=levels[0] if len(levels) == 1 else None,
        regions=(Region(cells.name, levels=levels),) if levels else (),
        cause="confounding",
        facts=tuple(facts),
        turned_by=tuple(other.name for other in held),
        contrast=contrast,
        compared=(above, below),
        sides=(f"with {high}", f"with {low}"),
    )


def scores(cells: Cells) -> Floats:
    """A score per cell of the body that rises by 1 from the `low` end to the `high` end."""
    if cells.body > 2:
        return cells.z / _QUARTILES
    return np.linspace(0, 1, cells.body)


def ends(cells: Cells) -> tuple[str, str]:
    """Words for the high and the low end of `scores`."""
    if cells.numeric:
        return "higher values", "lower values"
    if cells.body > 2:
        return "higher levels", "lower levels"
    return f"“{cells.levels[-1]}”", f"“{cells.levels[0]}”"


def trend(view: View) -> Floats:
    """The contrast for the straight trend, from the low end to the high end."""
    cells = view.cells
    body = cells.padded(np.ones(cells.body))
    return view.coefficients(cells.padded(scores(cells)[:, None]), body[:, None], body)[0]


def _turners(
    cells: Cells, reference: Reference, others: Sequence[Cells], crude: Size, adjusted: Size
) -> tuple[list[Cells], Size]:
    """The few features that, held equal, bring the adjusted direction about; and the trend then.

    They are taken by their share in the gap between crude and adjusted (Gelbach, J Labor Econ
    2016). None is needed if the direction is there with nothing held equal.
    """
    score = scores(cells)
    centred = cells.padded(score - np.average(score, weights=cells.rows[: cells.body]))[cells.code]
    pulls = np.array(
        [-adjusted.value * o.total(centred) @ reference.curves[o.name] for o in others]
    )
    held: list[Cells] = []
    then = crude
    for place in np.argsort(-pulls)[:_MOST_TURNERS]:
        if then.value / adjusted.value >= _TURNED or pulls[place] <= 0:
            break
        held.append(others[place])
        view = Reference([cells, *held], reference.y, reference.scale, reference.groups).view(cells)
        then = view.size(trend(view))
    return held, then
