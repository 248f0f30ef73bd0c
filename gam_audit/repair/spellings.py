"""The way back from the prepared table to the columns as the user reads them with pandas."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gam_audit.components.axis import UNSEEN, Axis
from gam_audit.components.component import Component
from gam_audit.components.grid import Floats
from gam_audit.components.model import Fit
from gam_audit.data.cells import text_of
from gam_audit.data.columns import Columns
from gam_audit.data.dictionary import declared
from gam_audit.data.entry import Entry
from gam_audit.data.names import POOLED, fold, listed, match
from gam_audit.data.read import RawTable
from gam_audit.models import additive
from gam_audit.models.ebm_edit import Spelling
from gam_audit.models.imported import formats
from gam_audit.repair.edits import Edit
from gam_audit.settings import Settings


@dataclass(frozen=True, slots=True, eq=False)
class RawColumns:
    """What is known of the raw columns.

    `stored` holds the table's rows as the file has them, and `parsed` as pandas reads them by
    default; both are None without rows. `keys` and `classes` are those of an imported model,
    whose features come first in `order`, and `blanks` the codes that it scores as missing.
    `headers` are the names that the file spells otherwise, as with stray spaces.
    """

    stored: pd.DataFrame | None
    parsed: pd.DataFrame | None
    entries: Mapping[str, Entry]
    order: tuple[str, ...]
    keys: Mapping[str, tuple[str, ...]]
    classes: tuple[str, ...]
    blanks: Mapping[str, tuple[str, ...]]
    headers: Mapping[str, str]

    @classmethod
    def of(cls, fit: Fit, file: RawTable | None, settings: Settings) -> RawColumns:
        assert fit.model.outcome is not None
        keys = {}
        classes: tuple[str, ...] = ()
        if fit.model.imported:
            original = formats.read(settings.model)
            keys = {fold(a.feature): a.levels for term in original.terms for a in term.axes}
            classes = original.classes
        names = list(dict.fromkeys(name for c in fit.components for name in c.features))
        stored = parsed = None
        target = fit.model.outcome.column.name
        entries = declared([*names, target], settings)
        if fit.table is not None and file is not None:
            assert fit.table.source_rows is not None
            entries = Columns(file, settings).entries
            stored = file.frame[[*names, target]].iloc[fit.table.source_rows]
            stored = stored.reset_index(drop=True)
            parsed = _parse(stored, settings.decimal or file.decimal or ".")
        places = [*keys, *map(fold, entries)]
        order = sorted(names, key=lambda name: [*places, fold(name)].index(fold(name)))
        blanks = {name: _blanks(fit, name, entries[name]) for name in names if name in entries}
        headers = {} if file is None else file.headers
        return cls(stored, parsed, entries, tuple(order), keys, classes, blanks, headers)

    def spellings(
        self, fit: Fit, missing: Mapping[str, Sequence[str]], edits: Sequence[Edit]
    ) -> dict[str, Spelling]:
        """For each feature that `fit` still has. The `edits` have added `missing` codes.

        An imported model goes on reading a missing-value code as it always has: as a number like
        any other, or as missing, and then no edit to the numbers around it reaches it.
        """
        axes = {axis.feature: axis for c in fit.components for axis in c.axes}
        spellings = {}
        for name in filter(axes.__contains__, self.order):
            values = None if fit.table is None else fit.table.features[name]
            entry = self.entries.get(name, Entry(axes[name].column))
            codes = (*entry.missing, *missing.get(name, ()))
            blanked = [e for e in edits if e.feature == name and e.action == "missing"]
            if fit.model.imported:
                earlier = [text_of(edit.value) for edit in blanked if edit.value is not None]
                values, codes = None, (*self.blanks.get(name, ()), *earlier)
            spell = self._numeric if axes[name].numeric else self._categorical
            spans = tuple(edit.span for edit in blanked if edit.value is None)
            spelling = spell(axes[name], values, codes)
            spellings[name] = replace(spelling, spans=spans, header=self.headers.get(name))
        return spellings

    def labels(self, fit: Fit) -> list[Any]:
        """The raw label of each class: the imported model's own, or else the table's commonest."""
        assert fit.model.outcome is not None
        if fit.model.outcome.followup:
            return []  # a model of hazards predicts an amount
        classes, name = fit.model.outcome.classes, fit.model.outcome.column.name
        meant = self._meanings(name, self.classes, classes)
        if set(meant.values()) == set(classes):
            keys = {level: key for key, level in meant.items()}
            return _parse(pd.DataFrame({name: [keys[c] for c in classes]}))[name].tolist()
        if fit.table is None or self.parsed is None:
            return _parse(pd.DataFrame({name: classes}))[name].tolist()
        seen = self.parsed[name].groupby(pd.Series(fit.table.y))
        # "Not the event" may stand for several labels, and so is none of them.
        if any(len(set(map(fold, map(text_of, own.unique())))) > 1 for _, own in seen):
            return list(classes)
        return [own.mode().tolist()[0] for _, own in seen] if seen.count().all() else list(classes)

    def disagreement(self, fit: Fit, theirs: Floats, earlier: Sequence[Edit]) -> list[str]:
        """Interpret on the raw columns against the audit on the prepared ones, row by row."""
        assert fit.table is not None and self.parsed is not None
        features, parsed = fit.table.features, self.parsed[fit.table.features.columns]
        ours = additive.predict(fit.model, fit.components, features)
        wrong = pd.Series(~np.isclose(theirs, ours).reshape(len(ours), -1).all(axis=1))
        coded, unread = [], []
        for name in features.columns:
            values, raw = features[name], parsed[name]
            cells = raw if isinstance(values.dtype, pd.CategoricalDtype) else _numbers(raw)
            held = set(map(text_of, cells[wrong & values.isna()].dropna().unique()))
            coded += [name] * bool(fit.model.imported and held - {*self.blanks.get(name, ())})
            unread += [name] * bool((values.notna() & cells.isna())[wrong].any())
        notes = []
        if coded:
            notes.append(
                f"Like the original, the new model takes the missing-value codes of "
                f"{listed(coded)} for values, so an edit can move them, and they are counted so."
            )
        if unread or (wrong.any() and not coded and not any(edit.refits for edit in earlier)):
            notes.append(
                f"For some rows, interpret cannot read {listed(unread) or 'the columns'} as "
                "gam-audit does, so its predictions differ. Before predicting, write numbers such "
                "as <5 plainly, and read the file so that a level such as None is not taken for an "
                "empty cell."
            )
        return notes

    def texts_of(self, name: str, rows: pd.Series) -> list[str]:
        """What the file holds in some rows of a column."""
        assert self.stored is not None
        return sorted(set(map(text_of, self.stored[name][rows].dropna().unique())))

    def _numeric(self, axis: Axis, values: pd.Series | None, codes: Sequence[str]) -> Spelling:
        found = [pd.Series(codes, dtype=object)]
        if values is not None and self.parsed is not None:
            found.append(self.parsed[axis.feature][values.isna()].astype(object))
        numbers = _numbers(pd.concat(found)).to_numpy(float)
        return Spelling(codes=tuple(np.unique(numbers[np.isfinite(numbers)]).tolist()))

    def _categorical(self, axis: Axis, values: pd.Series | None, codes: Sequence[str]) -> Spelling:
        name, blank = axis.feature, None
        entry = self.entries.get(name, Entry(axis.column))
        known = self.keys.get(fold(name), ()) if values is None else dict(entry.levels)
        keys: dict[str, str | None] = {**self._meanings(name, known, axis.levels)}
        keys |= dict.fromkeys(codes)
        if keys.keys() == {"False", "True"}:  # as interpret keyed them before 0.7.7
            keys |= {"0": keys["False"], "1": keys["True"]}
        if values is not None and self.stored is not None and self.parsed is not None:
            for raw in (self.stored[name], self.parsed[name]):
                pairs = pd.DataFrame({"raw": raw, "level": values}).drop_duplicates("raw")
                for cell, level in pairs[pairs["raw"].notna()].itertuples(index=False):
                    if _key(cell) and (pd.isna(level) or level in axis.levels):
                        keys[_key(cell)] = None if pd.isna(level) else level
            # pandas reads a level such as "None" as an empty cell.
            emptied = values[self.parsed[name].isna()]
            if len(emptied) and not emptied.hasnans and emptied.nunique() == 1:
                blank = emptied.iloc[0]
        keys |= {level: level for level in axis.levels if level not in (*keys.values(), POOLED)}
        place = {level: index for index, level in enumerate((*axis.levels, None))}
        return Spelling(dict(sorted(keys.items(), key=lambda pair: place[pair[1]])), blank)

    def _meanings(self, name: str, keys: Iterable[str], levels: Sequence[str]) -> dict[str, str]:
        """The level that each key spells, itself or by its label in the dictionary."""
        keys, pairs = list(keys), [(level, level) for level in levels]
        labels = match(keys, self.entries[name].levels if name in self.entries else ())
        spelled = match([label or key for label, key in zip(labels, keys, strict=True)], pairs)
        return {key: level for key, level in zip(keys, spelled, strict=True) if level}


def _blanks(fit: Fit, name: str, entry: Entry) -> tuple[str, ...]:
    """The declared codes to which every term gives the score of a missing value."""

    def alike(component: Component, code: str) -> bool:
        along = component.features.index(name)
        axis, cell = component.axes[along], pd.Series([code])
        at = axis.locate(_numbers(cell) if axis.numeric else cell)[0]
        own, blank = (component.value.take(index, along) for index in (at, -1))
        return at != UNSEEN and np.array_equal(own, blank)

    terms = [component for component in fit.components if name in component.features]
    return tuple(code for code in entry.missing if all(alike(term, code) for term in terms))


def _numbers(cells: pd.Series) -> pd.Series:
    return pd.to_numeric(cells, errors="coerce")


def _parse(frame: pd.DataFrame, mark: str = ".") -> pd.DataFrame:
    """Columns of text with the types that `pandas.read_csv` would give them."""
    text = [name for name in frame.columns if frame[name].dtype.kind not in "biuf"]
    if not text or frame.empty:
        return frame
    saved = io.StringIO(frame[text].to_csv(index=False))
    read = pd.read_csv(saved, decimal=mark, skip_blank_lines=False, low_memory=False)
    return frame.assign(**{name: read.iloc[:, i] for i, name in enumerate(text)})


def _key(cell: object) -> str:
    """A category as interpret keys it. Text is taken as it is, stray spaces and all."""
    if isinstance(cell, bool | np.bool_):
        return str(int(cell))
    return cell if isinstance(cell, str) else text_of(cell)
