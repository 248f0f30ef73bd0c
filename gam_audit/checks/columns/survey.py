"""All that one column's values show by themselves."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gam_audit.checks.columns.outliers import impossible, island, scattered, second_hump
from gam_audit.checks.columns.piles import Pile, find_piles
from gam_audit.checks.columns.tally import Tally
from gam_audit.components.grid import Indices, Mask
from gam_audit.data.cells import as_numbers
from gam_audit.data.column import Column


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """A column's `piles`, and the `bulk` of its values: all but those piles that are no towers."""

    piles: tuple[Pile, ...]
    bulk: Tally

    @classmethod
    def of(cls, column: Column, values: pd.Series, groups: Indices | None, min_cell: int) -> Survey:
        measured, whole = values.dtype == float, Tally.of(as_numbers(values), groups)
        piles = find_piles(whole, min_cell, measured=measured)
        rest = whole[~np.isin(whole.values, [p.value for p in piles if p.shape == "apart"])]
        ranges = island(rest, min_cell) or second_hump(rest, min_cell) if measured else []
        # A value that stands apart is a code of its own, unless it is merely an island's commonest.
        group = rest.values[_held(rest, ranges)]
        ranges += impossible(column, _outside(rest, ranges))
        ranges += scattered(_outside(rest, ranges), min_cell) if measured else []
        kept = (
            pile
            for pile in piles
            if not group.min(initial=np.inf) < pile.value < group.max(initial=-np.inf)
            if pile.shape == "apart" or pile.value in _outside(rest, ranges).values
        )
        return cls(
            (*kept, *ranges), _outside(rest, [p for p in (*piles, *ranges) if p.shape != "tower"])
        )


def _held(tally: Tally, ranges: list[Pile]) -> Mask:
    return sum((one.holds(tally.values) for one in ranges), np.zeros(len(tally))) > 0


def _outside(tally: Tally, ranges: list[Pile]) -> Tally:
    return tally[~_held(tally, ranges)]
