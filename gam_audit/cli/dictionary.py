"""`gam-audit dictionary`: a dictionary to edit, from a table and what an LLM expects of it."""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from gam_audit.analyst.settings import LlmSettings
from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_dry_run,
    add_path,
    add_settings,
    given,
)
from gam_audit.data.settings import TableSettings
from gam_audit.errors import InputError
from gam_audit.settings import Settings


def register(commands: Commands) -> None:
    about = "Write a data dictionary to edit; with --llm, one that holds the LLM's expectations."
    parser = add_command(commands, "dictionary", about)
    parser.add_argument("data", metavar="DATA", help="The table.")
    own = {*TableSettings.model_fields, *LlmSettings.model_fields}
    add_settings(parser, Settings, skip=Settings.model_fields.keys() - own)
    add_path(parser, "--out", "dictionary.csv", "The file to write; none is replaced.")
    add_dry_run(parser)
    parser.set_defaults(command=_write)


def _write(args: argparse.Namespace) -> Exit:
    from gam_audit import output, provenance
    from gam_audit.analyst import analyse, dictionary, preview
    from gam_audit.analyst.prompts import Prompts
    from gam_audit.data.prepare import prepare
    from gam_audit.data.spreadsheet import write_csv

    settings, data = Settings.of(given(args, Settings)), Path(args.data)
    if not args.dry_run:
        analyse.check(settings)
        if args.out.suffix.lower() != ".csv":
            raise InputError(f"A dictionary is written as CSV, so {args.out} must end in .csv.")
    table = prepare(data, settings)
    margins = dictionary.margins(table)
    # Only a whole audit's gate may let the mean outcome out.
    cohort = replace(provenance.cohort(settings, (), table), mean=None)
    requests = Prompts(settings.prompts).expectations(cohort, margins)
    if args.dry_run:
        print(preview.preview_of(requests, settings))
        return Exit.DONE

    said, faults = dictionary.expectations(margins, requests, settings)
    frame = dictionary.draft(table, margins, said, settings, data)
    with tempfile.TemporaryDirectory() as scratch:
        write_csv(frame, draft := Path(scratch, "dictionary.csv"))
        output.write_file(args.out, draft.read_bytes())
    print(f"Wrote {len(frame)} columns to {args.out}.")
    if said:
        print("`from_llm` lists what the LLM filled in. Check it: an audit takes it as your word.")
    for fault in sorted(faults):
        print(f"gam-audit: some columns have no expectations. {fault}", file=sys.stderr)
    return Exit.PART_FAILED if faults else Exit.DONE
