"""A shape in a component as a finding, worded from the component alone."""

from __future__ import annotations

import numpy as np

from gam_audit.components.axis import Axis
from gam_audit.components.component import Component, stable_id
from gam_audit.components.finding import Finding, Size, severity_of
from gam_audit.components.words import is_round
from gam_audit.evidence.curve import Curve, Shape, upper_half, weights
from gam_audit.evidence.wording import size_words, subject


def finding_of(
    component: Component, shape: Shape, unit: float, min_cell: int, size: Size | None = None
) -> Finding:
    """An unverified finding with no account yet. `size` replaces the shape's, if it is better."""
    axis = next(a for a in component.axes if a.feature == shape.region.feature)
    size = size or Size(shape.size)
    share = shape.weight / weights(component).sum()
    features = component.features
    if component.quantity.kind == "probability":
        features = (axis.feature, component.quantity.response.name)
    counted = component.count is not None and shape.weight >= min_cell
    title, statement = _words(component, axis, shape, size)
    if counted:
        statement += f" This concerns {shape.weight:,.0f} rows."
    harm = float(abs(size.value) / unit * share)
    return Finding(
        id=stable_id(component.id, shape.kind, axis.describe(shape.region)),
        component=component.id,
        features=features,
        kind=shape.kind,
        status="unverified",
        severity=severity_of(harm),
        title=title,
        statement=statement,
        at=shape.at,
        regions=(shape.region,),
        size=size,
        patients=round(shape.weight) if counted else None,
        harm=harm,
        round_number=shape.kind == "jump" and _round(axis, shape),
    )


def _words(component: Component, axis: Axis, shape: Shape, size: Size) -> tuple[str, str]:
    quantity, name, place = component.quantity, axis.column.label, axis.describe(shape.region)
    amount = size_words(size, quantity)
    higher = "higher" if size.value > 0 else "lower"
    other = component.axes[0] if axis is component.axes[-1] else component.axes[-1]
    level = f"{other.column.label} is {other.labels[shape.level or 0]}"
    what = {
        "effect": subject(quantity),
        "slope": f"the slope of {quantity.predictor.label}" if quantity.predictor else "the slope",
        "probability": f"the chance that {level}",
        "association": "the association",
    }[quantity.kind]
    opening = what[0].upper() + what[1:]
    if shape.kind == "jump":
        way = "up" if size.value > 0 else "down"
        return (
            f"{name}: {what} steps {way} at {place}",
            f"{opening} is {higher} just above {place} than just below: {amount}.",
        )
    if shape.kind == "reversal":
        return (
            f"{name}: {what} peaks, then falls ({place})",
            f"{opening} climbs to a peak, and is lower again at the far end: {amount}.",
        )
    if shape.kind == "spike":
        return (
            f"{name}: the value {place} stands apart",
            f"The value {place} does not fit in with the others. Against them: {amount}.",
        )
    if quantity.kind == "effect" and other is not axis:
        across = Curve.of(component, component.axes.index(other))
        half = f"{other.column.label} is {other.describe(across.region(upper_half(across)))}"
        return (
            f"{name}: its effect depends on {other.column.label}",
            f"The effect on {what} of {name} being {place} is {higher} when {half} than "
            f"otherwise. The two effects compared: {amount}.",
        )
    if quantity.kind == "association" and shape.level is not None:
        title = f"{level} {'more' if size.value > 0 else 'less'} often when {name} is {place}"
        return title, f"{title}, compared with no link between them: {amount}."
    if not shape.beside.any():
        sign = f"{'positive' if size.value > 0 else 'negative'} when {name} is {place}"
        return f"{component.title}: {sign}", f"{opening} is {sign}: {amount}."
    return (
        f"{name}: {what} is {higher} when it is {place}",
        f"{opening} is {higher} where {name} is {place} than elsewhere: {amount}.",
    )


def _round(axis: Axis, shape: Shape) -> bool:
    """Whether a bin beside the threshold is centred on a number such as 5, 35 or 200."""
    cut = int(np.searchsorted(axis.edges, shape.region.low or 0.0))
    near = (axis.edges[cut], *axis.centres[max(cut - 1, 0) : cut + 1])
    return any(is_round(float(f"{x:.3g}")) for x in near)
