"""An input that differs between two sets of patients, by enough to move a model's predictions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import bdtr, chdtrc

from gam_audit.checks.columns.units import FACTORS
from gam_audit.checks.result import Form, Result
from gam_audit.components.axis import UNSEEN, Axis, Region
from gam_audit.components.component import Component
from gam_audit.components.finding import Cause, Size
from gam_audit.components.grid import Floats, Indices, Mask
from gam_audit.components.model import Stray
from gam_audit.components.words import amount, number, percent
from gam_audit.data.column import Column

_BROAD_CELLS, _FEW_VALUES = 10, 12
_QUANTILES = np.linspace(0.15, 0.85, 15)
# A change that has a name counts if it moves its patients by this share of the floor.
_NAMED = 1 / 6
# The least share of the patients that a change of coding takes in, that goes missing, and that
# counts as all.
_RECODED, _LOST, _ALL = 0.05, 0.2, 0.99
# Blanks have been filled in if no more than this share of them are left.
_LEFT = 0.2
# How near an estimate must lie to a known factor, as a share of its logarithm and at the most.
_NEAR = 0.1
# Beyond this any factor is taken for a unit: no mix of patients keeps a distribution's shape so.
_ANY_FACTOR = 3.0
_ABOUT = "about"
# No kind of patient has values this many times those of another.
_NO_PATIENTS = 15
# Columns have changed places if each has moved by this share of its middle range, about one
# standard deviation, and misses where the other was by this many times less than range or move.
_FAR, _NEARER = 0.5, 4
# A booster's cover may weigh one row this many times as much as the average row.
_UNEVEN = 5


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    """An input's `values` in some patients, who come `visits` rows each."""

    values: pd.Series
    visits: float = 1.0

    @property
    def people(self) -> float:
        return len(self.values) / self.visits

    @property
    def recorded(self) -> float:
        return self.values.count() / self.visits

    @property
    def blank(self) -> float:
        return float(self.values.isna().mean())

    def shares(self) -> pd.Series:
        return self.values.value_counts() / len(self.values)

    def holds(self, other: Side) -> bool:
        """Whether the other's median is among this one's usual values."""
        return bool(
            self.values.quantile(0.02) <= other.values.median() <= self.values.quantile(0.98)
        )

    def counts(self, axis: Axis) -> Floats:
        return np.bincount(cells_of(axis, self.values), minlength=axis.size + 1) / self.visits


# Another input, on the same two sides.
Partner = tuple[Column, Side, Side]


def cells_of(axis: Axis, values: pd.Series) -> Indices:
    """The cell of each value, with one more at the end for levels that the axis lacks."""
    cells = axis.locate(values)
    return np.where(cells == UNSEEN, axis.size, cells)


def unlike(here: Floats, there: Floats, axis: Axis) -> tuple[Floats, int]:
    """Pearson's chi-square of each line of counts `here` against `there`, and its freedom."""
    total = here[0] + there[0]
    broad = np.arange(len(total))
    if axis.numeric:
        body = total[: axis.size - 1]
        broad[: len(body)] = (np.cumsum(body) - body) / (body.sum() or 1) * _BROAD_CELLS
        broad[len(body) :] += _BROAD_CELLS
    members = broad[:, None] == np.unique(broad[total > 0])
    here, total = here @ members, total @ members
    share = (here.sum(axis=1, keepdims=True) / total.sum()).clip(1e-9, 1 - 1e-9)
    chi = ((here - share * total) ** 2 / (total * share * (1 - share))).sum(axis=1)
    return chi, max(len(total) - 1, 1)


def confined(counts: Floats, runs: Mask, axis: Axis) -> Mask | None:
    """The site at which one of the `runs` of periods stands out more than any site or run does.

    `counts` are by site, period and cell.
    """
    total = counts.sum(axis=(0, 1))

    def chi(lines: Floats) -> Floats:
        statistic, freedom = unlike(lines, total - lines, axis)
        return statistic - freedom * lines.any(axis=1)

    site = chi(counts.reshape(-1, len(total))).reshape(len(counts), -1).sum(axis=1).argmax()
    whole = max(chi(counts.sum(axis=1)).max(), chi(runs @ counts.sum(axis=0)).max())
    return np.arange(len(counts)) == site if chi(runs @ counts[site]).max() > whole else None


