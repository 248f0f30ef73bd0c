"""An SVG under construction. Its look comes from the stylesheet, by class."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from markupsafe import Markup, escape

from gam_audit.report.drawing.labels import Label, fitted, width_of, wrap

# Narrow enough that 12-unit text can be read on a phone.
WIDTH = 360
LINE = 14

Anchor = Literal["start", "middle", "end"]


class Cell(TypedDict):
    """The stretch of a chart that stands for a level, a numeric bin or being missing."""

    start: float
    end: float
    level: NotRequired[str]
    low: NotRequired[float]
    high: NotRequired[float]
    missing: NotRequired[bool]


class Track(TypedDict):
    """How a pointer's position reads as one feature. `stops` pair positions with values."""

    feature: str
    along: Literal["x", "y"]
    stops: list[tuple[float, float]]
    cells: list[Cell]


def through(x: Iterable[float], y: Iterable[float]) -> str:
    """The steps of a path that joins points with straight lines."""
    return "M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in zip(x, y, strict=True))


class Canvas:
    """Shapes in drawing order. All text passes through `escape` here, and nowhere else."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self.height = 0.0
        self.plot = (0.0, 0.0, 0.0, 0.0)
        self.tracks: list[Track] = []

    def path(self, kind: str, steps: str) -> None:
        if steps:
            self._parts.append(f'<path class="{kind}" d="{steps}"/>')

    def boxes(self, kind: str, boxes: Iterable[tuple[float, float, float, float]]) -> None:
        """Rectangles, each as left, top, right, bottom."""
        steps = (f"M{a:.1f} {b:.1f}H{c:.1f}V{d:.1f}H{a:.1f}z" for a, b, c, d in boxes)
        self.path(kind, "".join(steps))

    def lines(self, kind: str, lines: Iterable[tuple[float, float, float, float]]) -> None:
        self.path(kind, "".join(f"M{a:.1f} {b:.1f}L{c:.1f} {d:.1f}" for a, b, c, d in lines))

    def rules(
        self, ticks: Sequence[tuple[float, str]], null: float, left: float, right: float
    ) -> None:
        """An upright axis: a labelled grid line at each tick, and a dashed one at no effect."""
        self.lines("grid", ((left, at, right, at) for at, _ in ticks))
        self.lines("null", [(left, null, right, null)])
        for at, label in ticks:
            self.text(label, left - 6, at, "end")

    def arrow(self, kind: str, origin: tuple[float, float], at: tuple[float, float]) -> None:
        """An arrowhead that points away from `origin`, along one of the axes."""
        dx, dy = (
            (b > a) - (b < a) for a, b in zip(map(float, origin), map(float, at), strict=True)
        )
        tip = f"l{7 * dx + 5 * dy} {7 * dy + 5 * dx}l{5 * dy - 7 * dx} {5 * dx - 7 * dy}"
        self.path(kind, f"M{at[0] - 5 * dy:.1f} {at[1] - 5 * dx:.1f}{tip}z")

    def expectation(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        """A slanted arrow for a direction that was expected. Its slope stands for no size."""
        tip, back = complex(*end), complex(*start) - complex(*end)
        barbs = [tip + 7 * back / abs(back) * turn for turn in (1 + 0.5j, 0, 1 - 0.5j)]
        self.lines("expected", [(*start, *end)])
        self.path("expected tip", through((z.real for z in barbs), (z.imag for z in barbs)))

    def dot(self, kind: str, x: float, y: float) -> None:
        self._parts.append(f'<circle class="{kind}" cx="{x:.1f}" cy="{y:.1f}" r="3.6"/>')

    def text(
        self,
        words: str,
        x: float,
        y: float,
        anchor: Anchor = "start",
        kind: str = "",
        full: str = "",
    ) -> None:
        """One line, centred on `y`. `full` is what a shortened label shows under the pointer."""
        classes = f"{anchor} {kind}".removeprefix("start").strip()
        attribute = f' class="{classes}"' if classes else ""
        tip = f"<title>{escape(full)}</title>" if full else ""
        self._parts.append(
            f'<text{attribute} x="{x:.0f}" y="{y + 4:.0f}">{tip}{escape(words)}</text>'
        )

    def label(self, label: Label, x: float, y: float, anchor: Anchor = "end") -> None:
        """A label's lines, centred on `y`."""
        for i, line in enumerate(label.lines):
            offset = (i - (len(label.lines) - 1) / 2) * (LINE - 1)
            self.text(line, x, y + offset, anchor, full=label.name if label.cut else "")

    def slanted(self, label: Label, x: float, y: float) -> None:
        """A label that rises at 45 degrees to end at the point given."""
        self._parts.append(f'<g transform="rotate(-45 {x:.0f} {y:.0f})">')
        self.label(label, x, y)
        self._parts.append("</g>")

    def heading(self, words: str, anchor: Anchor = "start", kind: str = "name") -> None:
        """Add lines below all that is drawn so far."""
        x = {"start": 0, "middle": WIDTH / 2, "end": WIDTH}[anchor]
        for line in wrap(words, WIDTH, 3):
            self.text(line, x, self.height + LINE / 2, anchor, kind)
            self.height += LINE

    def key(self, kinds: Sequence[str], names: Sequence[str]) -> None:
        """Add a row of swatches, each a class and its name, below all that is drawn so far."""
        x = 0.0
        for kind, label in zip(kinds, fitted(names, WIDTH - 20, 1), strict=True):
            [short] = label.lines
            if x and x + 14 + width_of(short) > WIDTH:
                x, self.height = 0, self.height + LINE + 2
            self.boxes(kind, [(x, self.height + 2, x + 10, self.height + 12)])
            self.text(short, x + 14, self.height + 7)
            x += 26 + width_of(short)
        self.height += LINE + 4

    def svg(self, name: str, *, interactive: bool = False) -> Markup:
        pointer = ""
        if interactive:
            plot = json.dumps([round(side, 1) for side in self.plot])
            pointer = f' data-plot="{plot}" data-tracks="{escape(json.dumps(self.tracks))}"'
        return Markup(
            f'<svg class="chart" viewBox="0 0 {WIDTH} {self.height + 2:.0f}" role="img" '
            f'aria-label="{escape(name)}"{pointer}>{"".join(self._parts)}</svg>'
        )
