"""Probes that read only the column's own values."""

from __future__ import annotations

import numpy as np
from scipy.special import bdtrc

from gam_audit.checks.causes.place import CLEAR, Answer, Place
from gam_audit.checks.columns.piles import FEWEST_VALUES, STANDS_OUT, TOWERS
from gam_audit.checks.columns.tally import Tally, as_many
from gam_audit.checks.columns.units import conversion
from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import figures

# Favourite values hold at least this many times the patients of those beside them.
_HEAPED = 1.5
# A measurement's favourite, such as 120 mmHg, holds up to this many times the patients of the next.
_FAVOURED = 2.5
# Tens, fives, dozens and weeks.
_STEPS = np.sort([*np.outer([1, 2.5, 5], 10.0 ** np.arange(-2, 7)).ravel(), 6, 7, 12])[::-1]
# The range that twentieths of the patients span shows how the density changes toward an end.
_PARTS, _CROWDS, _THINS = 20, 0.8, 1.8
_FULL_MARKS, _WEEK, _RATED = (5, 7, 10, 100), 7, 0.6
# The lowest hundredth of a measurement lies above a quarter of its median, and that of an amount
# below a tenth, or within this many of its own steps from zero.
_FAR_FROM_ZERO, _NEAR_ZERO, _REACH = 0.25, 0.1, 2
# An amount's interquartile range may exceed its median by this much, and a measurement's does not.
_SKEWED = 1.2


def rounding(place: Place, other: str | None = None) -> Answer | None:
    """Whether other round values are heaped too, as when people round or pick usual amounts.

    Null: the other multiples of a round step hold no more patients than the values beside them.
    That cannot account for a value that far exceeds the nearest of them. Prices end in 9, so
    such a value is set against the others that do.
    """
    if place.at is None or place.step or len(place.bulk) < FEWEST_VALUES:
        return None
    bulk, held = place.bulk, place.scene.rules.people(place.rows)
    shift = float(place.at % 10 == 9)
    habits = []
    for step in _STEPS[_multiple(np.array(place.at + shift) / _STEPS)]:
        on = _multiple((bulk.values + shift) / step)
        if on.sum() < 2 or (~on).sum() < 2:
            continue
        level = np.interp(bulk.values[on], bulk.values[~on], bulk.counts[~on]).sum()
        heaps = bulk.counts[on].sum()
        if heaps >= _HEAPED * level and as_many(heaps, level, 0.5) < CLEAR:
            habits.append((heaps - level, step, bulk[on].away_from(place.at).counts))
    if not habits:
        return Answer(
            "rounding", False, "other values as round as this one are not unusually common"
        )
    kind = "values that end in 9" if shift else "round values"
    near = max(habits, key=lambda habit: habit[0])[2]
    # The last heap of a tail should be lower than the one before it.
    before = max([near[0], *(counts[0] for _, step, counts in habits if step <= bulk.spread)])
    most = before if _at_an_end(place) else _favour(bulk) * near[:4].max()
    if as_many(held, most, 0.5) < CLEAR:
        return Answer("rounding", None, f"other {kind} are common too, but far less")
    return Answer("rounding", True, f"other {kind} are unusually common too")


