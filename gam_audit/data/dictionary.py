"""Data dictionaries: a row per column, in our own layout or as REDCap exports it.

Only `column` is required, and other headings than these are ignored.

    description, unit   What the report and the LLM call the column.
    type                `numeric`, `categorical`, `ordinal`, `date` or `text`, in place of a guess.
    levels              `code=label` pairs or bare labels, in order, separated by `|` or `;`.
    missing             Codes that stand for no value. `1.01` also matches a pile at 1.00976562.
    role                `feature`, or a kind of one such as `lab`, keeps the column. `id`, `PHI`,
                        `exclude`, `leak`, `model` and `outcome` (other than the target) set it
                        aside, as does an unknown word. `group` and `time` stand for those options.
    expected            `up` or `down`: how the outcome should move as the value rises, or from the
                        first level to the last.
    thresholds          Values at which care is known to change, as `60 | 140`.
    min, max            The possible range. Values beyond it are a finding; a pile at an end is not.
    known               `before` or `after` the moment of prediction: never a leak, or always one.
    time_order          A whole number. No column can cause one with a smaller number.

A REDCap dictionary works as exported, and any of these headings can be added to it. The record id,
fields marked as identifiers and REDCap's own columns are set aside, and its missing-data codes
(`UNK`, `NI`) are missing unless they are among a field's choices. With events or repeating
instruments, the rows that hold the outcome are audited, and a field that does not repeat is copied
to them.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import TypeVar

import pandas as pd
import pyarrow as pa

from gam_audit.data import cells, numerals, redcap
from gam_audit.data.column import Column, Direction, Moment
from gam_audit.data.entry import Entry, Role, Type
from gam_audit.data.names import fold, letters, listed
from gam_audit.data.read import read_frame
from gam_audit.data.settings import Mark, TableSettings
from gam_audit.data.spreadsheet import as_typed
from gam_audit.errors import InputError

T = TypeVar("T", bound=str)
V = TypeVar("V")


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
        "min": "minimum textvalidationmin",
        "max": "maximum textvalidationmax",
        "known": "",
        "thresholds": "threshold cutoffs cutoff cutpoints cutpoint",
        "form": "formname",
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
_STORAGE = ("string", "str", "character", "char", "varchar", "object", "id", "identifier")
_ROLES: dict[str, Role] = _synonyms(
    {
        "feature": "features predictor predictors covariate covariates input baseline context "
        "exposure treatment intervention confounder mediator modifier independent explanatory "
        "include included keep use demographic demographics lab labs laboratory vital vitals sign "
        "signs symptom comorbidity history medication clinical risk factor imputed variable x",
        "outcome": "target label response endpoint dependent y",
        "id": "identifier key",
        "identifying": "phi pii personal private confidential sensitive",
        "group": "patient",
        "time": "",
        "exclude": "excluded ignore drop omit leak leakage model prediction remove removed "
        "delete skip unused ignored dropped no not non",
    }
)
_CAUTIOUS: tuple[Role, ...] = ("id", "identifying", "exclude", "outcome")
_DIRECTIONS: dict[str, Direction] = _synonyms(
    {
        "up": "increase increases increasing higher positive harmful",
        "down": "decrease decreases decreasing lower negative protective",
    }
)
_MOMENTS: dict[str, Moment] = _synonyms(
    {"before": "pre prior baseline yes y true", "after": "post later afterwards no n false"}
)
_SIGNS = {"+": "up", "+1": "up", "1": "up", "↑": "up", "-": "down", "-1": "down", "↓": "down"}
_PAIR = re.compile(r"(?:(-?\d+)(?::|, )|(.*?[^<>\s])\s*=)\s*(.+)")
_ENDS = ("min", "max")
_NO_DIRECTION = ("none", "unknown", "either", "both", "ushaped", "0")


def read_dictionary(path: Path, encoding: str | None = None) -> dict[str, Entry]:
    """Every entry of a dictionary, by the column name that it gives."""
    frame, headings = _open(path, encoding)
    blank = dict.fromkeys(_HEADINGS.values(), "")
    rows = [
        blank | {field: _cell(written[heading], field) for field, heading in headings.items()}
        for written in frame.to_dict("records")
    ]
    if not any(row["expected"] == "+" for row in rows):  # Only beside a plus is a dash a minus.
        rows = [row | {"expected": ""} if row["expected"] == "-" else row for row in rows]
    # Only the ranges have a say in the decimal mark: in a list, a comma parts the items.
    mark = numerals.mark_of(pa.array([row[end] for row in rows for end in _ENDS], pa.string()))
    from_redcap = {"form", "field_type"} <= headings.keys()
    entries: dict[str, Entry] = {}
    for position, row in enumerate(row for row in rows if row["column"]):
        try:
            entry = _entry(row | {"levels": ""} if from_redcap else row, mark)
            for one in redcap.entries(entry, row, first=position == 0) if from_redcap else [entry]:
                if entries.setdefault(one.column.name, one) != one:
                    raise InputError("it is listed twice, with different entries.")
        except InputError as error:
            raise InputError(f"In the dictionary {path}, for {row['column']!r}: {error}") from None
    return entries


def _cell(written: str, field: str) -> str:
    """A cell's text. A spelling of missing is blank, unless it is a name or is listed as such."""
    text = as_typed(written)
    if field in ("column", "missing") or (field, text) == ("expected", "-"):
        return text
    return "" if text.lower() in cells.MISSING else text


