"""The report as Markdown: its words, without the charts."""

import re

from gam_audit.components.record import Record
from gam_audit.components.words import printable
from gam_audit.report.outline import Outline
from gam_audit.report.pages import environment

_ACTIVE = re.compile(
    r"""
    [\\`*\[\]|\#~${}] | (?<![^\W_])_ | _(?![^\W_])  # markup within a line
    | ^[-+=]                                       # a list, rule or heading
    | @ | :(?=//) | (?<=www)\.                     # what some renderers turn into a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)(?=[.)](?: |$))")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(record: Record) -> str:
    template = environment().overlay(autoescape=False, finalize=_plain).get_template("report.md")
    return template.render(record=record, outline=Outline.of(record)) + "\n"


def _plain(value: object) -> str:
    """Text that no Markdown renderer reads as anything else."""
    text = _ACTIVE.sub(r"\\\g<0>", printable(str(value)).strip())
    return _NUMBERED.sub(r"\1\\", text).translate(_ENTITIES)
