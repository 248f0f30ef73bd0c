"""A manifest: shared defaults and a list of audits, in TOML, YAML, JSON or a table."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import yaml

from gam_audit.data.names import fold
from gam_audit.data.read import read_frame
from gam_audit.data.text import decode
from gam_audit.errors import InputError
from gam_audit.settings import Settings

Written = dict[str, object]

_PARSERS: dict[str, Callable[[str], object]] = {
    ".toml": tomllib.loads,
    # Every value stays text, as on the command line: YAML would read the label "no" as False.
    ".yaml": lambda text: yaml.load(text, yaml.BaseLoader),
    ".yml": lambda text: yaml.load(text, yaml.BaseLoader),
    ".json": json.loads,
}
TABLES = {".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"}
_LARGEST_TABLE = 10_000_000
_PATHS = {n for n, field in Settings.model_fields.items() if Path in get_args(field.annotation)}


@dataclass(frozen=True, slots=True)
class Manifest:
    """Options as they were written, except that paths start from the manifest's folder."""

    defaults: Written
    audits: tuple[Written, ...]
    folder: Path = Path()


def read(path: Path) -> Manifest | None:
    """The manifest in this file, or None if it is not one: models come as JSON and tables too."""
    suffix = path.suffix.lower()
    if suffix in TABLES:
        return _from_table(path)
    if suffix not in _PARSERS:
        return None
    try:
        parsed = _PARSERS[suffix](decode(path.read_bytes()))
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        if suffix == ".json" and b'"audits"' not in path.read_bytes():
            return None
        raise InputError(f"Cannot read the manifest {path}: {_line(error)}.") from None
    top = {_key(key): value for key, value in parsed.items()} if isinstance(parsed, dict) else {}
    if suffix == ".json" and not top.keys() & {"audits", "defaults"}:
        return None
    audits, defaults = top.pop("audits", None), top.pop("defaults", None) or {}
    if not (audits and isinstance(audits, list) and isinstance(defaults, dict)):
        raise InputError(f"{path} must hold a list named audits, and may hold a table of defaults.")
    entries = [{"model": entry} if isinstance(entry, str) else entry for entry in audits]
    if not all(isinstance(entry, dict) for entry in entries):
        raise InputError(f"In {path}, each audit must be a model file's path or a set of options.")
    return Manifest(
        _options(top | defaults, path.parent),
        tuple(_options(entry, path.parent) for entry in entries),
        path.parent,
    )


def _from_table(path: Path) -> Manifest | None:
    """A manifest's columns name a file and are mostly options, unlike those of curves or data."""
    if path.stat().st_size > _LARGEST_TABLE:
        return None
    frame = read_frame(path)
    keys = {_key(name) for name in frame}
    options = keys & {"name", "by", *Settings.model_fields}
    if not keys & {"data", "model"} or len(options) < len(keys) / 2:
        return None
    # In a table, an empty cell leaves an option as it is.
    rows = [{str(k): v for k, v in row.items() if v} for row in frame.to_dict("records")]
    return Manifest({}, tuple(_options(row, path.parent) for row in rows), path.parent)


def _options(written: Mapping[str, object], folder: Path) -> Written:
    options: Written = {}
    for name, value in written.items():
        key = _key(name)
        if isinstance(value, bool) and key == "positive":
            value = str(value).lower()
        if isinstance(value, str):
            value = value.strip()
        if isinstance(value, str) and value.lower() in ("", "~", "null") and key != "positive":
            value = None
        if isinstance(value, str) and key in _PATHS:
            value = _path(value, folder)
        elif isinstance(value, str) and key == "llm" and value.lower().endswith(".gguf"):
            # With no such file, it may be a server's name for its model.
            value = str(file) if (file := _path(value, folder)).is_file() else value
        options[key] = value
    return options


def _path(text: str, folder: Path) -> Path:
    """A manifest written on Windows must open anywhere."""
    return folder / Path(text.replace("\\", "/")).expanduser()


def _key(name: object) -> str:
    return fold(str(name)).lstrip("-").replace("-", "_").replace(" ", "_")


def _line(error: Exception) -> str:
    return " ".join(str(error).split())[:200].rstrip(".")