def moved(here: Floats, there: Floats, effect: Component) -> float:
    """The least that the predictions must have moved, on average (the Wasserstein distance).

    It is negative if their mean has fallen.
    """
    values = np.append(np.nan_to_num(effect.value), 0)
    order = np.argsort(values)
    gaps = np.cumsum((here / here.sum() - there / there.sum())[order])
    steps = np.diff(values[order])
    return float(np.copysign(np.abs(gaps[:-1]) @ steps, -gaps[:-1] @ steps))


def shift(
    here: Side,
    there: Side,
    effect: Component,
    floor: float,
    least: int,
    others: Iterable[Partner],
    genuine: Callable[[], bool | None] = lambda: None,
) -> Result | None:
    """Null: the input has one distribution on both sides. None unless the predictions move.

    No value is named that fewer than `least` people hold. A change that other patients could also
    bring is put down to the recording unless the values prove `genuine`, and one that has no name
    only if they prove not to be. The `others` are inputs that it could have changed places with.
    """
    axis = effect.axes[0]
    ours, theirs = here.counts(axis), there.counts(axis)
    move = moved(ours, theirs, effect)
    chi, freedom = unlike(ours[None], theirs[None], axis)
    found = Result(
        "shifted values",
        (axis.column,),
        np.ones(1, dtype=bool),
        Size(move),
        float(chdtrc(freedom, chi[0])),
        cause="selection",
    )
    if found.hopeless:
        return None
    others = list(others)
    for probe in (partial(_swapped, others), partial(_unit, others), _recoded, _lost):
        if change := probe(here, there, axis, least):
            if change.doubtful and change.form == "shifted unit" and genuine() is not False:
                continue  # a skewed measurement in sicker patients looks just so
            if change.doubtful and genuine():
                change = replace(change, cause="selection")
            elif change.cause == "selection" and genuine() is False:
                change = replace(change, cause="unit or entry error")
            recoded = change.cause != "selection"
            size, bar = abs(move) / change.share, floor * (_NAMED if recoded else 1)
            named = replace(found, form=change.form, cause=change.cause, words=change.words)
            # A women's clinic has one sex, and only its outcomes can tell that from a default.
            either = change.form == "shifted to one value" and not axis.numeric
            tested = recoded and not (either and genuine() is None)
            if size >= bar:
                return replace(named, regions=change.regions, tested=tested)
    if abs(move) < floor:
        return None
    found = replace(found, words=_typical(here, there, axis, least))
    return replace(found, cause="unit or entry error", tested=True) if genuine() is False else found


def strayed(stray: Stray, column: Column, people: int, floor: float) -> Result | None:
    """Null: the share of patients beyond a booster's split is near that of its training cover."""
    if abs(stray.move) < floor * (_NAMED if stray.off_scale else 1):
        return None
    return Result(
        "off the scale" if stray.off_scale else "beyond a split",
        (column,),
        np.ones(1, dtype=bool),
        Size(stray.move),
        float(bdtr(round(stray.share * people), people, stray.cover / _UNEVEN)),
        cause="unit or entry error" if stray.off_scale else "selection",
        words={
            "higher": "higher" if stray.higher else "lower",
            "side": f"{'below' if stray.higher else 'above'} {amount(stray.split, column.unit, 2)}",
            "share_beside": percent(stray.cover),
        },
        tested=stray.off_scale,
    )


@dataclass(frozen=True, slots=True)
class _Recoding:
    """What a probe saw, and the `share` of the patients whose value it changes."""

    form: Form
    cause: Cause
    share: float
    words: dict[str, str]
    regions: tuple[Region, ...] = ()
    doubtful: bool = True


def _quantiles(here: Side, there: Side, least: int) -> Floats | None:
    """A line for each side; None unless both hold numbers that vary, from enough people."""
    if here.values.dtype == "category" or min(here.recorded, there.recorded) < 4 * least:
        return None
    both = np.array([np.nanquantile(side.values, _QUANTILES) for side in (here, there)])
    return both if np.ptp(both, axis=1).all() else None


