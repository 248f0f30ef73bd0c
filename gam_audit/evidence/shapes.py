"""What a model's own curves do, with or without rows, and however its terms are split.

Nothing here is a test. To keep a boosted curve's ripples out, a pattern must be large, and must
stand clear of the noise that its counts or intervals imply.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gam_audit.checks import shape
from gam_audit.checks.difference import difference, windows
from gam_audit.checks.result import FLOOR, SHOWN, Result
from gam_audit.checks.trend import against_dictionary, ends, upper_half
from gam_audit.components.axis import Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Size
from gam_audit.inference.cells import Cells
from gam_audit.inference.curves import (
    Yardstick,
    along,
    cells_in,
    from_curve,
    whole_effect,
    with_counts,
    with_likely_counts,
)
from gam_audit.inference.estimate import Estimate

# The least sizes worth a reader's time, in log-odds or standard deviations of the outcome.
FALL = 0.4
CLIMB = 0.15
PARADOX = 0.2
# A drop that more than halves the odds of the most extreme patients is worth a look for a score of
# them, noise or not. So is any move of twice that size.
CLIFF, CLIFF_PATIENTS = 0.8, 20
# Standard errors by which a pattern must stand out. In a tail, boosting turns any steep slope
# into a stair; and a fall that stays level at its far end is no wander of noise.
CLEAR, IN_A_TAIL, SETTLED = 2.5, 4.5, 1.0
# Boosting shrinks ripples more where events are rare: no row is noisier than at a risk of 10%.
_MOST_RIPPLE = 1 / 0.3
_TAIL = 0.05
_CUTS_TRIED = 12
_GROUP_STOPS, _GROUP_LEVELS = (0.1, 0.25, 0.5, 0.75, 0.9), 12


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """A result on the cells of `whole`, all that a model does with a feature, perhaps in a `group`.

    `home` is the term that does most of it.
    """

    result: Result
    whole: Component
    home: Component
    group: Region | None = None

    @property
    def key(self) -> tuple[str, ...]:
        return (self.whole.axes[0].describe(self.result.regions[0]),)


def shapes(terms: Sequence[Component], yardstick: Yardstick) -> Iterator[Shape]:
    """The patterns of one class's terms.

    A pair can hide a step from a feature's own curve, or cancel one that the curve shows. So each
    pattern of that curve must be in the whole effect too, and the whole is searched for more.
    """
    noise, unit = min(yardstick.noise, _MOST_RIPPLE * yardstick.unit), yardstick.unit
    terms = with_counts(terms)
    for feature in dict.fromkeys(name for term in terms for name in term.features):
        own = sorted((t for t in terms if feature in t.features), key=lambda t: len(t.axes))
        pairs = [term for term in own if len(term.axes) > 1]
        whole, found = whole_effect(own, feature), []
        if main := None if own[0] in pairs else own[0]:
            found = [
                Shape(result, main, main)
                for result in _patterns(main, noise, unit)
                if result.form == "point" or _share(result, main, whole) >= SHOWN
            ]
        for result in _patterns(whole, noise, unit) if pairs else ():
            if not main or (result.form != "point" and _share(result, whole, main) < 1 - SHOWN):
                home = max(own, key=lambda t: _share(result, whole, whole_effect([t], feature)))
                held = [f"The model holds this in its term for {home.title}."] * (home in pairs)
                found.append(Shape(replace(result, facts=tuple(held)), whole, home))
        yield from found
        turned = any(one.result.form == "against the dictionary" for one in found)
        for pair in pairs if whole.axes[0].column.expected and not turned else ():
            yield from _turned_in_a_group(pair, own, feature, noise, unit)


def glaring(shape: Shape, unit: float) -> bool:
    """Whether a shape is worth a finding even in a model that was fitted to the audited rows.

    Their own checks have weighed its ripples, and boosting turns any slope into stairs at its ends.
    What is left is a paradox, or a cliff that makes the most extreme patients look safe.
    """
    result = shape.result
    if result.form not in ("jump", "reversal") or abs(result.value) < CLIFF * unit:
        return result.form.startswith("against")
    return _looks_safe(from_curve(shape.whole), result, unit)


def extreme(shape: Shape) -> bool:
    """Whether it sets apart so few patients that the tests of the rows could have missed it."""
    rows = shape.whole.weights
    return bool(rows @ shape.result.inside < 2 * _TAIL * rows.sum())


def _looks_safe(curve: Estimate, result: Result, unit: float) -> bool:
    """Whether the curve drops towards an end that it was not already falling towards."""
    assert result.compared is not None
    inner, outer = sorted(result.compared, key=lambda side: bool((side & result.inside).any()))
    before, beyond, usual = curve.mean(np.array([inner, outer, curve.known])) @ curve.value
    return bool(beyond < before and before > usual - CLIMB * unit)


def _share(result: Result, found_in: Component, other: Component) -> float:
    """How much of a result's contrast another curve of the same feature has."""
    values = np.nan_to_num([found_in.value, other.value[cells_in(other.axes[0], found_in.axes[0])]])
    assert result.contrast is not None
    own, its = values @ result.contrast
    return float(its / own) if own else 0.0


