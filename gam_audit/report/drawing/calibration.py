"""Predicted against observed risk."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from gam_audit.components.model import CalibrationBin
from gam_audit.report.drawing.canvas import WIDTH, Canvas, through
from gam_audit.report.drawing.scales import Scale, multiples

_HEIGHT = 170


def calibration_chart(bins: Sequence[CalibrationBin]) -> Markup:
    """Both axes run from 0 to just past the highest risk, so that rare outcomes can be read."""
    highest = max(max(b.predicted, b.observed) for b in bins)
    span = np.array([0, min(1.0, 1.1 * highest) or 1.0])
    canvas = Canvas()
    canvas.heading("Observed")
    left, right, top = 44, WIDTH - 18, canvas.height + 10
    bottom = top + _HEIGHT
    x, y = Scale(span, np.array([left, right])), Scale(span, np.array([bottom, top]))
    for tick in multiples(0, span[1], 6):
        canvas.lines("grid", [(left, y(tick), right, y(tick)), (x(tick), top, x(tick), bottom)])
        canvas.text(f"{100 * tick:g}%", left - 6, y(tick), "end")
        canvas.text(f"{100 * tick:g}%", x(tick), bottom + 12, "middle")
    canvas.lines("null", [(left, bottom, right, top)])
    canvas.path("line", through((x(b.predicted) for b in bins), (y(b.observed) for b in bins)))
    for b in bins:
        canvas.dot("point", x(b.predicted), y(b.observed))
    canvas.height = bottom + 23
    canvas.heading("Predicted", "middle")
    return canvas.svg("Chart: predicted against observed risk")