def _swapped(
    others: Iterable[Partner], here: Side, there: Side, axis: Axis, least: int
) -> _Recoding | None:
    """Whether this input has here the values that another has there, and that one has its."""
    if (own := _quantiles(here, there, least)) is None:
        return None
    if (gap := np.abs(own[0] - own[1]).mean()) < _FAR * np.ptp(own, axis=1).min():
        return None
    near = np.minimum(gap, np.ptp(own, axis=1)) / _NEARER
    for column, its_here, its_there in others:
        its = _quantiles(its_here, its_there, least)
        if its is not None and (np.abs(own - its[::-1]).mean(axis=1) < near).all():
            how = f"swapped with those of {column.label}"
            return _converted(how, here, there, axis, least, doubtful=False)
    return None


def _unit(
    others: Iterable[Partner], here: Side, there: Side, axis: Axis, least: int
) -> _Recoding | None:
    """Whether one conversion takes the values there onto the values here.

    Values that lie apart prove it, unless a choice of patients could bring them. A renal unit's
    creatinine is seen elsewhere too; and children, who weigh about what adults would in a larger
    unit, have other inputs that lie apart with no conversion to tell why.
    """
    both = _quantiles(here, there, least)
    if both is None or not (how := _conversion(*both)):
        return None
    if _ABOUT in how and there.values.nunique() <= _FEW_VALUES:
        return None  # some factor or other takes one code to the next
    theirs = (_quantiles(one, other, least) for _, one, other in others)
    unlike = (its is not None and _apart(*its) and not _is_known(its) for its in theirs)
    factor = np.exp(np.ptp(np.log(np.abs(both).mean(axis=1))))
    chosen = factor < _NO_PATIENTS and (here.holds(there) or there.holds(here) or any(unlike))
    doubtful = not _apart(*both) or chosen or (_ABOUT in how and factor < _ANY_FACTOR)
    return _converted(how, here, there, axis, least, doubtful=doubtful)


def _apart(ours: Floats, theirs: Floats) -> bool:
    return bool(max(ours[0], theirs[0]) >= min(ours[-1], theirs[-1]))


def _is_known(quantiles: Floats) -> bool:
    how = _conversion(*quantiles)
    return how is not None and _ABOUT not in how


def _conversion(ours: Floats, theirs: Floats) -> str | None:
    offers = {"in °F, not °C": theirs * 1.8 + 32, "in °C, not °F": (theirs - 32) / 1.8}
    if (positive := (ours > 0) & (theirs > 0)).sum() > len(_QUANTILES) / 2:
        ratio = float(np.log(ours[positive] / theirs[positive]).mean())
        factor = min(FACTORS, key=lambda known: abs(np.log(known) - abs(ratio)))
        known = abs(np.log(factor) - abs(ratio)) < _NEAR * min(np.log(factor), 1)
        by = number(factor, 4) if known else f"{_ABOUT} {number(np.exp(abs(ratio)), 2)}"
        offers[f"{'multiplied' if ratio > 0 else 'divided'} by {by}"] = theirs * np.exp(ratio)
    gap, how = min((np.abs(ours - converted).mean(), how) for how, converted in offers.items())
    return how if gap < min(np.ptp(offers[how]), np.abs(ours - theirs).mean()) / 4 else None


def _converted(
    how: str, here: Side, there: Side, axis: Axis, least: int, *, doubtful: bool
) -> _Recoding:
    words = {"how": how, **_typical(here, there, axis, least)}
    return _Recoding("shifted unit", "unit or entry error", 1 - here.blank, words, (), doubtful)