def _patterns(component: Component, noise: float, unit: float) -> list[Result]:
    """Each pattern once: piles are set aside first, and a jump accounts for the fall it makes."""
    curve, counted = from_curve(with_likely_counts(component), noise), component.count is not None
    cells, found = curve.cells, []
    missing = difference(curve, cells.only(-1), "missingness")
    if missing and _stands_out(curve, missing, FLOOR * unit, 3):
        found.append(replace(missing, cause="selection"))
    if cells.numeric and curve.seen.size > 1:
        fullest = np.argsort(-curve.weight[curve.seen], kind="stable")[:3].tolist()
        places = sorted({0, len(curve.seen) - 1, *fullest})
        piles = [shape.spike(curve, place) for place in places if shape.piled(curve, place)]
        for pile in filter(None, piles):
            found.append(pile)
            curve = curve.without(pile.inside)
        found += _bends(curve, unit, counted)
    paradox = _paradox(curve, unit)
    bends = [one for one in found if one.form in ("jump", "reversal")]
    if (
        paradox
        and _stands_out(curve, paradox, PARADOX * unit, 1)
        and not any(_explains(curve, bend, paradox) for bend in bends)
    ):
        found.append(paradox)
    return [replace(one, p=None, size=Size(one.value)) for one in found]


def _bends(curve: Estimate, unit: float, counted: bool) -> list[Result]:
    """Jumps, and at most one reversal. A fall is one or the other, never both."""
    jumps = _jumps(curve, unit, counted)
    falls = [
        fall
        for high_end in (True, False)
        if (fall := shape.fall(curve, high_end=high_end, climb=CLIMB * unit))
        and _stands_out(curve, fall, FALL * unit, SETTLED if _settles(curve, fall) else CLEAR)
        and not any(_explains(curve, jump, fall) for jump in jumps)
    ]
    if not falls:
        return jumps
    fall = min(falls, key=lambda fall: fall.value)
    (past,) = fall.regions
    low, high = (past.low, np.inf) if past.high is None else (-np.inf, past.high)
    return [fall, *(jump for jump in jumps if not (low or 0) <= (jump.regions[0].low or 0) <= high)]


