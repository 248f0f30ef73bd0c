"""`batch`: many audits, one index."""

import argparse
from functools import partial
from pathlib import Path

from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_fail_on,
    add_settings,
    given,
)
from gam_audit.settings import Settings

_LOCK = ".batch.lock"


def register(commands: Commands) -> None:
    about = "Audit many models, and rank them. A rerun does only what is new or unfinished."
    parser = add_command(commands, "batch", about)
    parser.add_argument(
        "sources",
        type=Path,
        nargs="+",
        metavar="SOURCE",
        help="Model files, folders of them, tables to fit (with --target), or one manifest.",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="The batch's folder."
    )
    parser.add_argument(
        "--by", metavar="COL", help="One audit per value of this column, or per year of a date."
    )
    add_fail_on(parser)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workers",
        type=_count,
        metavar="N",
        help="The audits to run at once. Default: one per core.",
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler.")
    add_settings(parser, Settings)
    parser.set_defaults(command=_batch)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, at least 1")
    return int(text)


def _batch(args: argparse.Namespace) -> Exit:
    from gam_audit import output
    from gam_audit.batch import index, runner
    from gam_audit.batch.gate import Gate, with_decisions
    from gam_audit.batch.plan import plan
    from gam_audit.report import folder

    output.check(args.out, "batch")
    options = given(args, Settings) | ({"by": args.by} if args.by else {})
    planned = with_decisions(plan(args.sources, options, args.out, gated=bool(args.fail_on)))
    gate = Gate(args.fail_on)
    # Drawn before the work too, so that a kill leaves no index that vouches for other audits.
    draw = partial(index.write, plan=planned, gate=gate, out=args.out)
    with output.locked(args.out / _LOCK, wait=False):
        batch = runner.run(planned, args.out, args.workers, args.scheduler, begin=draw)
        draw(batch)
    print(index.summary(batch, planned, gate))
    print(f"Index: {args.out / folder.INDEX}")
    if index.failing(batch, gate):
        return Exit.FINDINGS
    return Exit.PART_FAILED if index.unseen(batch, planned) else Exit.DONE
