"""`gam-audit repair`."""

import argparse
from pathlib import Path

from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_moved,
    add_path,
)


def register(commands: Commands) -> None:
    about = "Turn findings into edits, and edits into a new model. With no option, list the edits."
    parser = add_command(commands, "repair", about)
    parser.add_argument("run", type=Path, metavar="RUN", help="The audit's folder.")
    parser.add_argument(
        "--findings",
        nargs="+",
        action="extend",
        metavar="1,3",
        help="Write edits for these findings, by number or id.",
    )
    add_path(parser, "--edits", "edits.toml", "The edits file.")
    parser.add_argument("--apply", action="store_true", help="Make a new model from the edits.")
    add_path(parser, "--out", "repaired", "The folder for the new model and its page.")
    add_moved(parser)
    parser.set_defaults(command=_repair)


def _repair(args: argparse.Namespace) -> Exit:
    from gam_audit.components.record import Record
    from gam_audit.repair import edits, propose

    record = Record.load(args.run)
    if args.findings:
        chosen = ",".join(args.findings).replace(",", " ").split()
        edits.write(propose.propose(record, chosen), args.edits)
        print(f"Edits: {args.edits}")
    if args.apply:
        from gam_audit import inputs
        from gam_audit.repair import apply, output

        planned = edits.read(args.edits)
        settings = inputs.settings_of(record, args.run, vars(args))
        output.check(args.out, settings)
        print(output.write(apply.apply(record, planned, settings), settings, args.out))
    elif args.findings:
        print("Nothing is applied yet. Read them, then run this with --apply and no --findings.")
    else:
        print(propose.menu(record))
    return Exit.DONE
