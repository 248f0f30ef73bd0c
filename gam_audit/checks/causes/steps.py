"""Probes of a pattern in the outcome: what else changes there, and where it holds."""

from __future__ import annotations

from dataclasses import replace
from math import hypot

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr

from gam_audit.checks.causes.patients import labels
from gam_audit.checks.causes.place import BESIDE, CLEAR, Answer, Place, Rival, Scene
from gam_audit.checks.causes.values import rounding, settings
from gam_audit.checks.columns.piles import STANDS_OUT
from gam_audit.checks.columns.tally import as_many
from gam_audit.checks.result import SHOWN, Result
from gam_audit.components.finding import Size
from gam_audit.components.grid import Mask
from gam_audit.data.column import Column
from gam_audit.inference.additive import Additive
from gam_audit.inference.factor import MOST_LEVELS, Factor
from gam_audit.inference.sample import Sample

# The least step in another column, in its standard deviations, and in the number of patients.
_MEDIUM, _THINNED = 0.5, np.log(1.5)
_BINS, _FEWEST, _SITES = 6, 30, 12
# A pile holds a few true values too, which lie at any site.
_NEARLY_ALL, _MOST_GROUPS = 0.85, 100


def explained(jump: Result, place: Place) -> Result:
    """A jump with what the rows say of its rival causes."""
    answers = [answer for answer in (threshold(place), selection(place)) if answer]
    held = [answer.cause for answer in answers if answer.holds and answer.cause]
    facts = (*(answer.sentence for answer in answers), *jump.facts)
    return replace(jump, cause=next(iter(held), jump.cause), tested=len(held) == 1, facts=facts)


def unordered(scene: Scene, name: str) -> bool:
    """Whether a column's values stand for groups, whose order along the axis may mean nothing."""
    bulk = scene.surveys[name].bulk
    answer = labels(Place(scene, name, np.zeros(len(scene.table), bool)))
    return (len(bulk) <= _MOST_GROUPS and bulk.grouped) or bool(answer and answer.holds)


def inseparable(scene: Scene, *names: str) -> bool:
    """Whether two columns cannot be said to interact.

    That is so if one follows from the other, as the minute does from the time of day, or if one
    numbers groups, so that a cut in it means nothing.
    """
    both = scene.table.features[list(names)].dropna()
    pairs = len(both.drop_duplicates())
    if both.nunique().max() == pairs <= len(both) / 2:
        return True
    numbered = (
        name for name in names if scene.table.columns[name].whole and both[name].dtype == float
    )
    return any(
        both[name].min() in (0, 1) and both[name].nunique() > MOST_LEVELS and unordered(scene, name)
        for name in numbered
    )


def habitual(place: Place) -> bool:
    """Whether a value is one of many that stand out, each with patients of its own kind."""
    if place.scene.rules.people(place.rows) >= STANDS_OUT * place.bulk.counts.max(initial=0):
        return False
    return any(answer and answer.holds for answer in (rounding(place), settings(place)))


