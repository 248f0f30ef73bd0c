"""`gam-audit run` and `gam-audit demo`."""

import argparse
import sys
from pathlib import Path

from gam_audit.analyst.settings import LlmSettings
from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_dry_run,
    add_fail_on,
    add_path,
    add_settings,
    given,
)
from gam_audit.data import demo
from gam_audit.settings import Settings

_DEMO_FLAGS = {"models", "encoder", "seed", "decisions", *LlmSettings.model_fields}
_DEMO_MODELS = "ebm,contextual,network"
_DEMO_CONTEXT = "age,dzgroup"


def register(commands: Commands) -> None:
    sample = add_command(commands, "demo", "Audit the SUPPORT2 cohort that ships with gam-audit.")
    add_settings(sample, Settings, skip=Settings.model_fields.keys() - _DEMO_FLAGS)
    _add_output(sample, default="demo")
    sample.add_argument(
        "--files",
        type=Path,
        metavar="DIR",
        help="Only write the demo's tables and dictionaries here.",
    )
    sample.set_defaults(command=_demo)

    run = add_command(commands, "run", "Audit a table, or a model fitted elsewhere.")
    run.add_argument(
        "data", nargs="?", metavar="DATA", help=Settings.model_fields["data"].description
    )
    add_settings(run, Settings, skip={"data"})
    _add_output(run, default="audit")
    run.set_defaults(command=lambda args: _audit(Settings.of(given(args, Settings)), args))


def _add_output(parser: argparse.ArgumentParser, default: str) -> None:
    add_path(parser, "--out", default, "The run folder.")
    parser.add_argument("--markdown", action="store_true", help="Also write report.md.")
    add_dry_run(parser)
    add_fail_on(parser)


def _demo(args: argparse.Namespace) -> Exit:
    if args.files:
        print(*demo.copy_to(args.files), sep="\n")
        return Exit.DONE
    from gam_audit.models.families import take_context

    options = {**demo.OPTIONS, "models": _DEMO_MODELS, **given(args, Settings)}
    if take_context(Settings.of(options).models):
        options["context"] = _DEMO_CONTEXT
    return _audit(Settings.of(options), args)


def _dry_run(settings: Settings, args: argparse.Namespace) -> Exit:
    from gam_audit import pipeline
    from gam_audit.analyst.preview import preview
    from gam_audit.components.words import printable
    from gam_audit.decisions.apply import decided

    record = decided(pipeline.examine(settings), settings)
    cohort = record.cohort
    set_aside = [f"Set aside: {column.name}: {column.reason}" for column in cohort.set_aside]
    for line in (*(f"Warning: {text}" for text in cohort.warnings), *cohort.notes, *set_aside):
        print(printable(line))
    print(preview(record, settings))
    if record.fails(args.fail_on):
        print(f"gam-audit: The audit fails --fail-on {args.fail_on}.", file=sys.stderr)
        return Exit.FINDINGS
    return Exit.DONE


def _audit(settings: Settings, args: argparse.Namespace) -> Exit:
    from gam_audit import output, pipeline, runs
    from gam_audit.report import folder, terminal

    if args.dry_run:
        return _dry_run(settings, args)
    output.check(args.out, "audit")
    record = runs.save(
        pipeline.run(settings), args.out, markdown=args.markdown, reopen=pipeline.reopener(settings)
    )
    print(terminal.summary(record))
    print(f"\nReport: {args.out / folder.REPORT}\nSummary: {args.out / folder.SUMMARY}")
    stopped = record.analysis and record.analysis.stopped
    if stopped:
        print(f"gam-audit: {stopped}", file=sys.stderr)
    if record.fails(args.fail_on):
        return Exit.FINDINGS
    return Exit.PART_FAILED if settings.llm and (stopped or record.unexamined) else Exit.DONE
