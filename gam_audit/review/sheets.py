"""Reading a packet's sheet back in. A bad row is named, and then nothing is saved."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from gam_audit.components.axis import Axis, Region
from gam_audit.data import cells, numerals
from gam_audit.data.names import find_column, fold, letters
from gam_audit.data.read import read_frame
from gam_audit.errors import InputError
from gam_audit.report.terminal import shortlist
from gam_audit.review import blind
from gam_audit.review.packet import ANSWERS, NOTHING
from gam_audit.review.store import Store
from gam_audit.review.study import (
    CANNOT_JUDGE,
    GUESSES,
    MOST_NOTES,
    SCALE,
    Note,
    Rating,
    Stage,
    Writing,
)

_RATINGS = {fold(word): value for value, label in SCALE.items() for word in (str(value), label)}
_GUESSES = {fold(word): value for value, label in GUESSES.items() for word in (value, label)}
_WORDS: dict[str, tuple[Mapping[str, object], str]] = {
    "anomaly": (_RATINGS | {"?": CANNOT_JUDGE}, "1, 2, 3, 4, or 0 for cannot judge"),
    "guess": (_GUESSES | {"?": "unsure"}, "person, computer or cannot tell"),
}
_WORDS["explanation"] = _WORDS["anomaly"]
_RANGES = (
    r"(?:from )?(?P<low>.+?) to (?P<high>.+)",
    r"(?P<low>-?[\d.,]+) ?[-–] ?(?P<high>.+)",
    r"(?:[>≥]=?|above|over|from) ?(?P<low>.+)",
    r"(?:[<≤]=?|below|under) ?(?P<high>.+)",
    r"(?P<low>.+?) ?(?:\+|and above|or more)",
    r"(?=(?P<low>.+))(?P<high>.+)",
)


@dataclass(frozen=True, slots=True)
class Tally:
    """Of the tasks that the sheets answer, how many were new and how many already saved."""

    new: int
    known: int


@dataclass(frozen=True, slots=True)
class _Row:
    place: str
    stage: Stage
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(letters(column), "")


def load(store: Store, files: Sequence[Path], *, overwrite: bool = False) -> Tally:
    """Empty cells erase nothing, and a saved answer is changed only with `overwrite`."""
    rows = [row for file in files for row in _rows(file)]
    problems: list[str] = []
    with store.transaction():
        tasks: dict[Writing | Rating, list[_Row]] = defaultdict(list)
        saved = _by_code(store)
        for row in rows:
            with _noting(problems, row):
                name = store.named(row["reviewer"].removeprefix("'"))
                if not (task := saved.get((name, row.stage == "writing", row["code"].lower()))):
                    raise InputError(f"{name} has no task with the code {row['code']!r}.")
                tasks[task].append(row)
        new = 0
        for task, own in tasks.items():
            with _noting(problems, own[-1]):
                if isinstance(task, Writing):
                    new += _write(store, task, own, overwrite=overwrite)
                else:
                    new += _rate(store, task, own, overwrite=overwrite)
        if problems:
            shown = shortlist(problems, "and {} more.")
            raise InputError("\n  ".join(["Nothing was imported.", *shown]))
        if new:
            store.log(f"{new} answers were imported from {', '.join(file.name for file in files)}.")
    return Tally(new, len(tasks) - new)


@contextmanager
def _noting(problems: list[str], row: _Row) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problems.append(f"{row.place}: {error}")


def _by_code(store: Store) -> dict[tuple[str, bool, str], Writing | Rating]:
    tasks: dict[tuple[str, bool, str], Writing | Rating] = {}
    for name in store.design.settings.reviewers:
        tasks |= {(name, True, blind.code(w.chart)): w for w in store.writings(name)}
        tasks |= {(name, False, r.item): r for r in store.ratings(name)}
    return tasks


def _rows(file: Path) -> list[_Row]:
    """The rows in which something has been filled in."""
    frame = read_frame(file, expect=("reviewer", "code")).rename(columns=letters)
    answers = {stage: {*map(letters, columns.values())} for stage, columns in ANSWERS.items()}
    stage = next(
        (s for s in answers if {"reviewer", "code", *answers[s]} <= {*frame.columns}), None
    )
    if stage is None:
        raise InputError(
            f"{file} lacks the columns of a packet's sheet. Keep its headings as they are."
        )
    filled = [c for c in frame.columns if c in answers[stage] or re.fullmatch(r"region\d+", c)]
    records: list[Any] = frame.to_dict("records")
    return [
        _Row(f"{file.name}, number {fold(record.get('number') or str(i))}", stage, record)
        for i, record in enumerate(records, start=1)
        if any(record[column] for column in filled)
    ]


def _rate(store: Store, saved: Rating, rows: Sequence[_Row], *, overwrite: bool) -> bool:
    given: dict[str, Any] = {}
    for row in rows:
        for field, column in ANSWERS[row.stage].items():
            if not row[column]:
                continue
            words, hint = _WORDS[field]
            if (value := words.get(fold(row[column]))) is None:
                raise InputError(f"{column!r} is {row[column]!r}. It must be {hint}.")
            if given.setdefault(field, value) != value:
                raise InputError(f"Two rows give different answers to {column!r}.")
    _check_kept(
        any(getattr(saved, f) not in (None, v) for f, v in given.items()), overwrite=overwrite
    )
    store.rate(rating := replace(saved, **given))
    return rating != saved


def _write(store: Store, saved: Writing, rows: Sequence[_Row], *, overwrite: bool) -> bool:
    chart, limit = store.design.charts[saved.chart], store.design.settings.max_length
    notes = []
    for row in rows:
        if letters(row["text"]) in (letters(NOTHING), "nothing", "none"):
            continue
        if not 0 < len(row["text"]) <= limit:
            raise InputError(f"'text' needs 1 to {limit} characters, and has {len(row['text'])}.")
        marked = (_region(row[f"region {i}"], axis) for i, axis in enumerate(chart.axes, start=1))
        notes.append(Note(row["text"], tuple(filter(None, marked))))
    writing = replace(saved, notes=tuple(dict.fromkeys(notes)), nothing=not notes, page=None)
    if len(writing.notes) > MOST_NOTES:
        raise InputError(f"A chart takes at most {MOST_NOTES} anomalies.")
    same = (writing.notes, writing.nothing) == (saved.notes, saved.nothing)
    _check_kept(saved.done and not same, overwrite=overwrite)
    return store.write(writing) != saved.revision


def _check_kept(changes: bool, *, overwrite: bool) -> None:
    if changes and not overwrite:
        raise InputError("A different answer is already saved. To change it, add --overwrite.")


def _region(text: str, axis: Axis) -> Region | None:
    """Parts between semicolons, each a level, a range or the word missing."""
    named = {fold(level) for level in axis.levels}
    parts = [text] if fold(text) in named else [p.strip() for p in text.split(";") if p.strip()]
    rest = [part for part in parts if fold(part) != "missing" or "missing" in named]
    missing = len(rest) < len(parts)
    if not axis.numeric:
        levels = {find_column(part, axis.levels, what="level") for part in rest}
        return (
            Region(axis.feature, levels=tuple(sorted(levels)), missing=missing) if parts else None
        )
    if len(rest) > 1:
        raise InputError(f"{text!r} holds two ranges. Give each a row of its own.")
    low, high = _range(fold(rest[0]), axis) if rest else (None, None)
    return Region(axis.feature, low, high, missing=missing) if parts else None


def _range(text: str, axis: Axis) -> tuple[float | None, float | None]:
    bare = re.sub(r"^up to ", "<", text.replace(fold(axis.column.unit), "").strip())
    found = next((m.groupdict() for form in _RANGES if (m := re.fullmatch(form, bare))), {})
    typed = pd.Series(found, dtype=object)
    try:
        ends = numerals.read(cells.as_text(typed), numerals.mark_of(typed))
    except InputError:
        raise InputError(
            f"In {text!r}, a mark could be a decimal or a thousand. Write 1234, or 1.2340."
        ) from None
    if not found or ends.unit or ends.values.isna().any():
        raise InputError(f"{text!r} is not a range. Write it as 5 to 7, above 5, below 5 or 5.")
    values = dict(zip(found, ends.values.tolist(), strict=True))
    return values.get("low"), values.get("high")