def threshold(place: Place, other: str | None = None) -> Answer | None:
    """Whether another column steps at the same value, as a treatment does at its threshold.

    Null: each other column is continuous there. It is a regression discontinuity, with
    Bonferroni's correction, and the step must dwarf those at a placebo on each side.
    A step in a measurement tells of other patients,
    and one in a category of other care.
    """
    scene = place.scene
    if not place.step or place.at is None:
        return None
    above, below = (
        place.bulk[side] for side in (place.bulk.values >= place.at, place.bulk.values < place.at)
    )
    if min(len(above), len(below)) < 2:
        return None
    reach = max(_reach(place), above.values[1] - place.at, place.at - below.values[-2])
    rows = scene.sample(np.abs(place.numbers - place.at) <= reach)
    traits, owners = scene.traits([factor.name for factor in place.others(other)], rows)
    x, side = (place.numbers[rows] - place.at) / reach, place.rows[rows]
    if not owners or min(side.sum(), (~side).sum()) < _FEWEST:
        return None
    placebos = (x >= np.median(x[half]) for half in (side, ~side))
    design = np.column_stack([side, *placebos, np.vander(x, 2)])
    solver = np.linalg.pinv(design)
    steps, left = np.abs(solver[:3] @ traits), traits - design @ (solver @ traits)
    z = steps[0] / np.sqrt(np.maximum(solver[0] ** 2 @ left**2, 1e-12))
    z *= steps[0] > np.maximum(_MEDIUM * traits.std(axis=0), steps[1:].max(axis=0) / SHOWN) + 1e-9
    name = owners[int(z.argmax())]
    if 2 * ndtr(-z.max()) * len(z) >= CLEAR:
        return Answer("treatment threshold", None, "no other column steps at this value")
    care = not scene.factors[name].cells.numeric or scene.factors[name].cells.body <= 2
    if not care and (lumpy := settings(place)) and lumpy.holds:
        return Answer("selection", None, "each value has patients of its own kind")
    rival: Rival = "treatment threshold" if care else "selection"
    return Answer(rival, True, f"{scene.label(name)} steps at the same value")


