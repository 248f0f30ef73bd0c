"""Which rows belong to the same patient."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import cells, dates, identifiers, limits
from gam_audit.data.columns import Columns
from gam_audit.data.names import fold
from gam_audit.errors import InputError

_SAMPLE = 4_000
_PAIRS = 200
_MOST_ROWS = 1_000
_LEAST_TRAITS = 2


@dataclass(frozen=True, slots=True)
class Repeated:
    """A column that looks like an identifier with several rows to a value.

    `has_traits` says that other columns hold still within a value, as sex and age do in a patient.
    """

    name: str
    distinct: int
    rows: int
    complete: bool
    issued: bool
    has_traits: bool

    @property
    def names_patients(self) -> bool:
        """A few values with many rows each may as well be hospitals or doctors."""
        few_rows = self.rows <= identifiers.FEW_ROWS * self.distinct
        return self.complete and (few_rows or (self.has_traits and self.rows <= self.distinct**2))


def repeating(columns: Columns, keys: Collection[str]) -> Repeated | None:
    """The column, other than `keys`, that is most like a patient identifier that repeats.

    Taking one patient's rows for different people would overstate all evidence.
    """
    values = {}
    for name, entry in sorted(columns.entries.items()):
        if name not in keys and entry.role in ("feature", "id"):
            # An unreadable column matters only if a model is to see it.
            with suppress(InputError):
                values[name] = columns.clean(name).values
    numbers = {name: _numbers(values[name]) for name in islice(values, limits.MAX_FEATURES)}
    found = [one for name in values if (one := _examine(name, values[name], numbers, columns))]
    found.sort(key=lambda one: (one.names_patients, one.has_traits, one.issued, one.distinct))
    if not found:
        return None
    best = found[-1]
    # A stay's number repeats too, but within a patient's.
    wider = (
        one
        for one in found
        if one.issued
        and one.has_traits
        and one.names_patients
        and one.distinct < best.distinct * 0.8
    )
    return next(wider, best)


def _examine(
    name: str, values: pd.Series, numbers: Mapping[str, NDArray[np.float64]], columns: Columns
) -> Repeated | None:
    entry = columns.entries[name]
    declared = entry.role == "id"
    if not declared and (entry.levels or entry.type not in (None, "categorical")):
        return None
    if cells.is_numeric(values) and not cells.are_whole(values):
        return None
    codes = pd.factorize(numbers[name] if name in numbers else _numbers(values), sort=True)[0]
    counts = np.bincount(codes + 1)[1:]
    if not identifiers.are_many(counts, limits.MIN_PATIENTS) or counts.max() == 1:
        return None
    if not cells.is_numeric(values) and dates.are_dates(values):
        return None
    issued = declared or identifiers.are_issued(values)
    if not issued and (name in columns.typed or counts.mean() > _MOST_ROWS):
        return None
    traits = _traits(codes, counts, [other for key, other in numbers.items() if key != name])
    if not issued and traits < _LEAST_TRAITS:
        return None
    return Repeated(name, len(counts), counts.sum(), not values.hasnans, issued, traits > 0)


def _numbers(values: pd.Series) -> NDArray[np.float64]:
    """The numbers themselves, or each text's place in the alphabet."""
    if not cells.is_numeric(values):
        values = cells.spread(values, np.asarray(cells.texts_of(values).rank(), np.float64))
    return values.to_numpy()


def _traits(
    codes: NDArray[np.intp], counts: NDArray[np.intp], others: Sequence[NDArray[np.float64]]
) -> int:
    """How many of the other columns are traits of whatever the codes name.

    A trait is alike within a code, beyond chance, and unlike that of the next code. The second
    condition tells sex by patient from age band by age.
    """
    repeated = np.flatnonzero(counts > 1)
    enough = np.searchsorted(counts[repeated].cumsum(), _SAMPLE)
    rows = np.flatnonzero(np.isin(codes, repeated[: max(enough, identifiers.FEW_VALUES)]))
    rows = rows[pd.Series(rows).groupby(codes[rows]).cumcount() < _MOST_ROWS // 4]
    others = _may_hold_still(codes, rows, others)
    if not others:
        return 0
    sample = pd.DataFrame(np.column_stack([other[rows] for other in others]))
    by_code = sample.groupby(codes[rows])
    spare = (by_code.count() - 1).clip(lower=0)
    within = (by_code.var() * spare).sum() / spare.sum() / sample.var()
    traits = 0
    for column in within.index[within <= 0.25]:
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
    pairs = np.ma.masked_invalid([other[places] for other in others])
    gaps = pairs[:, 0] - pairs[:, 1]
    # Near 1 in a column that has nothing to do with the codes, and at most 0.25 in a trait.
    within = np.square(gaps).mean(axis=1) / 2 / pairs.var(axis=(1, 2))
    varies = np.ma.filled((within > 0.6) & ((gaps != 0).sum(axis=1) >= 10), False)
    return [other for other, out in zip(others, varies, strict=True) if not out]


def _is_erratic(ranks: NDArray[np.float64]) -> bool:
    """Whether a sequence goes up and down, in steps nearly as large as a shuffled one's."""
    steps = np.diff(ranks)
    turns = np.count_nonzero(np.diff(np.sign(steps[steps != 0])))
    return bool(turns > 2 and np.square(steps).mean() > ranks.var() / 2)


def number(values: pd.Series) -> NDArray[np.intp]:
    """Number the patients from 0, in the order of their identifiers."""
    values = cells.blank_missing(values)
    if values.hasnans:
        # Counting such rows as one patient, or as one each, could both be wrong.
        raise InputError(
            f"{values.name!r} names no patient in {values.isna().sum():,} of the rows. "
            "Fill it in, or remove those rows."
        )
    if cells.is_numeric(values):
        return pd.factorize(values, sort=True)[0]
    texts = cells.texts_of(values)
    keys = texts.str.lower()
    unusual = ~texts.str.fullmatch(r"[A-Za-z0-9_-]+")
    keys[unusual] = texts[unusual].map(fold).astype(texts.dtype)
    # Padded, so that 9 comes before 10 as it does among numbers.
    return pd.factorize(keys.str.rjust(24, "0"), sort=True)[0][values.cat.codes]
