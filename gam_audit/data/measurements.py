"""A column of text read as one measurement, each odd cell in the light of the others."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from gam_audit.data import cells, numerals
from gam_audit.data.changes import Feature
from gam_audit.data.settings import Mark
from gam_audit.errors import InputError

# Up to this many different numbers could be grades or stages.
FEW_VALUES = 6

_LIMIT = r"(?:the )?(?:[lu]?lo[dq]|l?ld|dl|mdl|(?:limit of )?detection(?: limit)?|limit|range)"
_ABSENT = (
    r"neg(?:ati(?:ve?|f|vo))?|nil|absent|not detect\w+|(?:un|non-? ?)detect\w*|non-? ?reactive"
)
_BELOW = rf"(?:<|below|under|less than) ?{_LIMIT}|bdl|blo?q|bql|trace"
_ABOVE = rf"(?:>|above|over|greater than) ?{_LIMIT}|alq|tntc|too numerous to count"
_RESULT = r"(?:ab)?normal|wnl|pos(?:itive)?|detected|reactive|present|high|elevated|low"
_UNIT = re.compile(
    r".+/.+|°.?|[kmµμunp]?[gl]|mcg|[cm]m|lbs?|in|bpm|mm ?hg|kpa|i?u|fl|m?mol|meq"
    r"|y(?:ea)?rs?|y|months?|weeks?|days?|h(?:ou)?rs?|h|min(?:ute)?s?|m?s(?:ec)?",
    re.IGNORECASE,
)
# How a laboratory marks a result outside its reference range.
_FLAG = r"[(\[]?(?:HH?|LL?|(?i:high|low)|[*!↑↓]+)[)\]]?[*!]*"
_SPACE = "[\\s\u00a0\u202f\u2009]"
_FLAGGED = (
    rf"^(?:{_FLAG}{_SPACE}*([-<>]?[0-9０-９.,]+)|(.*{cells.DIGIT}){_SPACE}*{_FLAG}"
    rf"|(.*{cells.DIGIT}.*\S){_SPACE}+{_FLAG})$"
)
# Grams to kilograms, cells to thousands of them, and back.
_PREFIXES = (1e3, 1e-3)
_CONVERTED = "Numbers on a scale a thousand times larger or smaller were converted"
_BANDS = 4


def read(feature: Feature, mark: Mark | None, *, told: bool, declared: bool) -> Feature | None:
    """The column as numbers, or None if it is rather a set of levels.

    `told` says that the user named the decimal mark, and `declared` that the column is numeric.
    """
    feature = _without_flags(feature, mark)
    texts = feature.values
    reading = numerals.read(texts, mark)
    column = replace(feature.column, unit=feature.column.unit or reading.unit)
    feature = replace(feature, column=column).changed(
        reading.values, "Limits such as <5 were read as that limit", reading.bounded
    )
    if not told:
        feature = _without_false_thousands(feature, texts)
    feature = _with_optional_unit(feature, texts, mark, reading.unit)
    words = cells.without_unused(texts.where(feature.values.isna()))
    if words.count() and _distinct(feature.values) > FEW_VALUES:
        if not declared and _spelt(words, _RESULT).sum() > texts.count() / 10:
            return _banded(feature, texts)
        feature = _with_results(feature, words)
    strays = words[feature.values.isna() & words.notna()]
    if not declared and not _are_numbers(feature.values, strays, reading.bounded):
        return None
    # Numbers that were blanked for their scale have been counted already.
    unread = (feature.values.isna() & reading.values.isna() & texts.notna()).sum()
    return feature.changed(feature.values, "Words among numbers were read as missing", unread)


def _without_flags(feature: Feature, mark: Mark | None) -> Feature:
    """Read 23.4 H as 23.4. The flagged results are the very ones that an audit is after."""
    texts = feature.values
    if (
        len(texts.cat.categories) <= 2 * FEW_VALUES
        or not (flagged := _spelt(texts, _FLAGGED)).any()
    ):
        return feature
    bare = cells.relabel(
        texts, cells.texts_of(texts).str.replace(_FLAGGED, r"\1\2\3", regex=True).tolist()
    )
    numbers = numerals.read(bare, mark).values
    middle, others = numbers[flagged].median(), numbers[~flagged]
    # One letter alone may be a unit, litres or hours, unless it marks an end of the scale.
    for letter, at_end in (("L", middle < others.median()), ("H", middle > others.median())):
        if not at_end and _spelt(texts, rf".*[\d ]{letter}")[flagged].all():
            return feature
    return feature.changed(bare, "Flags such as H and L were taken off numbers", flagged.sum())


def _distinct(numbers: pd.Series) -> int:
    """How many different numbers there are, or enough to tell that they are more than a few."""
    head = numbers.iloc[: cells.HEAD].nunique()
    return head if head > 2 * FEW_VALUES else numbers.nunique()


def _spelt(texts: pd.Series, pattern: str) -> pd.Series:
    """The rows whose text is all of this pattern, in any case."""
    found = cells.holding(texts, rf"(?i)^(?:{pattern})\.?$")
    return pd.Series(np.append(found, False)[cells.codes_of(texts)], copy=False)


def _are_numbers(numbers: pd.Series, strays: pd.Series, bounded: int) -> bool:
    """Whether a text column is a measurement with some remarks, and not a set of levels."""
    distinct, rows = _distinct(numbers), numbers.count() + len(strays)
    words = strays.unique().tolist()
    if distinct <= FEW_VALUES:
        # 3a among stages, or >3 after 1, 2 and 3, is a level like the others.
        graded = any(re.search(r"\d", word) for word in words) or bounded > rows / 20
        return len(strays) <= rows / 10 and not graded
    return len(strays) <= rows / 5 or (distinct > 2 * FEW_VALUES and len(words) <= 5)


def _without_false_thousands(feature: Feature, texts: pd.Series) -> Feature:
    """Read 1,020 as a decimal where the column, unlike the rest of the file, shows it to be one."""
    numbers = feature.values
    if not numbers.max() >= 1000:
        return feature
    either = _spelt(texts, r"[1-9]\d{0,2}[.,]\d{3}") & (numbers >= 1000)
    small, others = numbers[either] / 1000, numbers[~either].dropna()
    if not len(small):
        return feature
    if len(others):
        low, high = others.quantile([0.05, 0.95])
        narrow = low > 0 and high < 10 * low and (others < 1000).all()
        decimal = narrow and low / 2 < small.median() < 2 * high
        decimal = decimal and (len(small) > len(others) or not cells.are_whole(others))
    else:
        # No amount stays within a tenth above one thousand, but a specific gravity does above 1.
        decimal = small.max() < 1.1
        if not decimal and small.nunique() > 2 and np.floor(small).nunique() == 1:
            raise InputError(numerals.AMBIGUOUS.format(texts.name))
    if not decimal:
        return feature
    change = "Numbers such as 1,020 were read as decimals"
    return feature.changed(numbers.mask(either, numbers / 1000), change, len(small))


def _with_optional_unit(
    feature: Feature, texts: pd.Series, mark: Mark | None, unit: str
) -> Feature:
    """Join the cells that name the unit to those that do not, if both are on one scale."""
    numbers = feature.values
    if unit == "%":
        named = _spelt(texts, r".*%")
        if _are_fractions(numbers[~named], numbers[named]):
            scaled = numbers.where(named, (numbers * 100).round(10))
            return feature.changed(
                scaled, "Fractions were read as percentages", scaled[~named].count()
            )
    if unit:
        return _on_one_scale(feature, _spelt(texts, f".*{re.escape(unit)}"))
    rows = np.flatnonzero(numbers.isna() & texts.notna())
    if not len(rows) or not numbers.count():
        return feature
    others = numerals.read(cells.take(texts, rows), mark)
    found, unit = others.values.set_axis(rows), others.unit
    low, high = numbers.quantile([0.1, 0.9])
    if unit == "%" and _are_fractions(numbers, found):
        found, unit = found / 100, ""
    elif (unit.lower() == "k" or _UNIT.fullmatch(unit)) and (factor := _prefix(found, numbers)):
        return feature.changed(
            numbers.fillna((found * factor).round(10)), _CONVERTED, found.count()
        )
    elif not unit or not (
        unit.lower() in ("%", feature.column.unit.lower())
        # 150 lb among kilograms is on another scale, and 3a is a stage.
        or (_UNIT.fullmatch(unit) and low <= found.median() <= high)
    ):
        return feature
    feature = replace(feature, column=replace(feature.column, unit=feature.column.unit or unit))
    change = "Numbers with a unit were read like those without"
    return feature.changed(numbers.fillna(found), change, found.count())


def _on_one_scale(feature: Feature, named: pd.Series) -> Feature:
    """Most cells name a unit. Convert or blank the bare numbers that cannot be in that unit."""
    numbers = feature.values
    known = numbers[named & (numbers > 0)]
    if known.nunique() <= FEW_VALUES:
        return feature
    # Zero is on every scale, and codes such as -9 and 999 stay for the audit to find.
    bare = ~named & (numbers > 0) & ~numbers.isin([99, 999, 9999])
    low, high = known.min(), known.max()
    far = bare & ~numbers.between(low / 10, high * 10)
    if numbers[bare].nunique() > 2 and not low <= numbers[bare].median() <= high:
        far = bare
    if factor := _prefix(numbers[far], known):
        converted = numbers.mask(far, (numbers * factor).round(10))
        return feature.changed(converted, _CONVERTED, far.sum())
    return feature.blanked(numbers.mask(far), "Numbers on another scale than the column's unit")


def _prefix(some: pd.Series, others: pd.Series) -> float | None:
    """The factor of a thousand that puts some numbers in the midst of the others, if one does."""
    low, high = others.quantile([0.1, 0.9])
    if some.nunique() <= 2 or low <= some.median() <= high:
        return None
    return next((factor for factor in _PREFIXES if low <= some.median() * factor <= high), None)


def _are_fractions(bare: pd.Series, percentages: pd.Series) -> bool:
    return bool(bare.max() <= 1 < percentages.quantile(0.25) and not cells.are_whole(bare))


def _with_results(feature: Feature, words: pd.Series) -> Feature:
    """Give a number to the words that say where on the scale a result lies."""
    low, high = feature.values.min(), feature.values.max()
    if low < 0:
        return feature
    for pattern, number, change in (
        (_ABSENT, 0, "Results such as 'negative' were read as 0"),
        (_BELOW, low, "Results below the assay's range were read as the lowest number"),
        (_ABOVE, high, "Results above the assay's range were read as the highest number"),
    ):
        rows = _spelt(words, pattern)
        feature = feature.changed(feature.values.mask(rows, number), change, rows.sum())
    return feature


def _banded(feature: Feature, texts: pd.Series) -> Feature:
    """No number stands for "normal" or "positive", so the numbers become levels beside them."""
    numbers = feature.values
    quantiles = numbers.quantile(np.arange(1, _BANDS) / _BANDS)
    cuts = sorted({float(f"{value:.2g}") for value in quantiles})
    ends = [cells.text_of(cut) for cut in cuts]
    names = [f"<{ends[0]}", *map("{} to <{}".format, ends, ends[1:]), f"≥{ends[-1]}"]
    bands = np.array(names, dtype=object)[np.searchsorted(cuts, numbers.fillna(0), side="right")]
    values = cells.as_text(texts.astype(object).mask(numbers.notna(), bands))
    change = "Numbers among results such as 'normal' were put in bands"
    return feature.changed(values, change, numbers.count())
