"""A chart or a page on its own: shown in a notebook, or saved as one file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from markupsafe import escape

from gam_audit import __version__, output
from gam_audit.components.axis import Region
from gam_audit.components.component import Component, stable_id
from gam_audit.components.words import printable
from gam_audit.errors import InputError
from gam_audit.report import html
from gam_audit.report.charts import chart, legend
from gam_audit.report.drawing.canvas import WIDTH, Canvas
from gam_audit.report.pages import environment

_MARGIN, _ZOOM = 16, 1.4
_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True, slots=True, repr=False)
class SvgChart:
    """A chart as SVG that needs nothing else. A notebook shows it."""

    svg: str
    title: str

    def save(self, path: str | PathLike[str]) -> Path:
        """Write an .svg file. Only a picture of ours is replaced."""
        return _save(Path(path), self.svg, ".svg", 'data-generator="gam-audit ')

    def __repr__(self) -> str:
        return f"<SvgChart: {printable(self.title)}>"

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, slots=True, repr=False)
class Page:
    """A page of HTML that needs nothing else."""

    html: str
    title: str

    def save(self, path: str | PathLike[str]) -> Path:
        """Write an .html file, to print from a browser. Any other page of ours is set aside."""
        mark = f"<!-- {stable_id('page', self.html)} -->"
        text = self.html.replace("<head>", f"<head>{mark}", 1)
        return _save(Path(path), text, ".html", 'content="gam-audit ', mark)

    def __repr__(self) -> str:
        return f"<Summary of {printable(self.title)}>"

    def _repr_html_(self) -> str:
        return html.framed(self.html, "Audit summary")


def picture(component: Component, regions: Sequence[Region], title: str) -> SvgChart:
    """A component's chart between a title and its legend, with the stylesheet inside it."""
    above, below = Canvas(), Canvas()
    above.heading(title)
    below.heading(legend(component), kind="")
    parts, top = [], float(_MARGIN)
    for part in map(str, (above.svg(title), chart(component, regions), below.svg("Legend"))):
        height = float(part.partition('viewBox="')[2].partition('"')[0].split()[-1])
        inner = part.partition(">")[2].removesuffix("</svg>")
        parts.append(f'<g transform="translate({_MARGIN} {top:g})">{inner}</g>')
        top += height + _MARGIN
    width = WIDTH + 2 * _MARGIN
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" data-generator="gam-audit {__version__}" '
        f'class="gam-audit" viewBox="0 0 {width} {top:g}" width="{_ZOOM * width:.0f}" '
        f'height="{_ZOOM * top:.0f}" role="img" aria-label="{escape(title)}" font-size="12" '
        f'font-family="Inter, system-ui, Arial, sans-serif"><style>{_style()}</style>'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    )
    return SvgChart(_NOT_XML.sub(" ", svg), title)


def _style() -> str:
    """The charts' rules with their colours written out, since drawing programs know no variable."""
    base, rules = (
        environment().get_template(f"{name}.css").render() for name in ("base", "charts")
    )
    colours = dict(re.findall(r"(--[\w-]+): (#\w+)", base))
    inner = "".join(re.findall(r"(?m)^\.chart [.\w].*", rules)).replace(".chart ", ".gam-audit ")
    return re.sub(r"var\((--[\w-]+)\)", lambda match: colours[match[1]], inner)


def _save(path: Path, text: str, suffix: str, mark: str, job: str = "") -> Path:
    if path.suffix.lower() != suffix:
        raise InputError(f"This is saved as {suffix}, so give {path} that suffix.")
    output.write_file(path, text.encode(), mark=mark, job=job)
    return path
