"""The report as Markdown: its words, without the charts."""

import re

from gam_audit.components.record import Record
from gam_audit.report import phrases
from gam_audit.report.outline import Outline
from gam_audit.report.pages import environment
from gam_audit.report.terminal import printable

# Inline markup, the start of a list or rule, and what some renderers would turn into a link.
_ACTIVE = re.compile(
    r"[\\`*\[\]|#~${}@]|(?<!\w)_|_(?!\w)|__|^[-+=]|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\.", re.I
)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(record: Record) -> str:
    template = environment().overlay(autoescape=False, finalize=_plain).get_template("report.md")
    return template.render(record=record, outline=Outline.of(record), phrases=phrases) + "\n"


def _plain(value: object) -> str:
    """Text that no Markdown renderer reads as anything else."""
    text = printable(str(value)).strip()
    return _ACTIVE.sub(lambda found: "".join("\\" + c for c in found[0]), text).translate(_ENTITIES)
