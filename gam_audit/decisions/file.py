"""The decisions file: a CSV table that people may edit, and from which gam-audit takes nothing.

    verdict   `accepted`, `not a fault`, `to fix` or `fixed`. A row with none decides nothing.
    id        The finding's id. With `verdict`, it is all that a row needs.
    reason    Why. Like `by` and `date`, it is printed as it was typed.
    by, date  Who decided, and when.
    entry     Orders the rows, however they are sorted or merged. Leave it empty in a row that you
              type, which then comes last. Among equals, or if its `date` is the later, a verdict
              that keeps the finding open counts.
    title     The finding's title at that time.
    severity  The decision lapses if the finding becomes more severe than this.
    match     The finding's kind, place and size. Without it, the row holds for that id alone.
    audit     Confines the row to one audit of a batch. `source` finds it under another name.

Other columns, and lines that start with # and a space, are for your own comments. Rows copied from
findings.csv will do once they have a verdict; one whose `status` is `refuted` decides nothing.
"""

from __future__ import annotations

import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter

from gam_audit import output
from gam_audit.components.decision import VERDICTS, Decision, Pattern, Verdict
from gam_audit.components.finding import SEVERITIES
from gam_audit.data.names import fold, letters, listed
from gam_audit.decisions.settings import DecisionSettings
from gam_audit.decisions.sheet import TEXT, TypedSheet
from gam_audit.errors import InputError

COLUMNS = ("entry", "verdict", "title", "reason", "by", "date", "severity", "id", "match")
_SPELLINGS: dict[str, Verdict] = {letters(verdict): verdict for verdict in VERDICTS} | {
    "accept": "accepted",
    "realandaccepted": "accepted",
    "fix": "to fix",
}
_LONGEST_CELL = 30_000  # A spreadsheet holds no more.

log = logging.getLogger(__name__)


def verdict_of(word: str) -> Verdict:
    if letters(word) not in _SPELLINGS:
        raise InputError(f"There is no verdict {word[:40]!r}. Write {listed(VERDICTS, 'or')}.")
    return _SPELLINGS[letters(word)]


def named_by(settings: DecisionSettings, *, quiet: bool = False) -> tuple[Decision, ...]:
    """The decisions in the files that the settings name, the oldest first."""
    found = read(settings.accept, accepting=True) if settings.accept else ()
    if settings.decisions is None:
        return found
    if settings.accept and not settings.decisions.exists():  # It might have overruled that one.
        raise InputError(f"There is no file {settings.decisions}.")
    if not (quiet or settings.decisions.exists()):
        log.warning("There is no %s yet, so it decides nothing.", settings.decisions)
    return (*found, *read(settings.decisions))


def read(path: Path, *, accepting: bool = False) -> tuple[Decision, ...]:
    """A file's decisions in the order of their entry, however its rows have been sorted since.

    If `accepting`, a row with no verdict is accepted.
    """
    sheet = TypedSheet.open(path, COLUMNS * (not accepting))
    return tuple(decision for _, _, decision in _decisions(sheet, accepting))


def add(path: Path, decisions: Sequence[Decision]) -> None:
    """Put rows under the file's own text. Writers take turns, and the file changes all at once."""
    if path.suffix.lower() not in TEXT:
        raise InputError(f"Decisions are written as CSV, and {path} is not. Save it as .csv.")
    path = path.resolve() if path.is_symlink() else path
    with output.locked(path.with_name(f".{path.name}.lock")):
        sheet = TypedSheet.open(path, COLUMNS)
        # Rows that were typed are numbered first, so that the new ones come after them.
        typed = [line for entry, line, _ in _decisions(sheet, False) if not entry]
        # Counted from the clock, so that the rows of two branches merge in the order of time.
        last = max((_entry(row) for _, row in sheet.rows()), default=0)
        numbers = map(str, count(max(last + 1, int(time.time()))))
        filled = {line: {"entry": next(numbers)} for line in typed}
        rows = [_cells(decision) | {"entry": next(numbers)} for decision in decisions]
        output.write_file(path, sheet.extended(rows, filled).encode("utf-8-sig"), mark="")


