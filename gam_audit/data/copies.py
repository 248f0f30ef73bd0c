"""Rows that are in a table more than once, as opposed to patients who happen to be alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gam_audit.data import limits

# How often the table would hold a second such row, were its columns independent. Below the first
# figure a tie counts as evidence; below the second, even a single tie is taken for a copy.
_TELLING, _UNIQUE = 0.05, 1e-5
# Columns are never independent, so the ties must outnumber those expected by this much.
_MARGIN = 10
# With fewer different rows than this, their ties or a factor common to their counts prove little.
_LEAST_ROWS = 30
_MOST_COLUMNS = 5
# How often a table may hold, by chance, a pile as high as one that is taken for a pasted row.
_LONE = 1e-3
# Past this, the patterns are numbered anew, so that one more column still fits in 64 bits.
_MOST_PATTERNS = 2**63 // (limits.MAX_ROWS + 1)


def originals(columns: Iterable[tuple[pd.Series, bool]], rows: int) -> NDArray[np.intp]:
    """The positions of the rows that are left once each copied row counts once.

    A column's flag says that it only numbers the rows, and copies may have been numbered anew.

    A table that was stacked on itself has the same multiple of every row. Otherwise the null
    hypothesis is that rows tie by chance. Chance makes near ties too, which differ in one column,
    and copying makes none: so the near ties say how many ties to expect, however the columns
    depend on each other. Rows whose values are all common are always kept.
    """
    everyone, numbered = np.arange(rows), False
    pattern, patterns, codes, compared = np.zeros(rows, dtype=np.int64), 1, [], []
    for values, numbers_rows in columns:
        numbered |= numbers_rows
        if numbers_rows:
            continue
        code, distinct = pd.factorize(values, sort=True)
        pattern, patterns = pattern * (len(distinct) + 1) + code + 1, patterns * (len(distinct) + 1)
        if patterns > _MOST_PATTERNS:
            pattern, patterns = (found := pd.factorize(pattern))[0], len(found[1])
            if patterns == rows:
                return everyone
        codes.append(code.astype(np.int32) + 1)
        compared.append(values)
    pattern = pd.factorize(pattern)[0]
    counts = np.bincount(pattern)
    if not codes or len(counts) == rows:
        return everyone
    # Patterns are numbered as they first appear.
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(pattern), prepend=-1))
    keep = counts // np.gcd.reduce(counts) if len(counts) >= _LEAST_ROWS else counts
    codes = [code[firsts] for code in codes]
    copied = _are_copied(codes, keep, numbered=numbered)
    for row, own in () if numbered else _lone_piles(codes, np.where(copied, 1, keep)):
        # One value in several columns is a code for a page left out.
        copied[row] = len({compared[column].iloc[firsts[row]] for column in own}) > len(own) / 2
    keep = np.where(copied, 1, keep)
    if keep.sum() == rows:
        return everyone
    return everyone[pd.Series(pattern).groupby(pattern).cumcount().to_numpy() < keep[pattern]]


def _lone_piles(
    codes: Sequence[NDArray[np.int32]], counts: NDArray[np.intp]
) -> Iterator[tuple[int, list[int]]]:
    """Each row that repeats far more than the table's other ties allow, with its rarest columns.

    Only a row with a value that hardly any other holds is given: its copies would make a group
    of one person, and a pattern that strangers share is made of common values.
    """
    rate = (counts > 1).mean()
    rows = np.flatnonzero(len(counts) * rate ** (counts - 1) < _LONE)
    if rate > _TELLING or not len(rows):
        return
    holders = np.array([np.bincount(code)[code[rows]] for code in codes]).T
    chance = len(counts) * (holders / len(counts)).prod(axis=1)
    for row, held in zip(rows[chance < _TELLING], holders[chance < _TELLING], strict=True):
        yield int(row), [c for c in np.flatnonzero(held <= 2).tolist() if codes[c][row]]


def _are_copied(
    codes: Sequence[NDArray[np.int32]], counts: NDArray[np.intp], *, numbered: bool
) -> NDArray[np.bool_]:
    """For each different row, given its code in each column, whether its ties are copies."""
    chance = np.full(len(counts), float(counts.sum()))
    for code in codes:
        shares, usual = np.bincount(code, counts) / counts.sum(), int(np.bincount(code).argmax())
        # Blanks, usual values, floors and ceilings come in blocks, such as a page left out.
        shares[[0, usual, *([1, -1] if len(shares) > 3 else [])]] = 1
        chance *= shares[code]
    copied = (chance < _TELLING) & (counts > 1)
    few = copied.sum() < max(_LEAST_ROWS, (chance < _TELLING).sum() / 10)
    if few:
        # Each must then stand by itself, and a pair under two record numbers may be twins.
        copied &= (np.minimum(_MARGIN * chance, 1) ** (counts - 1) < _UNIQUE) & (
            counts > 1 + numbered
        )
    if not copied.any() or len(counts) < limits.MIN_PATIENTS:
        return np.zeros_like(copied)
    peers = chance <= min(_TELLING, _MARGIN * chance[copied].max())
    least = copied.sum() / _MARGIN
    if chance[peers].sum() / 2 >= least or any(
        ties >= least for ties in _ties_from_near_ties(codes, peers)
    ):
        return np.zeros_like(copied)
    # Once many rows are known to be copied, so are the commoner ones, unless those tie often.
    tied = (counts > 1) & (counts <= counts[copied].max())
    if not few and tied.sum() > _MARGIN * max(_ties_from_near_ties(codes, np.ones_like(tied))):
        return tied
    return copied


def _ties_from_near_ties(
    codes: Sequence[NDArray[np.int32]], rows: NDArray[np.bool_]
) -> Iterator[float]:
    """Estimates of the ties among different rows, from the pairs that differ in one column or two.

    Those that differ in j alone would agree in it at least as often as any two rows do. And if
    agreement in j and in k are independent among pairs that agree elsewhere, the ties are the
    missing cell of a two-by-two table, as in capture-recapture.
    """
    hashes = [
        pd.util.hash_array((np.arange(code.max() + 1) << 16) + place).take(code)
        for place, code in enumerate(codes)
    ]
    whole = np.sum(hashes, axis=0)
    near = np.zeros(len(codes))
    for j, code in enumerate(codes):
        near[j] = _pairs(whole - hashes[j], rows)
        agree = np.square(np.bincount(code) / len(code)).sum()
        yield near[j] * agree / (1 - agree) if near[j] else 0
    for j, k in combinations(np.argsort(near)[-_MOST_COLUMNS:], 2):
        both = _pairs(whole - hashes[j] - hashes[k], rows) - near[j] - near[k]
        yield near[j] * near[k] / (both + 1)


def _pairs(hashes: NDArray[np.uint64], rows: NDArray[np.bool_]) -> float:
    """Half the number of others, summed over `rows`, that have the same hash."""
    ordered = np.sort(hashes)
    again = ordered[1:][ordered[1:] == ordered[:-1]]
    own = np.sort(hashes[rows])
    return float((own.searchsorted(again, "right") - own.searchsorted(again)).sum() / 2)
