"""What the fields of a REDCap data dictionary become in its data export."""

import re
from dataclasses import replace

import pandas as pd
from markupsafe import Markup

from gam_audit.data.entry import Entry, Type
from gam_audit.data.names import fold

_ANSWERS = (("0", "no"), ("1", "yes"))
# By how a field's type, or else its validation, begins.
_TYPES: dict[Type, tuple[str, ...]] = {
    "text": ("notes", "file", "email", "phone", "zipcode", "postalcode"),
    "date": ("date", "time"),
    "numeric": ("calc", "slider", "integer", "number", "float"),
}


def entries(entry: Entry, row: pd.Series, *, first: bool) -> list[Entry]:
    """The exported columns of one field. A project's first field is always the record's id."""
    entry = replace(entry, column=replace(entry.column, description=_text(row["description"])))
    if first or fold(row["identifier"]) in ("y", "yes"):
        entry = replace(entry, role="id")
    pairs = (choice.partition(",") for choice in row["levels"].split("|") if choice.strip())
    choices = tuple((code.strip(), _text(label or code)) for code, _, label in pairs)
    match fold(row["field_type"]):
        case "descriptive":
            return []
        case "checkbox":
            return [_box(entry, code, label) for code, label in choices]
        case "radio" | "dropdown":
            return [replace(entry, type="categorical", levels=choices)]
        case "yesno" | "truefalse":
            return [replace(entry, type="categorical", levels=_ANSWERS)]
        case kind:
            word = fold(row["validation"]) if kind == "text" else kind
            types = (name for name, starts in _TYPES.items() if word.startswith(starts))
            return [replace(entry, type=next(types, entry.type))]


def _box(entry: Entry, code: str, label: str) -> Entry:
    name = f"{entry.column.name}___{re.sub(r'[-.]', '_', code.lower())}"
    column = replace(entry.column, name=name, description=f"{entry.column.label}: {label}")
    return replace(entry, column=column, type="categorical", levels=_ANSWERS)


def _text(label: str) -> str:
    """Labels may be rich text, or plain text such as `<5 or >9`."""
    return Markup(label).striptags() if "</" in label else " ".join(label.split())
