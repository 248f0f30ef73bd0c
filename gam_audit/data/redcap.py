"""REDCap: what the fields of its dictionary become in an export, and what else an export holds."""

import re
from collections.abc import Mapping
from dataclasses import replace

import pandas as pd
from markupsafe import Markup

from gam_audit.data import cells
from gam_audit.data.entry import Entry, Type
from gam_audit.data.names import fold, letters

# The HL7 null flavours that REDCap offers. Its OTH and TRC ("other", "trace") are answers.
MISSING_CODES = (
    *("NI", "INV", "UNK", "NASK", "ASKU", "NAV", "MSK", "NA", "NAVU", "NP", "QS", "QI", "UNC"),
    *("DER", "PINF", "NINF"),
)

_SYSTEM = re.compile(r"redcap.+|eventname|repeatinstrument|repeatinstance|dataaccessgroup")
_STATUS = {"0", "1", "2", "incomplete", "unverified", "complete"}
_ANSWERS = (("0", "no"), ("1", "yes"))
# By how a field's type, or else its validation, begins.
_TYPES: dict[Type, tuple[str, ...]] = {
    "text": ("notes", "file", "email", "phone", "zipcode", "postalcode"),
    "date": ("date", "time"),
    "numeric": ("calc", "slider", "integer", "number", "float"),
}


def entries(entry: Entry, row: Mapping[str, str], *, first: bool) -> list[Entry]:
    """The exported columns of one field. A project's first field is always the record's id."""
    entry = replace(entry, column=replace(entry.column, description=_text(row["description"])))
    entry = replace(entry, absent=MISSING_CODES)
    if first:
        entry = replace(entry, role="record")
    elif fold(row["identifier"]) in ("y", "yes") and entry.role != "group":
        entry = replace(entry, role="identifying")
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


def recognised(frame: pd.DataFrame, entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """The entries of an export with REDCap's own columns and codes marked; of any other, none."""
    names = {name: letters(name) for name in entries}
    system = {name for name, key in names.items() if _SYSTEM.fullmatch(key)}
    statuses = {name for name in names if _is_status(name, frame[name])}
    if not (
        any(names[name].startswith(("redcap", "repeatinstrument")) for name in system)
        or any(entry.absent for entry in entries.values())
        or (statuses and {"recordid", "studyid"} & set(names.values()))
        or len(statuses) > 1
    ):
        return {}
    system |= statuses | {name for name in names if re.search(r"(?i)[_ ]timestamp$", name)}
    marked = {}
    for name, entry in entries.items():
        choices = {fold(text) for level in entry.levels for text in level}
        # Free text has no list of choices, so there only a code that no one would type is sure.
        listed = entry.levels or entry.type == "numeric"
        absent = [c for c in MISSING_CODES if fold(c) not in choices and (listed or len(c) > 2)]
        # A ticked missing-data code is a column of its own, beside the checkbox's choices.
        own = name in system or name.partition("___")[2].upper() in MISSING_CODES
        role = "system" if own and not (entry.absent or entry.stated) else entry.role
        marked[name] = replace(entry, role=role, absent=tuple(absent))
    return marked


def _is_status(name: str, column: pd.Series) -> bool:
    if not re.search(r"(?i)_complete$|^complete\?", name):
        return False
    texts = cells.blank_missing(cells.as_text(column)).cat.categories
    return set(map(fold, texts)) <= _STATUS


def _box(entry: Entry, code: str, label: str) -> Entry:
    name = f"{entry.column.name}___{re.sub(r'[-.]', '_', code.lower())}"
    column = replace(entry.column, name=name, description=f"{entry.column.label}: {label}")
    return replace(entry, column=column, type="categorical", levels=_ANSWERS)


def _text(label: str) -> str:
    """Labels may be rich text, or plain text such as `<5 or >9`."""
    return Markup(label).striptags() if "</" in label else " ".join(label.split())
