"""Make reports/demo.html again: the demo, with the answers that Claude gave to its prompts.

Usage: python -m benchmarks llm.sample RUN

RUN becomes a run folder. Answers outlive small changes: each is checked afresh, and the summary's
citations follow their findings. Requests that are new, or about a reworded finding, are written to
RUN.jsonl; add their results to answers/demo.jsonl, and repeat.
"""

from __future__ import annotations

import argparse
import re
import shutil
from dataclasses import replace
from pathlib import Path

from benchmarks.llm.saved import Saved, replayed
from gam_audit import pipeline, runs
from gam_audit.analyst import exchange
from gam_audit.analyst.answers import today
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.replies import SummaryReply
from gam_audit.analyst.summary import borne_out
from gam_audit.cli.main import main
from gam_audit.components.analysis import Analysis
from gam_audit.components.record import Record
from gam_audit.data import demo
from gam_audit.report.folder import REPORT
from gam_audit.settings import Settings

ANSWERS = Path(__file__).with_name("answers") / "demo.jsonl"
# The findings, in the order in which the summary's prompt numbered them.
NUMBERED = ANSWERS.with_suffix(".txt")
SAMPLE = Path(__file__).parents[2] / "reports" / "demo.html"


def answered(record: Record, saved: Saved) -> tuple[Record, list[Request]]:
    """The audit with its summary, and the requests that are open."""
    prompts = Prompts()
    record, due = replayed(record, saved, pipeline.reopener(Settings.of(demo.OPTIONS)))
    request, summary = prompts.summary(record), ""
    answer = saved.answer(request)
    if answer and isinstance(answer.reply, SummaryReply):
        if not saved.reworded(request):
            NUMBERED.write_text("".join(f"{finding.id}\n" for finding in record.findings))
        summary = borne_out(_renumbered(answer.reply.summary, record), record, request.user)
    due = due or [request] * (not summary or saved.reworded(request))
    analysis = Analysis("Claude", exchange.HOST, prompts.digest, today(), summary=summary)
    return replace(record, analysis=replace(analysis, calls=len(saved))), due


def _renumbered(summary: str, record: Record) -> str:
    """A finding that has gone gets the number 0, and so its sentence is dropped."""
    now = {finding.id: n for n, finding in enumerate(record.findings, 1)}
    then = dict(enumerate(NUMBERED.read_text().split(), 1))
    return re.sub(r"\[(\d+)\]", lambda cited: f"[{now.get(then[int(cited[1])], 0)}]", summary)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    args = parser.parse_args()
    main(["demo", "--out", str(args.run)])
    made, left = answered(Record.load(args.run), Saved(ANSWERS))
    runs.save(made, args.run)
    if left:
        exchange.write_requests(left, "MODEL", args.run.with_suffix(".jsonl"))
        print(f"{len(left)} requests are open:", *(request.id for request in left))
    shutil.copy(args.run / REPORT, SAMPLE)
