"""Any component as inline SVG, drawn for the shared stylesheet."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Finding
from gam_audit.components.words import number
from gam_audit.data.column import Column
from gam_audit.report.drawing import curve, heat, levels, shares
from gam_audit.report.drawing.canvas import Canvas
from gam_audit.report.drawing.names import event_name, ratio_name
from gam_audit.report.drawing.scales import is_ratio, visible

MOST_ROWS, _MOST_PERIODS = 16, 40


def chart(
    component: Component,
    regions: Sequence[Region] = (),
    *,
    other: Component | None = None,
    names: tuple[str, str] = ("This version", "Other version"),
    blind: bool = False,
    interactive: bool = False,
    rows: int = MOST_ROWS,
) -> Markup:
    """Draw a component with `regions` marked, in at most `rows` levels or combinations.

    `other` is a second version of the component; `names` tell the two apart. It is overlaid where
    both have one axis of the same type, and otherwise drawn beneath. A lone version has an arrow
    for the direction that was expected of it, unless the reader must be kept `blind`.

    An `interactive` chart says what lies under the pointer, in viewBox units: `data-plot` is
    [left, top, right, bottom], and `data-tracks` lists a `canvas.Track` for each feature.
    """
    versions = [component] if other is None else [component, other]
    own = [r for r in regions if any(r.feature == axis.feature for axis in component.axes)]
    overlaid = {_form(c) for c in versions} in ({"curve"}, {"levels"})
    groups = [versions] if overlaid else [[c] for c in versions]
    expected, drawn = None if blind or other else component.expected, []
    for group, name in zip(groups, names, strict=False):
        canvas = Canvas()
        if len(group) > 1:
            canvas.key(("point", "point other"), names)
        elif other is not None:
            canvas.heading(name, kind="version")
        match _form(first := group[0]):
            case "curve":
                curve.draw(canvas, group, own, expected)
            case "levels":
                # A series of periods must have no gaps.
                whole = first.quantity.kind == "fit" and first.axes[0].column.ordered
                levels.draw(canvas, group, own, max(rows, _MOST_PERIODS * whole), expected)
            case "shares":
                shares.draw(canvas, first, own, rows)
            case _:
                heat.draw(canvas, first, own, rows, heat.reach(versions))
        drawn.append(canvas.svg(f"Chart: {component.title}", interactive=interactive))
    return Markup().join(drawn)


def expectation(component: Component, findings: Sequence[Finding] = ()) -> str:
    """What was expected of an effect before the rows were seen, by whom, and what became of it."""
    if component.quantity.kind != "effect" or len(component.axes) != 1:
        return ""
    axis, said = component.axes[0], []
    for who, column in (("dictionary", axis.column), ("language model", component.suggested)):
        parts = []
        if column and column.expected:
            way = "rise" if column.expected == "up" else "fall"
            ends = axis.levels[:1] + axis.levels[-1:]
            span = f"from “{ends[0]}” to “{ends[1]}”" if ends else "with the value"
            parts.append(f"a {way} {span}" + " (the arrow)" * bool(component.expected))
        if column and column.thresholds and axis.numeric:
            values = ", ".join(_threshold(at, component, findings) for at in column.thresholds)
            parts.append(f"a change of care at {values}")
        if column and column is component.suggested:
            parts += _doubts(column, axis)
        if parts:
            said.append(f"The {who} expected {', and '.join(parts)}.")
    return " ".join(said)


def _threshold(at: float, component: Component, findings: Sequence[Finding]) -> str:
    edges = component.axes[0].edges
    fate = "dotted" if edges[0] < at < edges[-1] else "beyond the values"
    if fate == "dotted" and component.strata:
        found = (f.at for f in findings if f.status == "supported" and f.kind != "spike")
        fate += "; the rows show one" if at in found else "; no test found one"
    return f"{number(at, 4)} ({fate})"


def _doubts(said: Column, axis: Axis) -> list[str]:
    """Those of an LLM's expectations that no test can judge, where they speak against a column."""
    doubts = ["that it is not yet known when a prediction is needed"] * (said.known == "after")
    if axis.numeric and said.min is not None and axis.edges[0] < said.min:
        doubts.append(f"no value below {number(said.min, 4)}")
    if axis.numeric and said.max is not None and axis.edges[-1] > said.max:
        doubts.append(f"no value above {number(said.max, 4)}")
    return doubts


def _form(component: Component) -> str:
    last = component.axes[-1]
    if len(component.axes) == 1:
        return "curve" if last.numeric and component.quantity.kind != "probability" else "levels"
    if component.quantity.kind == "probability" and len(shares.states(component)) <= shares.COLOURS:
        return "shares"
    return "heat"


def meaning(component: Component) -> str:
    """What a chart's numbers mean. The quantity's own words speak of the stored numbers."""
    quantity, ratio = component.quantity, is_ratio(component.quantity)
    if quantity.kind != "effect":
        drawn = f" Drawn as {ratio_name(quantity)}s: above 1 is higher, and below 1 lower."
        return quantity.meaning + drawn * ratio
    what = {"log-odds": "higher odds of", "log-hazard": "a higher risk of"}.get(
        quantity.scale, "a higher"
    )
    than = "for an average, otherwise similar patient"
    if len(component.axes) > 1:
        than = "the separate effects of these columns add up to"
    middle = int(ratio)
    return (
        f"Above {middle}, the model predicts {what} {event_name(quantity)} than {than}; "
        f"below {middle}, lower."
    )


def legend(component: Component) -> str:
    """How to read a component's chart. It says nothing of regions or findings."""
    has_interval = component.lower is not None and visible(component).any()
    counted = component.count is not None
    interval = "95% interval."
    if component.strata or component.quantity.kind == "fit":
        interval = "what the patients’ outcomes show (95% interval); the model can lie outside it."
    match _form(component):
        case "curve":
            parts = [
                "Line: the model.",
                has_interval and f"Band: {interval}",
                counted and "Grey bars: where the patients are.",
            ]
        case "levels":
            parts = [
                "Dot: the model.",
                has_interval and f"Bar: {interval}",
            ]
        case "shares":
            parts = [
                "Each bar is one group of patients, and adds up to 100%.",
                counted and "A shorter one leaves out cells with too few patients to show.",
            ]
        case _:
            parts = ["Colour: the model.", counted and "Blank cells hold too few patients to show."]
    return " ".join(part for part in parts if part)
