"""Rows of a table that are no records: units, totals and subtotals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, changes, numerals
from gam_audit.data.settings import Mark

_SAMPLE = 200
_FOOT = 10
_MOST_COLUMNS = 100
_BODY = slice(1, -_FOOT)
# The columns that are tried as the mark of subtotals, and those that are added up for each.
_MOST_TRIED, _MOST_SUMMED = 2, 10
_TOTAL = re.compile(
    r"(?:(?:grand|sub|column)[- ]?)?(?:totals?|totale|sum|summe|gesamt|mean|average|median|overall)"
    r"(?: (?:patients|cases|sample))?(?: ?\(.*\))?\s*:?|all (?:patients|cases)",
    re.IGNORECASE,
)
_STATISTIC = re.compile(r"(?:n|count|min\w*|max\w*|sd|se|std\.? ?(?:dev)?|iqr|%):?", re.IGNORECASE)
_ANY_SUMMARY = re.compile(f"{_TOTAL.pattern}|{_STATISTIC.pattern}", re.IGNORECASE)
# As in "Ward A Total", which a spreadsheet writes under each group.
_SUBTOTAL = r"(?i)total|\b(?:sum|mean|average|count)\b|summe|ergebnis|mittelwert"
_UNIT = re.compile(r"[(\[]?([^=|]{0,12}?(?:[^\W\d]|%)[^=|]{0,8}?)[)\]]?")


@dataclass(frozen=True, slots=True, eq=False)
class _Ends:
    """A table's first rows and its last `_FOOT`: each cell's text and its number.

    `rows` are their positions, and `numeric` says which columns hold numbers.
    """

    frame: pd.DataFrame
    rows: NDArray[np.intp]
    texts: NDArray[np.object_]
    numbers: NDArray[np.float64]
    numeric: NDArray[np.bool_]
    mark: Mark
    _whole: dict[int, NDArray[np.float64]] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: pd.DataFrame, mark: Mark) -> Self:
        frame, foot = frame.iloc[:, :_MOST_COLUMNS], len(frame) - _FOOT
        rows = np.r_[: min(foot, _SAMPLE), foot : len(frame)]
        texts, numbers = _read(frame.take(rows), mark)
        numeric = (~np.isnan(numbers[_BODY])).sum(axis=0) > 0.8 * (texts[_BODY] != "").sum(axis=0)
        return cls(frame, rows, texts, numbers, numeric, mark)

    def column(self, place: int) -> NDArray[np.float64]:
        """The numbers in all the rows of a column, read once and only if they are asked for."""
        if place not in self._whole:
            values = cells.blank_missing(cells.plain(self.frame.iloc[:, place], self.mark))
            if not cells.is_numeric(values):
                values = numerals.read(values, self.mark).values
            self._whole[place] = values.to_numpy()
        return self._whole[place]


def trimmed(frame: pd.DataFrame, mark: Mark) -> tuple[pd.DataFrame, dict[str, str], list[str]]:
    """The records alone, the unit that a row under the header gives each column, and notes."""
    if len(frame) <= 2 * _FOOT:
        return frame, {}, []
    ends, units, notes = _Ends.of(frame, mark), {}, []
    if _are_units(ends.texts, ends.numbers, ends.numeric):
        for name, text, holds_numbers in zip(frame, ends.texts[0], ends.numeric, strict=False):
            if holds_numbers and (unit := _UNIT.fullmatch(text)):
                units[str(name)] = unit[1]
        notes.append("The row under the header holds units or labels, and was not counted.")
        ends = _Ends.of(frame := frame.iloc[1:], mark)
    rows = len(frame)
    if (subtotals := _subtotals(ends)).any():
        ends = _Ends.of(frame := frame[~subtotals], mark)
    frame = frame.iloc[_between_totals(ends)]
    if len(frame) < rows:
        notes.append(changes.totals(rows - len(frame)))
    return frame, units, notes


def _between_totals(ends: _Ends) -> slice:
    """The rows under any total at the top, and above the totals and statistics at the foot."""
    end, foot = len(ends.frame), range(len(ends.rows) - _FOOT, len(ends.rows))
    bare = [place for place in foot if _label(ends.texts, place, _ANY_SUMMARY) is None]
    for place in foot:
        unsure = [later for later in bare if later >= place]
        # One label alone may be a level, but not a run of them, such as Min, Max and N.
        if unsure or place == foot[-1]:
            unsure.insert(0, place)
        if all(_is_total(ends, row, slice(ends.rows[place])) for row in unsure):
            end = ends.rows[place]
            break
    return slice(int(_is_total(ends, 0, slice(1, end))), end)


def _is_total(ends: _Ends, place: int, others: slice) -> bool:
    texts, numbers = ends.texts[place], ends.numbers[place]
    label = _label(ends.texts, place, _TOTAL)
    # After other cells, "total" may be a level that only this row has so far.
    if label is not None and (texts[:label] == "").all():
        return True
    held = np.flatnonzero(ends.numeric & ~np.isnan(numbers))
    if label is None and not _stands_out(numbers[held], ends.numbers[_BODY, held]):
        return False
    return _adds_up(ends, place, held, others, labelled=label is not None)


def _subtotals(ends: _Ends) -> NDArray[np.bool_]:
    """The rows that sum up a group, which a word or a blank in one column marks.

    The last group's lies at the foot, or the first one's at the top.
    """
    outer, filled = ends.texts[np.r_[:2, -_FOOT:0]], ends.texts != ""
    worded = [place for place, own in enumerate(outer.T) if re.search(_SUBTOTAL, " ".join(own))]
    bare = np.flatnonzero(~ends.numeric & (filled.mean(axis=0) > 0.8) & ~filled[-2:].all(axis=0))
    for label, columns in ((_SUBTOTAL, worded), ("^$", bare.tolist())):
        for column in columns[:_MOST_TRIED]:
            summed = [other for other in np.flatnonzero(ends.numeric).tolist() if other != column]
            written = ends.frame.iloc[:, column].astype("string").fillna("")
            marked = written.str.contains(label).to_numpy(bool)
            if _are_subtotals(ends, summed[-_MOST_SUMMED:], marked):
                return marked
    return np.zeros(len(ends.frame), dtype=bool)


def _are_subtotals(ends: _Ends, summed: Sequence[int], marked: NDArray[np.bool_]) -> bool:
    """Whether the marked rows hold the sums, means or counts of the runs of rows between them."""
    if not 2 <= marked.sum() < len(marked) / 2 or not summed:
        return False
    numbers = np.column_stack([ends.column(place) for place in summed])
    runs = pd.DataFrame(numbers[~marked]).groupby(marked.cumsum()[~marked])
    stated = numbers[marked]
    summaries = [runs.sum(), runs.count(), runs.mean().where(runs.min() < runs.max())]
    for side in (0, 1):  # Each row's run is the one above it, or the one below.
        places = np.arange(len(stated)) + side
        # A grand total has no run of its own, and a 0 or a 1 agrees with one by chance.
        telling = (runs.count().reindex(places) > 1).to_numpy() & (np.abs(stated) > 1)
        agree = [np.isclose(stated, one.reindex(places), 1e-3, 0.051) for one in summaries]
        if (np.any(agree, axis=0) & telling).sum() > max(1, 0.8 * telling.sum()):
            return True
    return False


def _read(block: pd.DataFrame, mark: Mark) -> tuple[NDArray[np.object_], NDArray[np.float64]]:
    """Each cell's text, empty if it is missing, and its number or NaN."""
    flat = pd.Series(block.to_numpy(object).ravel(), dtype=object, name="cells")
    values = cells.blank_missing(cells.as_text(flat))
    texts = values.astype(object).fillna("").to_numpy().reshape(block.shape)
    if not values.count():
        return texts, np.full(block.shape, np.nan)
    return texts, numerals.read(values, mark).values.to_numpy().reshape(block.shape)


