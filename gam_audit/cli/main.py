"""The entry point: one parser, and one place where errors become exit codes."""

import argparse
import logging
import sys
from collections.abc import Sequence

from gam_audit import __version__
from gam_audit.cli import batch, diff, network, prompts, repair, review, run
from gam_audit.cli.common import Exit
from gam_audit.errors import AuditError


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="gam-audit",
        description="Find and explain anomalies in interpretable clinical models.",
        epilog="Exit codes: 0 done, 1 findings at or above --fail-on, 2 bad input, "
        "3 finished but a part failed.",
    )
    root.add_argument("--version", action="version", version=f"gam-audit {__version__}")
    commands = root.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in (run, prompts, review, network, batch, diff, repair):
        module.register(commands)
    return root


def main(argv: Sequence[str] | None = None) -> int:
    args = parser().parse_args(argv)
    progress = logging.getLogger("gam_audit")
    progress.handlers = [logging.StreamHandler()]
    progress.setLevel(logging.INFO)
    progress.propagate = False
    try:
        return int(args.command(args))
    except (AuditError, OSError) as error:
        print(f"gam-audit: {error}", file=sys.stderr)
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        print("gam-audit: interrupted.", file=sys.stderr)
        return Exit.INTERRUPTED
