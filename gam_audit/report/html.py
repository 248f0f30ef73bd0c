"""The report as one page that needs nothing else."""

from functools import partial

from markupsafe import Markup

from gam_audit.components.record import Record
from gam_audit.report import graph
from gam_audit.report.drawing.calibration import calibration_chart
from gam_audit.report.outline import Outline
from gam_audit.report.pages import environment

_FRAME = Markup(
    '<iframe title="{}" sandbox="allow-scripts" srcdoc="{}" '
    'style="width:100%;height:760px;border:1px solid #dde2e7;border-radius:8px"></iframe>'
)


def render(record: Record, *, framed: bool = False) -> str:
    network = partial(graph.draw, components=record.components, findings=record.standing)
    return (
        environment()
        .get_template("report.html")
        .render(
            record=record,
            outline=Outline.of(record),
            framed=framed,
            calibration_chart=calibration_chart,
            network=network,
        )
    )


def notebook(record: Record) -> str:
    return framed(render(record, framed=True), "Audit report")


def framed(page: str, title: str) -> str:
    """A page in a frame, so that its styles and a notebook's leave each other alone."""
    return str(_FRAME.format(title, page))