def _open(path: Path, encoding: str | None) -> tuple[pd.DataFrame, dict[str, str]]:
    """The dictionary's cells, and its heading for each field that it has."""
    frame = read_frame(path, expect=_HEADINGS, encoding=encoding)
    # Of two headings with one meaning, such as label and description, our own word wins.
    ranked = sorted(frame.columns, key=lambda heading: letters(heading) in _HEADINGS.values())
    headings = {_HEADINGS[key]: name for name in ranked if (key := letters(name)) in _HEADINGS}
    if "column" not in headings:
        raise InputError(f"The dictionary {path} needs a heading 'column' over the column names.")
    return frame, headings


def entries_for(names: Iterable[str], entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """The entry of each column that has one, in any letter case."""
    folded = {fold(name): entry for name, entry in entries.items()}
    return {name: entry for name in names if (entry := entries.get(name) or folded.get(fold(name)))}


def declared(names: Iterable[str], settings: TableSettings) -> dict[str, Entry]:
    """With no table: an entry under each name, with what the dictionary, if any, says of it."""
    blank, path = {name: Entry(Column(name)) for name in names}, settings.dictionary
    found = entries_for(blank, read_dictionary(path, settings.encoding) if path else {})
    return blank | {name: entry.over(blank[name]) for name, entry in found.items()}


def with_missing(
    path: Path | None, codes: Mapping[str, Sequence[str]], encoding: str | None = None
) -> pd.DataFrame:
    """The dictionary as it was written, or a new one, with more missing-value codes declared."""

    def joined(written: str, added: Sequence[str]) -> str:
        listing = dict.fromkeys([*_items(as_typed(written)), *added])
        # The bar keeps a lone code that holds a comma from being read as a list.
        return " | ".join(listing) + " |" * bool(re.search("[,;]", "".join(listing)))

    said = {name: {"missing": added} for name, added in codes.items()}
    return _amended(path, encoding, said, ["missing"], joined)


def filled(
    path: Path | None,
    said: Mapping[str, Mapping[str, str]],
    fields: Sequence[str],
    encoding: str | None = None,
) -> pd.DataFrame:
    """The dictionary as it was written, or a new one, with its blanks filled from `said`."""
    return _amended(path, encoding, said, fields, lambda written, text: written or text)


def _amended(
    path: Path | None,
    encoding: str | None,
    said: Mapping[str, Mapping[str, V]],
    fields: Sequence[str],
    merge: Callable[[str, V], str],
) -> pd.DataFrame:
    """The dictionary with all that is `said` of each column merged into that column's cells."""
    frame, headings = _open(path, encoding) if path else (pd.DataFrame({"column": []}), {})
    key, *added = (headings.get(field, field) for field in ("column", *fields))
    rows = [dict(zip(frame.columns, row, strict=True)) for row in frame.to_numpy()]
    for name, news in said.items():
        own = [row for row in rows if row[key] == name]
        own = own or [row for row in rows if fold(row[key]) == fold(name) and row[key] not in said]
        if not own:
            rows += (own := [{key: name}])
        for row, (field, new) in product(own, news.items()):
            heading = headings.get(field, field)
            row[heading] = merge(row.get(heading, ""), new)
    columns = list(dict.fromkeys([*frame.columns, *added]))
    return pd.DataFrame(rows, columns=columns, dtype=object).fillna("")


def _entry(row: Mapping[str, str], mark: Mark | None) -> Entry:
    # Types are often copied from a program: int64, varchar(20).
    kind = re.sub(r"[\d(].*", "", row["type"])
    role = _role(row["role"] or ("id" if _ROLES.get(letters(kind)) == "id" else ""))
    if letters(kind) in _STORAGE:
        kind = ""
    direction = _SIGNS.get(row["expected"], row["expected"])
    rank = pd.to_numeric(fold(row["time_order"]), errors="coerce")
    if row["time_order"] and not float(rank).is_integer():
        raise InputError(f"the time order {row['time_order']!r} is not a whole number.")
    if re.fullmatch(r"-?\d+,\d+", row["missing"]):
        raise InputError(f"{row['missing']} could be one code or two. Write 3.5, or 77 | 99.")
    least, most = (_bound(row[end], _TYPES.get(letters(kind)), mark) for end in _ENDS)
    if least is not None and most is not None and least > most:
        raise InputError(f"the min {row['min']} is above the max {row['max']}.")
    column = Column(
        " ".join(row["column"].split()),
        " ".join(row["description"].split()),
        row["unit"],
        None if letters(direction) in _NO_DIRECTION else _word(direction, _DIRECTIONS, "direction"),
        letters(kind) in _ORDERED or (" < " in row["levels"] and "=" not in row["levels"]),
        int(rank) if row["time_order"] else None,
        min=least,
        max=most,
        known=_word(row["known"], _MOMENTS, "moment"),
        thresholds=_thresholds(row["thresholds"], mark),
    )
    missing = tuple(_items(row["missing"]))
    stated = bool(letters(row["role"]))
    return Entry(column, _word(kind, _TYPES, "type"), role, _levels(row["levels"]), missing, stated)


# Words and signs between two numbers, which would otherwise pass for the first one's unit.
_BETWEEN = re.compile(r",?\s(?:[^\W\d]+|[&/])\s+(?=[<>=≤≥\s-]*\d)|,\s")


def _thresholds(text: str, mark: Mark | None) -> tuple[float, ...]:
    """Numbers, each perhaps with a sign of comparison or a unit: `<60 | >140 mmHg`."""
    if re.fullmatch(r"-?\d+,\d+", text):
        raise InputError(f"{text} could be one threshold or two. Write 3.5, or 60 | 140.")
    values = set()
    for item in () if letters(text) == "none" else _items(_BETWEEN.sub("|", text)):
        if (value := _bound(item.lstrip("<>=≤≥ "), None, mark)) is None:
            raise InputError(f"the threshold {item!r} is not a number. Write 60 | 140.")
        values.add(value)
    return tuple(sorted(values))


def _bound(text: str, kind: Type | None, mark: Mark | None) -> float | None:
    """An end of the possible range. That of a date or a text is no number, and is passed over."""
    if not text or kind in ("date", "text") or fold(text).lstrip("+-") in ("inf", "infinity"):
        return None
    try:
        value = numerals.of_texts([text], mark or (None if "," in text else ".")).values.item()
    except InputError:
        raise InputError(
            f"{text} could be a decimal or thousands. Write 1.25 or 1250, with no comma."
        ) from None
    if pd.isna(value) and kind == "numeric":
        raise InputError(f"the end of its range, {text!r}, is not a number.")
    return None if pd.isna(value) else value


def _role(text: str) -> Role:
    """A column is a feature only if every word of its role says so."""
    word = letters(text)
    if word in _ROLES:
        return _ROLES[word]
    roles = {_ROLES.get(part, "unknown") for part in re.findall(r"[^\W_]+", fold(text))}
    if roles <= {"feature"}:
        return "feature"
    if known := [role for role in _CAUTIOUS if role in roles]:
        return known[0]
    near = get_close_matches(word, _ROLES, n=1, cutoff=0.8)
    if near and _ROLES[near[0]] in ("group", "time", "exclude", "outcome", "id"):
        raise InputError(f"the role {text!r} is not known. Did you mean {near[0]!r}?")
    return "unknown"


def _word(text: str, meanings: Mapping[str, T], what: str) -> T | None:
    if not letters(text):
        return None
    if letters(text) not in meanings:
        choices = listed(dict.fromkeys(meanings.values()), "or")
        raise InputError(f"the {what} {text!r} is not known. Use {choices}.")
    return meanings[letters(text)]


def _items(text: str) -> list[str]:
    """A list, split at the first of the usual separators that it holds."""
    separator = next((mark for mark in ("|", "\n", ";", " < ") if mark in text), ",")
    return [item.strip() for item in text.split(separator) if item.strip()]


def _levels(text: str) -> tuple[tuple[str, str], ...]:
    """Read `1=Male | 2=Female`, `1: Male | 2: Female`, or plain `mild | severe`."""
    pairs = [(_PAIR.fullmatch(item), item) for item in _items(text)]
    return tuple((pair[1] or pair[2], pair[3]) if pair else (item, item) for pair, item in pairs)
