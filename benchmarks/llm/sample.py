"""Make reports/demo.html again: the demo, with the answers that Claude gave to its prompts.

Usage: python -m benchmarks llm.sample RUN [--anyway]

RUN becomes a run folder. If a request is open, it is written to RUN.jsonl and the sample is left as
it was: add its result to benchmarks/llm/answers/demo.jsonl, and repeat.
"""

from __future__ import annotations

import argparse
import shutil
from dataclasses import replace
from pathlib import Path

from benchmarks.llm.saved import Saved, replayed
from gam_audit import pipeline, runs
from gam_audit.analyst import exchange
from gam_audit.analyst.analyse import today
from gam_audit.analyst.prompts import Prompts, Request
from gam_audit.analyst.replies import SummaryReply
from gam_audit.analyst.summary import held
from gam_audit.cli.main import main
from gam_audit.components.analysis import Analysis
from gam_audit.components.record import Record
from gam_audit.data import demo
from gam_audit.report.folder import REPORT
from gam_audit.settings import Settings

ANSWERS = Path(__file__).with_name("answers") / "demo.jsonl"
SAMPLE = Path(__file__).parents[2] / "reports" / "demo.html"


def answered(record: Record, saved: Saved) -> tuple[Record, list[Request]]:
    """The audit with its summary, and the requests that are open."""
    prompts = Prompts()
    record, due = replayed(record, saved, pipeline.reopener(Settings.of(demo.OPTIONS)))
    request, summary = prompts.summary(record), ""
    answer = saved.answer(request)
    if answer and isinstance(answer.reply, SummaryReply):
        summary = held(answer.reply.summary, record, request.user)
    due = due or [request] * (not summary or saved.reworded(request))
    analysis = Analysis("Claude", exchange.HOST, prompts.digest, today(), summary=summary)
    return replace(record, analysis=replace(analysis, calls=len(saved))), due


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--anyway", action="store_true", help="Use reworded answers as they are.")
    args = parser.parse_args()
    main(["demo", "--out", str(args.run)])
    made, left = answered(Record.load(args.run), Saved(ANSWERS))
    runs.save(made, args.run)
    if left:
        exchange.write_requests(left, "MODEL", args.run.with_suffix(".jsonl"))
        print(f"{len(left)} requests are open:", *(request.id for request in left))
    if args.anyway or not left:
        shutil.copy(args.run / REPORT, SAMPLE)
