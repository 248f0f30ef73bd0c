"""What the app, the packet and the report show of a chart or an item."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from gam_audit.components.axis import Axis, Region
from gam_audit.report import charts
from gam_audit.report.drawing.names import feature_name
from gam_audit.report.outline import in_words
from gam_audit.report.pages import environment
from gam_audit.review import blind, typed
from gam_audit.review.study import GUESSES, QUESTIONS, SCALE, Chart, Design, Item

_MOST_ROWS = 24


@dataclass(frozen=True, slots=True)
class AxisControls:
    """The controls with which a reviewer marks one axis."""

    axis: Axis
    name: str
    step: float
    missing: bool
    by_value: bool

    def ends(self, region: Region | None) -> tuple[str, str]:
        """What the two boxes hold. An open end, as a sheet can give, is the chart's own."""
        given = [end for end in (region.low, region.high) if end is not None] if region else []
        if not region or not given:
            return "", ""
        low = min(self.axis.edges[0], *given) if region.low is None else region.low
        high = max(self.axis.edges[-1], *given) if region.high is None else region.high
        return typed.written(low), typed.written(high)


def render(template: str, design: Design, **context: object) -> str:
    page = environment("gam_audit.review").get_template(template)
    words = {"scale": SCALE, "questions": QUESTIONS, "guesses": GUESSES}
    return page.render(design=design, figure=figure, where=where, **words | context)


def figure(chart: Chart, regions: Sequence[Region] = (), *, interactive: bool = False) -> Markup:
    if blind.in_cells(chart):
        # A snapped range ends on an edge, and does not take in the cell beyond it.
        regions = [
            r if r.high is None else replace(r, high=math.nextafter(r.high, -math.inf))
            for r in regions
        ]
    return charts.chart(
        chart.component, regions, blind=True, interactive=interactive, rows=_MOST_ROWS
    )


def where(chart: Chart, item: Item) -> str:
    """An item's regions in words."""
    axes = {axis.feature: axis for axis in chart.axes}
    regions = [_as_values(region, chart, axes[region.feature]) for region in item.note.regions]
    return in_words(regions, chart.axes) or "The whole chart"


def _as_values(region: Region, chart: Chart, axis: Axis) -> Region:
    """A range between stops, as the first and the last whole number that it outlines."""
    if region.low is None or region.high is None or not blind.by_value(chart, axis):
        return region
    # The upper edge of a cell belongs to the next, if there is one.
    open_above = blind.in_cells(chart) and region.high <= axis.edges[-2]
    last = math.ceil(region.high) - 1 if open_above else math.floor(region.high)
    first = math.ceil(region.low)
    return replace(region, low=first, high=last) if first <= last else region


def controls(chart: Chart) -> list[AxisControls]:
    return [
        AxisControls(
            axis,
            feature_name(axis.column),
            blind.step(axis) if axis.numeric else 0.0,
            blind.can_be_missing(chart, axis),
            blind.by_value(chart, axis),
        )
        for axis in chart.axes
    ]
