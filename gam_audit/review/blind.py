"""The one form that every chart and note takes before a reviewer sees it.

Nothing here is told who wrote a note, so nothing that comes out can depend on that.
"""

from __future__ import annotations

import hashlib
import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.grid import Floats
from gam_audit.components.words import printable
from gam_audit.report.drawing.scales import visible
from gam_audit.review.study import Chart, Item, Note

# With no digits or vowels, a spreadsheet cannot take an id for a number, a date or a word.
_LETTERS = "bcdfghjkmnpqrstv"
_ID_LENGTH = 10
# An end that overshoots a stop by less than this share of a step is taken to be at it.
_SLACK = 0.1
# What a language model writes and a keyboard does not.
_TYPED = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "−": "-", "‑": "-", "—": " - ", "`": ""}
    | {"…": "...", "≥": ">=", "≤": "<=", "≈": "~", "×": "x", "→": "->"}
)


def stripped(component: Component) -> Component:
    """The component as the model gave it. Notes and readings can name what the audit found."""
    c = component  # Built anew, so that no field that is added later can slip through.
    return Component(
        c.id, c.model, c.features, c.title, c.quantity, c.axes, c.value, c.count, c.lower, c.upper
    )


def item(chart: Chart, note: Note, limit: int) -> Item:
    """The id is a digest of what graders see, so it tells them nothing more."""
    regions = (_snapped(chart, axis, note.regions) for axis in chart.axes)
    alike = Note(plain(shortened(note.text, limit)), tuple(filter(None, regions)))
    return Item(code(repr((chart.id, alike))), chart.id, alike)


def code(text: str) -> str:
    digest = hashlib.sha256(text.encode()).digest()
    return "".join(_LETTERS[byte % 16] for byte in digest[:_ID_LENGTH])


def plain(text: str) -> str:
    """One line of keyboard characters that starts with a capital and ends with a stop."""
    text = re.sub(r"(\*{1,2})(?=\w)(.+?)(?<=\S)\1(?!\w)", r"\2", text.translate(_TYPED))
    text = " ".join(unicodedata.normalize("NFC", printable(text)).split())
    # pH and eGFR keep their case.
    if text.partition(" ")[0].islower():
        text = text[0].upper() + text[1:]
    return text if re.search(r"[.?!。][\"')]?$|^$", text) else text.rstrip(",;: ") + "."


def shortened(text: str, limit: int) -> str:
    """Cut at a sentence, or else a clause or a word. An ellipsis would give a machine away.

    This comes before `plain`, so that its full stop never pushes a person's text over the limit.
    """
    if len(text) <= limit:
        return text
    for boundary in (r"[.?!] ", r"[;:,] | - ", " "):
        ends = [m.start() for m in re.finditer(boundary, text[: limit + 1]) if m.start() < limit]
        if ends and ends[-1] >= limit / 3:
            return text[: ends[-1]].rstrip(".,;: ") + "."
    return text[: limit - 1] + "."


def can_be_missing(chart: Chart, axis: Axis) -> bool:
    """Whether the chart draws this axis's missing cell."""
    dimension = chart.component.axes.index(axis)
    return bool(visible(chart.component).take(-1, axis=dimension).any())


def step(axis: Axis) -> float:
    """A round step that splits the bulk of an axis in 20 to 50, unless its bins are coarser."""
    low, high = np.quantile(axis.edges, [0.1, 0.9])
    rough = max((high - low) / 20, float(np.median(np.diff(axis.edges))) / 2) or 1.0
    power = 10.0 ** math.floor(math.log10(rough))
    size = max(digit for digit in (1, 2, 5) if digit * power <= rough * 1.001) * power
    return max(size, 1.0) if axis.column.whole else size


def in_cells(chart: Chart) -> bool:
    """Whether the chart draws a numeric axis as cells, and not as a curve."""
    return len(chart.component.axes) > 1 or chart.component.quantity.kind == "probability"


def by_value(chart: Chart, axis: Axis) -> bool:
    """Whether the stops lie around whole numbers, so that "2 to 3" takes in all of both."""
    return axis.numeric and axis.column.whole and (in_cells(chart) or step(axis) == 1)


def stops(chart: Chart, axis: Axis) -> Floats:
    """Where a range may end: round numbers on a curve, and the edges of cells elsewhere."""
    if in_cells(chart):
        return np.unique([*axis.edges[:-1], axis.edges[-1] + by_value(chart, axis) / 2])
    size = step(axis)
    steps = np.append(axis.edges, np.linspace(axis.edges[0], axis.edges[-1], 1000)) / size
    whole = np.union1d(np.floor(steps + 1e-6), np.ceil(steps - 1e-6))
    if by_value(chart, axis):
        return np.union1d(whole - 0.5, whole + 0.5)
    return np.array([float(f"{n * size:.12g}") + 0.0 for n in whole])


def _snapped(chart: Chart, axis: Axis, regions: Sequence[Region]) -> Region | None:
    """At most one region for an axis, holding only what the writing page lets a person mark."""
    own = [region for region in regions if region.feature == axis.feature]
    missing = any(region.missing for region in own) and can_be_missing(chart, axis)
    levels = tuple(level for level in axis.levels if any(level in r.levels for r in own))
    if ends := [end for r in own if axis.numeric for end in r.span or ()]:
        low, high = _widened(min(ends), max(ends), chart, axis)
        return Region(axis.feature, low, high, missing=missing)
    return Region(axis.feature, levels=levels, missing=missing) if levels or missing else None


def _widened(low: float, high: float, chart: Chart, axis: Axis) -> tuple[float, float]:
    """Always a closed range of some width: exact values and open ends are a machine's habits."""
    at = stops(chart, axis)

    def holding(*values: float) -> tuple[float, float]:
        cells = np.searchsorted(at[1:-1], values, side="right")
        return float(at[cells.min()]), float(at[min(cells.max() + 1, len(at) - 1)])

    if by_value(chart, axis):
        return holding(np.ceil(low), np.floor(high))
    start, end = np.interp([low, high], at, np.arange(len(at)))
    first, last = math.floor(start + _SLACK), math.ceil(end - _SLACK)
    if first == last:
        if in_cells(chart):
            return holding(low, high)
        first, last = max(first - 1, 0), min(last + 1, len(at) - 1)
    return float(at[first]), float(at[last])
