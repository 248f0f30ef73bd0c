"""Numbers as people write them: 1,5 and 1,234.5, <5, 12 %, $40 and 7 mg."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gam_audit.data import cells
from gam_audit.data.names import fold
from gam_audit.data.settings import Mark
from gam_audit.errors import InputError

_GAP = " '’\u00a0\u202f\u2009"
# Accountants write −5 as (5) or 5-.
_DEBIT = r"^(?:\(([\d.,]+)\)|([\d.,]+)-)$"
_PARTS = (
    r"^'?(?P<bound>[<>≤≥]?)[=~]?\s*(?P<sign>[-+−–－]?)[$€£¥]?\s*"
    rf"(?P<digits>[.,]?{cells.DIGIT}(?:(?:{cells.DIGIT}|[.,．{_GAP}])*{cells.DIGIT})?"
    r"[.,]?(?:[eE][-+]?\d+)?)(?P<plus>\+?)"
    r"[\s\x{a0}\x{202f}]*(?P<unit>(?:[%$€£°\pL].{0,14})?)$"
)
_LIMITS_IN_WORDS = {
    r"(?i)^(?:(?:less|lower|fewer) than(?: or equal to)?|below|under|up to|at most|lt)\s*": "<",
    r"(?i)^(?:(?:greater|higher|more|older) than(?: or equal to)?|above|over|at least|gt)\s*": ">",
    r"(?i)^(.+?) (?:or|and|&) (?:less|lower|fewer|younger|below|under)$": r"<\1",
    r"(?i)^(.+?) (?:or|and|&) (?:greater|higher|more|older|above|over|up)$": r">\1",
}
_BARE = {".": r"^-?\d{1,15}(?:\.\d+)?$", ",": r"^-?\d{1,15}(?:,\d+)?$", None: r"^-?\d{1,15}$"}
# Below this many, every text gets the closer reading.
_MANY = 1_000
# A stored 1.01 may have been rounded to as few as 12 bits, and come back as 1.00976562.
_NOISE = 5e-4

AMBIGUOUS = (
    "In {!r}, a value such as 1,234 or 1.234 could be a decimal or a thousand. "
    "Pass --decimal . or --decimal , to name the decimal mark."
)


@dataclass(frozen=True, slots=True, eq=False)
class Numerals:
    """Text read as numbers, with NaN for any other. `bounded` counts cells such as <5."""

    values: pd.Series
    bounded: int = 0
    unit: str = ""


def read(values: pd.Series, mark: Mark | None) -> Numerals:
    """Read each cell that is a number, a limit, or a number in the column's commonest unit."""
    texts = pa.array(cells.texts_of(values))
    bare = cells.holding(values, _BARE[mark])
    odd = ~bare & cells.holding(values, cells.DIGIT)
    if odd.any() and bare.sum() < max(_MANY, 0.9 * len(bare)):
        # The column may have a mark of its own, which only a closer reading of all can tell.
        odd, bare = odd | bare, np.zeros_like(bare)
    numbers = np.array(
        pc.replace_substring(pc.if_else(bare, texts, None), ",", ".").cast("float64")
    )
    if not odd.any():
        return Numerals(cells.spread(values, numbers + 0.0))
    spelt = pc.replace_substring_regex(texts.filter(odd), _DEBIT, r"-\1\2")
    for words, symbol in _LIMITS_IN_WORDS.items():
        spelt = pc.replace_substring_regex(spelt, words, symbol)
    parts = pc.extract_regex(spelt, _PARTS)
    bound, sign, plus, units = (
        np.asarray(pc.struct_field(parts, name).fill_null(""))
        for name in ("bound", "sign", "plus", "unit")
    )
    digits = pc.utf8_normalize(pc.struct_field(parts, "digits"), "NFKC")
    point, comma = _with_mark(digits, "."), _with_mark(digits, ",")
    if cells.are_whole(numbers):
        mark = _vote(point, comma) or mark
    if mark is None and (np.abs(point - comma) > 0).any():
        raise InputError(AMBIGUOUS.format(values.name))
    first, second = (comma, point) if mark == "," else (point, comma)
    found = np.where(np.isnan(first), second, first)
    found = np.where((sign == "") | (sign == "+"), found, -found)
    counts = cells.counts_of(values)
    unit = _unit(units, np.where(np.isnan(found), 0, counts[odd]), counts[bare].sum())
    found[np.isinf(found) | [own.lower() not in ("", unit.lower()) for own in units]] = np.nan
    bounded = int(counts[odd][(bound + plus != "") & ~np.isnan(found)].sum())
    numbers[odd] = found
    return Numerals(cells.spread(values, numbers + 0.0), bounded, unit)


def of_texts(texts: Sequence[str], mark: Mark | None) -> Numerals:
    """The same for a few texts that are no column."""
    return read(cells.as_text(pd.Series(texts, dtype=object)), mark)


def mark_of(texts: pa.Array | pa.ChunkedArray) -> Mark | None:
    """The decimal mark of most numbers that can be read only one way."""
    digits = pc.utf8_trim(texts.filter(pc.match_substring_regex(texts, "[.,]")), " -")
    return _vote(_with_mark(digits, "."), _with_mark(digits, ","))


def _vote(point: NDArray[np.float64], comma: NDArray[np.float64]) -> Mark | None:
    lead = int(np.isnan(comma).sum() - np.isnan(point).sum())
    return "." if lead > 0 else "," if lead < 0 else None


def _with_mark(digits: pa.Array, mark: Mark) -> NDArray[np.float64]:
    """The value of each unsigned numeral that is well formed under this mark, or NaN."""
    gap = f"[{',' if mark == '.' else '.'}{_GAP}]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{gap}\d{{2,3}})*{gap}\d{{3}})"
    numeral = rf"^(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?$"
    valid = pc.if_else(pc.match_substring_regex(digits, numeral), digits, None)
    bare = pc.replace_substring(pc.replace_substring_regex(valid, gap, ""), ",", ".")
    return np.asarray(bare.cast(pa.float64()))


def _unit(units: NDArray[np.object_], counts: NDArray[np.intp], bare: int) -> str:
    """What follows most of the numbers, if anything does. Nothing follows `bare` more of them."""
    places, distinct = pd.factorize(np.append(units, ""), sort=True)
    return str(distinct[np.bincount(places, np.append(counts, bare)).argmax()])


def blank_codes(values: pd.Series, codes: Sequence[str]) -> pd.Series:
    """Blank the cells that hold a declared missing-value code, despite float noise."""
    if not codes:
        return values
    if not cells.is_numeric(values):
        folded = set(map(fold, codes))
        return cells.relabel(
            values, [None if fold(t) in folded else t for t in values.cat.categories]
        )
    for code in of_texts(codes, ".").values.dropna():
        exact = np.isclose(values, code, rtol=1e-7, atol=1e-12)
        # Of the values near the code, only a pile can be the code itself; whole numbers are exact.
        near = values[exact | (np.isclose(values, code, rtol=_NOISE, atol=0) & (values % 1 != 0))]
        piles = near.value_counts().sort_index()
        if len(piles) and piles.max() > max(1, len(near) / 2):
            exact |= values == piles.idxmax()
        values = values.mask(exact)
    return values
