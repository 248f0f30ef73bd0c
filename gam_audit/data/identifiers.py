"""Telling identifiers and free text from measurements and categories, by their values.

A column is set aside if its heading names a person or a personal detail, if it holds people's
names, or if it has over FEW_VALUES values that are:

- whole numbers, bare or after one prefix, that repeat too seldom or skip too few to be
  measurements;
- whole numbers of seven digits or more that are not skewed like an amount, or of four or more that
  are evenly spread and never repeat;
- text with a record number or a hash in it, or that differs in most rows;
- all held by the same few rows.
"""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, limits

IDENTIFIER = "an identifier"
FREE_TEXT = "free text"

# Up to this many values could be a scale or a list of wards, whatever their pattern.
FEW_VALUES = 30
# Up to this many rows to a value look like one patient's visits.
FEW_ROWS = 10

_WORDS = r"\pL[\pL'’.-]*(?:[ ,_^]+\pL[\pL'’.-]*){0,3}"
# None of these is also a common word, a place or a disease's eponym.
_GIVEN_NAMES = """
aaron adam ahmed aisha alan alex alice ali amanda amy ana andrea andrew angela ann anna anne
anthony antonio ashley barbara ben benjamin betty bob brian carl carlos carol catherine chen chris
christine christopher claire clara daniel david deborah dennis diana donald donna dorothy edward
elena elizabeth emily emma eric eva fatima francesco frank gary george giulia hannah hans harry
helen henry hiroshi ian isabel ivan jack jacob james jan jane jason jean jeffrey jennifer jessica
joao john jose joseph joshua juan julia julie karen kate kenneth kevin kimberly laura liam linda
lisa lucas lucy luis margaret maria marie mary matthew melissa mia michael michelle mohamed
mohammed muhammad nancy nicholas nicole noah olga oliver olivia omar pablo patricia patrick paul
pedro peter pierre priya rachel rahul raj rebecca richard robert ronald ruth ryan sam samuel
sandra sara sarah scott sharon sofia sophie stephanie stephen steven susan thomas timothy tom wei
william yuki
"""
_GIVEN = frozenset(_GIVEN_NAMES.split())
_PLACES = frozenset(
    ("st", "saint", "san", "santa", "hospital", "clinic", "center", "centre", "ward")
)
_NUMBERED = r"^\D*\d{1,15}$"
# A record number or a hash.
_TOKEN = r"^\S*(?:\d{6}|\d{3}-\d{2}|[0-9a-fA-F]{8})\S*$"


def reason(values: pd.Series) -> str | None:
    """Why the column tells of individuals, if it does."""
    if not cells.is_numeric(values):
        if are_names(values):
            return IDENTIFIER
        counts = cells.counts_of(values)
        if (counts == 1).sum() > max(5, counts.sum() / 5):
            spaces = cells.texts_of(values).str.count(" ").to_numpy(float)
            if np.average(spaces, weights=counts) >= 3:
                return FREE_TEXT
        if len(counts) > max(10, counts.sum() / 2):
            return IDENTIFIER
    return IDENTIFIER if are_issued(values) else None


def fit_heading(texts: pd.Series, kind: str | None) -> bool:
    """Whether the cells could be what a heading such as "subject" or "name" suggests.

    Two values are an answer, and a few words are levels, such as the subjects of a school.
    """
    distinct = len(texts.cat.categories)
    if distinct <= 2:
        return False
    numbered = cells.holding(texts, cells.DIGIT).all()
    return bool(
        distinct >= limits.MIN_PATIENTS or numbered or kind == "personal" or are_names(texts)
    )


def are_names(values: pd.Series) -> bool:
    """Whether texts are people's names: many are, or hold, one of the commonest given names."""
    texts = cells.texts_of(values).iloc[:1000]
    words = (re.findall(r"\w+", text.lower()) for text in texts.tolist())
    named = sum(not _GIVEN.isdisjoint(some) and _PLACES.isdisjoint(some) for some in words)
    return named >= max(3, len(texts) / 8) and texts.str.fullmatch(_WORDS).mean() >= 0.9


def are_full_names(values: pd.Series) -> bool:
    return are_names(values) and cells.texts_of(values).str.contains(r"[ ,_^]").mean() > 0.9


