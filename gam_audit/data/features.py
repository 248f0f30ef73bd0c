"""Deciding what one column is: numbers, levels, or something no model should see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, frequencies, identifiers, levels, numerals
from gam_audit.data.column import Column, SetAside
from gam_audit.data.entry import Entry
from gam_audit.data.settings import Mark
from gam_audit.errors import InputError

_CONSTANT = "the same for all, or nearly all, patients"
_FEW_VALUES = 6


@dataclass(frozen=True, slots=True, eq=False)
class Feature:
    """A column's values, what is known of it, and what was done to it."""

    values: pd.Series
    column: Column
    changes: tuple[str, ...] = ()


def clean(values: pd.Series, entry: Entry, mark: Mark | None) -> Feature:
    """Blank what is missing, and read text as numbers where that is what it holds."""
    values = cells.blank_missing(values, keep=[code for code, _ in entry.levels])
    values = numerals.blank_codes(values, entry.missing)
    if cells.is_numeric(values) or entry.type == "categorical" or not values.count():
        return Feature(values, entry.column)
    if entry.type != "numeric" and _are_codes_or_dates(values):
        return Feature(values, entry.column)
    reading = numerals.read(values, mark)
    if entry.type != "numeric" and not _are_numbers(values, reading):
        return Feature(values, entry.column)
    name, changes = entry.column.name, []
    if not reading.values.count():
        raise InputError(f"{name!r} should hold numbers, but none of its values is one.")
    if reading.bounded:
        changes.append("Values written as a limit, such as <5, were read as that limit")
    if len(reading.strays):
        changes.append("Text among the numbers was read as missing")
    column = replace(entry.column, unit=entry.column.unit or reading.unit)
    return Feature(numerals.blank_codes(reading.values, entry.missing), column, tuple(changes))


def _are_codes_or_dates(values: pd.Series) -> bool:
    """Text that only looks like numbers: 007, 250.01 beside V57, 12 Jan 2024, 1 beside yes."""
    texts = cells.texts_of(values)
    padded = texts.str.fullmatch(r"0\d+").any() and texts.str.len().nunique() == 1
    return bool(
        padded
        or texts.str.fullmatch(r"\d{16,}").mean() > 0.5
        or texts.str.match(r"[A-Za-z]\d").sum() > 2
        or texts.str.lower().isin(cells.YES_NO).all()
        or dates.are_dates(values)
    )


def _are_numbers(values: pd.Series, reading: numerals.Reading) -> bool:
    """Whether a text column is a measurement with some remarks, and not a set of levels."""
    distinct, strays = reading.values.nunique(), reading.strays
    share = strays.sum() / values.count()
    if distinct <= _FEW_VALUES:
        # 3a among stages, or >3 after 1, 2 and 3, is a level like the others.
        graded = strays.index.str.contains(r"\d").any() or reading.bounded > values.count() / 20
        return share <= 0.1 and not graded
    return bool(share <= 0.2 or (distinct > 2 * _FEW_VALUES and len(strays) <= 5))


def infer(
    feature: Feature, entry: Entry, groups: NDArray[np.intp] | None, min_cell: int
) -> Feature | SetAside:
    """Type a clean column from its dictionary entry and its values."""
    name = entry.column.name
    if reason := _unusable(feature.values, entry, groups):
        return SetAside(name, reason)
    if cells.is_numeric(feature.values) and not are_codes(feature.values, entry):
        if _patients(feature.values.notna(), groups) < min_cell:
            return SetAside(name, f"recorded for fewer than {min_cell} people")
        whole = cells.are_whole(feature.values)
        return replace(feature, column=replace(feature.column, whole=whole))
    named, ordered = levels.name_levels(cells.as_text(feature.values), entry)
    pooled = levels.pool(named, groups, min_cell)
    kept = pooled.cat.categories.drop(levels.POOLED, errors="ignore")
    if pooled.isin(kept).sum() < named.count() / 5:
        return SetAside(name, f"most of its values describe fewer than {min_cell} people each")
    if len(pooled.cat.categories) + (_patients(named.isna(), groups) >= min_cell) < 2:
        return SetAside(name, _CONSTANT)
    column, changes = replace(feature.column, ordered=ordered), feature.changes
    if len(kept) < len(pooled.cat.categories):
        column = replace(column, ordered=False, expected=None)
        changes += ("Rare values were pooled",)
    elif len(kept) < len(named.cat.categories):
        changes += (f"Values that fewer than {min_cell} people hold were read as missing",)
    return Feature(pooled, column, changes)


