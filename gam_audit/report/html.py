"""The report as one page that needs nothing else."""

from markupsafe import Markup

from gam_audit.components.record import Record
from gam_audit.report import graph, phrases
from gam_audit.report.drawing.calibration import calibration_chart
from gam_audit.report.outline import Outline
from gam_audit.report.pages import environment

_FRAME = Markup(
    '<iframe title="Audit report" sandbox="allow-scripts" srcdoc="{}" '
    'style="width:100%;height:760px;border:1px solid #dde2e7;border-radius:8px"></iframe>'
)


def render(record: Record) -> str:
    return (
        environment()
        .get_template("report.html")
        .render(
            record=record,
            outline=Outline.of(record),
            phrases=phrases,
            calibration_chart=calibration_chart,
            network=graph.draw,
        )
    )


def notebook(record: Record) -> str:
    """The report in a frame, so that its styles and the notebook's leave each other alone."""
    return str(_FRAME.format(render(record)))