def are_amounts(numbers: NDArray[np.float64]) -> bool:
    """Whether numbers thin out towards the top, as amounts do and issued numbers do not."""
    low, middle, upper, high = np.percentile(numbers, [5, 50, 75, 95])
    tail = high - middle > 1.3 * (middle - low) and high - upper > 1.1 * (upper - middle)
    # Numbers issued in blocks, one for each site, leave a few gaps that make up most of the range.
    gaps = np.sort(np.diff(np.unique(numbers[(numbers >= low) & (numbers <= high)])))
    return bool(tail and (len(gaps) < FEW_VALUES or gaps[-5:].sum() < 0.7 * gaps.sum()))


def are_issued(values: pd.Series) -> bool:
    """Whether the values were handed out, each to one person or visit, and not measured."""
    if cells.is_numeric(values):
        if not cells.are_whole(values):
            return False
        numbers, counts = cells.tally(values)
        return are_many(counts) and (_are_long(numbers, counts) or _are_serial(numbers, counts))
    texts, counts = cells.texts_of(values), cells.counts_of(values)
    if not are_many(counts):
        return False
    if _are_equal(counts) or texts.str.match(_TOKEN).mean() > 0.9:
        return True
    if not texts.str.match(_NUMBERED).all() or texts.str.rstrip("0123456789").nunique() > 1:
        return False
    numbers = texts.str.replace(r"\D", "", regex=True).to_numpy(np.float64)
    order = np.argsort(numbers)
    return _are_serial(numbers[order], counts[order])


def are_many(counts: NDArray[np.intp], least: int = FEW_VALUES + 1) -> bool:
    """Whether there are many values and, unlike among diagnoses, no few that most rows share."""
    if len(counts) < least:
        return False
    # The inverse of Simpson's index: as many equally common values would coincide as often.
    return are_single(counts) or bool(counts.sum() ** 2 / np.square(counts).sum() > len(counts) / 4)


def are_single(counts: NDArray[np.intp]) -> bool:
    """Whether each value has one row, but for the few that a returning patient would have."""
    single = (counts == 1).sum()
    return bool(single > 0.97 * len(counts) and single > 0.8 * counts.sum())


def _are_long(numbers: NDArray[np.float64], counts: NDArray[np.intp]) -> bool:
    """Too many digits for a measurement, or four and more with few repeats and no tails."""
    low, high = np.percentile(numbers, [25, 75])
    # Six digits are seldom measured, so there a few repeats may be patients who returned.
    single = counts.max() == 1 or (low >= 1e5 and are_single(counts))
    flat = single and high - low > 0.4 * np.ptp(numbers)
    # Birth weights have four digits too, but none is near zero.
    least = 1e6 if not flat else 1e3 if numbers[0] < numbers[-1] / 5 else 1e4
    return bool(low >= least and (numbers % 10 != 0).mean() > 0.5 and not are_amounts(numbers))


def _are_equal(counts: NDArray[np.intp]) -> bool:
    """Whether every value has the same few rows. By chance, the variance would match the mean."""
    return bool(2 <= np.median(counts) <= FEW_ROWS and counts.var() < counts.mean() / 5)


def _are_serial(numbers: NDArray[np.float64], counts: NDArray[np.intp]) -> bool:
    """Whether sorted whole numbers repeat too seldom, or skip too few, to have been drawn."""
    # Draws repeat least when spread evenly, and even then this many would (the birthday problem).
    low, high = np.percentile(np.repeat(numbers, counts), [25, 75])
    rows, span = counts.sum(), 2 * (high - low) + 1
    repeats = rows + span * np.expm1(-rows / span)
    # Draws also miss values: as many as Poisson counts of this mean would, and more where many
    # values come up just once (Chao's bound, halved because it is noisy).
    middle = slice(len(numbers) // 10, -len(numbers) // 10)
    once, twice = (counts[middle] == 1).sum(), (counts[middle] == 2).sum()
    poisson = len(counts[middle]) * np.exp(-counts[middle].mean())
    misses = max(poisson, once * (once - 1) / (4 * twice + 4) if once >= 20 else 0)
    skipped = (np.diff(numbers[middle]) - 1).sum()
    return bool(
        _are_equal(counts)
        or (repeats >= 10 and rows - len(numbers) < repeats / 5)
        or (misses >= 8 and skipped < misses / 8)
    )
