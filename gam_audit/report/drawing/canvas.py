"""An SVG under construction. Its look comes from the stylesheet, by class."""

from __future__ import annotations

import json
import textwrap
import unicodedata
from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from markupsafe import Markup, escape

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

    def arrow(self, kind: str, origin: tuple[float, float], at: tuple[float, float]) -> None:
        """An arrowhead that points away from `origin`, along one of the axes."""
        dx, dy = (
            (b > a) - (b < a) for a, b in zip(map(float, origin), map(float, at), strict=True)
        )
        tip = f"l{7 * dx + 5 * dy} {7 * dy + 5 * dx}l{5 * dy - 7 * dx} {5 * dx - 7 * dy}"
        self.path(kind, f"M{at[0] - 5 * dy:.1f} {at[1] - 5 * dx:.1f}{tip}z")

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

    def label(
        self, words: str, x: float, y: float, width: float, anchor: Anchor = "end", most: int = 2
    ) -> None:
        """Up to `most` lines within `width`, centred on `y`."""
        lines = wrap(words, width, most)
        full = words if lines[-1].endswith("…") else ""
        for i, line in enumerate(lines):
            self.text(line, x, y + (i - (len(lines) - 1) / 2) * (LINE - 1), anchor, full=full)

    def slanted(self, words: str, x: float, y: float, width: float) -> None:
        """One line within `width` that rises at 45 degrees to end at the point given."""
        self._parts.append(f'<g transform="rotate(-45 {x:.0f} {y:.0f})">')
        self.label(words, x, y, width, most=1)
        self._parts.append("</g>")

    def heading(self, words: str, anchor: Anchor = "start", kind: str = "name") -> None:
        """Add lines below all that is drawn so far."""
        x = {"start": 0, "middle": WIDTH / 2, "end": WIDTH}[anchor]
        for line in wrap(words, WIDTH, 3):
            self.text(line, x, self.height + LINE / 2, anchor, kind)
            self.height += LINE

    def key(self, entries: Iterable[tuple[str, str]]) -> None:
        """Add a row of swatches, each a class and its words, below all that is drawn so far."""
        x = 0.0
        for kind, words in entries:
            short = wrap(words, WIDTH - 20, 1)[0]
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


def width_of(words: str) -> float:
    """A generous guess, since the reader's font is unknown."""
    return sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in " .,:;'|!iljtfr()I/-":
        return 4.0
    if letter in "mwMW%@…" or unicodedata.east_asian_width(letter) in "WF":
        return 12.0
    return 8.4 if letter.isupper() else 7.3


def wrap(words: str, width: float, most: int) -> list[str]:
    """At most `most` lines that fit, the last ending in an ellipsis if words are left over."""
    words = " ".join(words[:400].split())
    if width_of(words) <= width:
        return [words]
    letters = max(2, int(len(words) * width / width_of(words)) + 2)
    while True:
        lines = textwrap.wrap(words, letters)
        if len(lines) > most:
            rest = " ".join(lines[most - 1 :])
            lines[most - 1 :] = [rest[: letters - 1].rstrip() + "…"]
        if letters == 2 or max(map(width_of, lines)) <= width:
            return lines
        letters -= 1
