"""Reading a packet's sheet back in. A bad row is named, and then nothing is saved."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gam_audit.data.names import fold, letters
from gam_audit.data.read import read_frame
from gam_audit.errors import InputError
from gam_audit.report.terminal import shortlist
from gam_audit.review import blind, typed
from gam_audit.review.packet import ANSWERS, NOTHING
from gam_audit.review.store import Store
from gam_audit.review.study import (
    CANNOT_JUDGE,
    GUESSES,
    MOST_NOTES,
    SCALE,
    Chart,
    Note,
    Rating,
    Stage,
    Writing,
)

_RATINGS = {
    fold(word): value
    for value, label in SCALE.items()
    for word in (str(value), label, f"{value} {label}")
}
_GUESSES = {fold(word): value for value, label in GUESSES.items() for word in (value, label)}
_WORDS: dict[str, tuple[Mapping[str, object], str]] = {
    "anomaly": (_RATINGS | {"?": CANNOT_JUDGE}, "1, 2, 3, 4, or 0 for cannot judge"),
    "guess": (_GUESSES | {"?": "unsure"}, "person, computer or cannot tell"),
}
_WORDS["explanation"] = _WORDS["anomaly"]
# As in "3 - Probably" and "3 (probably)".
_PUNCTUATION = re.compile(r"(?<=\d)[ .:=(–-]+(?=[a-z])|\)$")


@dataclass(frozen=True, slots=True)
class SheetCount:
    """Of the tasks that the sheets answer, how many were new and how many already saved.

    `anomalies` are the notes that those charts now have; None if the sheets answer no chart.
    """

    new: int
    known: int
    anomalies: tuple[Note, ...] | None = None


@dataclass(frozen=True, slots=True)
class _SheetRow:
    place: str
    stage: Stage
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(letters(column), "")

    def regions(self, chart: Chart) -> list[str]:
        return [self[f"region {i}"] for i, _ in enumerate(chart.axes, start=1)]


def load(store: Store, files: Sequence[Path], *, overwrite: bool = False) -> SheetCount:
    """Empty cells erase nothing, and a saved answer is changed only with `overwrite`."""
    rows = [row for file in files for row in _rows(file)]
    problems: list[str] = []
    with store.transaction():
        tasks: dict[Writing | Rating, list[_SheetRow]] = defaultdict(list)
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
        charts = [
            store.writings(t.reviewer, t.position)[0] for t in tasks if isinstance(t, Writing)
        ]
    notes = tuple(note for chart in charts for note in chart.notes if note.text)
    return SheetCount(new, len(tasks) - new, notes if charts else None)


@contextmanager
def _noting(problems: list[str], row: _SheetRow) -> Iterator[None]:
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


def _rows(file: Path) -> list[_SheetRow]:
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
        _SheetRow(f"{file.name}, number {fold(record.get('number') or str(i))}", stage, record)
        for i, record in enumerate(records, start=1)
        if any(record[column] for column in filled)
    ]


def _rate(store: Store, saved: Rating, rows: Sequence[_SheetRow], *, overwrite: bool) -> bool:
    given: dict[str, Any] = {}
    for row in rows:
        for field, column in ANSWERS[row.stage].items():
            if not row[column]:
                continue
            words, hint = _WORDS[field]
            if (value := words.get(_PUNCTUATION.sub(" ", fold(row[column])).strip())) is None:
                raise InputError(f"{column!r} is {row[column]!r}. It must be {hint}.")
            if given.setdefault(field, value) != value:
                raise InputError(f"Two rows give different answers to {column!r}.")
    _check_kept(
        any(getattr(saved, f) not in (None, v) for f, v in given.items()), overwrite=overwrite
    )
    store.rate(rating := replace(saved, **given))
    return rating != saved


def _write(store: Store, saved: Writing, rows: Sequence[_SheetRow], *, overwrite: bool) -> bool:
    chart, limit = store.design.charts[saved.chart], store.design.settings.max_length
    known = [note for note in saved.notes if note.text]
    anomalies = [row for row in rows if _is_anomaly(row, chart, limit)]
    texts = {row["text"] for row in anomalies}
    reworded = [note for note in known if note.text not in texts]
    if len(texts - {note.text for note in known}) > len(reworded):
        reworded.append(Note(""))  # Some row is a new anomaly, with no region to keep.
    notes = {}
    for row in anomalies:
        note = _note(row, chart, [note for note in known if note.text == row["text"]] or reworded)
        # No list of words tells an anomaly from "makes sense clinically", but a region does.
        if not (note.regions or any(row.regions(chart)) or note in known):
            raise _query(note.text)
        notes[_sense(note)] = note
    if len(notes) > MOST_NOTES:
        raise InputError(f"A chart takes at most {MOST_NOTES} anomalies.")
    if saved.done and notes.keys() == set(map(_sense, known)):
        return False
    _check_kept(saved.done, overwrite=overwrite)
    store.write(replace(saved, notes=tuple(notes.values()), nothing=not notes, page=None))
    return True


def _is_anomaly(row: _SheetRow, chart: Chart, limit: int) -> bool:
    """False for "nothing surprising" in any words. A row that could be either is queried."""
    text = row["text"]
    if not 0 < len(text) <= limit:
        raise InputError(f"'text' needs 1 to {limit} characters, and has {len(text)}.")
    places = [place for place in row.regions(chart) if place]
    if typed.is_nothing(text) and all(map(_names_no_place, places)):
        return False
    doubtful = typed.is_nothing(text) if places else typed.opens_with_nothing(text)
    if doubtful or typed.is_placeholder(text):
        raise _query(text)
    return True


def _query(text: str) -> InputError:
    return InputError(
        f"Is {text!r} an anomaly? If so, describe it and give its region, or "
        f"{typed.WHOLE_CHART!r}. If not, write {NOTHING!r} and no region. To skip it, leave "
        "both empty."
    )


def _names_no_place(cell: str) -> bool:
    return letters(cell) in ("", "na", "none", "all", letters(typed.WHOLE_CHART))


def _note(row: _SheetRow, chart: Chart, earlier: Sequence[Note]) -> Note:
    """An empty cell keeps the region of the `earlier` note that the row stands for."""
    regions = []
    for cell, axis in zip(row.regions(chart), chart.axes, strict=True):
        kept = {next((r for r in n.regions if r.feature == axis.feature), None) for n in earlier}
        if not cell and len(kept) > 1:
            raise InputError(
                "The region is empty, and it is not clear which saved anomaly this replaces. "
                f"Give the region, or {typed.WHOLE_CHART!r}."
            )
        regions.append(kept.pop() if kept and not cell else typed.region(cell, axis))
    return Note(row["text"], tuple(filter(None, regions)))


def _sense(note: Note) -> tuple[object, ...]:
    """What a note says, whatever the order of its levels."""
    return note.text, *(replace(r, levels=tuple(sorted(r.levels))) for r in note.regions)


def _check_kept(changes: bool, *, overwrite: bool) -> None:
    if changes and not overwrite:
        raise InputError("A different answer is already saved. To change it, add --overwrite.")
