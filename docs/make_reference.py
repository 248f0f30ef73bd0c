"""Write the command tables of reference.md from the parser: python -m docs.make_reference."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from gam_audit.cli.main import parser

PAGE = Path(__file__).with_name("reference.md")
MARK = "<!-- The rest is written by `python -m docs.make_reference`. -->\n"


def page() -> str:
    written = PAGE.read_text(encoding="utf-8").split(MARK)[0]
    commands = dict(_commands(parser(), ""))
    of_run = set(_rows(commands["gam-audit run"][0]))
    sections = []
    for name, (command, about) in commands.items():
        rows = _rows(command)
        shared = [] if name == "gam-audit run" else [row for row in rows if row in of_run]
        if len(shared) > 3:
            rows = [row for row in rows if row not in shared]
            rows.append(
                (
                    ", ".join(flag.split()[0].rstrip("`") + "`" for flag, _ in shared),
                    "As for `run`.",
                )
            )
        table = "".join(f"| {flag} | {text} |\n" for flag, text in rows)
        sections.append(f"\n### {name}\n\n{about}\n\n| Argument | Meaning |\n|---|---|\n{table}")
    return written + MARK + "".join(sections)


def _commands(
    command: argparse.ArgumentParser, about: str
) -> Iterator[tuple[str, tuple[argparse.ArgumentParser, str]]]:
    groups = [a for a in command._actions if isinstance(a, argparse._SubParsersAction)]
    if not groups:
        yield command.prog, (command, about)
    for group in groups:
        for choice in group._choices_actions:
            yield from _commands(group.choices[choice.dest], choice.help or "")


def _rows(command: argparse.ArgumentParser) -> list[tuple[str, str]]:
    formatter = command._get_formatter()
    return [
        (
            f"`{formatter._format_action_invocation(action)}`".replace("|", "\\|"),
            " ".join(formatter._expand_help(action).split()) if action.help else "",
        )
        for action in command._actions
        if action.dest != "help"
    ]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
