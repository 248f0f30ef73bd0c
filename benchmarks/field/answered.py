"""Audits of the field benchmark's tables with an LLM, for `field --audits` to score.

Usage: python -m benchmarks field.answered PART FOLDER [--answers DIR | --llm MODEL [--llm-url URL]]
       python -m benchmarks field PART --audits FOLDER

The LLM gets no description and no dictionary, so it has only the columns' names to go by. Without
--llm, each table's open requests go to FOLDER/requests/, and their results are read from a file of
the same name in DIR. Repeat until none is open. Summaries are not asked for, and a refuted claim is
no headline. An answer is kept if its prompt has since been reworded, but is asked for again if the
prompt or the answer holds a finding.

In answers/, a reading that found nothing has no description, which no score uses.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter

from benchmarks.field.tables import Part, Table, available
from benchmarks.llm.saved import Saved, replayed
from gam_audit import pipeline
from gam_audit.analyst import exchange
from gam_audit.analyst.analyse import analyse
from gam_audit.analyst.prompts import Request
from gam_audit.analyst.settings import LlmSettings
from gam_audit.components.finding import Finding
from gam_audit.components.record import Record
from gam_audit.settings import Settings

ANSWERS = Path(__file__).with_name("answers")


def audit(table: Table, folder: Path, answers: Path, llm: LlmSettings) -> int:
    """Write a table's findings and its open requests, and count those. Its fit is kept."""
    name, rows = table.source.replace("::", "-").replace("/", "-"), table.load()
    settings = Settings.of(table.options)
    if not (unread := folder / "unread" / f"{name}.json").exists():
        unread.parent.mkdir(parents=True, exist_ok=True)
        unread.write_bytes(pipeline.examine(settings, rows).to_json())
    record, reopen = Record.load(unread), pipeline.reopener(settings, rows)
    due: list[Request] = []
    if llm.llm:
        record = analyse(record, llm, reopen)
    else:
        record, due = replayed(record, Saved(answers / f"{name}.jsonl"), reopen)
    (requests := folder / "requests" / f"{name}.jsonl").unlink(missing_ok=True)
    if due:
        exchange.write_requests(due, "MODEL", requests)
    standing = [finding for finding in record.findings if finding.status != "refuted"]
    (folder / f"{name}.json").write_bytes(TypeAdapter(list[Finding]).dump_json(standing))
    return len(due)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=get_args(Part))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--answers", type=Path, default=ANSWERS)
    parser.add_argument("--llm")
    parser.add_argument("--llm-url")
    args = parser.parse_args()
    model = LlmSettings(llm=args.llm, llm_url=args.llm_url)
    left = sum(audit(table, args.folder, args.answers, model) for table in available(args.part))
    print(f"{left} requests are open.")
