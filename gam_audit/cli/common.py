"""What the commands share: flags made from settings."""

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import Literal, TypeAlias, get_args, get_origin

from gam_audit.errors import Exit as Exit
from gam_audit.options import Options

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
# The files that an audit is made from.
FILES = ("data", "model", "dictionary")

# What a setting of plain text holds. The others' types say enough.
_PLACEHOLDERS = {
    **dict.fromkeys(("target", "group", "time", "followup", "weights"), "COL"),
    **dict.fromkeys(("sheet", "encoding"), "NAME"),
    **dict.fromkeys(("llm_url", "url"), "URL"),
    "positive": "LABEL",
    "llm": "MODEL",
}


def add_command(commands: Commands, name: str, about: str) -> argparse.ArgumentParser:
    """A command that the same sentence describes in the list and on its own page."""
    # An option that the command lacks must not be taken for a longer one that it has.
    return commands.add_parser(name, help=about, description=about, allow_abbrev=False)


def add_path(parser: argparse.ArgumentParser, flag: str, default: str, about: str) -> None:
    """A flag for a file or a folder, as its default shows."""
    kind = "FILE" if Path(default).suffix else "DIR"
    text = f"{about} Default: {default}."
    parser.add_argument(flag, type=Path, default=default, metavar=kind, help=text)


def add_settings(
    parser: argparse.ArgumentParser, settings: type[Options], *, skip: Collection[str] = ()
) -> None:
    """One flag per field, grouped under the class that declares it."""
    added = set(skip)
    for owner in reversed(settings.__mro__):
        if not issubclass(owner, Options):
            continue
        fields = {name: field for name, field in owner.model_fields.items() if name not in added}
        added |= fields.keys()
        group = parser.add_argument_group((owner.__doc__ or "").lower().rstrip("."))
        for name, field in fields.items():
            flag, kind = "--" + name.replace("_", "-"), field.annotation
            text = (field.description or "").replace("%", "%%")
            if field.default not in (None, "", ()) and kind is not bool:
                text += f" Default: {field.default}."
            if kind is bool:
                group.add_argument(flag, action="store_true", default=None, help=text)
            else:
                group.add_argument(
                    flag, metavar=_PLACEHOLDERS.get(name) or _placeholder(kind), help=text
                )


def given(args: argparse.Namespace, settings: type[Options]) -> dict[str, object]:
    """The settings that the user typed."""
    return {k: v for k, v in vars(args).items() if k in settings.model_fields and v is not None}


def add_fail_on(parser: argparse.ArgumentParser, which: str = "any open finding") -> None:
    parser.add_argument(
        "--fail-on",
        choices=("high", "medium", "low"),
        help=f"Exit with 1 if {which} is at least this severe.",
    )


def add_moved(parser: argparse.ArgumentParser) -> None:
    for name in FILES:
        about = f"The audit's {name} file, if it has moved."
        parser.add_argument(f"--{name}", type=Path, metavar="PATH", help=about)


def add_dry_run(
    parser: argparse.ArgumentParser,
    about: str = "Show what would go to the LLM; send and write nothing.",
) -> None:
    parser.add_argument("--dry-run", action="store_true", help=about)


def _placeholder(annotation: object) -> str:
    if get_origin(annotation) is tuple:
        return "A,B"
    kinds = {annotation, *get_args(annotation)}
    if choices := [word for k in kinds if get_origin(k) is Literal for word in get_args(k)]:
        return "|".join(choices)
    return "PATH" if Path in kinds else "N" if kinds & {int, float} else "TEXT"
