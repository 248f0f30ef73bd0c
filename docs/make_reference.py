"""Write reference.md from the parser and the docstrings: python -m docs.make_reference."""

from __future__ import annotations

import argparse
import dataclasses
import inspect
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

import gam_audit
from gam_audit.cli.main import parser
from gam_audit.components.record import Record

PAGE = Path(__file__).with_name("reference.md")
HEAD = "# Reference\n\n<!-- Written by `python -m docs.make_reference`. -->"
# Each section is a module's docstring, less its first line. An indented list in it is a table.
FORMATS = {
    "Dictionary headings": ("data.dictionary", "Heading", "Content"),
    "How columns are typed": ("data.features", "The column holds", "It becomes"),
    "A table of curves": ("models.imported.curves", "Column", "Content"),
    "Edits": ("repair.edits", "Action and keys", "Effect"),
    "Prompt templates": ("analyst.prompts", "Variable", "Content"),
    "Decisions": ("decisions.file", "Column", "Content"),
    "findings.csv": ("report.tables", "Column", "Content"),
}

Row = tuple[str, ...]


def page() -> str:
    parts = [
        HEAD,
        "## Python\n\nThese names are in `gam_audit`. Progress goes to the logger of that name.",
        _table(("Name", "Meaning"), _python()),
        "## Commands",
        *_commands(),
        "## Formats",
        *(part for title, source in FORMATS.items() for part in _format(title, *source)),
        "### audit.json",
        "Its `format` is 1, and a later one is refused. Sizes and values are on the model's own "
        "scale, such as log-odds. Grids are nested lists, with `null` for an unknown cell.",
        _table(("Object", "Fields", "Meaning"), _objects()),
    ]
    return "\n\n".join(parts) + "\n"


def _table(head: Row, rows: Iterable[Row]) -> str:
    def line(row: Row) -> str:
        return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |"

    return "\n".join([line(head), "|---" * len(head) + "|", *map(line, rows)])


def _python() -> Iterator[Row]:
    for name in gam_audit.__all__:
        public = getattr(gam_audit, name)
        yield _call(name, public), public.__doc__
        owners = [c for c in getattr(public, "__mro__", ()) if c.__module__.startswith("gam_audit")]
        for key in dict.fromkeys(key for owner in owners for key in vars(owner) if key[0] != "_"):
            member = getattr(public, key, None)
            if (inspect.isroutine(member) or isinstance(member, property)) and _is_ours(member):
                yield _call(f"{name}.{key}", member), member.__doc__


def _is_ours(member: Any) -> bool:
    """Documented, and not one of the methods that scikit-learn adds to an estimator."""
    function = member.fget if isinstance(member, property) else member
    return bool(member.__doc__) and function.__module__.startswith("gam_audit")


def _call(name: str, member: Any) -> str:
    if not inspect.isroutine(member):
        return f"`{name}`"
    given = inspect.signature(member).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in given if p.name != "self"]
    return f"`{name}{inspect.Signature(bare)}`"


def _commands() -> Iterator[str]:
    commands = dict(_leaves(parser(), ""))
    of_run = set(_arguments(commands["gam-audit run"][0]))
    for name, (command, about) in commands.items():
        rows = _arguments(command)
        shared = [] if name == "gam-audit run" else [row for row in rows if row in of_run]
        if len(shared) > 3:
            flags = ", ".join(flag.split()[0].rstrip("`") + "`" for flag, _ in shared)
            rows = [*(row for row in rows if row not in shared), (flags, "As for `run`.")]
        yield from (f"### {name}", about, _table(("Argument", "Meaning"), rows))


def _leaves(
    command: argparse.ArgumentParser, about: str
) -> Iterator[tuple[str, tuple[argparse.ArgumentParser, str]]]:
    groups = [a for a in command._actions if isinstance(a, argparse._SubParsersAction)]
    if not groups:
        yield command.prog, (command, about)
    for group in groups:
        for choice in group._choices_actions:
            yield from _leaves(group.choices[choice.dest], choice.help or "")


def _arguments(command: argparse.ArgumentParser) -> list[Row]:
    formatter = command._get_formatter()
    return [
        (
            f"`{formatter._format_action_invocation(action)}`",
            formatter._expand_help(action) if action.help else "",
        )
        for action in command._actions
        if action.dest != "help"
    ]


def _format(title: str, module: str, *head: str) -> Iterator[str]:
    yield f"### {title}"
    for paragraph in import_module(f"gam_audit.{module}").__doc__.strip().split("\n\n")[1:]:
        if paragraph.startswith(" "):
            entries = re.split(r"\n(?= {4}\S)", paragraph)
            yield _table(head, (tuple(re.split(" {2,}", e.strip(), maxsplit=1)) for e in entries))
        else:
            yield paragraph


def _objects() -> list[Row]:
    """Each kind of object in audit.json, under the shortest path that leads to it."""
    rows: dict[type, Row] = {}
    queue: list[tuple[Any, str]] = [(Record, "")]
    for kind, path in queue:
        queue += [(inner, path + "[]" * (... in get_args(kind))) for inner in get_args(kind)]
        if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)) or kind in rows:
            continue
        saved = {
            name: hint
            for name, hint in get_type_hints(kind, include_extras=True).items()
            if not any(getattr(note, "exclude", False) for note in get_args(hint))
        }
        computed = [name for name, item in vars(kind).items() if hasattr(item, "decorator_info")]
        fields = ", ".join(f"`{name}`" for name in [*saved, *computed])
        rows[kind] = f"`{path}`" if path else "The file", fields, kind.__doc__
        queue += [(hint, f"{path}.{name}".lstrip(".")) for name, hint in saved.items()]
    return sorted(rows.values())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