def _patients(rows: pd.Series, groups: NDArray[np.intp] | None) -> int:
    return int(rows.sum()) if groups is None else len(pd.unique(groups[rows]))


def _unusable(values: pd.Series, entry: Entry, groups: NDArray[np.intp] | None) -> str | None:
    if not values.count():
        return "always missing"
    if cells.is_numeric(values) and not values.hasnans and values.min() == values.max():
        return _CONSTANT
    if entry.type == "date":
        return dates.DATE
    if entry.type == "text":
        return identifiers.FREE_TEXT
    if entry.type == "numeric" or entry.levels:
        return None
    if not cells.is_numeric(values) and dates.are_dates(values):
        return dates.DATE
    if cells.is_numeric(values) and not cells.are_whole(values):
        return None
    if groups is not None:
        # What a patient carries from row to row counts once.
        codes = pd.factorize(values)[0] + 1
        again = pd.Series(groups * (codes.max() + 1) + codes).duplicated()
        values = cells.take(values, np.flatnonzero(~again))
    return identifiers.reason(values)


def are_codes(numbers: pd.Series, entry: Entry) -> bool:
    """Whether numbers stand for categories: declared so, labelled, two-valued, or scattered."""
    if entry.type is not None:
        return entry.type == "categorical"
    counts = numbers.value_counts(sort=False).sort_index()
    shares = counts / counts.sum()
    if len(shares) <= 2:
        return True
    if entry.levels and len(shares) <= 2 * len(entry.levels):
        labels = levels.match([cells.text_of(value) for value in shares.index], entry.levels)
        if shares[[label is not None for label in labels]].sum() > 0.9:
            return True
    if len(shares) > _FEW_VALUES:
        return frequencies.are_jagged(counts)
    common = shares.index[shares >= 0.01].to_numpy()
    # A score beside -9 or 99 stays a number, so that the evidence can point at the code.
    if (common % 1).any() or common[0] < 0 or common[-1] in (99, 999, 9999):
        return False
    return len(set(np.diff(common))) > 1 and len(common) <= (np.ptp(common) + 1) / 2


def conform(
    values: pd.Series, entry: Entry, mark: Mark | None, known: Sequence[str] | None
) -> Feature:
    """Type a column as a fitted model expects it: numeric, or with the `known` levels first."""
    if known is None:
        values = cells.blank_missing(values)
        if not cells.is_numeric(values):
            codes = [(label, code) for code, label in entry.levels] or [("no", "0"), ("yes", "1")]
            coded = levels.match(values.cat.categories.tolist(), codes)
            values = cells.relabel(values, coded) if all(coded) else values
        return clean(values, replace(entry, type="numeric"), mark)
    values = numerals.blank_codes(cells.blank_missing(values, keep=known), entry.missing)
    values = cells.as_text(values)
    texts, pairs = values.cat.categories.tolist(), [(level, level) for level in known]
    labels = [label or "" for label in levels.match(texts, entry.levels)]
    matched = zip(levels.match(texts, pairs), levels.match(labels, pairs), texts, strict=True)
    values = cells.relabel(
        values, [direct or by_label or text for direct, by_label, text in matched]
    )
    unseen = sorted(set(values.cat.categories) - set(known))
    return Feature(values.cat.set_categories([*known, *unseen]), entry.column)
