"""Data dictionaries: a row per column, in our own layout or as REDCap exports it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from markupsafe import Markup

from gam_audit.data.column import Column, Direction
from gam_audit.data.entry import Entry, Role, Type
from gam_audit.data.names import fold, letters, listed
from gam_audit.data.read import read_frame
from gam_audit.errors import InputError

T = TypeVar("T", bound=str)
Row = Mapping[str, str]


def _synonyms(words: Mapping[T, str]) -> dict[str, T]:
    return {
        word: meaning
        for meaning, others in words.items()
        for word in (letters(meaning), *others.split())
    }


_HEADINGS = _synonyms(
    {
        "column": "name columnname variable variablename field fieldname variablefieldname feature",
        "description": "label variablelabel fieldlabel meaning definition",
        "unit": "units",
        "type": "datatype variabletype",
        "levels": "labels levellabels valuelabels values codes choices "
        "choicescalculationsorsliderlabels selectchoicesorcalculations",
        "role": "",
        "expected": "direction expecteddirection",
        "time_order": "",
        "missing": "missingcodes missingvalues missingvaluecodes",
        "field_type": "",
        "validation": "textvalidationtypeorshowslidernumber",
        "identifier": "",
    }
)
_ORDERED = ("ordinal", "ordered")
_TYPES: dict[str, Type] = _synonyms(
    {
        "numeric": "number num continuous integer int float double decimal real count",
        "categorical": "category nominal factor binary boolean bool logical ordinal ordered",
        "date": "datetime time timestamp",
        "text": "freetext notes",
    }
)
# How a value is stored does not say whether it is a category.
_STORAGE = ("string", "str", "character", "char", "varchar", "object")
_ROLES: dict[str, Role] = _synonyms(
    {
        "feature": "predictor covariate input baseline context exposure treatment",
        "outcome": "target label response",
        "id": "identifier",
        "group": "patient",
        "time": "",
        "exclude": "excluded ignore drop omit leak leakage model prediction",
    }
)
_DIRECTIONS: dict[str, Direction] = _synonyms(
    {
        "up": "increase increases increasing higher positive harmful",
        "down": "decrease decreases decreasing lower negative protective",
    }
)
_SIGNS = {"+": "up", "+1": "up", "1": "up", "↑": "up", "-": "down", "-1": "down", "↓": "down"}
_NO_DIRECTION = ("none", "unknown", "either", "na", "0")


def read_dictionary(path: Path) -> dict[str, Entry]:
    """Every entry of a dictionary, by the column name that it gives."""
    frame = read_frame(path, text=True, expect=_HEADINGS)
    # Of two headings with one meaning, such as label and description, our own word wins.
    ranked = sorted(frame, key=lambda name: letters(str(name)) in map(letters, _HEADINGS.values()))
    headings = {_HEADINGS[key]: name for name in ranked if (key := letters(str(name))) in _HEADINGS}
    if "column" not in headings:
        raise InputError(f"The dictionary {path} needs a heading 'column' over the column names.")
    entries: dict[str, Entry] = {}
    for position, record in enumerate(frame.to_dict("records")):
        row = dict.fromkeys(_HEADINGS.values(), "")
        # A spreadsheet's guard against formulas is an apostrophe before the cell.
        row |= {key: re.sub(r"^'(?=[-+=@])", "", record[name]) for key, name in headings.items()}
        if not row["column"]:
            continue
        try:
            for entry in _redcap(row, position) if "field_type" in headings else [_entry(row)]:
                if entries.setdefault(entry.column.name, entry) != entry:
                    raise InputError("it is listed twice, with different entries.")
        except InputError as error:
            raise InputError(f"In the dictionary {path}, for {row['column']!r}: {error}") from None
    return entries


def entries_for(names: Iterable[str], path: Path | None) -> dict[str, Entry]:
    """The entries of those columns that the dictionary lists, in any letter case."""
    if path is None:
        return {}
    entries = read_dictionary(path)
    folded = {fold(name): entry for name, entry in entries.items()}
    return {
        name: replace(entry, column=replace(entry.column, name=name))
        for name in names
        if (entry := entries.get(name) or folded.get(fold(name)))
    }


def describe(names: Iterable[str], path: Path | None) -> dict[str, Column]:
    """What the dictionary, if any, says of each column."""
    columns = {name: Column(name) for name in names}
    return columns | {name: entry.column for name, entry in entries_for(columns, path).items()}


def _entry(row: Row) -> Entry:
    levels = _levels(row["levels"])
    kind = "" if letters(row["type"]) in _STORAGE else row["type"]
    direction = _SIGNS.get(row["expected"], row["expected"])
    if row["time_order"] and not re.fullmatch(r"-?\d+", fold(row["time_order"])):
        raise InputError(f"the time order {row['time_order']!r} is not a whole number.")
    column = Column(
        " ".join(row["column"].split()),
        " ".join(row["description"].split()),
        row["unit"],
        None if letters(direction) in _NO_DIRECTION else _word(direction, _DIRECTIONS, "direction"),
        letters(kind) in _ORDERED or " < " in row["levels"],
        int(fold(row["time_order"])) if row["time_order"] else None,
    )
    # Dictionaries describe roles in many words; only those that we know set a column aside.
    role = _ROLES.get(letters(row["role"]), "feature")
    return Entry(column, _word(kind, _TYPES, "type"), role, levels, _codes(row["missing"]))


def _word(text: str, meanings: Mapping[str, T], what: str) -> T | None:
    if not letters(text):
        return None
    if letters(text) not in meanings:
        choices = listed(dict.fromkeys(meanings.values()), "or")
        raise InputError(f"the {what} {text!r} is not known. Use {choices}.")
    return meanings[letters(text)]


def _items(text: str) -> list[str]:
    """A list split at the first separator that it holds. A comma in 3,5 is a decimal mark."""
    for separator in (r"\|", r"\n", ";", " < ", r"(?<!\d),|,(?!\d+$)"):
        if len(items := re.split(separator, text)) > 1:
            break
    return [item.strip() for item in items if item.strip()]


def _codes(text: str) -> tuple[str, ...]:
    return tuple(_items(text))


def _levels(text: str) -> tuple[tuple[str, str], ...]:
    """Read `1=Male | 2=Female`, REDCap's `1, Male | 2, Female`, or plain `mild | severe`."""
    items = _items(text)
    for pattern in (r"(.*?[^<>])\s*=\s*(.+)", r"([\w.-]+)\s*[,:]\s*(.+)"):
        pairs = [(m[1].strip(), m[2]) for item in items if (m := re.fullmatch(pattern, item))]
        if len(dict(pairs)) == len(items) or (pairs and "=" in pattern):
            labels = iter(pairs)
            return tuple(next(labels) if re.fullmatch(pattern, i) else (i, i) for i in items)
    return tuple((item, item) for item in items)


