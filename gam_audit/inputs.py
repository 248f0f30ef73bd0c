"""Finding again the files that an audit was made from."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path

from gam_audit.components.record import Record
from gam_audit.data import subsets
from gam_audit.data.read import RawTable, open_source
from gam_audit.errors import InputError
from gam_audit.provenance import digest
from gam_audit.settings import Settings

FILES = ("data", "model", "dictionary")
OTHER_ROWS = "This table is not the one that was audited. Give that one, or audit again."


def settings_of(
    record: Record,
    run: Path,
    moved: Mapping[str, Path | None],
    in_memory: Collection[str] = (),
    spelling: str = "--{}",
) -> Settings:
    """The audit's settings, each file checked against the digest that the audit took of it.

    An audit made in Python has no file for a DataFrame or a model object, so one must be given, or
    the caller has it `in_memory`. `spelling` is how the user names an input.
    """
    options = dict(record.provenance.settings)
    options.pop("by", None)
    needed = {
        "data": record.cohort.rows is not None,
        "model": any(model.imported for model in record.models) and "score" not in options,
        "dictionary": "dictionary" in options,
    }
    for name in FILES:
        if name in in_memory:
            options.pop(name, None)
        elif needed[name]:
            options[name] = str(_find(record, name, run, moved.get(name), spelling.format(name)))
        elif moved.get(name):
            raise InputError(f"The audit had no {name}. Audit again with it.")
    return Settings.of(options)


def subset_of(record: Record) -> list[str]:
    """The column and its value, if a batch made the audit from one part of a table."""
    by = record.provenance.settings.get("by")
    return [str(word) for word in by] if isinstance(by, list) else []


def rows_of(record: Record, settings: Settings) -> RawTable | None:
    """The rows that were audited."""
    if settings.data is None:
        return None
    if not subset_of(record):
        return open_source(settings.data, settings)
    by, label = subset_of(record)
    split = subsets.split(settings, by)
    if split.digests().get(label) != record.provenance.inputs.get("subset"):
        raise InputError(
            f"In {settings.data}, the rows whose {by!r} is {label!r} are not those that were "
            "audited. Name the audited table with --data, or audit again."
        )
    return split.rows(label)


def _find(record: Record, name: str, run: Path, moved: Path | None, option: str) -> Path:
    typed = record.provenance.settings.get(name)
    places = [moved] if moved else []
    if typed and not moved:
        # A relative path was relative to wherever the audit ran: likely a folder above the run.
        places = [Path(str(typed)), *(folder / str(typed) for folder in run.resolve().parents)]
    present = [path for path in places if path.is_file()]
    if not present:
        sought = f" {moved or typed}" if moved or typed else ""
        raise InputError(f"Cannot find the audit's {name}{sought}. Name it with {option}.")
    # A subset's audit outlives changes to the rest of its table, so `rows_of` checks its rows.
    expected = None if name == "data" and subset_of(record) else record.provenance.inputs.get(name)
    for path in present:
        if expected in (None, digest(path)):
            return path
    raise InputError(
        f"{present[0]} is not the {name} that was audited. Name that with {option}, or audit again."
    )
