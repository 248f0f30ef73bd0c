"""Values that hold more patients than their column has room for.

These tests say only what is seen. Why it is there is for `checks.causes`.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from gam_audit.checks.columns.tally import BESIDE, Tally, as_many
from gam_audit.components.axis import Region
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import figures
from gam_audit.data.cells import as_numbers

if TYPE_CHECKING:
    import pandas as pd

Shape = Literal["apart", "tower", "off the grid", "end", "island", "scattered"]

# Ordinary modes and favourite digits reach two to four times their tallest neighbour.
STANDS_OUT, TOWERS = 2.0, 5.0
# With fewer values, a column has no shape that a value could break.
FEWEST_VALUES = 8
# But a last band, such as "five or more", shows after this many.
_FEWEST_BANDS = 5
# A pile is looked into at this p-value. Whether it is reported is for false-discovery control.
WORTH_TESTING = 0.01
_MOST_PILES = 6
# More levels make a classification, such as of diagnoses, in which 998 is a class like any other.
_MOST_LEVELS = 30
# Codes come in families, such as 97, 98 and 99.
_FAMILY = 4
# A gap is wide if this many of the steps beyond it would fit in.
_WIDE = 3
# Instruments give up to two decimals. Stored values miss that grid by a little, and a few by more.
_GRIDS, _STORED, _STRAYS = (1, 10, 100), 0.02, 0.002
# A formula's value among measured ones has this many patients and this share of all that are off
# the grid, while this share of the column is on it. Means of up to a dozen items are no formula's.
_COMPUTED, _OF_THE_STRAYS, _MEASURED, _ITEMS = 20, 0.1, 0.3, 12
# Beside 0 and 1, -1 is a code if it holds under this share, and otherwise the start of a scale.
_RARE = 0.01
# An end must also clear the tallest value beside it by this much; and the counts of a sparse tail.
_CLEARS, _SPARSE = 1.5, 3
# A code of one digit is told only by a gap, and a longer one also amid the values.
_LONG = 90
_CODES = re.compile(r"9*[789]|9{2,}6|9+\.9+|6{3,}|7{2,}|8{2,}")


@dataclass(frozen=True, slots=True)
class Pile:
    """Patients at one `value` or, with a `span`, at many around it or past a `bound`."""

    value: float
    shape: Shape
    p: float
    span: tuple[float, float] | None = None
    bound: float | None = None

    @property
    def ends(self) -> tuple[float, float]:
        return self.span or (self.value, self.value)

    def holds(self, values: Floats) -> Mask:
        return (values >= self.ends[0]) & (values <= self.ends[1])

    def region(self, values: pd.Series) -> Region:
        """Where it lies in this column, whose levels may be numbers."""
        if values.dtype == "category":
            levels = values[self.holds(as_numbers(values))].unique()
            return Region(str(values.name), levels=tuple(levels))
        low, high = (end if np.isfinite(end) else None for end in self.ends)
        return Region(str(values.name), low, high)


def find_piles(tally: Tally, min_cell: int, *, measured: bool) -> list[Pile]:
    """One pile can hide the next, so each is taken out in turn.

    Among levels, which are not `measured`, any may be common, so only a usual code can be a pile.
    """
    piles: list[Pile] = []
    if not measured and len(tally) > _MOST_LEVELS:
        return piles
    while len(piles) < _MOST_PILES and len(tally) > 2:
        common = (i for i in _suspects(tally) if tally.counts[i] >= min_cell)
        found = [pile for i in common if (pile := _pile(tally, i, measured))]
        # What was next to an end is no end.
        ends = [pile.value > tally.median for pile in piles if pile.shape == "end"]
        found = [
            p
            for p in found
            if p.shape not in ("end", "apart") or (p.value > tally.median) not in ends
        ]
        if any(pile.shape == "off the grid" for pile in piles):
            found = [p for p in found if p.shape != "off the grid"]
        if not found:
            break
        piles.append(
            min(found, key=lambda pile: (pile.shape != "apart", pile.shape == "tower", pile.p))
        )
        tally = tally[tally.values != piles[-1].value]
    return piles


def usual_code(value: float, rest: Tally) -> bool:
    """Whether forms write "unknown" so: nines and their like, or a negative among amounts."""
    if value < 0:
        negative = np.append(rest.values[rest.values < 0], value)
        lone = len(negative) <= min(_FAMILY, len(rest) / 2) and not (negative % 1).any()
        return lone or (value < -_LONG and bool(_CODES.fullmatch(f"{-value:.12g}")))
    # A 7, 8 or 9 is a code only after a short run of whole numbers.
    among = not value.is_integer() or not (rest.values % 0.5).any()
    above = value > _LONG or (value > rest.median and among)
    return above and bool(_CODES.fullmatch(f"{value:.12g}"))


def _suspects(tally: Tally) -> list[int]:
    """The ends, the commonest, the most prominent, and the commonest with extra decimals."""
    values, counts = tally.values, tally.counts
    beside = np.maximum(np.append(1, counts[:-1]), np.append(counts[1:], 1))
    prominence = (counts - beside) / np.sqrt(counts + beside)
    tallest = (np.argsort(-height, kind="stable")[:BESIDE] for height in (counts, prominence))
    finer = [np.argmax(counts * _off(values, scale)) for scale in _GRIDS]
    nines = np.flatnonzero(np.isin(values, 10.0 ** np.arange(2, 10) - 1))
    ends = [0, 1, len(values) - 2, len(values) - 1]
    return np.unique(np.concatenate([*tallest, finer, nines, ends])).tolist()


def _pile(tally: Tally, index: int, measured: bool) -> Pile | None:
    value, held = float(tally.values[index]), int(tally.counts[index])
    rest = tally[tally.values != value]
    tests: list[tuple[Shape, float]] = []
    if usual_code(value, rest) or (
        measured and value == 0 < rest.values[0] and len(rest) > _FAMILY
    ):
        tests.append(("apart", _off_the_run(value, held, rest)))
    if measured and len(rest) >= FEWEST_VALUES:
        inner = rest.values[0] < value < rest.values[-1]
        tests += [
            ("apart", _apart(value, held, rest)),
            ("off the grid", _off_the_grid(value, held, rest)),
            ("tower", _tower(value, held, rest)) if inner else ("end", _end(value, held, rest)),
        ]
    elif measured and rest.values[0] < value < rest.values[-1]:
        tests.append(("off the grid", _off_the_grid(value, held, rest)))
    elif measured and len(rest) >= _FEWEST_BANDS and value > rest.values[-1] and not rest.dips:
        tests.append(("end", _end(value, held, rest)))
    found = next((Pile(value, shape, p) for shape, p in tests if p < WORTH_TESTING), None)
    # A gap that is wide only for a fine grid is none that a reader would see.
    unseen = value and rest.away_from(value).values[0] < rest.spread / _WIDE**2
    if found and found.shape == "apart" and unseen and not usual_code(value, rest):
        return replace(found, shape="end")
    return found


def _off_the_run(value: float, held: int, rest: Tally) -> float:
    """A usual code beyond the other values, leaving aside any more codes of its family.

    Null: the values are one run, so that each of these patients was as likely to fall in the gap;
    or, for -1, that a tail which reaches it would go on to -2.
    """
    run = rest if value > 0 else rest[rest.values >= 0]
    first = value
    while len(run) and run.values[-1] > first - 2 > 0 and usual_code(run.values[-1], run):
        first, run = min(first, run.values[-1]), run[:-1]
    if len(run) < 2 or run.values[0] < first < run.values[-1]:
        return 1.0
    near = run.away_from(first)
    gap, step = near.values[0], float(np.diff(near.values[: 2 * BESIDE]).max())
    several = len(run) >= _FAMILY or (len(run) == 2 and held < _RARE * run.total)
    if value < 0 and several and gap < 2 * step and len(run) == len(rest):
        thinning = min(1, held / near.counts[0]) if len(run) > 2 else 1
        return float(np.exp(-held * thinning * gap / step))
    skipped = gap / step - 1
    return float((1 + skipped) ** -held) if skipped >= (_WIDE - 1 if value == 0 else 1) else 1.0


def _apart(value: float, held: int, rest: Tally) -> float:
    """A repeated value across a wide gap from the rest, but for a few strays.

    Null: the density does not rise away from the bulk, so that of the patients within a distance d,
    a value recorded to the nearest h holds at most the share h / (h + d).
    """
    inward = rest.values > value if value < rest.median else rest.values < value
    if (~inward).sum() > 2:
        return 1.0
    near = rest[inward].away_from(value)
    step = max(float(np.median(np.diff(near.values[: 4 * BESIDE]))), rest.resolution)
    if near.values[0] < (_WIDE + 1) * step and not (value < 0 and usual_code(value, rest)):
        return 1.0
    if value and not usual_code(value, rest) and held < STANDS_OUT * near.counts[:BESIDE].min():
        return 1.0
    passed = np.cumsum(near.counts)
    reach = min(int(np.searchsorted(passed, held)), len(near) - 1)
    return _FAMILY * as_many(held - 1, passed[reach], step / (step + near.values[reach]))


def _tower(value: float, held: int, rest: Tally) -> float:
    """Null: it is no commoner than the commonest of the values beside it.

    Any value might have been picked, except a usual code: that is named in advance, and so is set
    against all the places near it where a value could have been.
    """
    near = rest.away_from(value)[: 2 * BESIDE]
    if held < STANDS_OUT * near.counts.max():
        return 1.0
    if abs(value) > _LONG and usual_code(value, rest):
        places = max(len(near), near.values[-1] / max(rest.resolution, 1))
        return _FAMILY * as_many(held - 1, near.total, 1 / (1 + places))
    return (len(rest) + 1) * as_many(held, near.counts.max(), 0.5)


def _end(value: float, held: int, rest: Tally) -> float:
    """Null: the first or last value is no commoner than those that lead up to it.

    A favourite digit nearby is no yardstick for a value that is not one.
    """
    near = rest.away_from(value)
    inward = np.sign(rest.median - value)
    plain = [figures(value + inward * d) >= figures(value) for d in near.values[: 4 * BESIDE]]
    beside = near[: 4 * BESIDE][np.array(plain)] if sum(plain) >= BESIDE else near
    # A tail that has been falling steadily should go on falling.
    falling = (near.counts[1:BESIDE] >= _CLEARS * near.counts[: BESIDE - 1]).all()
    if falling and inward < 0 and near.counts[0] > _SPARSE and plain[0]:
        return _FAMILY * as_many(held, near.counts[0], 0.5)
    # Counts climb fast from the end of a coarse column, so only a sparse tail is followed further.
    beside = beside[: 2 * BESIDE if beside.counts[:BESIDE].max() <= _SPARSE else 2]
    if held < max(STANDS_OUT * beside.counts.mean(), _CLEARS * beside.counts.max()):
        return 1.0
    return _FAMILY * as_many(held, beside.total, 1 / (1 + len(beside)))


def _off_the_grid(value: float, held: int, rest: Tally) -> float:
    """A value with more decimals than the instrument gives, such as a filled-in mean.

    Null: a patient is as likely to lie off the grid at this value as at all the others together.
    """
    for scale in _GRIDS:
        strays = int(rest.counts @ _off(rest.values, scale))
        if strays <= _STRAYS * rest.total:
            odd = _off(np.array(value), scale) and held >= TOWERS * strays
            return as_many(held, strays, 0.5) if odd else 1.0
    return _computed(value, held, rest)


def _computed(value: float, held: int, rest: Tally) -> float:
    """The commonest of many values that a formula has put among whole numbers or tenths.

    Null: no value off the grid holds more than half of _OF_THE_STRAYS of those that are.
    """
    simple = np.abs(np.remainder(value * np.arange(1, _ITEMS + 1) + 0.5, 1) - 0.5) < _STORED / 4
    if held < _COMPUTED or simple.any() or not _off(np.array(value), _GRIDS[-1]):
        return 1.0
    if abs(value - round(value, 1)) < _STORED / 2:  # a tenth, stored in few digits
        return 1.0
    for scale in _GRIDS[:-1]:
        off = _off(rest.values, scale)
        strays, points = rest[off], np.unique(np.round(rest.values[~off] * scale))
        on = len(points) >= FEWEST_VALUES and strays.total <= (1 - _MEASURED) * rest.total
        if on and held >= max(_OF_THE_STRAYS * strays.total, strays.counts.max()):
            return as_many(held, strays.total, _OF_THE_STRAYS / 2)
    return 1.0


def _off(values: Floats, scale: int) -> Mask:
    return np.abs(values * scale - np.round(values * scale)) > _STORED
