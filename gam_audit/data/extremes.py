"""The ends of a column of numbers, as far as they are more than a few patients' own."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data.averages import Floats
from gam_audit.data.table import people_in

_WILD = 10
DRAWN_IN = (
    "For a few patients, {} lies over ten times as far from the median as for the rest. It counts "
    "as just that far, since any mean would give it away. Check those rows."
)


def span(values: Floats, groups: NDArray[np.intp] | None, min_cell: int) -> tuple[float, float]:
    """The least and greatest value that `min_cell` patients reach, or go beyond.

    NaN is ignored, and is the answer where too few patients have a value.
    """
    known = ~np.isnan(values)
    if people_in(known, groups) < min_cell:
        return np.nan, np.nan
    lows = highs = values[known]
    if groups is not None:
        by_patient = pd.Series(lows).groupby(groups[known])
        lows, highs = (np.asarray(by_patient.agg(end), float) for end in ("min", "max"))
    low = np.partition(lows, min_cell - 1)[min_cell - 1]
    high = np.partition(highs, -min_cell)[-min_cell]
    return float(min(low, high)), float(max(low, high))


def drawn_in(values: Floats, groups: NDArray[np.intp] | None, min_cell: int) -> Floats:
    """Amounts that will be averaged, with the wild ones of a few patients made less so.

    They stay far enough out for the checks to find them, but no longer swamp every sum.
    """
    middle = np.nanmedian(values)
    reach = _WILD * np.abs(np.subtract(span(values, groups, min_cell), middle)).max()
    return values if np.isnan(reach) else values.clip(middle - reach, middle + reach)
