"""One dimension of a component, and regions along it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import amount, either, number, quoted
from gam_audit.data.column import Column

if TYPE_CHECKING:
    import pandas as pd

UNSEEN = -1
_SLOTS = 4096


@dataclass(frozen=True, slots=True)
class Axis:
    """Numeric bins or levels, and after them one cell for missing values.

    Bin i holds edges[i] <= x < edges[i + 1]. The outer edges are for drawing only: the first and
    last bins also hold all that lies beyond them.
    """

    column: Column
    edges: tuple[float, ...] = ()
    levels: tuple[str, ...] = ()

    @classmethod
    def of(cls, column: Column, values: pd.Series, bins: int) -> Axis:
        """The levels of a categorical, or at most `bins` bins that hold similar numbers of rows."""
        if values.dtype == "category":
            return cls(column, levels=tuple(values.cat.categories))
        seen, counts = np.unique(values.dropna().to_numpy(float), return_counts=True)
        middle_rank = (np.cumsum(counts) - counts / 2) / counts.sum()
        bin_of = np.arange(len(seen)) if len(seen) <= bins else np.floor(middle_rank * bins)
        last = np.flatnonzero(np.diff(bin_of))
        # Two values may differ by rounding error alone, and the lower must stay below the cut.
        cuts = np.maximum((seen[last] + seen[last + 1]) / 2, np.nextafter(seen[last], np.inf))
        return cls(column, edges=(float(seen[0]), *cuts.tolist(), float(seen[-1])))

    @property
    def feature(self) -> str:
        return self.column.name

    @property
    def numeric(self) -> bool:
        return bool(self.edges)

    @property
    def size(self) -> int:
        """The number of cells, the missing one included."""
        return len(self.edges) or len(self.levels) + 1

    @property
    def centres(self) -> Floats:
        """The middle of each numeric bin."""
        edges = np.array(self.edges)
        return (edges[:-1] + edges[1:]) / 2

    @property
    def labels(self) -> tuple[str, ...]:
        """Words for each cell, the missing one included. The outer bins are open."""
        spans, under = list(pairwise(self.edges)), "under {}"
        if self.column.whole and spans:
            firsts = np.ceil(self.edges[:-1])
            lasts = np.append(firsts[1:] - 1, np.floor(self.edges[-1]))
            if (firsts <= lasts).all():
                spans = list(zip(firsts.tolist(), lasts.tolist(), strict=True))
                under = "0" if spans[0] == (0, 0) else "up to {}"
        bins = [" to ".join(number(end, 4) for end in dict.fromkeys(span)) for span in spans]
        if len(spans) > 1 and spans != [(0, 0), (1, 1)]:
            bins[0] = under.format(number(spans[0][1], 4))
            bins[-1] = f"{number(spans[-1][0], 4)} and above"
        return (*bins, *self.levels, "missing")

    def locate(self, values: pd.Series) -> NDArray[np.intp]:
        """The cell of each value; UNSEEN for a level that the axis does not have."""
        if self.numeric:
            return self.place(values.to_numpy(float))
        coded = values.astype("category").cat
        return self.place([*coded.categories.tolist(), None]).take(coded.codes.to_numpy())

    def place(self, values: Floats | Sequence[object]) -> NDArray[np.intp]:
        """The same for plain numbers or levels, among which None is missing."""
        if self.numeric:
            return _bins(np.asarray(values, float), np.array(self.edges[1:-1]))
        cells: dict[object, int] = {level: cell for cell, level in enumerate((*self.levels, None))}
        return np.array([cells.get(level, UNSEEN) for level in values])

    def cells(self, region: Region) -> Mask:
        """Which cells a region touches."""
        inside = np.zeros(self.size, dtype=bool)
        if not self.numeric:
            inside[:-1] = [level in region.levels for level in self.levels]
        elif region.span:
            first, last = np.searchsorted(self.edges[1:-1], region.span, side="right")
            inside[first : last + 1] = True
        inside[-1] = region.missing
        return inside

    def describe(self, region: Region) -> str:
        """A region in words, with the unit."""
        low, high, unit = region.low, region.high, self.column.unit
        parts = list(region.levels)
        if low is not None and high is not None:
            start = "" if low == high else f"{number(low, 4)} to "
            parts.append(start + amount(high, unit))
        elif low is not None:
            parts.append(f"{amount(low, unit)} and above")
        elif high is not None:
            parts.append(f"up to {amount(high, unit)}")
        if region.missing:
            parts.append("missing")
        return ", ".join(parts)

    def spoken(self, region: Region) -> str:
        """A region as it follows "when it is". Findings' ids are made with `describe`."""
        low, high, unit = region.low, region.high, self.column.unit
        if self.column.whole and (low is None or high is None or np.ceil(low) <= np.floor(high)):
            low, high = low and np.ceil(low), high and np.floor(high)
        parts = [quoted(level) for level in region.levels]
        if self.column.whole and low is not None and low == high and low % 1 == 0.5:
            parts.append(f"{low:.1f} {unit}".rstrip())  # 1992.5 must not read as 1992
        elif low is not None and high is not None:
            parts.append(self.describe(Region(region.feature, low, high)))
        elif low is not None:
            parts.append(f"{amount(low, unit)} or more")
        elif high is not None:
            parts.append(f"{amount(high, unit)} or less")
        return either(parts + ["missing"] * region.missing)


@dataclass(frozen=True, slots=True)
class Region:
    """Part of one feature: a closed range (None is an open end), levels, or being missing."""

    feature: str
    low: float | None = None
    high: float | None = None
    levels: tuple[str, ...] = ()
    missing: bool = False

    @property
    def span(self) -> tuple[float, float] | None:
        """Its range, with an open end as infinity; None if it has no range."""
        if self.low is None and self.high is None:
            return None
        return -np.inf if self.low is None else self.low, np.inf if self.high is None else self.high

    def holds(self, values: pd.Series) -> Mask:
        """Which of a feature's values lie in the region."""
        inside = values.between(*self.span) if self.span else values.isin(self.levels)
        return (inside | (values.isna() & self.missing)).to_numpy()


def _bins(values: Floats, cuts: Floats) -> NDArray[np.intp]:
    """How many cuts lie at or below each value; for NaN, one more than there are cuts.

    Every stage bins the rows, and a binary search of each is slow. So the range is split into even
    slots, and only a value that shares its slot with a cut is searched for.
    """
    low, high = (cuts[0], cuts[-1]) if len(cuts) else (0.0, 0.0)

    def slots(numbers: Floats) -> NDArray[np.intp]:
        with np.errstate(all="ignore"):
            places = (numbers - low) * (_SLOTS / (high - low or 1)) + 1.5
        return np.fmin(np.fmax(places, 0, out=places), _SLOTS + 2, out=places).astype(np.intp)

    held = np.bincount(slots(cuts), minlength=_SLOTS + 3)
    bins = np.where(held, -1, np.cumsum(held)).take(slots(values))
    doubtful = np.flatnonzero(bins < 0)
    bins[doubtful] = np.searchsorted(cuts, values[doubtful], side="right")
    np.putmask(bins, np.isnan(values), len(cuts) + 1)
    return bins
