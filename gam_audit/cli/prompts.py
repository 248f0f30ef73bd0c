"""`prompts export` and `prompts import`: an LLM's part in an audit, with no connection."""

from __future__ import annotations

import argparse
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from gam_audit.cli.common import (
    FILES,
    Commands,
    Exit,
    add_command,
    add_moved,
    add_path,
)
from gam_audit.errors import InputError

if TYPE_CHECKING:
    from gam_audit.analyst.rows import Reopen
    from gam_audit.components.record import Record

NO_MODEL = "MODEL"

log = logging.getLogger(__name__)


def register(commands: Commands) -> None:
    about = "Write a run's prompts as OpenAI Batch JSONL, and read the answers back in."
    actions = add_command(commands, "prompts", about).add_subparsers(
        required=True, metavar="ACTION"
    )

    def action(name: str, about: str) -> argparse.ArgumentParser:
        parser = add_command(actions, name, about)
        parser.add_argument("run", type=Path, metavar="RUN", help="A run folder.")
        parser.add_argument(
            "--prompts",
            type=Path,
            metavar="PATH",
            help="A folder of templates; give the same one to export and to import.",
        )
        return parser

    about = "Write the prompts that have no answer yet, one round at a time."
    export = action("export", about)
    export.add_argument("--llm", metavar="MODEL", help="The model that each request names.")
    add_path(export, "--out", "requests.jsonl", "The file of requests.")
    which = export.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="Every component, answered or not.")
    which.add_argument("--summary", action="store_true", help="The summary, whatever is missing.")
    export.set_defaults(command=_export)

    about = "Check and merge the answers in batch output and error files, and redraw the report."
    load = action("import", about)
    load.add_argument("files", type=Path, nargs="+", metavar="FILE", help="Batch JSONL results.")
    load.add_argument(
        "--llm", metavar="NAME", help="Who answered. Default: the model named in the files."
    )
    add_moved(load)
    load.set_defaults(command=_import)


def reopener(record: Record, args: argparse.Namespace) -> Reopen | None:
    """The way back to a run's rows. Without them, what needs no rows is still done."""
    from gam_audit import inputs, pipeline
    from gam_audit.components.record import folder_of

    moved = {name: getattr(args, name) for name in FILES}
    try:
        settings = inputs.settings_of(record, folder_of(args.run), moved)
        return pipeline.reopener(settings, inputs.rows_of(record, settings))
    except InputError as error:
        if any(moved.values()):
            raise
        log.warning("%s Until then, nothing more is tested on its rows.", error)
        return None


def _export(args: argparse.Namespace) -> Exit:
    from gam_audit.analyst import exchange
    from gam_audit.analyst.prompts import SUMMARY_ID, Prompts
    from gam_audit.components.record import Record

    record, prompts = Record.load(args.run), Prompts(args.prompts)
    if args.summary:
        requests = [prompts.summary(record)]
    else:
        requests = exchange.outstanding(record, prompts, again=args.all)
    exchange.write_requests(requests, args.llm or NO_MODEL, args.out)
    alone = [request.id for request in requests] == [SUMMARY_ID]
    what = "the summary's prompt" if alone else f"{len(requests)} prompts"
    print(f"Wrote {what} to {args.out}.")
    if not args.llm:
        print(
            f"Each request names the model {NO_MODEL!r}. For a hosted batch, name one with --llm."
        )
    return Exit.DONE


def _import(args: argparse.Namespace) -> Exit:
    from gam_audit import runs
    from gam_audit.analyst.prompts import Prompts
    from gam_audit.components.record import Record, folder_of
    from gam_audit.report import terminal

    run, reopen = folder_of(args.run), reopener(Record.load(args.run), args)
    record = runs.import_answers(args.run, args.files, Prompts(args.prompts), args.llm, reopen)
    print(terminal.summary(record))
    if record.unexamined:
        print(f"To ask again about what was not examined: gam-audit prompts export {run}")
        return Exit.PART_FAILED
    if any(f.inquiry and not f.inquiry.done for f in record.findings):
        print(f"To go on with the investigations: gam-audit prompts export {run}")
    elif not (record.analysis and record.analysis.summary):
        print(f"For a summary and any investigations, go on with: gam-audit prompts export {run}")
    return Exit.DONE