def selection(place: Place, other: str | None = None) -> Answer | None:
    """Whether the number of patients steps there, as under a rule of admission.

    Null: the log counts of equal bins run smoothly through it (after McCrary, J Econometrics 2008).
    Their scatter is estimated, so that heaping is allowed for.
    """
    bulk, at = place.bulk, place.at
    if not place.step or at is None or len(bulk) < 4 * _BINS:
        return None
    grid = float(np.median(np.diff(bulk.values)))
    reach = min(_reach(place), at - bulk.values[0], bulk.values[-1] - at)
    # Whole steps of the grid, or some bins would hold one more value than others.
    width = grid * max(1, reach // (_BINS * grid))
    first = place.numbers[place.rows].min()
    edges = first - grid / 2 + width * np.arange(-_BINS, _BINS + 1)
    counts = np.histogram(bulk.values, edges, weights=bulk.counts)[0]
    if not counts.all():
        return None
    x, logs = np.arange(2 * _BINS) - _BINS + 0.5, np.log(counts)
    design = np.column_stack([x > 0, np.vander(x, 3)])
    solver, freedom = np.linalg.pinv(design), 2 * _BINS - 4
    scatter = max(((logs - design @ solver @ logs) ** 2).sum() / freedom, (1 / counts).mean())
    step, error = abs(solver[0] @ logs), np.sqrt(scatter * solver[0] @ solver[0])
    if step >= _THINNED and 2 * stdtr(freedom, -step / error) < 10 * CLEAR:
        return Answer("selection", True, "the number of patients steps at the same value")
    if step + 2 * error < _THINNED:
        return Answer("selection", False, "the number of patients does not step there")
    return Answer("selection", None, "the number of patients shows no clear step there")


def confounding(place: Place, other: str | None = None, *more: str) -> Answer | None:
    """Whether the pattern shrinks when a named column, or several, are held equal.

    It is borne out if under a third of a clear difference is left, and ruled out if most is. It is
    borne out too if the difference, or its direction, is there only with that column held equal.
    Where the plain difference runs against the finding, only turning it round bears it out.
    """
    held = [factor for name in (other, *more) if name for factor in place.others(name)]
    if not held or (sample := _sample(place)) is None:
        return None
    crude, adjusted = _difference(place, sample), _difference(place, sample, *held)
    *first, last = (place.scene.label(factor.name) for factor in held)
    once = f"once {', '.join(first)} and {last} are" if first else f"once {last} is"

    def answer(holds: bool | None, what: str) -> Answer:
        return Answer("confounding", holds, f"{what} {once} allowed for")

    arises = adjusted.least > abs(crude.value) * (crude.value * adjusted.value > 0) / SHOWN
    if arises and place.way * adjusted.value >= 0:
        return answer(True, "this direction appears only")
    if not crude.least:
        return Answer("confounding", None, "the difference is not clear in the plain figures")
    left = adjusted.value / crude.value
    stays = adjusted.least and left > 1 - SHOWN
    if left < -SHOWN:
        return answer(True, "the direction turns round")
    if place.way * crude.value < 0:
        fate = "stays" if stays else "shrinks, but does not turn round,"
        return answer(
            False if stays else None, f"the plain difference, which runs the other way, {fate}"
        )
    if left < SHOWN:
        return answer(True, "the difference fades")
    return (
        answer(False, "the difference stays")
        if stays
        else answer(None, "part of the difference goes")
    )


def site(place: Place, other: str | None = None) -> Answer | None:
    """Whether these patients, or their pattern, are confined to one level of a column.

    Null: they are spread over the levels as everyone is. With a named column, also: their
    difference in outcome is the same in each level as in the others.
    """
    rules, sample = place.scene.rules, _sample(place) if other else None
    for factor in place.others(other):
        cells = factor.cells
        if cells.numeric and cells.body > _SITES:
            continue
        for cell in np.argsort(-cells.rows[: cells.body], kind="stable")[:_SITES].tolist():
            within, where = factor.code == cell, place.describe(factor, cell)
            if not rules.allows(within):
                continue
            share, usual = within[place.rows].mean(), within.mean()
            people = rules.people(place.rows)
            unlikely = as_many(share * people, (1 - share) * people, usual) < CLEAR**2
            if unlikely and usual <= 0.5 and share >= _NEARLY_ALL:
                return Answer("site or period", True, f"nearly all lie where {where}")
            if (
                sample
                and _only_within(place, sample, within[sample.rows]) * cells.body < 10 * CLEAR
            ):
                return Answer("site or period", True, f"it shows only where {where}")
    return Answer("site or period", None, "it is not clearly confined to one level")


def _only_within(place: Place, sample: Sample, within: Mask) -> float:
    """The p-value of a difference that these rows have and the others all but lack."""
    sides = [sample.take(np.flatnonzero(side)) for side in (within, ~within)]
    if not all(_compares(place, side) for side in sides):
        return 1.0
    here, there = (_difference(place, side) for side in sides)
    if not here.least or abs(there.value) >= SHOWN * abs(here.value):
        return 1.0
    error = hypot(*((one.upper or 0) - one.value for one in (here, there))) / 1.96
    return float(2 * ndtr(-abs(here.value - there.value) / error))


def _reach(place: Place) -> float:
    """The distance from a step within which lie the patients on both its sides."""
    assert place.at is not None
    return place.bulk.away_from(place.at).quantile(4 * BESIDE)


def _sample(place: Place) -> Sample | None:
    """The outcome of the rows that the pattern sets side by side."""
    table = place.scene.table
    if table.outcome is None or table.y is None or table.outcome.kind == "multiclass":
        return None
    sample, kept = Sample.outcome(table), place.rows | place.ordinary
    if place.step and place.at is not None:
        kept = kept & (np.abs(place.numbers - place.at) <= _reach(place) / 2)
    sample = sample.take(np.flatnonzero(kept[sample.rows]))
    return sample if _compares(place, sample) else None


def _compares(place: Place, sample: Sample) -> bool:
    inside = place.rows[sample.rows]
    fewest = max(_FEWEST, place.scene.rules.min_cell * len(sample) / max(sample.patients, 1))
    return bool(min(inside.sum(), (~inside).sum()) >= fewest and np.ptp(sample.y))


def _difference(place: Place, sample: Sample, *held: Factor) -> Size:
    flag = Factor.of(Column(place.name), pd.Series(place.rows[sample.rows], dtype=float))
    rows = Additive([flag, *(factor.take(sample.rows) for factor in held)], sample)
    return rows.estimate(flag).contrast(np.array([-1.0, 1.0, 0.0]))
