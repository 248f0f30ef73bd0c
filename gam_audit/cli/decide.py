"""`gam-audit decide`."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_fail_on,
)
from gam_audit.decisions.settings import DEFAULT
from gam_audit.errors import InputError

if TYPE_CHECKING:
    from gam_audit.components.decision import Decision
    from gam_audit.components.record import Record


def register(commands: Commands) -> None:
    about = "Record a verdict on findings, list them all, and redraw the report and the summary."
    parser = add_command(commands, "decide", about)
    parser.add_argument("run", type=Path, metavar="RUN", help="The audit's folder.")
    parser.add_argument(
        "findings", nargs="?", metavar="FINDINGS", help="Their numbers or ids, such as 1,3."
    )
    parser.add_argument(
        "verdict", nargs="*", metavar="VERDICT", help="accepted, not-a-fault, to-fix or fixed."
    )
    parser.add_argument("--reason", metavar="TEXT", help="Why. Pages show it as you type it.")
    parser.add_argument("--by", metavar="NAME", help="Who decided.")
    parser.add_argument(
        "--study", type=Path, metavar="STUDY", help="Take the verdicts from this unblinded study."
    )
    parser.add_argument(
        "--decisions",
        type=Path,
        metavar="FILE",
        help=f"The decisions file. Default: the one that the audit used, or else {DEFAULT}.",
    )
    add_fail_on(parser, "an open finding")
    parser.set_defaults(command=_decide)


def _decide(args: argparse.Namespace) -> Exit:
    from gam_audit import runs
    from gam_audit.components.record import folder_of
    from gam_audit.report import folder, terminal

    typed = args.findings, args.verdict, args.reason, args.by
    if any(typed) and (args.study or not all(typed)):
        raise InputError("Give FINDINGS, a VERDICT, --reason and --by together, or --study alone.")
    if (args.run / folder.INDEX).is_file():
        raise InputError(f"{args.run} is a batch. Name the folder of one of its audits.")
    record = runs.decide(args.run, args.decisions, lambda record: _verdicts(record, args))
    print(terminal.decisions(record))
    print(f"\nSummary: {folder_of(args.run) / folder.SUMMARY}")
    if file := record.provenance.settings.get("decisions"):
        print(f"For later audits to honour these: --decisions {file}")
    if record.provenance.job:
        print("A verdict given here is for this audit alone. Run the batch again for its gate.")
    return Exit.FINDINGS if record.fails(args.fail_on) else Exit.DONE


def _verdicts(record: Record, args: argparse.Namespace) -> list[Decision]:
    if args.study:
        from gam_audit.review.decisions import from_ratings
        from gam_audit.review.store import Store

        with Store.open(args.study) as store:
            return from_ratings(store, record)
    from gam_audit.decisions.apply import made

    names = dict.fromkeys((args.findings or "").replace(",", " ").split())
    verdict = " ".join(args.verdict)
    return [made(record, record.finding(name), verdict, args.reason, args.by) for name in names]