def match_cell(pattern: Pattern) -> str:
    """One line of YAML: a spreadsheet would make dates of levels, and commas of decimal points."""
    import yaml

    fields = _adapter().dump_python(pattern, mode="json", exclude_defaults=True)
    return yaml.safe_dump(
        fields, default_flow_style=True, sort_keys=False, allow_unicode=True, width=_LONGEST_CELL
    ).strip()


def _decisions(sheet: TypedSheet, accepting: bool) -> list[tuple[int, int, Decision]]:
    """Each after its entry and its line. One with no entry was typed since we last wrote.

    Where the order is in doubt, as after a merge, the verdict that leaves a finding open is last.
    """
    path, names = sheet.path.resolve(), sheet.names
    if path.name == "findings.csv" and path.with_name(output.STAMP).exists():
        raise InputError(f"Each run rewrites {sheet.path}, so it cannot hold decisions. Copy it.")
    if names.count("verdict") != 1 and (not accepting or "match" in names):
        plain = not {"verdict", "match"} & {*names}
        hint = " To accept every row, pass it as --accept." * plain
        raise InputError(f"{sheet.path} needs one column named verdict.{hint}")
    for line, row in sheet.above():
        if letters(row.get("verdict", "")) in _SPELLINGS:
            raise sheet.mistake(line, "It is above the header, as after a sort. Put that first.")
    found = []
    for line, row in sheet.rows():
        try:
            found += [(_entry(row), line, one) for one in [_decision(row, accepting)] if one]
        except InputError as error:
            raise sheet.mistake(line, str(error)) from None
    return sorted(found, key=lambda one: (not one[0], one[0], not one[2].closes))


def _entry(row: Mapping[str, str]) -> int:
    number = fold(row.get("entry", ""))
    return int(number) if number.isdecimal() and len(number) < 16 else 0


def _decision(row: Mapping[str, str], accepting: bool) -> Decision | None:
    word, match = row.get("verdict", ""), row.get("match", "")
    # A file of accepted findings may have columns of its own, under any heading.
    ours = not accepting or match.startswith("{")
    if accepting and not (word and (ours or letters(word) in _SPELLINGS)):
        word = "accepted" if row["id"] else ""
    if word and ours and next(iter(row.values())).startswith("#"):
        raise InputError("If it is a comment, put a space after its #. If not, take the # away.")
    # A claim that was refuted when its row was copied was never weighed as a finding.
    if not word or fold(row.get("status", "")) == "refuted":
        return None
    verdict = verdict_of(word)
    if not row["id"]:
        raise InputError("It needs the id of a finding. A comment starts with # and a space.")
    grade = fold(row.get("severity", "")) or SEVERITIES[0]
    severity = next((known for known in SEVERITIES if known == grade), None)
    if severity is None:
        raise InputError(f"The severity {grade[:40]!r} is not high, medium or low.")
    if max(map(len, row.values())) > _LONGEST_CELL:
        raise InputError(f"A cell has over {_LONGEST_CELL:,} characters.")
    reason, by, date, title = (row.get(name, "") for name in ("reason", "by", "date", "title"))
    decision = Decision(verdict, fold(row["id"]), reason, by, date, title, severity)
    pattern = _pattern(match) if match and ours else None
    return replace(
        decision, pattern=pattern, audit=row.get("audit", ""), source=row.get("source", "")
    )


def _pattern(cell: str) -> Pattern:
    import yaml

    try:
        return _adapter().validate_python(yaml.safe_load(cell))
    except (yaml.YAMLError, ValueError, RecursionError):
        raise InputError(
            "Its match is damaged. Restore it, or empty it to match by the id alone."
        ) from None


def _cells(decision: Decision) -> dict[str, str]:
    names = ("verdict", "title", "reason", "by", "date", "severity", "id", "audit", "source")
    cells = {name: " ".join(getattr(decision, name).split()) for name in names}
    cells["match"] = match_cell(decision.pattern) if decision.pattern else ""
    if max(map(len, cells.values())) > _LONGEST_CELL:
        raise InputError(f"A reason can have at most {_LONGEST_CELL:,} characters.")
    return {name: cell for name, cell in cells.items() if cell}


@cache
def _adapter() -> TypeAdapter[Pattern]:
    return TypeAdapter(Pattern)
