"""What a score's numbers mean: a prediction, a percentage, or points for the rows to calibrate.

A score from 0 to 1 is a prediction, as is one that is roughly right as the outcome's amount. One is
a percentage if its unit says so, or if it has many values from 0 to 100 and is roughly right as
one. Calibration would hide every error of level and slope, so what could be either points or a bad
prediction must be named, as must log-odds. Anything else is points. A risk of exactly 0 or 1 is
moved halfway to the next value, so that its log-odds are finite.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression
from scipy.special import expit

from gam_audit.components.grid import Floats, Mask
from gam_audit.components.words import number, percent
from gam_audit.data.column import Column
from gam_audit.data.names import listed
from gam_audit.data.table import Table
from gam_audit.errors import InputError
from gam_audit.inference.additive import Additive
from gam_audit.inference.factor import Factor
from gam_audit.inference.glm import coefficient
from gam_audit.inference.likelihood import GAUSSIAN
from gam_audit.inference.sample import Sample
from gam_audit.models.settings import ModelSettings, ScoreScale

# Numbers that could be points are taken for predictions only if, as such, they are out by less
# than this in level (log-odds, or standard deviations) and this factor in slope.
_LEVEL, _SLOPE = 1.1, 1.8
# With a slope as near as this, a percentage may be at any level, as after weighting the classes.
_EXACT_SLOPE = 1.2
# Whole numbers are more often points, and must come nearer.
_LEVEL_IF_WHOLE = 0.4
# A score is a risk with faulty rows if this share of it lies within a probability's or a
# percentage's range.
_MOSTLY_CHANCES, _MOSTLY_PERCENT = 0.6, 0.9
# Whole numbers that go no higher than this are points or a rank, such as a decile.
_TOP_RANK = 12
# One value may be a fallback if it holds this share of the rows, and this many times the next.
_PILE, _TOWER = 0.05, 10
# A risk of exactly 0 or 1 is read as lying no nearer to it than this.
_LEAST_RISK, _MOST_ROUNDING = 1e-3, 0.02


@dataclass(frozen=True, slots=True)
class ScoreMeaning:
    """`predict` turns scores into predictions. A `doubt` is a guess that the user should see."""

    predict: Callable[[Floats], Floats]
    risk: bool
    notes: tuple[str, ...] = ()
    doubt: tuple[str, ...] = ()
    calibrated: bool = False


def reading(values: Floats, column: Column, table: Table, settings: ModelSettings) -> ScoreMeaning:
    """With no scale given, the numbers themselves and the outcomes decide."""
    meaning = _meaning(values, column, table, settings)
    return replace(meaning, doubt=(*meaning.doubt, *_oddities(values, column, table)))


def _oddities(values: Floats, column: Column, table: Table) -> Iterator[str]:
    """Warnings of class labels in place of risks, and of a value that stands in for a score."""
    seen, counts = np.unique(values, return_counts=True)
    if seen.tolist() == [0, 1]:
        yield f"{column.name!r} gives only 0 and 1. If those are classes, audit its risks."
    if counts.max() < max(_PILE * len(values), _TOWER * np.sort(counts)[-2]):
        return
    pile = values == seen[counts.argmax()]
    if table.people(np.flatnonzero(pile)) >= table.min_cell:
        blank = [n for n, v in table.features.items() if (v.isna() == pile).mean() > 1 - _PILE / 5]
        whose = f", nearly the same rows as lack {listed(map(str, blank))}" * bool(blank)
        yield (
            f"{column.name!r} is exactly {number(values[pile][0], 3)} in {pile.mean():.0%} of the "
            f"rows{whose}. If that stands for no score, declare it missing."
        )


def _meaning(values: Floats, column: Column, table: Table, settings: ModelSettings) -> ScoreMeaning:
    guessed, name = settings.score_scale is None, repr(column.name)
    if settings.followup and settings.horizon is None and settings.score_scale != "points":
        if not guessed or _could_be_risk(values, column):
            raise InputError(
                f"If {name} is the risk by some time, give that time as --horizon. If it only "
                "ranks patients, pass --score-scale points."
            )
        return _calibrated(values, column, table)
    scale = settings.score_scale or _guess(values, column, table)
    risk = table.outcome.kind == "binary" if table.outcome else scale != "points"
    if scale == "points":
        if table.y is None:
            return ScoreMeaning(
                np.asarray, risk, ("With no outcome, effects are in its own points.",)
            )
        if guessed and (_could_be_risk(values, column) if risk else not _is_rank(values)):
            other = "percent" if risk else "prediction"
            raise InputError(
                f"The score {name} is either points or a badly calibrated "
                f"{'percentage' if risk else 'prediction'}, and the verdict depends on which. "
                f"Pass --score-scale points or --score-scale {other}."
            )
        if guessed and risk and values.min() < 0 and _roughly_right(values, Sample.outcome(table)):
            hint = f"{name} was read as points. If it is log-odds, pass --score-scale log-odds."
            return _calibrated(values, column, table, (hint,))
        return _calibrated(values, column, table)
    if not risk:
        if scale != "prediction":
            raise InputError(f"--score-scale {scale} is for an outcome of two classes.")
        return ScoreMeaning(np.asarray, risk)
    if scale == "log-odds":
        return ScoreMeaning(expit, risk)
    top = 100 if scale == "percent" else 1
    if values.min() < 0 or values.max() > top:
        whose = _whose((values < 0) | (values > top), table)
        raise InputError(f"The score {name} is no {scale}: it goes outside 0 to {top}{whose}.")
    least = margin(values / top)
    doubt = f"{name} was read as a percentage. If it is points, pass --score-scale points."
    return ScoreMeaning(
        lambda score: (score / top).clip(least, 1 - least),
        risk,
        doubt=(doubt,) * (guessed and top > 1 and column.unit != "%"),
    )


def margin(risks: Floats) -> float:
    """How far from certainty to put a risk of exactly 0 or 1: half of the step to the next.

    A forest's votes and a physician's guess are rounded, and one miss must not outweigh all else.
    """
    gaps = np.minimum(risks, 1 - risks)
    if gaps.min() > 0:
        return 0.0
    return float(np.clip(gaps[gaps > 0].min(initial=1) / 2, _LEAST_RISK, _MOST_ROUNDING))


def _guess(values: Floats, column: Column, table: Table) -> ScoreScale:
    """Calibration would hide any error of level, so a risk with a few bad rows is not points."""
    if table.outcome and table.outcome.kind == "continuous":
        return "prediction" if _roughly_right(values, Sample.outcome(table)) else "points"
    if values.min() >= 0 and values.max() <= 100 and column.unit == "%":
        return "percent"
    if values.min() >= 0 and values.max() <= 1:
        return "prediction" if (values % 1).any() else "points"
    within = (values >= 0) & (values <= 100)
    hundred = within.mean() > _MOSTLY_PERCENT and _is_percent(values, within, table)
    chances = ((values > 0) & (values < 1)).mean() > _MOSTLY_CHANCES
    if hundred and within.all():
        return "percent"
    if hundred or chances:
        whose = _whose(~within if hundred else (values < 0) | (values > 1), table)
        raise InputError(
            f"The score {column.name!r} mostly lies from 0 to {100 if hundred else 1}, as a risk "
            f"does, but goes outside that{whose}. Correct those, or declare their missing-value "
            "code in a dictionary; or say what the score is with --score-scale."
        )
    return "points"


def _whose(rows: Mask, table: Table) -> str:
    """Their share, and the one group that holds nearly all of them."""
    said = f" in {percent(float(rows.mean()))} of the rows"
    for name, groups in table.across.features.items() if table.across else ():
        shares = groups[rows].value_counts(normalize=True)
        if shares.iloc[0] > _MOSTLY_PERCENT and rows.sum() >= table.min_cell:
            return f"{said}, where {name!r} is {shares.index[0]!r}"
    return said


def _is_percent(values: Floats, among: Mask, table: Table) -> bool:
    values = values[among]
    if table.y is None or not _could_be_percent(values):
        return False
    least, sample = margin(values / 100), Sample.outcome(table).take(np.flatnonzero(among))
    score = sample.likelihood.link((values / 100).clip(least, 1 - least))
    if not (values % 1).any():
        return _roughly_right(score, sample, _LEVEL_IF_WHOLE)
    return _roughly_right(score, sample) or _roughly_right(score, sample, np.inf, _EXACT_SLOPE)


def _could_be_percent(values: Floats) -> bool:
    return bool(values.min() >= 0 and values.max() <= 100 and not _is_rank(values))


def _could_be_risk(values: Floats, column: Column) -> bool:
    """A unit such as points says that it is none."""
    return (column.unit or "%") == "%" and _could_be_percent(values)


def _is_rank(values: Floats) -> bool:
    return bool(values.min() >= 0 and values.max() <= _TOP_RANK and not (values % 1).any())


def _roughly_right(
    score: Floats, sample: Sample, most: float = _LEVEL, factor: float = _SLOPE
) -> bool:
    level = coefficient(sample, score).size
    slope = coefficient(sample, 0 * score, score - score.mean()).size
    assert slope.lower is not None and slope.upper is not None
    return level.least < most * sample.unit and slope.upper > 1 / factor and slope.lower < factor


def _calibrated(
    values: Floats, column: Column, table: Table, doubt: tuple[str, ...] = ()
) -> ScoreMeaning:
    """A smooth curve of the outcome on the score, made monotone so that no rank changes."""
    sample, factor = Sample.outcome(table), Factor.of(Column(column.name), pd.Series(values))
    fitted, cells = Additive([factor], sample), factor.cells
    held = np.flatnonzero(cells.rows)
    curve, rows = fitted.curves[factor.name][held] + fitted.glm.beta[0], cells.rows[held]
    rising = bool(np.cov(cells.z[held], curve, aweights=rows)[0, 1] >= 0)
    curve = isotonic_regression(curve, weights=rows, increasing=rising).x
    middles, centre = factor.mean(values)[held], values.mean()
    tilt = (1 if rising else -1) * 1e-6 * sample.unit / np.ptp(values)
    notes = [
        f"{column.name!r} is no {'prediction' if sample.likelihood is GAUSSIAN else 'probability'}"
        ", so it was first calibrated on these rows. Its overall calibration is then right by "
        "construction, and says nothing of the score."
    ]
    doubt += (f"In these rows a higher {column.name!r} goes with a lower outcome.",) * (not rising)
    return ScoreMeaning(
        lambda score: sample.likelihood.mean(
            np.interp(score, middles, curve) + tilt * (score - centre)
        ),
        sample.likelihood is not GAUSSIAN,
        tuple(notes),
        doubt,
        calibrated=True,
    )
