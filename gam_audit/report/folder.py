"""The files of a run folder, all drawn from one record."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import quote

from gam_audit import output
from gam_audit.components.record import FILE_NAME, Record
from gam_audit.data.spreadsheet import write_rows
from gam_audit.report import html, summary, tables
from gam_audit.report.markdown import render as render_markdown

REPORT = "report.html"
SUMMARY = "summary.html"
FINDINGS = "findings.csv"
MARKDOWN = "report.md"
# The page of a batch, above its run folders.
INDEX = "index.html"
DIFF = "diff.html"
# A page, its run, and two folders above that: audits/2027/icu/report.html.
_NEAR = 4


def draw(record: Record, draft: output.Draft, path: Path, *, markdown: bool = False) -> None:
    """Draft the run folder `path`. A Markdown report from an earlier run is kept up to date too."""
    (draft / FILE_NAME).write_bytes(record.to_json())
    (draft / REPORT).write_bytes(html.render(record).encode())
    (draft / SUMMARY).write_bytes(summary.render(record).encode())
    write_rows([tables.COLUMNS, *tables.findings_rows(record)], draft / FINDINGS)
    if markdown or output.is_ours(path / MARKDOWN):
        (draft / MARKDOWN).write_bytes(render_markdown(record).encode())


def link(page: Path, out: Path) -> str | None:
    """The address of a page from the folder `out`, if it is there and in the same project.

    A path from further off would spell out folders that may name a person.
    """
    path = output.seen_from(out, page)
    near = not Path(path).is_absolute() and len(set(Path(path).parts) - {".."}) <= _NEAR
    return quote(path) if near and page.is_file() else None