def settings(place: Place, other: str | None = None) -> Answer | None:
    """Whether many of the column's values stand out, as doses, tariffs or figures per site do.

    Null: the counts are smooth, so that no two other values hold twice their neighbours' patients.
    """
    if len(place.bulk) < FEWEST_VALUES:
        return None
    bulk = place.bulk
    beside, values = bulk.neighbours()
    p = bdtrc(bulk.counts - 1, (bulk.counts + beside).astype(int), 1 / (1 + values))
    lumps = (bulk.counts >= STANDS_OUT * beside / values) & (p < 10 * CLEAR)
    if _at_an_end(place) and (plain := lumps & (bulk.values % 5 != 0))[1:-1].sum() < 2:
        lumps = plain  # the others are for `rounding` to judge
    if (
        not bulk.grouped
        and lumps[1:-1].sum() < 2 + 10 * CLEAR * len(bulk) * (bulk.counts > 1).mean()
    ):
        return Answer("usual settings", False, "no other value is unusually common")
    held = place.scene.rules.people(place.rows)
    if held >= _favour(bulk) * bulk.counts.max():
        return Answer("usual settings", False, "it towers over every other value")
    if place.at is not None and _at_an_end(place):
        reach = len(bulk) if bulk.grouped else max(len(bulk) // _PARTS, FEWEST_VALUES)
        # A favourite digit is no yardstick for a value that is not one.
        rivals = bulk if bulk.grouped or place.at % 5 == 0 else bulk[bulk.values % 5 != 0]
        tail = rivals.away_from(place.at)[:reach]
        if held >= STANDS_OUT * tail.counts.max(initial=0):
            return Answer("usual settings", False, "no value in this tail stands out as it does")
    return Answer("usual settings", True, "many other values are unusually common too")


def scale(place: Place, other: str | None = None) -> Answer | None:
    """Whether a first or last value is the natural end of a scale, or cuts a tail short.

    A scale is short, or ends at full marks, or has patients crowding toward its end. A cap is met
    by a tail that has already thinned out.
    """
    bulk, at = place.bulk, place.at
    if at is None or not _at_an_end(place):
        return None
    if len(bulk) < 2 * FEWEST_VALUES:
        return _short_scale(at, bulk)
    near = bulk.away_from(at)
    reached = np.append(0, np.cumsum(near.counts)) / near.total
    widths = np.diff(np.interp(np.linspace(0, 1, _PARTS + 1), reached, np.append(0, near.values)))
    thins = widths[0] > _THINS * np.convolve(widths, np.ones(4) / 4, "valid").min()
    # A mean of ratings starts at 0 or 1, and is so high that full marks are no far tail.
    rated = at < _FULL_MARKS[-1] and bulk.values[0] in (0, 1) and bulk.median > _RATED * at
    full_marks = at in _FULL_MARKS and at > bulk.median and (rated or not thins)
    if at in (0, 1) or full_marks:
        return Answer("end of a scale", True, "a count or a percentage can go no further")
    if at == _FULL_MARKS[-1]:
        return Answer("end of a scale", None, "percentages end here, and so do many limits")
    if thins:
        return Answer("end of a scale", False, "patients thin out toward it, and then pile up")
    if figures(at) > 3:
        return Answer("end of a scale", False, "no scale ends at so odd a number")
    crowds = widths[:2].mean() < _CROWDS * widths[2 : _PARTS // 2].mean()
    if crowds and place.scene.rules.people(place.rows) < 2 * TOWERS * near.counts[:3].max():
        return Answer("end of a scale", True, "patients crowd toward it, as under a ceiling")
    return Answer("end of a scale", None, "patients do not thin out toward it")


def _short_scale(at: float, bulk: Tally) -> Answer:
    """The last of a few values may be an open band: "12 or more"."""
    steps = np.diff(np.append(bulk.values, at))
    if at > max(bulk.median, 1):
        if steps[-1] >= STANDS_OUT * np.median(steps[: len(steps) // 2]) or at % 1:
            return Answer("end of a scale", None, "the values look like bands, the last one open")
        counted = bulk.values[0] == 0 and bulk.median < at / 2 and at != _WEEK
        falls = as_many(bulk.counts[-4:-1].max(), bulk.counts[-1], 0.5) < 10 * CLEAR
        if falls and (counted or at not in _FULL_MARKS):
            return Answer("end of a scale", None, "patients thin out toward it, in few values")
    return Answer("end of a scale", True, "the column has few values, as a score has")


def cut_off(place: Place) -> bool:
    """Whether the other values stop short on this side while they are still common."""
    assert place.at is not None
    near = place.bulk.away_from(place.at)
    last = near.counts @ (near.values - near.values[0] <= place.bulk.spread / _PARTS * 2)
    smooth = place.bulk.varied and not place.bulk.grouped
    return smooth and bool(last >= max(_PARTS, near.total / _PARTS**2 * 2))


def amount(place: Place, other: str | None = None) -> Answer | None:
    """Whether the values run down to zero, as an amount's do, or stop well short of it."""
    bulk = place.bulk
    if place.at != 0 or not len(bulk) or bulk.quantile(0.01) < 0:
        return None
    lowest, width = bulk.quantile(0.01) / bulk.median, bulk.spread / bulk.median
    # A count's first values are its commonest, whatever their size.
    first = bulk.values[0] <= _REACH * np.diff(bulk.values[:4]).max(initial=0)
    counted = first and bulk.counts[:3].sum() > bulk.total / _PARTS
    if lowest < _NEAR_ZERO or counted or width > _SKEWED:
        return Answer("true value", True, "values close to zero are common too")
    if (top := np.nanmax(place.numbers)) in (1, 100) and bulk.median < _CROWDS * top:
        return Answer("true value", True, f"the values run from 0 to {top:g}, as a share's do")
    if lowest >= _FAR_FROM_ZERO:
        return Answer("true value", False, "no other value is near zero")
    return Answer("true value", None, "there are values near zero, but few")


def centre(place: Place, other: str | None = None) -> Answer | None:
    """Whether the value is the mean or the median of the others, with which blanks are filled.

    Null: it is a value like any patient's, of whom few lie so near to either.
    """
    if place.at is None or place.step or not len(place.bulk):
        return None
    bulk = place.bulk
    mean = float(np.average(bulk.values, weights=bulk.counts))
    for word, middle in (("mean", mean), ("median", bulk.median)):
        nearer = np.abs(bulk.values - middle) < abs(place.at - middle) * 0.99
        if bulk.counts @ nearer <= bulk.total / _PARTS / 2:
            return Answer("code or filled-in value", True, f"it is the {word} of the other values")
    return Answer("code or filled-in value", None, "it is neither the mean nor the median")


def unit(place: Place, other: str | None = None) -> Answer | None:
    """Whether a known conversion lays these values over the rest."""
    ours, bulk = Tally.of(place.numbers[place.rows]), place.bulk
    if len(ours) < 2 or len(bulk) < 2:
        return None
    if how := conversion(ours, bulk):
        return Answer("other unit", True, f"{how} makes them match the other values")
    return Answer("other unit", False, "no usual conversion makes them match the other values")


def _favour(bulk: Tally) -> float:
    return _FAVOURED if bulk.bell and not bulk.grouped else TOWERS


def _at_an_end(place: Place) -> bool:
    values = place.bulk.values
    return place.at is not None and len(values) > 1 and not values[0] < place.at < values[-1]


def _multiple(ratio: Floats) -> Mask:
    """Whether it is a whole number other than 0, as far as stored values allow."""
    return np.abs(ratio - np.round(ratio)) < np.minimum(2e-4 * np.abs(ratio), 0.01)
