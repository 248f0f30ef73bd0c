"""Deciding what one column is: numbers, levels, or something no model should see.

    Numbers, flagged results (`23.4 H`)       Numeric.
    Limits (`<5`, `90+`)                      The limit.
    `negative`; `<LOD`; `above range`         Among numbers: 0; the lowest number; the highest.
    A unit in the cells (`12 mg`, `40%`)      Numeric; `3300` among `3.3 kg` is converted.
    Numbers, and over a tenth `normal`        Levels: such words, and four bands.
    Other words among numbers, infinities     Missing, as is a second unit or scale.
    Two values, or scattered whole numbers    Levels: wards 1, 2 and 7, or discharge codes.
    Codes (`008`, `250.01` beside `V57`)      Levels.
    Labels                                    Levels. Case and spacing merge, but not `AA` and `Aa`.
    A scale (mild, severe) or bands (`<18`)   Ordered levels.
    Identifiers, free text, dates, one value  Set aside.

Empty cells, `NA`, `N/A`, `NaN`, `NULL`, `missing`, `?`, `.`, a dash and spreadsheet errors are
missing, but among codes of places (`EU`, `AS`) `NA` is a level. `None` and `Unknown` are levels.
Levels of fewer than `--min-cell` people are pooled before any model sees them, and become missing
if the pool is itself that small.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, frequencies, identifiers, levels, measurements, numerals
from gam_audit.data.changes import Feature
from gam_audit.data.column import SetAside
from gam_audit.data.entry import Entry
from gam_audit.data.names import POOLED, YES_NO, match
from gam_audit.data.settings import Mark
from gam_audit.data.table import people_in
from gam_audit.errors import InputError

_CONSTANT = "the same for all, or nearly all, patients"
_DECLARED = "Missing-value codes"
# How ICD-9 writes one.
_DIAGNOSIS = r"\d{3}(?:\.\d\d?)?"
# pandas reads the zero of a SAS transport file as 16 ** -65.
_SAS_ZERO = (5.3e-79, 5.5e-79)


def clean(values: pd.Series, entry: Entry, mark: Mark | None, *, told: bool = False) -> Feature:
    """Blank what is missing, and read text as numbers where that is what it holds.

    `told` says that `mark` comes from the user, and not from the rest of the file.
    """
    feature = _blank(values, entry, [code for code, _ in entry.levels])
    values, declared = feature.values, entry.type == "numeric"
    if cells.is_numeric(values) or entry.type == "categorical" or not values.count():
        return feature
    if not declared and (
        not cells.holding(values, cells.DIGIT).any() or _are_codes_or_dates(values)
    ):
        return feature
    numbers = measurements.read(feature, mark, told=told, declared=declared)
    if numbers is None or not cells.is_numeric(numbers.values):
        return numbers or feature
    if not numbers.values.count():
        raise InputError(
            f"{entry.column.name!r} should hold numbers, but none of its values is one."
        )
    # Among numbers, NA is an empty cell by another spelling, and no change.
    changes = {key: count for key, count in numbers.changes.items() if not key.startswith("Marks")}
    return _blank_numbers(replace(numbers, changes=changes), entry)


def _blank(values: pd.Series, entry: Entry, keep: Sequence[str]) -> Feature:
    feature = Feature(values, entry.column)
    if cells.is_numeric(values):
        return _blank_numbers(feature, entry)
    feature = feature.blanked(cells.blank_missing(values, [*keep, *entry.kept]), "Marks such as NA")
    return feature.blanked(numerals.blank_codes(feature.values, entry.codes), _DECLARED)


def _blank_numbers(feature: Feature, entry: Entry) -> Feature:
    numbers = feature.values.to_numpy()
    if (infinite := np.isinf(numbers)).any():
        feature = feature.blanked(feature.values.mask(infinite), "Infinities")
    if (tiny := (numbers >= _SAS_ZERO[0]) & (numbers <= _SAS_ZERO[1])).any():
        change = "SAS's zeros, stored as 5.4e-79, were read as 0"
        feature = feature.changed(feature.values.mask(tiny, 0), change, tiny.sum())
    return feature.blanked(numerals.blank_codes(feature.values, entry.missing), _DECLARED)


def _are_codes_or_dates(values: pd.Series) -> bool:
    """Text that only looks like numbers: 007, 250.01 beside V57, 12 Jan 2024, 1 beside yes."""
    texts = cells.texts_of(values)
    padded = texts.str.fullmatch(r"0\d+").any() and texts.str.len().nunique() == 1
    return bool(
        padded
        or texts.str.fullmatch(r"\d{16,}").mean() > 0.5
        or texts.str.match(r"[A-Za-z]\d").sum() > 2
        or texts.str.lower().isin(YES_NO).all()
        or _are_diagnoses(texts, values.count())
        or dates.are_dates(values)
    )


def _are_diagnoses(texts: pd.Series, rows: int) -> bool:
    """Whether numbers are spelt as in 038.9, 428.0 and 486, where every digit is part of a name."""
    if texts.str.fullmatch(rf"{_DIAGNOSIS}|[EV]\d.*").mean() < 0.9:
        return False
    codes = texts[texts.str.fullmatch(_DIAGNOSIS)]
    padded, ragged = codes.str.startswith("0").any(), codes.str.len().nunique() > 1
    # A measurement fills its range; a list of codes leaves most of it empty, and repeats.
    numbers = codes.to_numpy(np.float64)
    sparse = len(codes) > 2 and len(codes) < min(rows / 4, np.ptp(numbers) / 2)
    if padded:
        return bool(ragged or sparse)
    # A program that trims 486.0 to 486 would have trimmed 428.0 too.
    return bool(ragged and sparse and codes.str.contains(r"\.\d?0$").any())


def infer(
    feature: Feature, entry: Entry, groups: NDArray[np.intp] | None, min_cell: int
) -> Feature | SetAside:
    """Type a clean column from its dictionary entry and its values."""
    name = entry.column.name
    if reason := _unusable(feature.values, entry, groups):
        return SetAside(name, reason)
    if cells.is_numeric(feature.values) and not are_codes(feature.values, entry):
        if people_in(feature.values.notna(), groups) < min_cell:
            return SetAside(name, f"recorded for fewer than {min_cell} people")
        whole = cells.are_whole(feature.values)
        return replace(feature, column=replace(feature.column, whole=whole))
    texts = cells.as_text(feature.values)
    named, ordered = levels.name_levels(texts, entry)
    feature = feature.changed(named, levels.MERGED, levels.respelt(texts, named))
    pooled = levels.pool(named, groups, min_cell)
    kept = pooled.cat.categories.drop(POOLED, errors="ignore")
    if cells.counts_of(pooled)[pooled.cat.categories != POOLED].sum() < named.count() / 5:
        return SetAside(name, f"most of its values describe fewer than {min_cell} people each")
    if len(pooled.cat.categories) + (people_in(named.isna(), groups) >= min_cell) < 2:
        return SetAside(name, _CONSTANT)
    column = replace(feature.column, ordered=ordered)
    if len(kept) < len(pooled.cat.categories):
        feature = replace(feature, column=replace(column, ordered=False, expected=None))
        return feature.changed(pooled, "Rare values were pooled", (pooled == POOLED).sum())
    feature = replace(feature, column=column)
    return feature.blanked(pooled, f"Values that fewer than {min_cell} people hold")


def _unusable(values: pd.Series, entry: Entry, groups: NDArray[np.intp] | None) -> str | None:
    if not values.count():
        return "always missing"
    if cells.is_numeric(values) and np.ptp(values.to_numpy()) == 0:
        return _CONSTANT
    if entry.type == "date":
        return dates.DATE
    if entry.type == "text":
        return identifiers.FREE_TEXT
    if entry.type == "numeric" or entry.levels:
        return None
    if dates.are_serials(values) if cells.is_numeric(values) else dates.are_dates(values):
        return dates.DATE
    if entry.vouched and entry.type == "categorical":
        return None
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
    head = numbers.iloc[: cells.HEAD]
    if not cells.are_whole(head) and head.nunique() > max(
        measurements.FEW_VALUES, 2 * len(entry.levels)
    ):
        return False  # Such is a measurement, with no need to count every value.
    values, counts = cells.tally(numbers)
    shares = counts / counts.sum()
    if len(values) <= 2:
        return True
    if entry.levels and len(values) <= 2 * len(entry.levels):
        labels = match([cells.text_of(value) for value in values], entry.levels)
        if shares[[label is not None for label in labels]].sum() > 0.9:
            return True
    if len(values) > measurements.FEW_VALUES:
        return frequencies.are_jagged(values, counts)
    common = values[shares >= 0.01]
    # A score beside -9 or 99 stays a number, so that the evidence can point at the code.
    if (common % 1).any() or common[0] < 0 or common[-1] in (99, 999, 9999):
        return False
    return len(set(np.diff(common))) > 1 and len(common) <= (np.ptp(common) + 1) / 2


def conform(
    values: pd.Series, entry: Entry, known: Sequence[str] | None, mark: Mark | None, *, told: bool
) -> Feature:
    """Type a column as a fitted model expects it: numeric, or with the `known` levels first."""
    if known is None:
        values = cells.blank_missing(values)
        if not values.count():
            values = values.astype(float)
        if not cells.is_numeric(values):
            codes = [(label, code) for code, label in entry.levels] or [("no", "0"), ("yes", "1")]
            coded = match(values.cat.categories.tolist(), codes)
            values = cells.relabel(values, coded) if all(coded) else values
        return clean(values, replace(entry, type="numeric"), mark, told=told)
    feature = _blank(values, entry, known)
    values = cells.as_text(feature.values)
    texts, pairs = values.cat.categories.tolist(), [(level, level) for level in known]
    labels = [label or "" for label in match(texts, entry.levels)]
    matched = zip(match(texts, pairs), match(labels, pairs), texts, strict=True)
    values = cells.relabel(
        values, [direct or by_label or text for direct, by_label, text in matched]
    )
    unseen = sorted(set(values.cat.categories) - set(known))
    return replace(feature, values=values.cat.set_categories([*known, *unseen]))