def _recoded(here: Side, there: Side, axis: Axis, least: int) -> _Recoding | None:
    """Whether one value has appeared, in place of the blanks or of another level."""
    ours, theirs = here.shares(), there.shares()
    gain = ours.sub(theirs, fill_value=0)
    # When codes move up by one, a known code may gain more than the new one.
    fresh = gain[(gain > _RECODED) & (theirs.reindex(gain.index).fillna(0) < gain / 100)]
    gain = fresh if len(fresh) else gain
    if gain.empty or (share := float(gain.max())) < max(_RECODED, least / here.people):
        return None
    value: Any = gain.idxmax()
    name = axis.feature
    written = amount(float(value)) if axis.numeric else f"“{value}”"
    region = Region(name, value, value) if axis.numeric else Region(name, levels=(str(value),))
    words = {
        "value": written,
        **_shares(here, there, float(ours[value]), float(theirs.get(value, 0)), least),
    }
    blanks, before = here.blank, there.blank
    if ours[value] > _ALL and theirs.get(value, 0) < 1 - _RECODED:
        # No group of patients shares one reading of a measurement, unless they have none of it.
        possible = not axis.numeric or value == 0 or len(theirs) <= _FEW_VALUES
        return _Recoding("shifted to one value", "imputation", share, words, (region,), possible)
    # Where more is recorded every value gains, and the commonest most.
    due = theirs.get(value, 0) * (1 - blanks) / (1 - before) if before < _ALL else 1
    noise = (ours[value] * (1 - ours[value]) * (1 / here.people + 1 / there.people)) ** 0.5
    filled = blanks < before * _LEFT and share / 2 < before - blanks < 2 * share
    if filled and ours[value] - due > max(_RECODED / 2, 3 * noise):
        return _Recoding("shifted blanks", "imputation", share, words, (region,), doubtful=False)
    # A level that is only commoner here is a matter of who the patients are.
    coded = not axis.numeric or len(theirs) <= _FEW_VALUES
    if before < _ALL and theirs.get(value, 0) < share / 100 and (coded or share > _LOST):
        return _Recoding("shifted level", "unit or entry error", share, words, (region,))
    return None


def _lost(here: Side, there: Side, axis: Axis, least: int) -> _Recoding | None:
    """Whether far more are missing, or far fewer."""
    ours, theirs = here.blank, there.blank
    if abs(ours - theirs) < _LOST:
        return None
    often = "always" if ours > _ALL else "more often" if ours > theirs else "less often"
    words = {"often": often, **_shares(here, there, ours, theirs, least)}
    cause: Cause = "unit or entry error" if ours > _ALL else "selection"
    region = Region(axis.feature, missing=True)
    return _Recoding("shifted missing", cause, abs(ours - theirs), words, (region,))


def _shares(here: Side, there: Side, ours: float, theirs: float, least: int) -> dict[str, str]:
    """Two shares, neither so exact as to count a few people."""

    def written(side: Side, share: float) -> str:
        step = max(least / side.people, 0.01)
        if min(share, 1 - share) < step:
            return f"under {step + 0.005:.0%}" if share < 0.5 else f"over {0.995 - step:.0%}"
        return percent(round(share / step) * step)

    return {"share": written(here, ours), "share_beside": written(there, theirs)}


def _typical(here: Side, there: Side, axis: Axis, least: int) -> dict[str, str]:
    """The two medians, or the level that has gained most."""
    if min(here.recorded, there.recorded) < 2 * least:
        return {}
    if axis.numeric:
        medians = (float(side.values.median()) for side in (here, there))
        return dict(zip(("median", "median_beside"), (number(m, 2) for m in medians), strict=True))
    ours, theirs = here.shares(), there.shares()
    level: Any = ours.sub(theirs, fill_value=0).idxmax()
    if ours.get(level, 0) * here.people < least:
        return {}
    shares = _shares(here, there, float(ours[level]), float(theirs.get(level, 0)), least)
    return {"value": f"“{level}”", **shares}


def alike(counts: Floats, chosen: Mask, axis: Axis) -> Mask:
    """The groups, a line of `counts` each, that are nearer to those `chosen` than to the rest."""

    def distance(pool: Floats) -> Floats:
        gaps = counts / counts.sum(axis=1, keepdims=True) - pool / pool.sum()
        return np.abs(np.cumsum(gaps, axis=1) if axis.numeric else gaps).sum(axis=1)

    return chosen | (distance(chosen @ counts) < distance(~chosen @ counts) / 2)
