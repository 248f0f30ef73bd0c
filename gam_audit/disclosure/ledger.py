"""The groups of patients that an audit has described so far.

Each may be large, and yet two of them differ by one person, whom a subtraction would then expose.
So a new group is made either the same as an earlier one, or `min_cell` people away from it.
"""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import ceil, floor, inf, log10

import numpy as np
import pandas as pd

from gam_audit.components.axis import Axis
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.words import figures
from gam_audit.data.table import Table
from gam_audit.disclosure.rules import Disclosure
from gam_audit.disclosure.sums import Bits, Sums

# The ends of an axis are rounded to about one part in this many of its range.
_FINE, _COARSE = 80, 8
# Bins that are cut at quantiles hold less than this share of the rows, unless many are tied.
_PILE = 0.02


class GroupLedger:
    """One table's published cuts and sums. With no table, a model's own counts are all there is.

    The table is a `part` if it is a subset of one that may have an audit of its own.
    """

    def __init__(self, table: Table | None, min_cell: int, *, part: bool = False) -> None:
        self.table, self.part = table, part
        self.rules = Disclosure(min_cell) if table is None else Disclosure.of(table)
        self.rules = replace(self.rules, min_cell=min_cell)
        self._cuts: dict[str, dict[int, float]] = {}
        rows = np.arange(0 if table is None else len(table))
        patients = rows if self.rules.groups is None else self.rules.groups
        self._sums: dict[Hashable, Sums] = defaultdict(lambda: Sums(patients, min_cell))
        visits = [1] * min_cell if self.rules.groups is None else np.bincount(self.rules.groups)
        self.visits = float(np.sum(visits) / np.count_nonzero(visits))
        self._rows_of_few = int(np.sort(visits)[::-1][: min_cell - 1].sum())

    def share_with(self, earlier: GroupLedger) -> None:
        """Keep one record of sums with another ledger, if the two are of the same rows."""
        ours, theirs = (
            None if one.table is None else one.table.source_rows for one in (self, earlier)
        )
        if ours is not None and theirs is not None and np.array_equal(ours, theirs):
            self._cuts, self._sums = earlier._cuts, earlier._sums

    def rows_on(self, axes: Sequence[Axis]) -> pd.DataFrame | None:
        """The table's features, if these axes lie along them."""
        if self.table is None or any(axis.feature not in self.table.features for axis in axes):
            return None
        return self.table.features

    def with_cuts(self, axis: Axis, cuts: Sequence[float], margin: Floats) -> Axis:
        """The axis with these cuts, between ends that are nobody's extreme.

        With rows the ends are where `min_cell` people are left. Without, an end is rounded far
        outward from the last cut, or from the model's own end if a pile may lie there. `margin`
        holds the rows in each of the axis's own bins.
        """
        if (rows := self.rows_on([axis])) is not None:
            low, high = self.rules.span(rows[axis.feature].to_numpy(float))
            if low < min(cuts, default=inf) and high >= max(cuts, default=-inf):
                both = zip((low, high), _outward(low, high, _FINE), strict=True)
                low, high = (end if figures(end) <= 2 else rounded for end, rounded in both)
                return replace(axis, edges=(low, *cuts, high))
        low, high = axis.edges[0], axis.edges[-1]
        if self.rules.min_cell > 1:
            if len(cuts) > 1:
                pile, room = max(self.rules.min_cell, _PILE * margin.sum()), np.ptp(cuts) / _FINE
                low = low if margin[0] >= pile else max(low, cuts[0] - room)
                high = high if margin[-1] >= pile else min(high, cuts[-1] + room)
            low, high = _outward(low, high, _COARSE)
        return replace(axis, edges=(low, *cuts, high))

    def settle_cuts(self, feature: str, cuts: Sequence[float]) -> tuple[list[float], Indices]:
        """Move each cut onto an earlier one that lies few people away, and enter the rest.

        Also gives the new place of each bin, since a bin that is left empty goes.
        """
        assert self.table is not None
        values = self.table.features[feature].to_numpy(float)
        ordered = np.sort(values)[: np.count_nonzero(~np.isnan(values))]
        entered = self._cuts.setdefault(feature, {0: -inf, len(ordered): inf})
        ranks, bins, settled, last = sorted(entered), [0], [], 0
        for cut, rank in zip(cuts, np.searchsorted(ordered, cuts).tolist(), strict=True):
            place = bisect(ranks, rank)
            near = sorted(ranks[place - 1 : place + 1], key=lambda other: abs(other - rank))
            for other in near if rank not in entered else ():
                between = ordered[min(rank, other) : max(rank, other)]
                if len(between) <= self._rows_of_few and self.rules.few(
                    (values >= between[0]) & (values <= between[-1])
                ):
                    cut, rank = entered[other], other
                    break
            if rank not in entered:
                entered[rank] = cut
                ranks.insert(place, rank)
            if last < rank < len(ordered):
                settled.append(cut)
                last = rank
            bins.append(len(settled))
        return settled, np.array(bins)

    def enter(self, subject: Hashable, rows: Mask) -> None:
        """Note that a sum of `subject` over these rows is published, as it is."""
        sums = self._sums[subject]
        sums.add(*sums.unions(rows.astype(np.intp), np.array([[False, True]])))

    def settle_cells(self, subject: Hashable, cells: Indices, groups: Mask) -> Indices | None:
        """Each row's cell, once the few who would stand out are counted in another.

        `groups` (groups by cells) are the unions of cells to compare with those entered, which they
        then join. None if no such moves are found.
        """
        cells, places, sums = cells.copy(), np.arange(groups.shape[1]), self._sums[subject]
        left: dict[int, list[int]] = defaultdict(list)
        while True:
            new = []
            for group, rows in zip(groups, sums.unions(cells, groups), strict=True):
                odd = self._difference(rows, sums)
                if odd is None:
                    new.append(rows)
                elif odd.any():
                    sides = group
                    break
            else:
                for rows in new:
                    sums.add(rows)
                return cells
            size = np.bincount(cells[~odd], minlength=len(places))
            for row in np.flatnonzero(odd).tolist():
                # Nobody returns to a cell that they have left, so the moves come to an end.
                left[row].append(cell := cells[row])
                hosts = np.setdiff1d(places[(sides != sides[cell]) & (size > 0)], left[row])
                if not hosts.size:
                    return None
                # A cell that goes joins the fullest. Otherwise the nearest keeps runs whole.
                merit = -np.abs(hosts - cell) if size[cell] else size[hosts]
                cells[row] = hosts[merit.argmax()]

    def _difference(self, rows: Bits, sums: Sums) -> Mask | None:
        """The few rows by which these differ from an earlier group, or from all but that group.

        No rows if they are one of those groups, and None if they are near to none.
        """
        found = None
        for odd in sums.differences(rows, self._rows_of_few):
            if self.rules.few(odd):
                return odd
            found = found if odd.any() else odd
        return found

    def noisy_means(self, sums: Floats, counts: Floats, spread: float) -> Floats:
        """Means that one patient, whose outcome can move a sum by `spread`, leaves no mark on."""
        spread *= self.visits * self.rules.leverage
        return (sums + self.rules.noise(sums) * spread) / np.maximum(counts, 1)


def _outward(low: float, high: float, parts: int) -> tuple[float, float]:
    """A range widened to multiples of 1, 2 or 5 times a power of ten."""
    if not 0 < high - low < inf:
        return low, high
    part = (high - low) / parts
    power = floor(log10(part))
    size = max(digit for digit in (1, 2, 5) if digit == 1 or digit * 10.0**power <= part)
    step = size * 10.0**power
    ends = floor(low / step + 1e-9), ceil(high / step - 1e-9)
    return round(ends[0] * step, -power), round(ends[1] * step, -power)
