"""What the other columns say of a code that repeats: whether its rows could be one person's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, identifiers

_SAMPLE = 4_000
_PAIRS = 200
MOST_ROWS = 1_000
# Of the disagreement that strangers would show. Slips of the keyboard stay far below it.
_STRANGERS = 0.4
# An age that takes fewer values may be the schedule of a growth study.
_MANY_AGES = 20


def disagree(codes: NDArray[np.intp], trait: NDArray[np.float64], *, drifts: bool = False) -> bool:
    """Whether rows with one code differ, almost as strangers do, in what a patient keeps.

    A trait that `drifts`, as age does, is judged by how far it differs.
    """
    rows = np.flatnonzero((codes >= 0) & ~np.isnan(trait))
    rows = rows[np.lexsort([pd.util.hash_array(rows), codes[rows]])]
    values, paired = trait[rows], np.diff(codes[rows]) == 0
    gaps = np.diff(values)[paired]
    if np.count_nonzero(gaps) < 3:
        return False
    shares = pd.Series(values).value_counts(normalize=True)
    if drifts:
        return bool(len(shares) >= _MANY_AGES and np.square(gaps).mean() / 2 > 0.7 * values.var())
    return bool((gaps != 0).mean() > _STRANGERS * (1 - shares.pow(2).sum()))


def has_visits(codes: NDArray[np.intp], others: Sequence[NDArray[np.float64]]) -> bool:
    """Whether some column tells the rows of each code apart, as a visit's number or date does.

    Among strangers it would repeat within a code as often as in any two rows.
    """
    rows = _sample(codes)
    sizes = np.bincount(codes[rows])
    pairs = (sizes * (sizes - 1) / 2).sum()
    for other in others:
        visit = pd.factorize(other[rows])[0]
        if (visit < 0).any():
            continue
        expected = pairs * (1 - _differ(np.bincount(visit)))
        repeats = len(rows) - len(pd.unique(codes[rows] * (visit.max() + 1) + visit))
        if expected >= 20 and repeats <= min(expected, len(rows)) / 50:
            return True
    return False


def _differ(counts: NDArray[np.intp]) -> float:
    """The chance that two different rows hold different values."""
    return float(1 - (counts * (counts - 1)).sum() / (counts.sum() * (counts.sum() - 1)))


def _sample(codes: NDArray[np.intp]) -> NDArray[np.intp]:
    """The rows of the first codes that repeat."""
    counts = np.bincount(codes + 1)[1:]
    repeated = np.flatnonzero(counts > 1)
    enough = np.searchsorted(counts[repeated].cumsum(), _SAMPLE)
    rows = np.flatnonzero(np.isin(codes, repeated[: max(enough, identifiers.FEW_VALUES)]))
    return rows[pd.Series(rows).groupby(codes[rows]).cumcount() < MOST_ROWS // 4]


def as_numbers(values: pd.Series) -> NDArray[np.float64]:
    """The numbers themselves, or each text's place in the alphabet."""
    if not cells.is_numeric(values):
        values = cells.spread(values, values.cat.categories.argsort().argsort().astype(float) + 1)
    return values.to_numpy()


def count(codes: NDArray[np.intp], others: Sequence[NDArray[np.float64]]) -> int:
    """How many of the other columns are traits of whatever the codes name.

    A trait is alike within a code, beyond chance, and unlike that of the next code. The second
    condition tells sex by patient from age band by age.
    """
    rows = _sample(codes)
    others = _may_hold_still(codes, rows, others)
    if not others:
        return 0
    sample = pd.DataFrame(np.column_stack([other[rows] for other in others]))
    by_code = sample.groupby(codes[rows])
    spare = (by_code.count() - 1).clip(lower=0)
    within, ranked = (
        (own.groupby(codes[rows]).var() * spare).sum() / spare.sum() / own.var()
        for own in (sample, sample.rank())
    )
    traits = 0
    # By rank too, or a far code for missing that a whole panel shares would be all the variance.
    for column in within.index[(within <= 0.25) & (ranked <= _STRANGERS)]:
        if not _is_erratic(by_code[column].mean().dropna().rank().to_numpy()):
            continue
        # Chernoff's bound on the chance of so small a variance, from the rows that could differ.
        differ = 1 - sample[column].value_counts(normalize=True).pow(2).sum()
        ratio = max(within[column], 0.1)
        traits += spare[column].sum() * differ * (ratio - 1 - np.log(ratio)) / 2 > 12
    return int(traits)


def _may_hold_still(
    codes: NDArray[np.intp], rows: NDArray[np.intp], others: Sequence[NDArray[np.float64]]
) -> list[NDArray[np.float64]]:
    """The columns that a few pairs of rows with one code do not already rule out as traits.

    In a wide table every count is a candidate, and all the rows of all the others take too long.
    """
    if not others:
        return []
    rows = rows[np.argsort(codes[rows], kind="stable")]
    firsts = np.flatnonzero(np.diff(codes[rows]) == 0)
    firsts = firsts[:: -(-len(firsts) // _PAIRS)]
    places = np.stack([rows[firsts], rows[firsts + 1]])
    pairs = np.array([other.take(places) for other in others])
    gaps = pairs[:, 0] - pairs[:, 1]
    differ = (np.abs(gaps) > 0).sum(axis=1) >= 10
    # Near 1 in a column that has nothing to do with the codes, and at most 0.25 in a trait.
    within = np.nanmean(np.square(gaps[differ]), axis=1) / 2 / np.nanvar(pairs[differ], axis=(1, 2))
    varying = set(np.flatnonzero(differ)[within > 0.6].tolist())
    return [other for place, other in enumerate(others) if place not in varying]


def _is_erratic(ranks: NDArray[np.float64]) -> bool:
    """Whether a sequence goes up and down, in steps nearly as large as a shuffled one's."""
    steps = np.diff(ranks)
    turns = np.count_nonzero(np.diff(np.sign(steps[steps != 0])))
    return bool(turns > 2 and np.square(steps).mean() > ranks.var() / 2)
