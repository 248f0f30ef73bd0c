"""`gam-audit ask`: the user's own question about a finished audit."""

import argparse
from pathlib import Path

from gam_audit.analyst.settings import LlmSettings
from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_dry_run,
    add_moved,
    add_settings,
    given,
)
from gam_audit.cli.prompts import reopener


def register(commands: Commands) -> None:
    parser = add_command(commands, "ask", "Have the LLM investigate a question about a run.")
    parser.add_argument("run", type=Path, metavar="RUN", help="A run folder.")
    parser.add_argument("question", metavar="QUESTION", help="About a column or a finding.")
    add_settings(parser, LlmSettings)
    add_moved(parser)
    add_dry_run(parser, "Show the first prompt; send nothing.")
    parser.set_defaults(command=_ask)


def _ask(args: argparse.Namespace) -> Exit:
    from gam_audit.analyst import ask, preview
    from gam_audit.analyst.prompts import Prompts
    from gam_audit.components.record import Record
    from gam_audit.report import terminal

    record, settings = Record.load(args.run), LlmSettings.of(given(args, LlmSettings))
    if args.dry_run:
        ask.check(args.question)
        request = Prompts(settings.prompts).question(record, args.question)
        print(preview.preview_of([request], settings, [preview.PROBED]))
        return Exit.DONE
    print(terminal.answer(ask.ask(record, args.question, settings, reopener(record, args))))
    return Exit.DONE
