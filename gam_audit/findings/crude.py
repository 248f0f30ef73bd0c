"""The groups that a finding compares: who is in each, and their outcome with nothing held equal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gam_audit.components.component import Quantity
from gam_audit.components.grid import Floats, Mask, runs
from gam_audit.components.step import Step
from gam_audit.components.words import amount, by_horizon, either, number, quoted, roundest
from gam_audit.data.column import Column
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import WITHHELD, Disclosure

_SUFFIXES = ("", "_beside")
_MOST_LEVELS = 4
_MOST_RUNS = 2
_MOST_STEPS = 20
_DIGITS = 8
# A risk within so many points of 0% or 100% is worth giving, whatever it is set against.
_TELLING = 5
# The share of each side that may cross a cut, so that it falls on a round number.
_SLACK = 0.04
# Two gaps in risk that differ by less than this look alike once they are rounded.
_CLEAR_GAP = 0.02


def without_loose_bounds(words: dict[str, str]) -> dict[str, str]:
    """Readers take "under 56%, against 38%" for a higher risk. A bound stays only if it tells."""
    rates = [words.get(f"observed{suffix}", "") for suffix in _SUFFIXES]
    shares = [float(found[1]) for rate in rates if (found := re.search(r"([\d.]+)%", rate))]
    for rate, own, other in zip(rates, shares, shares[::-1], strict=False):
        under, over = own > max(other, _TELLING), own < min(other, 100 - _TELLING)
        if len(shares) == 2 and {"under": under, "over": over}.get(rate.split()[0]):
            kept = {slot: word for slot, word in words.items() if not slot.startswith("observed")}
            return kept | {"few": "too few"}
    bounded = any(rate.startswith(("under", "over")) for rate in rates)
    return words | {"bound": "limit"} if bounded else words


@dataclass(frozen=True, slots=True, eq=False)
class Sides:
    """Two groups of rows that are set apart by one column."""

    column: Column
    rows: Sequence[Mask]


@dataclass(frozen=True, slots=True, eq=False)
class Crude:
    """Words for sentences. `y` is the response of each row, and NaN where a row has no part."""

    table: Table
    rules: Disclosure
    y: Floats
    response: Column
    risk: bool

    @classmethod
    def of(cls, table: Table, rules: Disclosure, quantity: Quantity) -> Crude:
        """One class of several is counted among the classes that its quantity compares."""
        if quantity.response.name in table.features:
            y = Step(level=quantity.level).taken(table.features[quantity.response.name])
        else:
            assert table.outcome is not None and table.y is not None
            y, classes = table.y, table.outcome.classes
            if classes:
                other = y == classes.index(quantity.against) if quantity.against else True
                own = classes.index(quantity.level or classes[-1])
                y = np.where(y == own, 1, np.where(other, 0, np.nan))
        return cls(table, rules, y, quantity.response, quantity.risk)

    def compared(self, sides: Sides, among: Mask | bool = True) -> dict[str, str]:
        """`whom`, `patients` and `observed` for one side, and each with `_beside` for the other."""
        words = {"feature": sides.column.label, **self._named("whom", sides, among)}
        return words | self.rates([rows & among for rows in sides.rows])

    def within(self, sides: Sides, groups: Sides) -> dict[str, str]:
        """The same in a `group`, and as `then` and `then_beside` in the `group_beside` it.

        `absolutely` says how the gap in the first group compares, in percentage points, and
        `overall` which way it goes in all the rows.
        """
        sides, groups = self.rounded(sides), self.rounded(groups)
        anywhere = np.any(sides.rows, axis=0)
        first, second = (self.rates([s & group for s in sides.rows]) for group in groups.rows)
        words = self.compared(sides) | self._named("group", groups)
        words["modifier"] = groups.column.label
        words["overall"] = "higher" if self.gap(sides) > 0 else "lower"
        for suffix, group in zip(_SUFFIXES, groups.rows, strict=True):
            words[f"patients{suffix}"] = self._counted(group & anywhere)
            for slot, rates in (("observed", first), ("then", second)):
                words.pop(slot + suffix, None)
                if rate := rates.get(f"observed{suffix}"):
                    words[slot + suffix] = rate
        here, there = (abs(self.gap(sides, group)) for group in groups.rows)
        if abs(here - there) > _CLEAR_GAP * self.risk:
            words["absolutely"] = "stronger" if here > there else "weaker"
        return words

    def rounded(self, sides: Sides) -> Sides:
        """Sides that meet at no special value, parted at a round one nearby: 200, not 201.05."""
        values = self.table.features[sides.column.name]
        if values.dtype != float or not all(rows.any() for rows in sides.rows):
            return sides
        x, both = values.to_numpy(), np.any(sides.rows, axis=0)
        low, high = sorted((x[rows] for rows in sides.rows), key=np.min)
        if not low.max() < high.min():
            return sides
        least = np.quantile(low, 1 - _SLACK, method="higher")
        cut = roundest(np.nextafter(least, np.inf), np.quantile(high, _SLACK, method="lower"))
        parts = [both & (x >= cut), both & (x < cut)]
        return Sides(sides.column, parts if x[sides.rows[0]][0] >= high.min() else parts[::-1])

    def rates(self, groups: Sequence[Mask]) -> dict[str, str]:
        """The size and the outcome of one group or two. Nothing is said of a few patients."""
        words: dict[str, str] = {}
        for suffix, group in zip(_SUFFIXES, groups, strict=False):
            if self.rules.people(rows := group & ~np.isnan(self.y)) < self.rules.min_cell:
                continue
            if not self.risk:
                observed = amount(self.rules.mean(self.y, rows), self.response.unit, 3)
            elif (observed := self.rules.risk(self.table, self.y == 1, rows)) == WITHHELD:
                continue
            observed += by_horizon(self.table.outcome) * (not suffix)
            words |= {f"observed{suffix}": observed, f"patients{suffix}": self._counted(rows)}
        return words

    def gap(self, sides: Sides, among: Mask | bool = True) -> float:
        """The first side's outcome less the second's. It may steer words, but is never given."""
        code = np.select([rows & among & ~np.isnan(self.y) for rows in sides.rows], [1, 2])
        _, here, there = self.table.observed(np.nan_to_num(self.y), code, 3)
        return float(here - there)

    def _counted(self, rows: Mask) -> str:
        """Blurred, since an exact count could be set against those of a chart's bins."""
        rows, least = rows & ~np.isnan(self.y), self.rules.min_cell
        people = int(rows.sum()) if self.table.clustered else self.rules.people(rows)
        if least == 1:
            return f"{people:,} patient" + "s" * (people != 1)
        blurred = max(self.rules.blur(np.array([people], float)).item(), least)
        return f"about {float(f'{blurred:.2g}'):,.0f} patients"

    def _named(self, slot: str, sides: Sides, among: Mask | bool = True) -> dict[str, str]:
        values = self.table.features[sides.column.name]
        levels = isinstance(values.dtype, pd.CategoricalDtype)
        words, known = {}, values.notna().to_numpy() & among
        for suffix, rows in zip(_SUFFIXES, sides.rows, strict=True):
            if not (rows & known).any():
                parts: list[str] | None = []
            elif not (known & ~rows).any():
                parts = ["recorded"]
            elif levels:
                parts = [self._levels(values, rows & known, known & ~rows)]
            else:
                parts = self._values(sides.column, values.to_numpy(float), rows, known)
            if parts is not None:
                blank = (rows & among & ~known).any()
                words[slot + suffix] = ", or ".join(parts + ["missing"] * bool(blank))
        # Beside one value or a few levels, the others need no list.
        first, second = (rows & among for rows in sides.rows)
        rest = np.array_equal(second, known & ~first) and not (first & ~known).any()
        if rest and values[second].nunique() > 2 and (levels or values[first].nunique() == 1):
            words[f"{slot}_beside"] = "anything else"
        return words

    def _levels(self, values: pd.Series, rows: Mask, rest: Mask) -> str:
        held, others = (
            [
                quoted(level)
                for level in values[side].cat.remove_unused_categories().cat.categories
                if not self.rules.few((values == level).to_numpy())
            ]
            for side in (rows, rest)
        )
        if 0 < len(held) <= _MOST_LEVELS:
            return either(held)
        if 0 < len(others) <= _MOST_LEVELS:
            return f"anything but {either(others)}"
        return f"one of {values[rows].nunique()} of its values"

    def _values(self, column: Column, x: Floats, rows: Mask, known: Mask) -> list[str] | None:
        """Each run of values, between round cuts. None if no few runs make up these rows."""
        own = x[rows & known]
        if own.min() == own.max() and not self.rules.few(rows & known):
            return [amount(own[0], column.unit)]
        # A cut beside the last few patients would give their values away.
        seen, place = np.unique(x[known].clip(*self.rules.span(x)), return_inverse=True)
        inside = 2 * np.bincount(place, rows[known]) > np.bincount(place)
        piles = np.flatnonzero(inside[:-2] & ~inside[1:-1] & inside[2:]) + 1
        inside[piles] = True
        if not 0 < len(runs(inside)) <= _MOST_RUNS or len(piles) > _MOST_LEVELS:
            return None
        parts = [_run(column, seen, start, stop) for start, stop in runs(inside)]
        if len(piles):
            but = either([number(value, 4) for value in seen[piles]])
            parts[-1] = f"anything but {but}" if inside.all() else f"{parts[-1]} but not {but}"
        return parts


