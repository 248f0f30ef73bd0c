"""Dates and times in their usual spellings."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells
from gam_audit.data.settings import DateOrder
from gam_audit.errors import InputError

DATE = "a date or time"

_ENOUGH = 5_000
# The years 1990 to 2040, as days since 1900.
_SERIALS = (32_874, 51_501)
_START, _START_SERIAL = pd.Timestamp("1970-01-01", tz="UTC"), 25_569
_NEARLY_ALL = 0.9
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NTH = r"\d{1,2}(?:st|nd|rd|th)?"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?\s*(?:z|utc|gmt|[+-]\d\d:?\d*)?"
_DAY = "|".join(
    (
        r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}",
        r"\d{1,2}[-/.] ?\d{1,2}[-/.] ?(?:\d{4}|\d\d)",
        r"(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])",
        r"\d{4}年\d{1,2}月\d{1,2}日",
        r"\d{1,2}\.? \pL{3,10}\.? \d{4}",
        rf"(?:{_NTH}[-/ .]*)?{_MONTH}[-/ ,]*(?:{_NTH}[-/ ,]+)?\d{{2,4}}",
    )
)
_MOMENT = rf"(?:(?:[a-z]{{3,9}},? )?(?:{_DAY})(?:[ t,:]+{_CLOCK})?|{_CLOCK})"
_MONTH_YEAR = re.compile(rf"^({_MONTH})[-/ ]?(\d\d)$", re.IGNORECASE)
_YEAR_LAST = re.compile(r"^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d)\b")


def are_dates(values: pd.Series) -> bool:
    """Whether most cells of a text column are dates or times of day."""
    sample = slice(None, None, 1 + len(values.cat.categories) // _ENOUGH)
    texts = cells.texts_of(values).iloc[sample]
    # The full pattern is slow to compile, and no spelling is a plain number or lacks two digits.
    if not (texts.str.contains(r"\d\d") & ~texts.str.fullmatch(r"-?\d+\.?\d*")).any():
        return False
    counts = cells.counts_of(values)[sample]
    dated = texts.str.lower().str.fullmatch(_MOMENT).to_numpy(bool)
    return bool(counts[dated].sum() > counts.sum() / 2)


def are_serials(numbers: pd.Series) -> bool:
    """Whether numbers are a spreadsheet's dates. An amount this large would spread more widely."""
    days = numbers.to_numpy()
    return not ((days < _SERIALS[0]).any() or (days > _SERIALS[1]).any()) and numbers.nunique() > 10


def days(values: pd.Series, order: DateOrder | None) -> pd.Series:
    """Days since 1970 for each cell of a text column; NaN where it is no date."""
    texts = pd.Series(values.cat.categories, dtype=object)
    parts = texts.str.extract(_YEAR_LAST).dropna()
    if len(parts):
        first, second, year = (parts[place].astype(int) for place in range(3))
        day_first = (order or _order(first, second, str(values.name))) == "dmy"
        day, month = (first, second) if day_first else (second, first)
        rest = texts[parts.index].str.replace(_YEAR_LAST, "", regex=True)
        iso = [
            f"{_year(y)}-{m:02}-{d:02}{r}"
            for y, m, d, r in zip(year, month, day, rest, strict=True)
        ]
        texts[parts.index] = np.where(month <= 12, iso, "")
    # A spreadsheet shows a month as Jan-24.
    texts = texts.str.replace(_MONTH_YEAR, lambda at: f"{at[1]} {_year(int(at[2]))}", regex=True)
    # SAS joins the date to the time with a colon.
    texts = texts.str.replace(r"(?<=[A-Za-z]{3}\d{4}):", " ", regex=True)
    return cells.spread(values, _elapsed(texts, "mixed"))


def _year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= 69 else 2000)


def _elapsed(texts: pd.Series, spelling: str) -> NDArray[np.float64]:
    moments = pd.to_datetime(texts, format=spelling, utc=True, errors="coerce")
    return np.asarray((moments - _START).dt.total_seconds() / 86_400, np.float64)


def days_of_numbers(numbers: pd.Series) -> pd.Series | None:
    """Days since 1970, if the numbers are a spreadsheet's dates or like 20240131 or 202401."""
    if are_serials(numbers):
        return numbers - _START_SERIAL
    for scale, spelling in ((100, "%Y%m"), (10_000, "%Y%m%d")):
        if 1950 <= numbers.median() // scale <= 2100:
            written = numbers.astype("category").cat.rename_categories(cells.text_of)
            read = cells.spread(written, _elapsed(pd.Series(written.cat.categories), spelling))
            return read if read.count() > _NEARLY_ALL * numbers.count() else None
    return None


def moments(values: pd.Series, order: DateOrder | None) -> pd.Series:
    """A column of numbers as it is, or of dates as days."""
    if cells.is_numeric(values):
        return values
    read = days(values, order)
    unread = np.flatnonzero(read.isna() & values.notna())
    if len(unread):
        raise InputError(
            f"{values.name!r} must hold numbers or dates, but record {unread[0] + 1:,} holds "
            "neither. Write dates as 2024-01-31."
        )
    return read


def _order(first: pd.Series, second: pd.Series, name: str) -> DateOrder:
    day_first, month_first = (first > 12).any(), (second > 12).any()
    if day_first and month_first:
        raise InputError(f"{name!r} mixes day-first and month-first dates. Write them one way.")
    if not (day_first or month_first or first.equals(second)):
        raise InputError(
            f"In {name!r}, a date such as 01/02/2024 could be day first or month first. "
            "Pass --date-order dmy or --date-order mdy."
        )
    return "dmy" if day_first else "mdy"
