"""A study's state. Saving an answer checks, in the same transaction, that it is allowed."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from gam_audit.data.names import find_column
from gam_audit.errors import InputError
from gam_audit.review.database import Database
from gam_audit.review.study import (
    Arm,
    Authorship,
    Design,
    Event,
    Item,
    Note,
    Phase,
    Rating,
    Reviewer,
    Stage,
    Writing,
)

FILE_NAME = "study.db"

_DESIGN, _ARM = TypeAdapter(Design), TypeAdapter(Arm)
_NOTE, _NOTES = TypeAdapter(Note), TypeAdapter(tuple[Note, ...])
_DONE: dict[Stage, str] = {
    "writing": "SELECT done FROM writings",
    "grading": "SELECT anomaly NOT NULL AND explanation NOT NULL FROM ratings",
    "guessing": "SELECT guess NOT NULL FROM ratings",
}


class RefusedError(InputError):
    """An answer came too early or too late, or would overwrite one that its author has not seen."""


class Store:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.transaction = database.transaction

    @staticmethod
    @contextmanager
    def open(folder: Path, *, hide_key: bool = False) -> Iterator[Store]:
        file = folder / FILE_NAME
        if not file.is_file() or not file.stat().st_size:
            raise InputError(f"{folder} is not a study. Make one with: gam-audit review create")
        with closing(Database(file)) as database:
            if hide_key:
                database.hide_key()
            yield Store(database)

    def begin(self, design: Design, arms: Sequence[Arm]) -> None:
        self._db.run(
            "INSERT INTO study (design, phase) VALUES (?, 'writing')", _DESIGN.dump_json(design)
        )
        self._db.run_many("INSERT INTO arms VALUES (?)", [(_ARM.dump_json(a),) for a in arms])
        self._db.run_many(
            "INSERT INTO reviewers (name, token, csrf) VALUES (?, ?, ?)",
            [(name, _secret(), _secret()) for name in design.settings.reviewers],
        )

    @cached_property
    def design(self) -> Design:
        return _DESIGN.validate_json(self._db.run("SELECT design FROM study")[0][0])

    @property
    def phase(self) -> Phase:
        return self._db.run("SELECT phase FROM study")[0][0]

    @property
    def address(self) -> str | None:
        """Where the server last listened."""
        return self._db.run("SELECT address FROM study")[0][0]

    def listen_at(self, address: str) -> None:
        self._db.run("UPDATE study SET address = ?", address)

    def enter(self, phase: Phase, event: str) -> None:
        with self.transaction():
            self._db.run("UPDATE study SET phase = ?", phase)
            self.log(event)

    def log(self, event: str) -> None:
        now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC")
        self._db.run("INSERT INTO events VALUES (?, ?)", now, event)

    def events(self) -> list[Event]:
        return [Event(*row) for row in self._db.run("SELECT * FROM events ORDER BY rowid")]

    # Reviewers

    def reviewers(self) -> list[Reviewer]:
        return [Reviewer(*row) for row in self._db.run("SELECT * FROM reviewers ORDER BY rowid")]

    def holder(self, token: str) -> Reviewer | None:
        rows = self._db.run("SELECT * FROM reviewers WHERE token = ?", token)
        return Reviewer(*rows[0]) if rows else None

    def named(self, name: str) -> str:
        """A reviewer's name as the study spells it."""
        return find_column(name, self.design.settings.reviewers, what="reviewer")

    def revoke(self, name: str, *, renew: bool = False) -> None:
        """End a reviewer's link, and perhaps make another. Their answers stay."""
        name, token = self.named(name), _secret() if renew else None
        with self.transaction():
            self._db.run("UPDATE reviewers SET token = ? WHERE name = ?", token, name)
            self.log(f"The link of {name} was {'renewed' if renew else 'revoked'}.")

    def give_packet(self, name: str) -> None:
        self._db.run("UPDATE reviewers SET on_paper = 1 WHERE name = ?", name)

    def stage(self, name: str) -> Stage | None:
        """What a reviewer may answer now, if anything."""
        [(phase, locked)] = self._db.run(
            "SELECT phase, locked FROM study, reviewers WHERE name = ?", name
        )
        if phase == "grading" and locked:
            # Asking for guesses says that computers wrote some items. Where the coordinator has
            # told reviewers otherwise, that must wait until nobody is still grading.
            settings = self.design.settings
            return None if settings.quick or settings.instructions else "guessing"
        return phase if phase in _DONE else None

    def done(self, name: str, stage: Stage) -> list[bool]:
        """For each of a reviewer's tasks in a stage, whether it is answered."""
        rows = self._db.run(f"{_DONE[stage]} WHERE reviewer = ? ORDER BY position", name)
        return [bool(done) for (done,) in rows]

    def lock(self, name: str) -> None:
        with self.transaction():
            self._require(name, "grading")
            if not all(self.done(name, "grading")):
                raise RefusedError("Some statements are not yet rated.")
            self._db.run("UPDATE reviewers SET locked = 1 WHERE name = ?", name)
            self.log(f"{name} locked their ratings.")

    # Writing

    def assign_charts(self, charts: Mapping[str, Sequence[str]]) -> None:
        self._db.run_many(
            "INSERT INTO writings (reviewer, position, chart) VALUES (?, ?, ?)", _numbered(charts)
        )

    def writings(self, name: str, position: int | None = None) -> list[Writing]:
        rows = self._tasks("chart, notes, ordinary, revision, page FROM writings", name, position)
        return [
            Writing(name, at, chart, _NOTES.validate_json(notes), bool(nothing), *last_saved)
            for at, chart, notes, nothing, *last_saved in rows
        ]

    def write(self, writing: Writing) -> int:
        """Replace the revision that `writing` names, or any that its own page saved.

        Returns the new revision. Saving what is already there changes nothing, at any time.
        """
        nothing = writing.nothing and not any(note.text for note in writing.notes)
        notes = () if nothing else writing.notes
        with self.transaction():
            [saved] = self.writings(writing.reviewer, writing.position)
            if (saved.notes, saved.nothing) == (notes, nothing):
                return saved.revision
            self._require(writing.reviewer, "writing")
            same_page = writing.page is not None and writing.page == saved.page
            if writing.revision != saved.revision and not same_page:
                raise RefusedError(
                    "This chart was changed in another window. Copy anything that you want to "
                    "keep, then drop your change to see the other."
                )
            self._db.run(
                "UPDATE writings SET notes = ?, ordinary = ?, done = ?, revision = ?, page = ? "
                "WHERE reviewer = ? AND position = ?",
                *(_NOTES.dump_json(notes), nothing, writing.done, saved.revision + 1),
                *(writing.page, writing.reviewer, writing.position),
            )
            return saved.revision + 1

    # Grading and guessing

    def assign_items(self, items: Mapping[str, Sequence[str]]) -> None:
        self._db.run_many(
            "INSERT INTO ratings (reviewer, position, item) VALUES (?, ?, ?)", _numbered(items)
        )

    def item(self, id: str) -> Item:
        [(chart, note)] = self._db.run("SELECT chart, note FROM items WHERE id = ?", id)
        return Item(id, chart, _NOTE.validate_json(note))

    def ratings(self, name: str, position: int | None = None) -> list[Rating]:
        rows = self._tasks("item, anomaly, explanation, guess FROM ratings", name, position)
        return [Rating(name, *row) for row in rows]

    def rate(self, rating: Rating) -> None:
        """Save the answers that are not None. Saving what is already there changes nothing."""
        stages: dict[str, Stage] = {
            "anomaly": "grading",
            "explanation": "grading",
            "guess": "guessing",
        }
        with self.transaction():
            [saved] = self.ratings(rating.reviewer, rating.position)
            for column, stage in stages.items():
                if (value := getattr(rating, column)) not in (None, getattr(saved, column)):
                    self._require(rating.reviewer, stage)
                    self._db.run(
                        f"UPDATE ratings SET {column} = ? WHERE reviewer = ? AND position = ?",
                        *(value, rating.reviewer, rating.position),
                    )

    # The key

    def add(self, authorships: Sequence[Authorship]) -> None:
        """Notes that read alike share an item; the first by each author is kept."""
        self._db.run_many(
            "INSERT OR IGNORE INTO items VALUES (?, ?, ?)",
            [(c.item.id, c.item.chart, _NOTE.dump_json(c.item.note)) for c in authorships],
        )
        self._db.run_many(
            "INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?, ?, ?)",
            [(c.item.id, c.author, c.name, c.finding, c.status, c.shortened) for c in authorships],
        )

    def authorships(self) -> list[Authorship]:
        rows = self._db.run("SELECT * FROM claims ORDER BY rowid")
        return [Authorship(self.item(item), *rest) for item, *rest in rows]

    def arms(self) -> list[Arm]:
        return [_ARM.validate_json(arm) for (arm,) in self._db.run("SELECT arm FROM arms")]

    def _tasks(self, columns: str, name: str, position: int | None) -> list[Any]:
        query = f"SELECT position, {columns} WHERE reviewer = ?"
        if position is None:
            return self._db.run(f"{query} ORDER BY position", name)
        return self._db.run(f"{query} AND position = ?", name, position)

    def _require(self, name: str, stage: Stage) -> None:
        if self.stage(name) != stage:
            raise RefusedError(f"{stage.capitalize()} is not open for {name}.")


def _numbered(tasks: Mapping[str, Sequence[str]]) -> list[tuple[str, int, str]]:
    return [(name, at, task) for name, own in tasks.items() for at, task in enumerate(own, start=1)]


def _secret() -> str:
    """128 bits, in characters that no mail program takes for the end of a link."""
    return secrets.token_hex(16)