def _run(column: Column, seen: Floats, start: int, stop: int) -> str:
    """Words for `seen[start:stop]`, of all the values that there are."""
    unit, last = column.unit, stop == len(seen)
    if start + 1 == stop and start and not last:
        return amount(seen[start], unit)
    # A score with a few steps, such as 0, 9 and 26, is named by the values that it has.
    score = len(seen) <= _MOST_STEPS and (seen % 1 == 0).all()
    low = None if not start else seen[start] if score else _cut(seen, start)
    if last:
        return "recorded" if low is None else f"{amount(low, unit, _DIGITS)} or more"
    high = seen[stop - 1] + 1 if score else _cut(seen, stop)
    if (seen[stop - 1 : stop + 1] % 1 == 0).all() and (start or score or high < 10):
        end = amount(high - 1, unit, _DIGITS) + " or less" * (not start)
    else:
        end = f"under {amount(high, unit, _DIGITS)}"
    return end if low is None else f"{number(low, _DIGITS)} to {end}"


def _cut(seen: Floats, at: int) -> float:
    """The roundest number that parts two values, as they are stored and as they are printed."""
    below, above = seen[at - 1 : at + 1].tolist()
    if below % 1 == above % 1 == 0:
        return float(np.ceil(roundest(below + 1, above)))
    low, high = max(below, float(f"{below:.4g}")), min(above, float(f"{above:.4g}"))
    low, high = (low, high) if low < high else (below, above)
    return roundest(float(np.nextafter(low, np.inf)), high)
