"""The SQLite file behind a study: opening it, bringing it up to date, and transactions."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from gam_audit.errors import AuditError, InputError

_KEY_TABLES = ("arms", "claims")


class StorageError(AuditError):
    """The study's file cannot be read or written."""


class Database:
    """One connection that threads take in turns, which spares them SQLite's sleep-and-retry."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._turn = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(
                file, timeout=30, isolation_level=None, check_same_thread=False
            )
            # FULL: an answer is on the disk before the reviewer is told that it is saved.
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self.run(f"PRAGMA {pragma}")
            self._migrate()

    def run(self, sql: str, *values: object) -> list[Any]:
        with self._turn, self._explained():
            return self._connection.execute(sql, values).fetchall()

    def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self.transaction():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other threads and processes kept from writing. It may be nested."""
        with self._turn, self._explained():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    def hide_key(self) -> None:
        """From now on SQLite itself refuses any query that reads who wrote what."""

        def allowed(action: int, table: str | None, *_: str | None) -> int:
            hidden = action == sqlite3.SQLITE_READ and table in _KEY_TABLES
            return sqlite3.SQLITE_DENY if hidden else sqlite3.SQLITE_OK

        self._connection.set_authorizer(allowed)

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def _migrate(self) -> None:
        scripts = migrations()
        [(version,)] = self.run("PRAGMA user_version")
        if version > len(scripts):
            raise InputError(f"{self._file} was written by a newer gam-audit. Upgrade to open it.")
        for number, script in enumerate(scripts[version:], start=version + 1):
            with self._connection:
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};"
                )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StorageError(f"Cannot use {self._file}: {error}.") from error


def migrations() -> list[str]:
    """The numbered scripts in order. A store's version is how many of them it has had."""
    folder = files(__package__) / "migrations"
    return [file.read_text("utf-8") for file in sorted(folder.iterdir(), key=lambda f: f.name)]
