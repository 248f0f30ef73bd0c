"""From a pile and its probes to a cause: tested, only suggested, or innocent."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gam_audit.checks.causes.patients import coincidence, company, labels, likeness
from gam_audit.checks.causes.place import Answer, Place
from gam_audit.checks.causes.values import (
    amount,
    centre,
    cut_off,
    rounding,
    scale,
    settings,
    unit,
)
from gam_audit.checks.columns.piles import FEWEST_VALUES, TOWERS, Pile, usual_code
from gam_audit.checks.columns.tally import BESIDE
from gam_audit.components.finding import Cause
from gam_audit.components.words import figures

# The cause of a `likely` pile is not proved, but is worth asking about; that of an `open` one is a
# guess. A `doubtful` pile is probably innocent, and is reported only if the outcome departs there.
Standing = Literal["tested", "likely", "open", "doubtful", "innocent"]

# A true zero is a common state, such as not smoking. One that few patients hold is no such state.
_RARE, _COMMON = 0.03, 0.25
# A value this many interquartile ranges beyond the rest is no limit of theirs.
_FAR = 3
# Nor is one that lies this many times their whole range beyond them a value at all.
_ABSURD = 10
_SLIPS = 0.01
# A usual amount seldom holds this many times the patients of every other value.
_UNRIVALLED = 3.5
# A form's question has at most this many answers before its codes.
_ANSWERS = 5


@dataclass(frozen=True, slots=True)
class Verdict:
    """For an innocent pile, the first of the `answers` says why."""

    standing: Standing
    cause: Cause = "unknown"
    answers: tuple[Answer | None, ...] = ()

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(answer.sentence for answer in self.answers if answer)


def judge(pile: Pile, place: Place) -> Verdict:
    """What the dictionary and the rows make of a pile."""
    if declared := _declared(pile, place):
        return declared
    if pile.span:
        return _range(pile, place)
    if pile.shape == "off the grid":
        return _off_the_grid(pile, place)
    if usual_code(pile.value, place.bulk) and (
        pile.shape == "apart" or (pile.shape == "tower" and pile.value >= 99)
    ):
        return _code(pile, place)
    if pile.value == 0 and place.bulk.quantile(_SLIPS) > 0:
        return _zero(pile, place)
    habits = rounding(place), settings(place)
    far = place.bulk.away_from(pile.value).values[0] > _FAR * place.bulk.spread > 0
    if pile.shape == "apart" and far and pile.value != 1:
        return _far(place, habits)
    if innocent := _innocent(labels(place) if pile.shape == "tower" else None):
        return innocent
    if innocent := _innocent(*habits):
        filled = pile.shape == "tower" and _filled_with_others(place)
        return Verdict("tested", "imputation", (filled,)) if filled else innocent
    # A few values beyond a limit may have slipped through.
    beyond = place.bulk.counts @ (place.bulk.values > pile.value)
    cliff = beyond < _SLIPS * place.rows.sum() and place.rows.sum() > place.bulk.counts.max()
    return _tower(place, habits) if pile.shape == "tower" and not cliff else _end(place, habits)


def _declared(pile: Pile, place: Place) -> Verdict | None:
    column = place.scene.table.columns[place.name]
    below, above = (
        bound is not None and side * (pile.value - bound) > 0
        for side, bound in ((-1, column.min), (1, column.max))
    )
    if (below or above) and pile.shape != "island":
        outside = Answer("true value", False, "it lies outside the dictionary's range")
        return Verdict(
            "tested", "unit or entry error" if pile.span else "missing-value code", (outside,)
        )
    # A form's range is often made wide enough for its own codes.
    code = pile.shape == "apart" and usual_code(pile.value, place.bulk)
    if pile.value in (column.min, column.max) and not pile.span and not code:
        return _innocent(Answer("end of a scale", True, "the dictionary's range ends here"))
    return None


def _range(pile: Pile, place: Place) -> Verdict:
    if not place.scene.rules.allows(place.rows):
        return Verdict("likely", "unit or entry error")
    few = len(np.unique(place.numbers[place.rows])) < BESIDE
    if place.bulk.grouped and few and not _absurd(place):
        return _true("the values are the figures of a few groups, of which any may be far out")
    converted, like = unit(place), likeness(place)
    if _is(converted, True) and not _is(like, True):
        return Verdict("tested", "unit or entry error", (converted, like))
    if pile.shape == "scattered":
        # Those with a loss also differ from those with next to nothing, so it proves no slip.
        standing: Standing = "tested" if _is(like, False) and pile.bound != 0 else "likely"
        return Verdict(standing, "unit or entry error", (like, converted))
    honest = None if _is(converted, True) else _innocent(like)
    standing = "likely" if _is(like, False) or _absurd(place) else "open"
    return honest or Verdict(standing, "unit or entry error", (converted, like))


def _off_the_grid(pile: Pile, place: Place) -> Verdict:
    middle = centre(place)
    if pile.value < place.bulk.values[0] and (2 * pile.value) % 1:
        limit = Answer("true value", False, "it lies below all others, as half a limit does")
        return Verdict("tested", "cap", (limit,))
    if (2 * pile.value).is_integer() and not (_is(middle, True) and place.bulk.varied):
        return _true("a half is an ordinary amount")
    if len(place.bulk) < FEWEST_VALUES and not _is(middle, True):
        return _true("the column has few values, of which any may be common")
    grid = Answer("true value", False, "it has more decimals than the measured values")
    return Verdict("tested", "imputation", (grid, middle))


def _code(pile: Pile, place: Place) -> Verdict:
    like, bulk = likeness(place), place.bulk
    # Other codes may lie between this one and the rest, and so may the rest of a tail.
    near = bulk.away_from(pile.value).values
    way = np.abs(np.unique(place.numbers) - pile.value)
    gap = np.diff(np.sort(way[way <= near[0]])).max(initial=0)
    close = gap <= 2 * (near[1] - near[0]) or pile.shape == "tower"
    if not close and (top := _top_code(place, like)):
        return top
    habit = rounding(place) if pile.shape == "tower" else None
    if innocent := _innocent(
        habit,
        habit and labels(place),
        like if close and len(bulk) > 2 and pile.value != -9 else None,
    ):
        return innocent
    # A 7 or an 8 is a code beside a 9, and otherwise as often a count or the number of a ward.
    alone = pile.value in (7, 8) and not (place.numbers == 9).any()
    if alone and (place.rows.mean() > _COMMON or _is(like, True)):
        return Verdict("doubtful", answers=(like,))
    # Small negative codes start from -1 or from -9; other negatives may be differences.
    signed = -7 < pile.value < 0 == bulk.values[0] and not np.isin((-1, -9), place.numbers).any()
    if signed or (alone and len(bulk) > _ANSWERS):
        return Verdict("open", answers=(like,))
    if alone or (close and not _is(like, False)):
        return Verdict("likely", "missing-value code", (like, habit))
    usual = Answer(
        "code or filled-in value", True, "it is a usual code, and lies apart from the rest"
    )
    return Verdict("tested", "missing-value code", (usual, like if _is(like, False) else None))


def _zero(pile: Pile, place: Place) -> Verdict:
    share, reach = place.rows.mean(), amount(place)
    if _is(reach, True) and share > _COMMON:
        return Verdict("innocent", answers=(reach,))
    nearest = place.bulk.counts[place.bulk.values <= place.bulk.spread / 6]
    tallest = max(nearest.max(initial=0), place.bulk.counts[:BESIDE].max())
    if pile.shape == "end" and place.scene.rules.people(place.rows) < TOWERS * tallest:
        return _true("the values just above zero are common too")
    same, like = coincidence(place), likeness(place)
    answers = like, reach, company(place)
    if same and same.holds:
        unrecorded = same.rival == "site or period" and _is(reach, False)
        return (
            Verdict("likely", "missing-value code", (same, reach, like))
            if unrecorded
            else _true(same.reason)
        )
    if _is(like, True):
        # Few patients, far below all the others, may be the very sickest or have no value at all.
        if _is(reach, False) and share < _RARE:
            return Verdict("likely", "missing-value code", answers)
        return Verdict("innocent", answers=(like,))
    if _is(reach, True):
        if _is(like, False) and pile.shape == "apart":
            return Verdict("open", "unknown", answers)
        return Verdict("doubtful", answers=(reach, like))
    # Any state that has a reason outside the table also makes its patients look like anyone.
    # So many zeros are as often the untreated, unless they come with other blanks.
    false = (_is(reach, False) and share < _COMMON) or _is(answers[-1], True)
    if false and _is(like, False) and (pile.shape == "apart" or share < _COMMON):
        return Verdict("tested", "missing-value code", answers)
    if _is(reach, False) and share < _COMMON:
        return Verdict("likely", "missing-value code", answers)
    if share > (2 if _is(reach, False) else 1) * _COMMON and not _is(like, False):
        return _true("many patients have none, and nothing points to a code")
    return Verdict("likely" if _is(like, False) and _is(reach, False) else "open", answers=answers)


def _far(place: Place, habits: tuple[Answer | None, ...]) -> Verdict:
    like, whole = likeness(place), place.at is not None and place.at.is_integer()
    if top := _top_code(place, like):
        return top
    if whole and _absurd(place):
        beyond = Answer("true value", False, "it lies many times the whole range from the rest")
        return Verdict("tested", "missing-value code", (beyond, like))
    if _is(like, False) and whole and not _is(habits[-1], True):
        return Verdict("tested", "missing-value code", (like, company(place)))
    return _innocent(like, *habits) or Verdict(
        "likely" if _is(like, False) else "open", answers=(like,)
    )


def _absurd(place: Place) -> bool:
    ends = place.bulk.values[[0, -1]]
    return bool(np.abs(ends - (place.at or 0)).min() > _ABSURD * np.ptp(ends))


def _top_code(place: Place, like: Answer | None) -> Verdict | None:
    """A value that stands for all those beyond a limit, as 300 may for ages over 89."""
    if not _is(like, True) or (place.at or 0) < place.bulk.median or not cut_off(place):
        return None
    why = "the other values stop short, and these patients are like the last of them"
    return Verdict("likely", "cap", (Answer("code or filled-in value", False, why),))


def _tower(place: Place, habits: tuple[Answer | None, ...]) -> Verdict:
    """Patients who look like anyone may share a true value, so a fill needs a sign of its own."""
    like, middle = likeness(place), centre(place)
    if filled := _filled_with_others(place):
        return Verdict("tested", "imputation", (filled, *habits))
    if not place.bulk.varied and not (_is(middle, True) and len(place.bulk) >= 4 * FEWEST_VALUES):
        return _true("the column has few values, of which any may be common")
    heaped = habits[0] is not None and habits[0].holds is None
    amid = place.bulk.quantile(_RARE) < (place.at or 0) < place.bulk.quantile(1 - _RARE)
    unrivalled = amid and _towers(place, _UNRIVALLED) and (place.bulk.bell or not heaped)
    standing: Standing = "likely" if unrivalled else "open"
    # Blanks are filled with a typical value, so one that towers in a tail stands for something.
    if place.at and not (amid or heaped) and _towers(place):
        return Verdict("likely", "missing-value code", (like, middle, *habits))
    if _is(like, False) and _is(middle, True):
        return Verdict("tested", "imputation", (like, middle, *habits))
    # Patients who were not measured may well be as healthy as the value that they were given.
    fraction = place.at is not None and figures(place.at) > 3 and not place.at.is_integer()
    # Each sex may have been given its own mean, so the tallest of the others is no yardstick.
    tall = place.scene.rules.people(place.rows) >= TOWERS * np.sort(place.bulk.counts)[-2:].min()
    if tall and fraction and np.median(place.bulk.counts) < TOWERS:
        odd = Answer("true value", False, "no habit or setting gives so odd a number so often")
        return Verdict("tested", "imputation", (odd, middle))
    if _is(like, False):
        return Verdict(standing, "imputation", (like, middle, *habits))
    same = coincidence(place)
    if same and same.rival == "site or period" and place.bulk.bell and _towers(place):
        return Verdict("likely", "imputation", (same, middle, like))
    if innocent := _innocent(None if _towers(place) else like, same):
        return innocent
    if place.at == 0:
        return Verdict("doubtful", answers=(like, middle))  # no change is a common change
    central = _is(middle, True) and place.bulk.bell
    if heaped and not (unrivalled or central or _towers(place, 2 * TOWERS)):
        return Verdict("doubtful", answers=(like, *habits))
    standing = "tested" if _is(middle, True) and _towers(place) else standing
    return Verdict(standing, "imputation", (middle, like, *habits))


def _end(place: Place, habits: tuple[Answer | None, ...]) -> Verdict:
    natural, like = scale(place), likeness(place)
    if innocent := _innocent(natural):
        return innocent
    if _is(like, False) and place.at is not None and usual_code(place.at, place.bulk):
        return Verdict("likely", "missing-value code", (like, natural))
    if innocent := _innocent(coincidence(place) if natural and natural.holds is None else None):
        return innocent
    if _is(like, False):
        return Verdict("open", "unknown", (like, natural, *habits))
    # Patients who were cut off at a limit belong at this end, as those with a code do not.
    code = like and like.holds and Answer("code or filled-in value", False, like.reason)
    measured = len(place.bulk) >= 4 * FEWEST_VALUES and place.at != 100
    standing: Standing = (
        "tested" if _is(natural, False) and code else "likely" if measured else "open"
    )
    return Verdict(standing, "cap", (natural, code or like, *habits))


def _filled_with_others(place: Place) -> Answer | None:
    """The answer of `company`, if the value is also the commonest by far, and no zero."""
    commonest = place.scene.rules.people(place.rows) > 2 * place.bulk.counts.max()
    found = company(place) if commonest and place.bulk.varied and place.at else None
    return found if _is(found, True) else None


def _towers(place: Place, times: float = TOWERS) -> bool:
    return bool(place.scene.rules.people(place.rows) >= times * place.bulk.counts.max())


def _true(reason: str) -> Verdict:
    return Verdict("innocent", answers=(Answer("true value", True, reason),))


def _innocent(*answers: Answer | None) -> Verdict | None:
    found = next((answer for answer in answers if _is(answer, True)), None)
    return Verdict("innocent", answers=(found,)) if found else None


def _is(answer: Answer | None, holds: bool) -> bool:
    return answer is not None and answer.holds is holds
