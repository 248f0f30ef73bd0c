"""`gam-audit diff`."""

import argparse
from pathlib import Path

from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_fail_on,
    add_path,
    add_settings,
    given,
)
from gam_audit.decisions.settings import DecisionSettings


def register(commands: Commands) -> None:
    parser = add_command(commands, "diff", "Show what changed between two audits.")
    parser.add_argument("before", type=Path, metavar="RUN_A", help="The earlier audit's folder.")
    parser.add_argument("after", type=Path, metavar="RUN_B", help="The later audit's folder.")
    add_path(parser, "--out", "diff", "The folder for the page.")
    add_fail_on(parser, "a change for the worse")
    add_settings(parser, DecisionSettings)
    parser.set_defaults(command=_diff)


def _diff(args: argparse.Namespace) -> Exit:
    from gam_audit.batch.diff import page
    from gam_audit.batch.diff.compare import compare
    from gam_audit.components.record import Record
    from gam_audit.decisions.apply import decided, files_of

    after = Record.load(args.after)
    if files := given(args, DecisionSettings):
        after = decided(after, DecisionSettings.of(files))
    elif (own := files_of(after)).decisions and own.decisions.exists():
        after = decided(after, own)  # A verdict may have been taken back since.
    diff = compare(Record.load(args.before), after)
    page.write(diff, args.before, args.after, args.out)
    print(page.summary(diff))
    print(f"\nSide by side: {args.out / page.PAGE}")
    return Exit.FINDINGS if args.fail_on and diff.fails(args.fail_on) else Exit.DONE