def _redcap(row: Row, position: int) -> Iterator[Entry]:
    """The exported columns of one REDCap field. The first field is always the record's id."""
    kind, check = fold(row["field_type"]), fold(row["validation"])
    label = (
        Markup(row["description"]).striptags() if "</" in row["description"] else row["description"]
    )
    entry = _entry({**row, "description": label, "levels": ""})
    if position == 0 or fold(row["identifier"]) in ("y", "yes"):
        entry = replace(entry, role="id")
    choices = tuple(
        (code.strip(), text.strip() or code.strip())
        for code, _, text in (choice.partition(",") for choice in row["levels"].split("|"))
        if code.strip()
    )
    answers = (("0", "no"), ("1", "yes"))
    if kind == "checkbox":
        for code, text in choices:
            name = f"{entry.column.name}___{re.sub(r'[-.]', '_', code.lower())}"
            column = replace(entry.column, name=name, description=f"{entry.column.label}: {text}")
            yield replace(entry, column=column, type="categorical", levels=answers)
    elif kind in ("radio", "dropdown"):
        yield replace(entry, type="categorical", levels=choices)
    elif kind in ("yesno", "truefalse"):
        yield replace(entry, type="categorical", levels=answers)
    elif kind in ("notes", "file") or check.startswith(("email", "phone", "zipcode")):
        yield replace(entry, type="text")
    elif check.startswith(("date", "time")):
        yield replace(entry, type="date")
    elif kind in ("calc", "slider") or check.startswith(("integer", "number")):
        yield replace(entry, type="numeric")
    else:
        yield entry
