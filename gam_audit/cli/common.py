"""What the commands share: exit codes, and flags made from settings."""

from __future__ import annotations

import argparse
from collections.abc import Collection
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args, get_origin

from gam_audit.options import Options

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]


class Exit(IntEnum):
    DONE = 0
    FINDINGS = 1
    BAD_INPUT = 2
    PART_FAILED = 3
    INTERRUPTED = 130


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
                group.add_argument(flag, metavar=_placeholder(kind), help=text)


def given(args: argparse.Namespace, settings: type[Options]) -> dict[str, object]:
    """The settings that the user typed."""
    return {k: v for k, v in vars(args).items() if k in settings.model_fields and v is not None}


def add_fail_on(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fail-on",
        choices=("high", "medium", "low"),
        help="Exit with 1 if any finding is at least this severe.",
    )


def _placeholder(annotation: object) -> str:
    if get_origin(annotation) is Literal:
        return "|".join(get_args(annotation))
    if get_origin(annotation) is tuple:
        return "A,B"
    kinds = {annotation, *get_args(annotation)}
    return "PATH" if Path in kinds else "N" if kinds & {int, float} else "TEXT"
