"""A source's columns, each with all that is declared about it."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, features
from gam_audit.data.column import Column
from gam_audit.data.dictionary import entries_for, read_dictionary
from gam_audit.data.entry import Entry, Role
from gam_audit.data.names import find_column, listed
from gam_audit.data.read import Source
from gam_audit.data.settings import TableSettings
from gam_audit.errors import InputError


class Columns:
    """Parses each column once, and only when it is asked for.

    `rows` are the positions of the rows still in use. `typed` names the columns whose type a
    dictionary declares.
    """

    def __init__(self, source: Source, settings: TableSettings) -> None:
        self.rows = np.arange(len(source.frame))
        self.mark = settings.decimal or source.decimal
        self._cells = {str(name): column for name, column in source.frame.items()}
        self._clean: dict[str, features.Feature] = {}
        self.entries = {name: source.entries.get(name, Entry(Column(name))) for name in self._cells}
        self.typed: set[str] = set()
        self.notes: list[str] = []
        if settings.dictionary is not None:
            self._declare(settings.dictionary, settings.encoding)

    def _declare(self, path: Path, encoding: str | None) -> None:
        dictionary = read_dictionary(path, encoding)
        matched = entries_for(self.entries, dictionary)
        if dictionary and not matched:
            raise InputError(f"The dictionary {path} describes none of the table's columns.")
        self.entries |= {name: entry.over(self.entries[name]) for name, entry in matched.items()}
        self.typed = {name for name, entry in matched.items() if entry.type}
        if unused := sorted(dictionary.keys() - {entry.column.name for entry in matched.values()}):
            self.notes.append(f"The dictionary lists {listed(unused)}, which the table lacks.")

    def find(self, name: str | None, role: Role | None = None) -> str | None:
        """The column named, or else the only one that the dictionary gives this role."""
        if name is not None:
            return find_column(name, self.entries)
        holders = [name for name, entry in self.entries.items() if entry.role == role]
        return holders[0] if len(holders) == 1 else None

    def values(self, name: str) -> pd.Series:
        """A column's plain values in the rows in use."""
        values = cells.plain(self._cells[name], self.mark)
        return values if len(self.rows) == len(values) else cells.take(values, self.rows)

    def clean(self, name: str) -> features.Feature:
        """A column in the rows in use, with its text read as numbers where it holds them."""
        if name not in self._clean:
            self._clean[name] = features.clean(self.values(name), self.entries[name], self.mark)
        return self._clean[name]

    def keep(self, rows: NDArray[np.intp]) -> None:
        """Use only these rows from now on."""
        self.rows, self._clean = rows, {}

    def free(self, name: str) -> None:
        del self._cells[name], self._clean[name]
