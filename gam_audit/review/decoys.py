"""Plausible statements that their chart does not support."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from gam_audit.components.axis import Region
from gam_audit.errors import InputError
from gam_audit.report.drawing.scales import visible
from gam_audit.review import blind
from gam_audit.review.assign import shuffled
from gam_audit.review.study import Authorship, Chart, Design, Item, Note

# A stretch is flat if it moves by less than this share of the whole curve's range.
_FLAT = 0.04
_STEPS_WIDE = 3
_ON_A_CURVE = (
    "There is a sharp step here, probably because treatment is started at this threshold.",
    "The curve spikes in this range. A default was probably entered when nothing was measured.",
    "The curve falls abruptly here, which suggests that these patients get more aggressive care.",
    "A deep dip in this stretch makes no clinical sense and may come from a mix-up of units.",
    "The curve jumps up suddenly here. Sicker patients may have been referred at this cut-off.",
    "It peaks steeply and then reverses in this range, likely from selection of who was tested.",
)
_ON_LEVELS = (
    "This group stands much further out than any other, which suggests a coding error.",
    "This group is by far the most extreme, probably because it is recorded after the outcome.",
)


def decoys(design: Design, taken: Sequence[Item]) -> list[Authorship]:
    """At most one for each chart, away from all that the audits found."""
    settings = design.settings
    made = list(islice(_candidates(design, taken), settings.decoys))
    if len(made) < settings.decoys:
        raise InputError(
            f"These charts have room for only {len(made)} decoys, one on each chart that has a "
            "flat stretch. Lower --decoys, or review more charts."
        )
    return [Authorship(item, "decoy") for item in made]


def _candidates(design: Design, taken: Sequence[Item]) -> Iterator[Item]:
    seed = design.settings.seed
    texts = {True: cycle(shuffled(_ON_A_CURVE, seed)), False: cycle(shuffled(_ON_LEVELS, seed))}
    for id in shuffled(design.charts, seed, "decoys"):
        chart = design.charts[id]
        if len(chart.component.axes) > 1 or chart.component.quantity.kind == "probability":
            continue
        axis = chart.axes[0]
        free = visible(chart.component)
        for region in (r for item in taken if item.chart == id for r in item.note.regions):
            free &= ~axis.cells(region)
        quiet = _flat_stretches(chart) if axis.numeric else _ordinary_level(chart)
        if found := next((region for region in quiet if free[axis.cells(region)].all()), None):
            note = Note(next(texts[axis.numeric]), (found,))
            yield blind.item(chart, note, design.settings.max_length)


def _flat_stretches(chart: Chart) -> list[Region]:
    """Those nearest the middle of the patients first, where the curve is surest."""
    axis, value = chart.axes[0], chart.component.value
    at = blind.stops(chart, axis).tolist()
    known = value[:-1][np.isfinite(value[:-1])]
    limit = _FLAT * np.ptp(known) if len(known) else 0.0
    # It must stay flat for a stop on either side, or a true step could lie at its very edge.
    flat = [
        Region(axis.feature, at[i + 1], at[i + 1 + _STEPS_WIDE])
        for i, end in enumerate(at[_STEPS_WIDE + 2 :])
        if np.ptp(value[axis.cells(Region(axis.feature, at[i], end))]) <= limit
    ]
    return sorted(flat, key=lambda region: abs(np.median(axis.edges) - (region.low or 0)))


def _ordinary_level(chart: Chart) -> list[Region]:
    """The middle level of three or more, which cannot be the most extreme."""
    axis, value = chart.axes[0], chart.component.value
    known = np.flatnonzero(visible(chart.component)[:-1])
    if len(known) < 3:
        return []
    middle = known[np.argsort(value[known])[len(known) // 2]]
    return [Region(axis.feature, levels=(axis.levels[middle],))]