def _are_units(
    texts: NDArray[np.object_], numbers: NDArray[np.float64], numeric: NDArray[np.bool_]
) -> bool:
    """Whether the first row has words, found nowhere below, over the numbers, and no number."""
    words = (texts[0] != "") & ~(texts[1:] == texts[0]).any(axis=0)
    if not np.isnan(numbers[0, numeric]).all():
        return False
    alone = (words == (texts[0] != "")).all()
    return bool((words & numeric).sum() >= (1 if alone else 2))


def _label(texts: NDArray[np.object_], place: int, label: re.Pattern[str]) -> int | None:
    """The column of a row's only word, if that is this label and is not a level there."""
    words = [
        column for column, text in enumerate(texts[place]) if re.search(r"[^\W\d]{2}|^[nN]$", text)
    ]
    if len(words) != 1 or not label.fullmatch(text := texts[place, words[0]]):
        return None
    return words[0] if (texts[:, words[0]] == text).sum() == 1 else None


def _stands_out(row: NDArray[np.float64], records: NDArray[np.float64]) -> bool:
    """Whether some cell is far above its column, or is a fraction among whole numbers."""
    records = np.nan_to_num(records)
    above = np.abs(row) > 2 * np.abs(records).max(axis=0, initial=0)
    return bool((above | ((row % 1 != 0) & (records % 1 == 0).all(axis=0))).any())


def _adds_up(
    ends: _Ends, place: int, held: NDArray[np.intp], others: slice, *, labelled: bool
) -> bool:
    """Whether nearly every number `held` in a row is the others' sum, mean or count, as rounded.

    Unless the row is `labelled`, at least one must be a value that no record could hold.
    """
    row = ends.numbers[place, held]
    misses, impossible = 0, labelled and len(row) > 1
    for column, value in zip(held.tolist(), row, strict=True):
        values = ends.column(column)[others]
        values = values[~np.isnan(values)]
        decimals = len(ends.texts[place, column].rpartition(ends.mark)[2]) if value % 1 else 0
        summaries = [values.sum(), values.mean() if len(values) else np.nan, len(values)]
        if np.isclose(summaries, value, rtol=1e-6, atol=0.51 * 10.0**-decimals).any():
            impossible |= len(values) > 0 and (
                abs(value) > np.abs(values).max() or (decimals > 0 and cells.are_whole(values))
            )
        elif (misses := misses + 1) > np.count_nonzero(row) // 5:
            return False
    return bool(impossible)
