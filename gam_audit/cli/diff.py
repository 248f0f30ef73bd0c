"""`gam-audit diff`."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from gam_audit.cli.common import Exit

if TYPE_CHECKING:
    from gam_audit.cli.common import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("diff", help="show what changed between two audits")
    parser.add_argument("before", type=Path, metavar="RUN_A", help="The earlier audit's folder.")
    parser.add_argument("after", type=Path, metavar="RUN_B", help="The later audit's folder.")
    parser.add_argument(
        "--out",
        type=Path,
        default="diff",
        metavar="DIR",
        help="The folder for the page. Default: diff.",
    )
    parser.add_argument(
        "--fail-on",
        choices=("high", "medium", "low"),
        help="Exit with 1 if a finding that is new or has grown is at least this severe.",
    )
    parser.set_defaults(command=_diff)


def _diff(args: argparse.Namespace) -> Exit:
    from gam_audit.batch import diff_page
    from gam_audit.batch.diff import compare
    from gam_audit.components.finding import at_least
    from gam_audit.components.record import Record

    diff = compare(Record.load(args.before), Record.load(args.after))
    diff_page.write(diff, diff_page.names_of(args.before, args.after), args.out)
    print(diff_page.summary(diff))
    print(f"\nSide by side: {args.out / diff_page.PAGE}")
    return Exit.FINDINGS if args.fail_on and at_least(diff.worse, args.fail_on) else Exit.DONE
