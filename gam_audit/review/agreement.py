"""How far reviewers agree with one another, beyond chance.

Both coefficients take `counts`, items by categories: how many reviewers put each item in each.
They are NaN where they are undefined.
"""

from __future__ import annotations

import math

import numpy as np

from gam_audit.components.grid import Floats


def krippendorff_alpha(counts: Floats, *, ordinal: bool = False) -> float:
    """One less the disagreement within items over that between any two ratings.

    It is 0 when ratings have nothing to do with items. Krippendorff, Computing Krippendorff's
    Alpha-Reliability (2011).
    """
    paired = counts[counts.sum(axis=1) > 1]
    totals = paired.sum(axis=0)
    rank = totals.cumsum() - totals / 2
    distance = np.subtract.outer(rank, rank) ** 2 if ordinal else 1 - np.eye(len(totals))
    expected = totals @ distance @ totals
    if not expected:
        return math.nan
    observed = (((paired @ distance) * paired).sum(axis=1) / (paired.sum(axis=1) - 1)).sum()
    return float(1 - (totals.sum() - 1) * observed / expected)


def gwet_ac1(counts: Floats) -> float:
    """Agreement beyond that of reviewers who guess on the hard items.

    Unlike alpha, it stays high when nearly every item gets the same answer. Gwet, Br J Math Stat
    Psychol 2008;61:29.
    """
    rated = counts[counts.sum(axis=1) > 0]
    if math.isnan(observed := pairs_agreeing(rated)):
        return math.nan
    shares = (rated / rated.sum(axis=1, keepdims=True)).mean(axis=0)
    chance = shares @ (1 - shares) / (len(shares) - 1)
    return float((observed - chance) / (1 - chance))


def pairs_agreeing(counts: Floats) -> float:
    """The share of pairs of reviewers who give the same answer, averaged over items."""
    paired = counts[counts.sum(axis=1) > 1]
    if not len(paired):
        return math.nan
    raters = paired.sum(axis=1)
    return float(np.mean((paired * (paired - 1)).sum(axis=1) / (raters * (raters - 1))))
