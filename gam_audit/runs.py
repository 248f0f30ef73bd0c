"""Saving an audit in its run folder, with the imported answers that still hold for it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gam_audit import output
from gam_audit.components.decision import Decision
from gam_audit.components.record import Record, folder_of
from gam_audit.components.words import counted
from gam_audit.decisions.apply import applied, decided, files_of, recorded
from gam_audit.report import folder

if TYPE_CHECKING:
    from gam_audit.analyst.prompts import Prompts
    from gam_audit.analyst.rows import Reopen

ANSWERS = ".answers.json"
_SOURCES = {"data", "model"}

log = logging.getLogger(__name__)


def save(
    record: Record,
    path: Path,
    *,
    markdown: bool = False,
    reopen: Reopen | None = None,
    decisions: Sequence[Decision] | None = None,
) -> Record:
    """Write a run folder, and return the audit as it was written. A batch gives its `decisions`."""
    with output.replacing(path, "audit", job_of(record, path)) as draft:
        if (path / ANSWERS).exists():
            record = _restored(record, path, draft, reopen)
            record = decided(record, files_of(record), decisions)
        folder.draw(record, draft, path, markdown=markdown)
    return record


def _restored(record: Record, path: Path, draft: output.Draft, reopen: Reopen | None) -> Record:
    """The audit with the folder's imported answers. If any no longer holds, the old run is kept."""
    from gam_audit.analyst import exchange

    earlier = exchange.Imported.load(path / ANSWERS)
    record, kept = exchange.restore(record, earlier, reopen)
    lost = len(earlier.replies) - len(kept.replies)
    log.info(
        "Kept %s of %s; %s since changed.",
        counted(len(kept.replies)),
        counted(len(earlier.replies), "imported answer"),
        counted(lost, "prompt has", "prompts have"),
    )
    draft.keep = lost > 0
    if kept.replies:
        (draft / ANSWERS).write_bytes(kept.model_dump_json().encode())
    return record


def import_answers(
    run: Path,
    files: Sequence[Path],
    prompts: Prompts,
    label: str | None,
    reopen: Reopen | None = None,
) -> Record:
    """Merge the answers in these batch files into a run folder, which may be named by its audit."""
    from gam_audit.analyst import exchange

    path = folder_of(run)
    Record.load(run)  # A mistyped name must not make a folder.
    with output.replacing(path, "audit") as draft:
        earlier = exchange.Imported.load(path / ANSWERS)
        record, imported = exchange.read_answers(
            Record.load(run), files, prompts, label, earlier, reopen
        )
        record = applied(record, record.decisions)
        (draft / ANSWERS).write_bytes(imported.model_dump_json().encode())
        folder.draw(record, draft, path)
    return record


def decide(
    run: Path, file: Path | None, verdicts: Callable[[Record], Sequence[Decision]]
) -> Record:
    """Record the `verdicts` on a saved audit, and redraw it under all that the file then holds."""
    path = folder_of(run)
    Record.load(run)
    with output.replacing(path, "audit") as draft:
        record = recorded(Record.load(run), file, verdicts)
        if (path / ANSWERS).exists():
            (draft / ANSWERS).write_bytes((path / ANSWERS).read_bytes())
        folder.draw(record, draft, path)
    return record


def job_of(record: Record, out: Path) -> list[object]:
    """What was audited: the files, whatever they now hold, the outcome, and a batch's subset.

    A DataFrame or a model object has no file, so it is known by its size and its features.
    """
    settings, outcome = record.provenance.settings, record.cohort.outcome
    files = {
        name: output.seen_from(out, Path(str(settings[name])))
        for name in settings.keys() & _SOURCES
    }
    job: list[object] = [files, outcome and outcome.column.name, settings.get("by")]
    imported = any(model.imported for model in record.models)
    if (record.cohort.rows and "data" not in files) or (imported and "model" not in files):
        job += [record.cohort.rows, sorted({f for c in record.components for f in c.features})]
    return job