def _jumps(curve: Estimate, unit: float, counted: bool) -> list[Result]:
    """Steps, each at its steepest cut, and none within the flanks of another."""
    jumps, rows = list[Result](), curve.cells.rows
    height = np.ptp(curve.value[curve.seen])
    if height < FLOOR * unit:
        return jumps
    taken = np.zeros(len(rows), dtype=bool)
    for cut in shape.steepest(curve)[:_CUTS_TRIED]:
        if taken[curve.seen[cut]]:
            continue
        jump = shape.step(curve, cut)
        tail = jump is not None and rows @ jump.inside < _TAIL * rows.sum()
        if not (jump and _stands_out(curve, jump, FLOOR * unit, IN_A_TAIL if tail else CLEAR)):
            jump = shape.cliff(curve, cut) if counted and height >= CLIFF * unit else None
            if not jump or rows @ jump.inside < CLIFF_PATIENTS:
                continue
            if abs(jump.value) < CLIFF * unit * (1 if _looks_safe(curve, jump, unit) else 2):
                continue
        assert jump.compared is not None
        flanks = np.flatnonzero(np.any(jump.compared, axis=0))
        taken[flanks[0] : flanks[-1] + 1] = True
        jumps.append(jump)
    return jumps


def _paradox(curve: Estimate, unit: float) -> Result | None:
    """The upper half against the lower, if it goes against the dictionary's direction.

    Levels have no steps or falls to be found, so any of their upper ends that is a cliff will do.
    """
    cells, offers = curve.cells, [(upper_half(curve), 0.0)]
    if not cells.numeric or cells.body < 2 * shape.FEWEST_BINS:
        offers += [
            (cells.only(curve.seen[cut:]), CLIFF * unit) for cut in range(1, len(curve.seen))
        ]
    for upper, least in offers if cells.column.expected else ():
        found = difference(curve, upper, "against the dictionary")
        if found and abs(found.value) >= least and against_dictionary(cells, found.value):
            return replace(found, cause="confounding", words=ends(cells))
    return None


def _turned_in_a_group(
    pair: Component, terms: Sequence[Component], feature: str, noise: float, unit: float
) -> Iterator[Shape]:
    """The group of a pair's other feature in which the declared direction is most clearly lost."""
    across = 1 - pair.features.index(feature)
    others = Cells.on(pair.axes[across], along(pair, across).weights)
    sides = windows(others, _GROUP_STOPS, _GROUP_LEVELS)[0]
    if others.numeric or others.body == 2:
        sides = np.vstack([sides, others.recorded & ~sides[sides[:, :-1].any(axis=1)]])
    found = []
    for group in sides:
        part = replace(pair, value=np.where(np.expand_dims(group, 1 - across), pair.value, np.nan))
        whole = whole_effect([part, *(term for term in terms if term is not pair)], feature)
        curve = from_curve(with_likely_counts(whole), noise)
        paradox = _paradox(curve, unit)
        if paradox and _stands_out(curve, paradox, FLOOR * unit, CLEAR):
            region = others.region(group)
            result = replace(
                paradox,
                form="against the dictionary in a group",
                columns=(*paradox.columns, others.column),
                size=Size(paradox.value),
                p=None,
                regions=(*paradox.regions, region),
                words={**paradox.words, "group": Axis(others.column).spoken(region)},
            )
            found.append((paradox.p or 0, Shape(result, whole, pair, region)))
    if found:
        yield min(found, key=lambda offer: offer[0])[1]


def _stands_out(curve: Estimate, found: Result, floor: float, z: float) -> bool:
    assert found.contrast is not None
    return abs(found.value) >= max(floor, z * float(curve.error(found.contrast)))


def _settles(curve: Estimate, fall: Result) -> bool:
    """Whether the far end stays level over many bins, where noise in a tail would wander."""
    values, weight = curve.value[fall.inside], curve.weight[fall.inside]
    scatter = np.sqrt(np.cov(values, aweights=weight, ddof=0))
    return bool(len(values) >= 10 and scatter <= abs(fall.value) / 8)


def _explains(curve: Estimate, bend: Result, other: Result) -> bool:
    """Whether one pattern makes up half or more of another's contrast."""
    assert other.contrast is not None
    cells = bend.inside
    if bend.form == "jump":
        cells = curve.cells.padded(curve.cells.low >= (bend.regions[0].low or 0))
    return bool(other.contrast @ cells * bend.value / other.value >= 0.5)
