"""`review`: a blinded study, from the invitations to its report."""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from gam_audit.cli.common import (
    Commands,
    Exit,
    add_command,
    add_settings,
    given,
)
from gam_audit.review.settings import HOST, PORT, StudySettings

if TYPE_CHECKING:
    from gam_audit.review.store import Store

_NEXT = {
    "grading": "Grading is open. Reviewers use the same links.",
    "guessing": "The ratings are locked, and reviewers can now guess who wrote each statement.",
    "closed": "All answers are locked. Next: gam-audit review unblind {}",
}


def register(commands: Commands) -> None:
    about = "Have clinicians grade an audit blind."
    actions = add_command(commands, "review", about).add_subparsers(required=True, metavar="ACTION")

    def action(name: str, command: Callable[[argparse.Namespace], Exit]) -> argparse.ArgumentParser:
        parser = add_command(actions, name, command.__doc__ or "")
        parser.set_defaults(command=command)
        if command is not _create:
            parser.add_argument("study", type=Path, metavar="STUDY", help="A study's folder.")
        return parser

    create = action("create", _create)
    create.add_argument(
        "runs",
        type=Path,
        nargs="+",
        metavar="RUN",
        help="A run folder; several of one model are arms.",
    )
    create.add_argument("--out", type=Path, required=True, metavar="STUDY", help="A new folder.")
    add_settings(create, StudySettings)

    serve = action("serve", _serve)
    serve.add_argument(
        "--port", type=int, default=PORT, metavar="N", help=f"The port. Default: {PORT}."
    )
    serve.add_argument(
        "--host", default=HOST, help=f"The address. Default: {HOST}, which is this machine only."
    )

    action("status", _status)

    links = action("links", _links).add_mutually_exclusive_group()
    links.add_argument("--revoke", metavar="NAME", help="End this reviewer's link.")
    links.add_argument("--renew", metavar="NAME", help="End this reviewer's link and make another.")

    packet = action("packet", _packet)
    packet.add_argument("names", nargs="*", metavar="NAME", help="Reviewers. Default: all.")
    packet.add_argument("--out", type=Path, required=True, metavar="DIR", help="Where to write.")

    load = action("import", _import)
    load.add_argument(
        "files", type=Path, nargs="+", metavar="SHEET", help="Filled-in sheets, as CSV or Excel."
    )
    load.add_argument("--overwrite", action="store_true", help="Change answers already saved.")

    for parser in (action("close", _close), action("unblind", _unblind)):
        parser.add_argument(
            "--force", action="store_true", help="Go on even if some have not finished."
        )

    report = action("report", _report)
    report.add_argument(
        "--out", type=Path, metavar="DIR", help="The report's folder. Default: STUDY/report."
    )


def _create(args: argparse.Namespace) -> Exit:
    """Make a study from one or more audits, and print each reviewer's link."""
    from gam_audit.review import phases, server

    settings = StudySettings.of(given(args, StudySettings))
    phases.create(phases.load_audits(args.runs), settings, args.out)
    with _open(args.out) as store:
        print(server.links(store))
    print(f"\nEach link is personal. To start: gam-audit review serve {shlex.quote(str(args.out))}")
    return Exit.DONE


def _serve(args: argparse.Namespace) -> Exit:
    """Run the study's web server."""
    from gam_audit.review import server

    def ready(url: str) -> None:
        print(f"Serving at {url}. Stop with Ctrl-C; every answer is already saved.\n")
        print(server.links(store), flush=True)

    with _open(args.study, hide_key=True) as store:
        server.serve(store, args.host, args.port, ready)
    return Exit.DONE


def _status(args: argparse.Namespace) -> Exit:
    """Show the phase and each reviewer's progress."""
    from gam_audit.review import terminal

    with _open(args.study) as store:
        print(terminal.status(store))
    return Exit.DONE


def _links(args: argparse.Namespace) -> Exit:
    """Print the links again, or revoke or renew one."""
    from gam_audit.review import server

    with _open(args.study) as store:
        if name := args.revoke or args.renew:
            store.revoke(name, renew=bool(args.renew))
        print(server.links(store))
    return Exit.DONE


def _packet(args: argparse.Namespace) -> Exit:
    """Write the present phase as a printable page and a sheet for each reviewer."""
    from gam_audit.review import packet

    with _open(args.study) as store:
        print(*packet.write(store, args.out, args.names), sep="\n")
    return Exit.DONE


def _import(args: argparse.Namespace) -> Exit:
    """Save the answers in packets' sheets."""
    from gam_audit.review import sheets

    with _open(args.study) as store:
        tally = sheets.load(store, args.files, overwrite=args.overwrite)
    print(f"Answers imported: {tally.new}. Already saved: {tally.known}.")
    if tally.anomalies is not None:
        vague = sum(not note.regions for note in tally.anomalies)
        print(f"Anomalies read: {len(tally.anomalies)}, of which {vague} with no region.")
    return Exit.DONE


def _close(args: argparse.Namespace) -> Exit:
    """End the present phase for everyone, and open the next."""
    from gam_audit.review import phases

    with _open(args.study) as store:
        print(_NEXT[phases.close(store, force=args.force)].format(args.study))
    return Exit.DONE


def _unblind(args: argparse.Namespace) -> Exit:
    """Lock all answers for good, so that the report can say who wrote what."""
    from gam_audit.review import phases

    with _open(args.study) as store:
        phases.unblind(store, force=args.force)
    print(f"The study is unblinded. Next: gam-audit review report {args.study}")
    return Exit.DONE


def _report(args: argparse.Namespace) -> Exit:
    """Write the study report. Until unblinding it shows progress alone."""
    from gam_audit.review import report, terminal

    folder = args.out or args.study / "report"
    with _open(args.study) as store:
        table = report.write(store, folder)
    blinded = "The report shows only progress until you run: gam-audit review unblind"
    print(blinded if table is None else terminal.results(table))
    print(f"\nReport: {folder / report.PAGE}")
    return Exit.DONE


def _open(study: Path, *, hide_key: bool = False) -> AbstractContextManager[Store]:
    from gam_audit.review.store import Store

    return Store.open(study, hide_key=hide_key)
