"""A source's columns, each with all that is declared about it."""

from __future__ import annotations

import copy
import re
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, features, headings, instruments, redcap
from gam_audit.data.changes import Feature
from gam_audit.data.column import Column
from gam_audit.data.dictionary import entries_for, read_dictionary
from gam_audit.data.entry import Entry, Role
from gam_audit.data.names import find_column, fold, listed
from gam_audit.data.read import RawTable, open_source
from gam_audit.data.settings import TableSettings
from gam_audit.errors import InputError

_HEAD = 500
_MANY_CODES = 10
_REGION = re.compile(r"EU|EMEA|APAC|LATAM|(?i:europe|asia(.pacific)?|africa|oceania|\w+ america)")


def _has_room_for_na(name: str, texts: set[str]) -> bool:
    """Whether NA would be one more code: beside regions, or among the short codes of places."""
    others = texts - {"NA", ""}
    if any(map(_REGION.fullmatch, others)):
        return True
    if not others or not all(re.fullmatch(r"[A-Z]{2,5}", text) for text in others):
        return False
    countries = len(others) >= _MANY_CODES and all(len(text) == 2 for text in others)
    return countries or headings.kind_of(name) == "place"


class Columns:
    """Parses each column once, and only when it is asked for.

    `rows` are the positions of the rows still in use. `typed` names the columns whose type a
    dictionary declares. `headers` are as in `RawTable`.
    """

    def __init__(self, source: RawTable, settings: TableSettings) -> None:
        self.rows = np.arange(len(source.frame))
        self.mark = settings.decimal or source.decimal
        self.excluded = set(map(fold, settings.exclude))
        self.told = settings.decimal is not None
        self._cells = {str(name): column for name, column in source.frame.items()}
        self._clean: dict[str, Feature] = {}
        self.entries = {name: source.entries.get(name, Entry(Column(name))) for name in self._cells}
        self.typed: set[str] = set()
        self.notes, self.headers = list(source.notes), source.headers
        if settings.dictionary is not None:
            self._declare(settings.dictionary, settings.encoding)
        self.entries |= redcap.recognised(source.frame, self.entries)
        if (record := instruments.record_column(source.frame)) and not self.find(None, "record"):
            self.entries[record] = replace(self.entries[record], role="record")
        outcome = settings.target and fold(settings.target)
        for name in self._coded_na():
            if fold(name) != outcome:
                self.entries[name] = replace(self.entries[name], kept=("NA",))

    @staticmethod
    def of(data: Data, settings: TableSettings) -> Columns:
        """Read a table and its dictionary. One that is read already gives a copy to use up."""
        if not isinstance(data, Columns):
            return Columns(open_source(data, settings), settings)
        other = copy.copy(data)
        other._cells, other._clean = dict(data._cells), {}
        other.entries, other.notes = dict(data.entries), list(data.notes)
        return other

    def _declare(self, path: Path, encoding: str | None) -> None:
        dictionary = read_dictionary(path, encoding)
        matched = entries_for(self.entries, dictionary)
        if dictionary and not matched:
            raise InputError(f"The dictionary {path} describes none of the table's columns.")
        self.entries |= {name: entry.over(self.entries[name]) for name, entry in matched.items()}
        self.typed = {name for name, entry in matched.items() if entry.type}
        if unused := sorted(dictionary.keys() - {entry.column.name for entry in matched.values()}):
            self.notes.append(f"The dictionary lists {listed(unused)}, which the table lacks.")

    def _coded_na(self) -> list[str]:
        """The columns in which NA is a code like EU or AS. None, if elsewhere it means missing."""
        holders = []
        for name, column in self._cells.items():
            if column.dtype.kind in "OU":
                texts = cells.first_texts(column, _HEAD)
                if _has_room_for_na(name, texts):
                    holders.append(name)
                elif "NA" in texts:
                    return []
        return holders

    def find(self, name: str | None, role: Role | None = None) -> str | None:
        """The column named, or else the only one that the dictionary gives this role."""
        if name is not None:
            return find_column(name, self.entries)
        holders = [name for name, entry in self.entries.items() if entry.role == role]
        return holders[0] if len(holders) == 1 else None

    def is_offered(self, name: str) -> bool:
        """Whether neither the user nor the dictionary rules a column out as a feature."""
        return self.entries[name].role == "feature" and fold(name) not in self.excluded

    def stored(self, name: str) -> pd.Series:
        """A whole column as the file or the DataFrame holds it."""
        return self._cells[name]

    def values(self, name: str) -> pd.Series:
        """A column's plain values in the rows in use."""
        values = cells.plain(self._cells[name], self.mark, infinite=True)
        return values if len(self.rows) == len(values) else cells.take(values, self.rows)

    def texts(self, name: str) -> pd.Series:
        """A column's cells as they are spelt, in the rows in use."""
        return cells.take(cells.blank_missing(cells.as_text(self._cells[name])), self.rows)

    def is_ever_filled(self, name: str) -> bool:
        """Whether any row has a value, in use or not."""
        return bool(cells.blank_missing(cells.as_text(self._cells[name])).count())

    def clean(self, name: str) -> Feature:
        """A column in the rows in use, with its text read as numbers where it holds them."""
        if name not in self._clean:
            values, entry = self.values(name), self.entries[name]
            self._clean[name] = features.clean(values, entry, self.mark, told=self.told)
        return self._clean[name]

    def keep(self, rows: NDArray[np.intp]) -> None:
        """Use only these of the rows in use from now on."""
        if len(rows) < len(self.rows):
            self.rows, self._clean = self.rows[rows], {}

    def free(self, name: str) -> None:
        del self._cells[name], self._clean[name]


Data: TypeAlias = Path | pd.DataFrame | RawTable | Columns
